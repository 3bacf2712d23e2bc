// Khronos PBR Neutral. It leaves colours below the knee as they are, less the 4% that a surface reflects,
// and rolls the rest off to white.
vec3 toneMapped(vec3 color) {
    const float KNEE = 0.76, HEADROOM = 1.0 - KNEE;
    float darkest = min(min(color.r, min(color.g, color.b)), 0.08);
    color -= darkest - darkest * darkest / 0.16;
    float peak = max(max(color.r, max(color.g, color.b)), KNEE);
    float rolled = 1.0 - HEADROOM * HEADROOM / (peak + HEADROOM - KNEE);
    return mix(vec3(rolled), color * (rolled / peak), 1.0 / (1.0 + 0.15 * (peak - rolled)));
}
