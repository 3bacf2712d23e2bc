// Averages a 3 by 3 block of occlusion, leaving out cells at another distance.

uniform sampler2D source;

in vec2 uv;
out vec4 result;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0)), sum = vec2(0.0);
    float here = textureLod(source, uv, 0.0).g;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            vec2 other = textureLod(source, uv + vec2(x, y) * texel, 0.0).rg;
            sum += vec2(other.r, 1.0) * clamp(2.0 - 16.0 * abs(other.g - here), 0.0, 1.0);
        }
    }
    result = vec4(max(sum.x / sum.y, 0.15));
}
