// The nearest and the farthest surface in each block of pixels, as metres ahead.

uniform sampler2D viewDepth;

out vec4 result;

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * BLOCK, last = textureSize(viewDepth, 0) - 1;
    vec2 range = vec2(1.0, 0.0);
    for (int i = 0; i < BLOCK * BLOCK; ++i) {
        float depth = texelFetch(viewDepth, min(first + ivec2(i % BLOCK, i / BLOCK), last), 0).r;
        range = vec2(min(range.x, depth), max(range.y, depth));
    }
    result = vec4(metresAhead(range.x), metresAhead(range.y), 0.0, 0.0);
}
