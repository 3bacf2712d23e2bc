// The nearest and the farthest surface in each block of pixels, as metres ahead.

uniform sampler2D viewDepth;

out vec4 result;

void main() {
    vec2 pixel = airLens.xy, first = floor(gl_FragCoord.xy) * float(BLOCK) + 0.5, range = vec2(1.0, 0.0);
    for (int i = 0; i < BLOCK * BLOCK; ++i) {
        float depth = textureLod(viewDepth, (first + vec2(i % BLOCK, i / BLOCK)) * pixel, 0.0).r;
        range = vec2(min(range.x, depth), max(range.y, depth));
    }
    result = vec4(metresAhead(range.x), metresAhead(range.y), 0.0, 0.0);
}
