// One ray through one cloud for each block of pixels.

uniform sampler2D source;

layout(location = 0) out vec4 veil; // the cloud's light, and its opacity
layout(location = 1) out vec4 spans; // metres ahead, as opacityUpTo takes them

const int MOST_LIT = 40, MOST_STEPS = 110;
// How far rays go through a layer, and the share of its distance that a step is.
const float HORIZON = 45.0, GROWTH = 0.012;
// The share of the way to the cloud that does not count toward that, and how far a ray leaps for its clearance.
#ifdef LAYER
const float LEAD_IN = 0.4, LEAP = 0.9;
#else
const float LEAD_IN = 0.9, LEAP = 0.45;
#endif
// Below this share of light getting through, the cloud counts as opaque.
#ifdef EVEN
const float OPAQUE = 0.002;
#else
const float OPAQUE = 0.015;
#endif

// The nearest and the farthest surface among the pixels that take from this block.
vec2 surfacesAhead() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0)), range = vec2(FAR_AWAY, 0.0);
    for (int i = 0; i < 9; ++i) {
        vec2 there = textureLod(source, (gl_FragCoord.xy + vec2(i % 3, i / 3) - 1.0) * texel, 0.0).rg;
        range = vec2(min(range.x, there.x), max(range.y, there.y));
    }
    return range;
}

// `blur` is the width of the ray there. Detail that is finer is left out.
Place placeAt(vec3 p, float weather, float billows, float depth, float blur) {
    vec3 shown = 1.0 / (1.0 + vec3(100.0, 1200.0, 3e5) * blur * blur);
    float inside = depth - erosionAt(p, shown.x) - frayAt(p, shown.y, shown.z);
    return Place(p, weather, billows, depth, inside, shown.x, clamp(heightOf(p) / THICKNESS, 0.0, 1.0));
}

// Tops are crisp, and bases and hollows fray. No edge is sharper than a step is long or a ray is wide.
float extinctionAt(Place at, float stride, float blur) {
    float edge = max(cloud.texturing.x * (1.5 + 18.0 * (1.0 - at.share) * (1.0 - at.billows)), 0.5 * stride);
    float filled = clamp(at.inside / edge, 0.0, 1.0) * mix(0.25, 1.0, smoothstep(0.0, 3.0 * blur + 1e-5, at.inside));
    return cloud.billowShift.w * filled + cloud.detailShift.w;
}

void main() {
    cloud = writtenCloud;
    vec2 pixel = gl_FragCoord.xy * sampling.z + sampling.xw;
    vec3 ray = airRay(pixel), worldDirection = normalize(ray);
    vec3 start = toCloud(vec4(0.0, 0.0, 0.0, 1.0));
    vec3 direction = toCloud(vec4(worldDirection, 0.0)) * cloud.extent.w;
    vec2 surfaces = surfacesAhead() * length(ray) / cloud.extent.w, span = through(start, direction);
    span = vec2(max(span.x, airBegins(worldDirection) / cloud.extent.w), min(span.y, surfaces.y));
#ifdef LAYER
    float horizon = HORIZON + 8.0 * abs(start.y);
    span.y = min(span.y, horizon);
#elif defined(SHELL)
    vec2 hollow = throughSphere(start, direction, cloud.extent.x);
#endif
    if (span.x >= span.y) discard;

    Lighting lighting = lightingAlong(direction);
    float spread = 2.0 * length(airAxes[2].xyz) * airLens.y * sampling.z;
    float shortest = clamp(0.25 / (cloud.billowShift.w + cloud.detailShift.w + 1e-6), 0.008, 0.1), t = span.x;
    float clear = 1.0, clearAtNearest = 1.0, entry = span.y, weighted = 0.0;
    vec3 light = vec3(0.0);
    int steps = 0;
    for (int lit = 0; lit < MOST_LIT; ++lit) {
        // A loop of its own crosses the clear air, since a software rasteriser runs both sides of a branch.
        vec3 p;
        float weather, billows, depth, stride;
        for (;;) {
#ifdef SHELL
            t = t >= hollow.x && t < hollow.y ? hollow.y : t;
#endif
            p = start + direction * t;
            weather = weatherAt(p);
            billows = billowsAt(p, weather);
            depth = body(p, weather, billows);
            stride = max(shortest, (t - LEAD_IN * span.x) * GROWTH);
#ifdef EVEN
            break;
#endif
            if (depth > 0.2 * DETAIL || t >= span.y || ++steps > MOST_STEPS) break;
            t += max(stride, (0.2 * DETAIL - depth) * LEAP + 0.5 * stride);
        }
        Place at = placeAt(p, weather, billows, depth, t * spread);
        stride = max(stride * (1.0 + 0.004 * float(lit * lit)), -0.5 * at.inside);
#ifdef EVEN
        stride = min(span.y - t, 7.0 / cloud.detailShift.w) / float(MOST_LIT - lit);
#endif
        stride = max(min(span.y - t, stride), 0.0);
#ifdef SHELL
        stride = t < hollow.x && hollow.x < hollow.y ? min(stride, hollow.x - t + 1e-5) : stride;
#endif

        float caught = clear * (1.0 - exp(-extinctionAt(at, stride, t * spread) * stride));
        light += caught * lightAt(at, lighting, t);
        weighted += caught * t;
        entry = caught > 0.0 ? min(entry, t) : entry;
        clearAtNearest -= caught * clamp((surfaces.x - t) / max(stride, 1e-9), 0.0, 1.0);
        clear -= caught;
        t += stride;
        if (clear < OPAQUE || t >= span.y || steps > MOST_STEPS) break;
    }

    float opacity = 1.0 - clear, mean = weighted / max(opacity, 1e-6);
    light *= albedo.rgb / max(opacity, 1e-6);
    opacity = 1.0 - clear * smoothstep(OPAQUE, 3.0 * OPAQUE, clear);
#ifdef LAYER
    opacity *= 1.0 - smoothstep(0.6 * horizon, horizon, mean);
#ifdef ATMOSPHERE_SIZE
    light = mix(atmosphereRadiance(worldDirection), light, exp(-sampling.y * mean * vec3(0.8, 1.0, 1.35)));
#endif
#endif
#ifdef HEIGHT_FOG
    vec4 fog = fogBefore(pixel, worldDirection, mean * cloud.extent.w);
    light = light * fog.a + fog.rgb;
#endif
    // The span is fitted so that a surface within the cloud gets just what was met before it.
    float nearShare = opticalDepth(1.0 - clearAtNearest) / max(opticalDepth(opacity), 1e-6);
    float exit = surfaces.x > entry && surfaces.x < t ? entry + (surfaces.x - entry) / max(nearShare, 1e-3) : t;
    veil = vec4(min(light, 30000.0), 1.0) * opacity;
    spans = vec4(entry, max(min(exit, span.y), entry), 0.0, 0.0) * (cloud.extent.w * opacity / length(ray));
}
