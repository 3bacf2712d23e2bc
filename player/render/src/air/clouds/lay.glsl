// Lays a cloud's veil over the picture, as much of it as lies before each pixel's surface.

layout(std140) uniform Usettings { vec4 mapping; }; // xy: from pixels to the veil

uniform sampler2D viewDepth;

in vec2 uv;
out vec4 result; // a: the share of the picture that is kept

void main() {
    vec2 place = gl_FragCoord.xy * mapping.xy;
    vec4 veil = textureLod(cloudVeil, place, 0.0);
    if (veil.a <= 0.0) discard;
    result = cloudBefore(veil, place, metresAhead(textureLod(viewDepth, uv, 0.0).r));
}
