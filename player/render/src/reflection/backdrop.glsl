// A copy of the picture so far, with each pixel's distance along the view, for surfaces that look into it.

layout(std140) uniform Usettings { vec4 lens; };

uniform sampler2D source;
uniform sampler2D viewDepth;

out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float away = metresAt(lens, texelFetch(viewDepth, pixel, 0).r);
    result = vec4(texelFetch(source, pixel, 0).rgb, min(away, BRIGHTEST));
}
