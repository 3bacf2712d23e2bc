// The part of a colour that glows, with the colour's own hue.
vec3 aboveThreshold(vec3 color, float threshold) {
    return storable(color) * max(1.0 - threshold / max(max(color.r, color.g), max(color.b, 1e-6)), 0.0);
}
