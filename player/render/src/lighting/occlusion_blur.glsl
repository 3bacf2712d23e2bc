// Averages a 3 by 3 block of occlusion, leaving out cells at another distance.

uniform sampler2D source;

out vec4 result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy), last = textureSize(source, 0) - 1;
    float here = texelFetch(source, cell, 0).g;
    vec2 sum = vec2(0.0);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            vec2 other = texelFetch(source, clamp(cell + ivec2(x, y), ivec2(0), last), 0).rg;
            sum += vec2(other.r, 1.0) * clamp(2.0 - 16.0 * abs(other.g - here), 0.0, 1.0);
        }
    }
    result = vec4(max(sum.x / sum.y, 0.15));
}
