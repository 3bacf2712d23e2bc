// Follows a reflected ray across the picture. Along it, the place on the screen and 1 / distance both change evenly.

uniform sampler2D backdrop; // a: distance along the view

const int STRIDES = 20, HALVINGS = 5;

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
    float clear = 0.0, blocked = -1.0, phase = 1.0 + lightingFacts.y;
    for (int i = 0; i < STRIDES && trust > 0.0 && blocked < 0.0; ++i) {
        float share = min((float(i) + phase) / float(STRIDES), 1.0);
        share *= mix(0.15, 1.0, share);
        vec3 place = start + span * share;
        // A ray that is far behind something has gone past it, not into it.
        float depth = behind(place), stride = abs(span.z) * (share - clear) / place.z;
        bool hit = depth > 0.0 && depth < 0.04 + 2.0 * stride;
        blocked = hit ? share : -1.0;
        clear = hit ? clear : share;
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
