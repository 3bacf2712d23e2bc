// What is too blurred for a level (source), at half its size. A tent keeps moving highlights from stepping.

void main() {
    vec4 sum = vec4(0.0);
    vec2 radius = vec2(0.0, 1e-12);
    vec2 stride = texelOf(source);
    float widest = band.y;
    for (int i = 0; i < 16; ++i) {
        vec2 offset = vec2(i & 3, i >> 2) - 1.5;
        vec2 tent = (2.0 - abs(offset)) / 4.0;
        vec4 texel = textureLod(source, (2.0 * gl_FragCoord.xy + offset) * stride, 0.0);
        vec4 covered = vec4(texel.rgb, coverOf(texel)) * (tent.x * tent.y * (1.0 - inBand(radiusOf(texel), widest)));
        sum += covered;
        radius += vec2(radiusOf(texel), 1.0) * say(covered);
    }
    result = vec4(sum.rgb, layerAlpha(0.5 * radius.x / radius.y, sum.a));
}
