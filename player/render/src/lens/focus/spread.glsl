// Spreads each texel of a level (source) over its circle, and stacks that with the more blurred levels (third).
// Every texel within the tile's reach (second) is read, so there is no noise.

// What is behind fills the rest, since it goes on where the front hides it.
vec4 stacked(vec4 front, vec4 back) {
    front /= max(front.a, 1.0);
    return front + back * min((1.0 - front.a) / max(back.a, 1e-6), 1.0);
}

void main() {
    ivec2 centre = ivec2(gl_FragCoord.xy);
    float reach = texelFetch(second, centre / TILE, 0).r + 0.5;
    vec4 sum = vec4(0.0);
    for (int y = -int(reach); y <= int(reach); ++y) {
        int span = int(sqrt(reach * reach - float(y * y)));
        for (int x = -span; x <= span; ++x) {
            vec4 texel = fetched(source, centre + ivec2(x, y));
            float radius = max(radiusOf(texel), 0.5);
            float inside = clamp(radius + 0.5 - length(vec2(x, y)), 0.0, 1.0);
            sum += vec4(texel.rgb, coverOf(texel)) * (inside * inBand(radius) / (PI * (radius * radius + 1.0 / 12.0)));
        }
    }
    vec4 wider = enlarged(third) * band.z;
    result = band.x > 0.0 ? stacked(sum, wider) : stacked(wider, sum);
}
