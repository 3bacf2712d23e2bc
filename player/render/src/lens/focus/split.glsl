// One side of the focus at half size, from the picture (source) and its depth (second).

void main() {
    vec4 sum = vec4(0.0);
    vec2 radius = vec2(0.0, 1e-12);
    for (int i = 0; i < 4; ++i) {
        vec2 place = quarter(i);
        float own = max(band.x * circle(textureLod(second, place, 0.0).r), 0.0);
        vec4 covered = vec4(storable(textureLod(source, place, 0.0).rgb), 1.0) * (0.25 * blurred(own));
        sum += covered;
        radius += vec2(own, 1.0) * say(covered);
    }
    result = vec4(sum.rgb, layerAlpha(0.5 * radius.x / radius.y, sum.a));
}
