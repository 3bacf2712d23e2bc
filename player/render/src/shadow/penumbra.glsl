// Shadows of lights that have a size: sharp at what casts them, and softer further away. Every tap is taken on the
// surface's own plane in the world, so none meets the surface itself.

const int SUN = 0, SPOT = 1, POINT = 2;
#ifdef MANY_SAMPLES
const int SEARCH_TAPS = 8, FILTER_TAPS = 12;
#else
const int SEARCH_TAPS = 10, FILTER_TAPS = 28;
#endif
// Metres above a surface within which a sun's casters are found at their full softness.
const float SUN_SEARCH = 6.0;

// A surface as a light sees it. For a sun that is texels and metres of depth, and for a lamp metres from it.
struct Footprint {
    vec3 centre;
    mat2x3 spread; // from metres across the light
    vec4 tiles; // a Shadow's, with a sun's tile in z
    vec2 toDepth;
};

// Metres from a point near the centre to the caster between it and the light; 0 or less if there is none.
float casterGap(int kind, Footprint print, vec2 offset) {
    vec3 seen = print.centre + print.spread * offset;
    float tile = kind == SUN ? print.tiles.z : 0.0;
    if (kind == POINT) {
        seen = faceAt(seen, tile);
    }
    vec2 texel = kind == SUN ? seen.xy : seen.xy / (max(seen.z, 1e-6) * print.tiles.z) + 0.5 * print.tiles.y;
    float depth = casterAt(clamp(texel, 0.5, print.tiles.y - 0.5) + vec2(tile * print.tiles.y, print.tiles.x));
    float caster = kind == SUN ? depth * print.tiles.w : print.toDepth.y / (depth - print.toDepth.x);
    return depth < 1.0 ? seen.z - caster : 0.0;
}

float penumbra(int kind, Light light, Shadow shadow, vec3 point, vec3 face) {
    vec3 toLight = kind == SUN ? light.backward.xyz : light.position.xyz - point;
    float away = max(length(toLight), 1e-6), size = light.intensity.w, widest = size * (kind == SUN ? SUN_SEARCH : 1.5);
    toLight /= away;

    Footprint print;
    print.tiles = shadow.tiles;
    print.toDepth = shadow.cascades[0].xy;
    float texel = away * shadow.tiles.z;
    mat3 toSeen = kind == POINT ? mat3(1.0) : mat3(shadow.matrix);
    print.centre = kind == POINT ? point - light.position.xyz : (shadow.matrix * vec4(point, 1.0)).xyz;
    if (kind == SUN) {
        vec3 cascade = cascadeAt(shadow, print.centre.xy, widest, print.tiles.z), scale = vec3(cascade.zz, shadow.tiles.w);
        texel = 1.0 / cascade.z;
        print.centre = print.centre * scale + vec3(cascade.xy, 0.0);
        toSeen = mat3(toSeen[0] * scale, toSeen[1] * scale, toSeen[2] * scale);
    }
    print.centre += toSeen * clearance(face, toLight) * (0.6 * texel);
    // Across the light, and then slid along it onto the surface.
    vec3 across = normalize(cross(toLight, vec3(0.56, 0.61, 0.57)) + 1e-6), up = cross(toLight, across);
    vec3 slide = toLight / max(dot(toLight, face), 0.15);
    print.spread = toSeen * mat2x3(across - slide * dot(across, face), up - slide * dot(up, face));

    const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    vec2 spoke = vec2(cos(2.0 * PI * lightingFacts.y), sin(2.0 * PI * lightingFacts.y)), found = vec2(0.0, 1e-6);
    widest = max(widest, 1.5 * texel);
    int blocked = 0;
    for (int i = 0; i < SEARCH_TAPS; ++i) {
        float outward = widest * float(i) / float(SEARCH_TAPS - 1), gap = casterGap(kind, print, spoke * outward);
        float softness = size * (kind == SUN ? gap : gap / max(away - gap, 1e-3));
        // A caster counts if its own penumbra comes near, and the tighter that is the more.
        found += vec2(softness, 1.0) * (gap > 0.0 ? clamp(2.0 * softness / (outward + 1e-6) - 0.5, 0.01, 1.0) : 0.0);
        blocked += int(gap > 0.5 * outward);
        spoke = GOLDEN_TURN * spoke;
    }

    // Most pixels are wholly lit or wholly in shadow, and leave the loop at once.
    int taps = blocked == 0 || blocked == SEARCH_TAPS ? 1 : FILTER_TAPS, tap = 0;
    float radius = clamp(found.x / found.y, 1.5 * texel, widest), lit = 0.0;
    do {
        float outward = sqrt((float(tap) + 0.5) / float(FILTER_TAPS)) * radius;
        // The slack keeps a curved or creased surface from shading itself.
        lit += step(casterGap(kind, print, spoke * outward), 0.5 * outward);
        spoke = GOLDEN_TURN * spoke;
    } while (++tap < taps);
    return taps > 1 ? lit / float(FILTER_TAPS) : float(blocked == 0);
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
