// A tent filter, on the way to half or to twice the size.

layout(std140) uniform Usettings {
    vec4 amounts; // x: texels of the source for each pixel, y: threshold, z: weight, w: the target's own weight
};

uniform sampler2D source;

out vec4 result;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 place = gl_FragCoord.xy * amounts.x + 1.5 * (vec2(i & 1, i >> 1) - 0.5);
        sum += aboveThreshold(textureLod(source, place * texel, 0.0).rgb, amounts.y);
    }
    result = vec4(sum * (0.25 * amounts.z), amounts.w);
}
