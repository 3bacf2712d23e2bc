// For a tile of a level (source), the widest of the level's own circles that may touch it.

void main() {
    float limit = band.y, reach = 0.5 * TILE + limit, widest = 0.0;
    vec2 stride = texelOf(source), centre = TILE * gl_FragCoord.xy;
    for (float y = 0.5 - reach; y < reach; ++y) {
        for (float x = 0.5 - reach; x < reach; ++x) {
            float radius = radiusOf(textureLod(source, (centre + vec2(x, y)) * stride, 0.0));
            widest = max(widest, radius < limit ? radius : 0.0);
        }
    }
    result = vec4(widest);
}
