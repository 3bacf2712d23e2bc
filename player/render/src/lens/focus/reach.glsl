// For a tile of a level (source), the widest of the level's own circles that may touch it.

void main() {
    int margin = int(band.y), side = TILE + 2 * margin;
    ivec2 corner = TILE * ivec2(gl_FragCoord.xy) - margin;
    float widest = 0.0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            float radius = radiusOf(fetched(source, corner + ivec2(x, y)));
            widest = max(widest, radius < band.y ? radius : 0.0);
        }
    }
    result = vec4(widest);
}
