// Lays a cloud's veil over the picture, as much of it as lies before each pixel's surface.

layout(std140) uniform Usettings { vec4 mapping; }; // xy: from pixels to the veil

uniform sampler2D viewDepth;

out vec4 result; // a: the share of the picture that is kept

void main() {
    float away = metresAhead(texelFetch(viewDepth, ivec2(gl_FragCoord.xy), 0).r) * length(airRay(gl_FragCoord.xy));
    result = cloudBefore(gl_FragCoord.xy * mapping.xy, away);
}
