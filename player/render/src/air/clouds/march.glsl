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

// The optical depth toward the sun of what is too far off to change from one step to the next.
float farShade(vec3 p, vec3 toSun) {
    return 0.22 * blurredExtinction(bodyAt(p + toSun * 0.26) - 0.05, 0.22) + 0.3 * blurredExtinction(bodyAt(p + toSun * 0.62) - 0.05, 0.3)
        + 0.12 * blurredExtinction(bodyAt(p + toSun * 1.4) - 0.05, 0.5);
}

float nearShade(vec3 p, vec3 toSun, float weather, float billows, float sharpness) {
    vec3 near = p + toSun * 0.018, further = p + toSun * 0.085;
    float nearBillows = billowsAt(further, weather);
    float nearest = body(near, weather, mix(billows, nearBillows, 0.21)) - erosionAt(near, sharpness);
    return 0.04 * blurredExtinction(nearest, 0.02)
        + 0.11 * blurredExtinction(body(further, weather, nearBillows) - 0.45 * DETAIL, 0.1);
}

void main() {
    cloud = writtenCloud;
    vec2 pixel = gl_FragCoord.xy * sampling.z + sampling.xw;
    vec3 ray = airRay(pixel), worldDirection = normalize(ray);
    vec3 start = toCloud(vec4(0.0, 0.0, 0.0, 1.0)), direction = toCloud(vec4(worldDirection, 0.0)) * cloud.extent.w;
    vec3 toSun = toCloud(vec4(airToSun.xyz, 0.0)) * cloud.extent.w;
    vec2 surfaces = surfacesAhead() * length(ray) / cloud.extent.w, span = through(start, direction);
    span = vec2(max(span.x, airBegins(worldDirection) / cloud.extent.w), min(span.y, surfaces.y));
#ifdef LAYER
    float horizon = HORIZON + 8.0 * abs(start.y);
    span.y = min(span.y, horizon);
#elif defined(SHELL)
    vec2 hollow = throughSphere(start, direction, cloud.extent.x);
#endif
    if (span.x >= span.y) discard;

    // Sunlight scattered once is gathered tightly about the sun; each further scattering spreads it and goes deeper.
    float cosine = dot(direction, toSun);
    vec3 phases = vec3(0.7 * scatterLobe(cosine, 0.75) + 0.9 * scatterLobe(cosine, -0.15), 0.9 * scatterLobe(cosine, 0.4), 1.0) / SPHERE;
    // Light from a low sun skims the tops and escapes, where that from a high one soaks through.
    float highSun = smoothstep(0.05, 0.5, abs(airToSun.y));
    float glow = mix(0.7, 0.35, highSun) * scatterLobe(cosine, 0.25);
    vec3 below = skyLight(-1.0), above = skyLight(1.0), sunAtBase = sunlights[0].rgb, sunAtTop = sunlights[1].rgb;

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
        // Detail finer than a block is left out.
        float blur = t * spread, sharpness = 1.0 / (1.0 + 100.0 * blur * blur);
        float inside = depth - erosionAt(p, sharpness) - frayAt(p, 1.0 / (1.0 + 1200.0 * blur * blur), 1.0 / (1.0 + 3e5 * blur * blur));
        stride = max(stride * (1.0 + 0.004 * float(lit * lit)), -0.5 * inside);
#ifdef EVEN
        stride = min(span.y - t, 7.0 / cloud.detailShift.w) / float(MOST_LIT - lit);
#endif
        stride = max(min(span.y - t, stride), 0.0);
#ifdef SHELL
        stride = t < hollow.x && hollow.x < hollow.y ? min(stride, hollow.x - t + 1e-5) : stride;
#endif
        float share = clamp(heightOf(p) / THICKNESS, 0.0, 1.0);
        // Tops are crisp, and bases and hollows fray.
        float edge = cloud.texturing.x * (1.5 + 18.0 * (1.0 - share) * (1.0 - billows));
        float extinction = cloud.billowShift.w * clamp(inside / max(edge, 0.5 * stride), 0.0, 1.0) * mix(0.25, 1.0, smoothstep(0.0, 3.0 * blur + 1e-5, inside));

        float shade = nearShade(p, toSun, weather, billows, sharpness) + farShade(p, toSun);
#ifdef EVEN
        extinction += cloud.detailShift.w;
        shade += cloud.detailShift.w * max(through(p, toSun).y, 0.0);
#endif
        vec3 reaching = vec3(exp(-shade), exp(-0.3 * shade), 1.0 / (1.0 + 0.2 * shade + mix(0.04, 0.006, highSun) * shade * shade));
        // Within the cloud, light that has spread in from above shows as a glow in the wisps about the eye.
        reaching.z = max(reaching.z, glow * exp(-3.0 * t) * (0.4 + share) * max(1.0 + 22.0 * (inside - depth + 0.45 * DETAIL), 0.2));
        vec3 sun = mix(sunAtBase, sunAtTop, share) * dot(reaching, phases * vec3(2.0, 1.7, 1.6));
#ifdef SHELL
        sun *= smoothstep(-0.2, 0.25, dot(UP(p), toSun));
#endif
        // What stands out sees more of the sky than a crease does, or a place with more cloud over it.
        vec3 over = p + UP(p) * 0.06;
        float roof = body(over, weather, billowsAt(over, weather)) - depth;
        float open = max(0.45 + 0.9 * billows + (inside - depth + 0.45 * DETAIL) / DETAIL, 0.3);
        vec3 sky = mix(0.35 * (above + below), 1.7 * above, smoothstep(-0.05, 0.06, -roof) * (0.6 + 0.4 * share)) * open;

        float caught = clear * (1.0 - exp(-extinction * stride));
        light += caught * (sun + sky);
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
