// Shadows of lights that have a size: sharp at what casts them, and softer further away. Every tap is taken on the
// surface's own plane in the world, so none meets the surface itself, and they run on from one tile into the next.

const int SUN = 0, SPOT = 1, POINT = 2;
#ifdef MANY_SAMPLES
const int SEARCH_TAPS = 12, FILTER_TAPS = 12;
#else
const int SEARCH_TAPS = 12, FILTER_TAPS = 28;
#endif
// Metres above a surface within which a sun's casters are found at their full softness.
const float SUN_SEARCH = 6.0;

// Metres from a point to the caster that stands between it and the light; 0 or less if there is none.
float casterGap(int kind, Light light, Shadow shadow, vec3 point) {
    float tile = 0.0;
    vec2 texel;
    vec3 seen = (shadow.matrix * vec4(point, 1.0)).xyz;
    if (kind == SUN) {
        vec3 cascade = cascadeAt(shadow, seen.xy, tile);
        texel = seen.xy * cascade.z + cascade.xy;
    } else {
        if (kind == POINT) {
            seen = faceAt(point - light.position.xyz, tile);
        }
        texel = seen.xy / (max(seen.z, 1e-6) * shadow.tiles.z) + 0.5 * shadow.tiles.y;
    }
    texel = clamp(texel, 0.5, shadow.tiles.y - 0.5) + vec2(tile * shadow.tiles.y, shadow.tiles.x);
    float depth = casterAt(texel);
    float gap = kind == SUN ? (seen.z - depth) * shadow.tiles.w : seen.z - shadow.cascades[0].y / (depth - shadow.cascades[0].x);
    return depth < 1.0 ? gap : 0.0;
}

float penumbra(int kind, Light light, Shadow shadow, vec3 point, vec3 face) {
    vec3 toLight = kind == SUN ? light.backward.xyz : light.position.xyz - point;
    float away = max(length(toLight), 1e-6), size = light.intensity.w, tile;
    toLight /= away;
    float texel = kind == SUN ? 1.0 / cascadeAt(shadow, (shadow.matrix * vec4(point, 1.0)).xy, tile).z : away * shadow.tiles.z;
    point += clearance(face, toLight) * (0.6 * texel);

    // Across the light, and then slid along it onto the surface.
    vec3 across = normalize(cross(toLight, vec3(0.56, 0.61, 0.57)) + 1e-6), up = cross(toLight, across);
    float facing = max(dot(toLight, face), 0.15);
    mat2x3 onSurface = mat2x3(across - toLight * (dot(across, face) / facing), up - toLight * (dot(up, face) / facing));
    const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    vec2 spoke = vec2(cos(2.0 * PI * lightingFacts.y), sin(2.0 * PI * lightingFacts.y));

    float widest = max(size * (kind == SUN ? SUN_SEARCH : 1.5), 1.5 * texel);
    vec2 found = vec2(0.0, 1e-6);
    for (int i = 0; i < SEARCH_TAPS; ++i) {
        float outward = float(i) / float(SEARCH_TAPS - 1);
        float gap = casterGap(kind, light, shadow, point + onSurface * spoke * (outward * widest));
        float softness = size * (kind == SUN ? gap : gap / max(away - gap, 1e-3));
        // A caster counts if its own penumbra comes near, and the tighter that is the more.
        found += vec2(softness, 1.0) * (gap > 0.0 ? clamp(2.0 * softness / (outward * widest + 1e-6) - 0.5, 0.01, 1.0) : 0.0);
        spoke = GOLDEN_TURN * spoke;
    }
    float radius = clamp(found.x / found.y, 1.5 * texel, widest), lit = 0.0;
    for (int i = 0; i < FILTER_TAPS; ++i) {
        float outward = sqrt((float(i) + 0.5) / float(FILTER_TAPS)) * radius;
        // The slack keeps a curved or creased surface from shading itself.
        lit += step(casterGap(kind, light, shadow, point + onSurface * spoke * outward), 0.5 * outward);
        spoke = GOLDEN_TURN * spoke;
    }
    return lit / float(FILTER_TAPS);
}

float sunPenumbra(Light light, Shadow shadow, vec3 point, vec3 face) {
    return penumbra(SUN, light, shadow, point, face);
}

float spotPenumbra(Light light, Shadow shadow, vec3 point, vec3 face) {
    return penumbra(SPOT, light, shadow, point, face);
}

float pointPenumbra(Light light, Shadow shadow, vec3 point, vec3 face) {
    return penumbra(POINT, light, shadow, point, face);
}
