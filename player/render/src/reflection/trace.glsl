// Follows a reflected ray across the picture. Along it, the place on the screen and 1 / distance both change evenly.

uniform sampler2D backdrop; // a: distance along the view

// A ray crosses the picture in STRIDES, and may take shorter steps where it nears something.
const int STRIDES = 20, MOST_STEPS = 36, HALVINGS = 5;

vec3 onScreen(vec3 point) {
    vec4 clip = viewProjection * vec4(point, 1.0);
    return vec3((clip.xy / clip.w * 0.5 + 0.5) * vec2(textureSize(backdrop, 0)), 1.0 / clip.w);
}

// How far the ray is behind what the picture shows there, as a share of its own distance.
float behind(vec3 place) {
    return 1.0 - texelFetch(backdrop, ivec2(place.xy), 0).a * place.z;
}

// The radiance that the ray meets, and in a how far that can be trusted.
vec4 traced(vec3 point, vec3 face, vec3 direction, float roughness) {
    vec2 size = vec2(textureSize(backdrop, 0));
    float away = (viewProjection * vec4(point, 1.0)).w, recedes = (viewProjection * vec4(direction, 0.0)).w;
    point += face * away * (0.001 + 0.5 / size.y);
    vec3 start = onScreen(point);
    vec3 span = onScreen(point + direction * away * min(0.8 / max(-recedes, 1e-3), 50.0)) - start;
    vec2 room = mix(start.xy - 0.5, size - 0.5 - start.xy, step(0.0, span.xy)) / max(abs(span.xy), 1e-3);
    span *= clamp(min(room.x, room.y), 0.0, 1.0);
    start.xy = clamp(start.xy, vec2(0.5), size - 0.5);

    // A ray toward the camera meets the backs of things, which the picture does not have.
    float trust = (1.0 - smoothstep(0.6 * ROUGHEST_POLISH, ROUGHEST_POLISH, roughness))
        * (1.0 - smoothstep(0.0, 0.4, dot(direction, normalize(eye.xyz - point)))) * step(0.0, dot(direction, face));
    float clear = 0.0, blocked = -1.0, share = 0.01 * (1.0 + lightingFacts.y);
    for (int i = 0; i < MOST_STEPS && trust > 0.0 && blocked < 0.0 && clear < 1.0; ++i) {
        vec3 place = start + span * share;
        float depth = behind(place), pace = -span.z / place.z;
        // A ray that is far behind something has gone past it, not into it.
        bool hit = depth > 0.0 && depth < 0.04 + 2.0 * abs(pace) * (share - clear);
        blocked = hit ? share : -1.0;
        clear = hit ? clear : share;
        // Just past where it would meet what is behind it here, so that it cannot step over that thing's edge.
        float stride = mix(0.3, 2.0, share) / float(STRIDES), meeting = -depth / ((1.0 - depth) * pace);
        share = min(share + (depth < 0.0 && pace > 0.0 ? clamp(1.05 * meeting, 0.2 * stride, stride) : stride), 1.0);
    }
    trust *= step(0.0, blocked);
    blocked = max(blocked, clear);
    for (int i = 0; i < HALVINGS && trust > 0.0; ++i) {
        float middle = 0.5 * (clear + blocked);
        bool hit = behind(start + span * middle) > 0.0;
        blocked = hit ? middle : blocked;
        clear = hit ? clear : middle;
    }
    vec3 place = start + span * blocked;
    vec2 inset = min(place.xy, size - place.xy) / size.y;
    trust *= (1.0 - smoothstep(0.02, 0.06, behind(place))) * smoothstep(0.0, 0.06, min(inset.x, inset.y));
    float blur = length(span.xy) * blocked * roughness * roughness * 2.0;
    return vec4(textureLod(backdrop, place.xy / size, log2(max(blur, 1.0))).rgb, trust);
}

// What to add to a surface that is already drawn, so that it reflects the picture in place of the probe.
vec3 tracedChange(Material m, vec3 face) {
    layOut(m);
    vec4 met = traced(position, face, reflect(-layers.toEye, m.normal), m.roughness);
    if (!(met.a > 0.0)) discard;
    vec3 ambient = ambientLight(position, m.normal);
    return layers.sheen * met.a * (met.rgb * m.occlusion - surroundings(m, ambient) * openness(m, ambient, vec3(0.0)));
}
