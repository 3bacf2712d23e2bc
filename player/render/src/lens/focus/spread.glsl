// Spreads each texel of a level (source) over its circle, and stacks that with the more blurred levels (third).
// Every texel within the tile's reach (second) is read, so there is no noise.

// What is behind fills the rest, since it goes on where the front hides it.
vec4 stacked(vec4 front, vec4 back) {
    front /= max(front.a, 1.0);
    return front + back * min((1.0 - front.a) / max(back.a, 1e-6), 1.0);
}

void main() {
    float reach = texelFetch(second, ivec2(gl_FragCoord.xy / TILE), 0).r + 0.5, widest = band.y;
    vec2 stride = texelOf(source), centre = gl_FragCoord.xy * stride;
    vec4 sum = vec4(0.0);
    for (float y = -floor(reach); y <= reach; ++y) {
        float span = floor(sqrt(reach * reach - y * y));
        for (float x = -span; x <= span; ++x) {
            vec4 texel = textureLod(source, centre + vec2(x, y) * stride, 0.0);
            float radius = max(radiusOf(texel), 0.5), inside = clamp(radius + 0.5 - sqrt(x * x + y * y), 0.0, 1.0);
            sum += vec4(texel.rgb, coverOf(texel)) * (inside * inBand(radius, widest) / (PI * radius * radius + PI / 12.0));
        }
    }
    vec4 wider = enlarged(third) * band.z;
    result = band.x > 0.0 ? stacked(sum, wider) : stacked(wider, sum);
}
