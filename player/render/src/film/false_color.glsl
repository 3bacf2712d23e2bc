// A colour for each band of stops from middle grey, which is 0.18. docs/viewport.md has the key.
vec3 toneMapped(vec3 color) {
    float stops = log2(max(dot(color, vec3(0.2126, 0.7152, 0.0722)), 1e-10) / 0.18);
    return stops < -6.0 ? vec3(0.08, 0.0, 0.16)
        : stops < -4.0 ? vec3(0.0, 0.03, 0.6)
        : stops < -2.0 ? vec3(0.0, 0.25, 0.35)
        : stops < -0.5 ? vec3(0.08)
        : stops < 0.5 ? vec3(0.05, 0.55, 0.05)
        : stops < 1.5 ? vec3(0.4)
        : stops < 2.5 ? vec3(0.9, 0.8, 0.0)
        : stops < 4.0 ? vec3(1.0, 0.25, 0.0)
        : vec3(0.9, 0.0, 0.0);
}
