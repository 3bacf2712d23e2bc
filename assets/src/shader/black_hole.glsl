// A black hole: it bends the light of whatever is behind it, and wears a disc of hot gas.

uniform vec3 centre = vec3(0.0, 1.0, 0.0); // Where it is, in metres.
uniform float radius = 0.3; // [0, 1000000] Of its shadow, in metres.
uniform float bending = 1.0; // [0, 4] How strongly it bends what is behind it.
uniform float disc = 1.0; // [0, 100] The brightness of the gas.
uniform vec3 disc_color = vec3(1.0, 0.36, 0.09); // [color] The gas's colour.
uniform vec3 axis = vec3(0.2, 1.0, 0.3); // What the gas turns around.
uniform float spin = 1.0; // [-20, 20] How fast it turns.

// Lengths from here on are in horizon radii, of which the shadow has 2.6.
const float SHADOW = 2.598, INNER = 2.8, OUTER = 9.0;

// The light of the gas at a point of the disc, and its opacity, for a ray that is going along `way`.
vec4 gas(vec3 point, vec3 way, vec3 pole) {
    float r = length(point);
    vec3 east = normalize(cross(pole, vec3(0.31, 0.17, 0.93)));
    float angle = atan(dot(point, cross(pole, east)), dot(point, east)) - spin * time * 0.8 + 9.0 / sqrt(r);
    float streaks = fractalNoise(vec3(1.3 * cos(angle), 1.3 * sin(angle), 2.6 * r));
    float density = smoothstep(INNER, INNER + 0.5, r) * (1.0 - smoothstep(0.45 * OUTER, OUTER, r));
    density *= 0.15 + 2.4 * streaks * streaks;
    // The side that comes toward us is the brighter.
    float beaming = 1.0 - 0.5 * sign(spin) * dot(cross(pole, point / r), normalize(way));
    float heat = 5.0 * pow(INNER / r, 2.5) * beaming * beaming;
    return vec4(disc * density * heat * (disc_color + 0.03 * heat), min(density, 1.0) * min(disc, 1.0));
}

vec3 effect(vec2 uv) {
    vec3 way = ray(uv), toHole = centre - eye;
    float along = dot(toHole, way), unit = max(radius, 1e-6) / SHADOW;
    if (along <= 0.0 || radius <= 0.0) return scene(uv);
    vec3 nearest = (way * along - toHole) / unit;
    float miss = length(nearest), holeDistance = length(toHole);

    // A point mass shows, at each angle, what lies at that angle less the Einstein angle squared over it.
    float einstein = 1.5 * SHADOW * bending, reach = 1.0 - smoothstep(0.0, 9.0 * SHADOW, miss);
    vec3 from = centre + nearest * unit * (1.0 - reach * einstein * einstein / max(miss * miss, 1e-3));
    vec2 bent = project(from).xy;
    float front = holeDistance - 2.0 * radius;
    // What stands in front is not bent, nor seen again behind.
    bool isHidden = sceneDistance(uv) < front;
    vec3 behind = scene(isHidden || sceneDistance(bent) < front ? uv : bent);

    // Near the hole, follow the ray itself, and gather the gas each time that it crosses the disc.
    vec3 pole = normalize(axis + vec3(0.0, 1e-6, 0.0)), light = vec3(0.0);
    float lead = min(sqrt(max(OUTER * OUTER - miss * miss, 0.0)), along / unit), clear = 1.0;
    float room = isHidden ? (sceneDistance(uv) - along) / unit + lead : 1e9;
    vec3 point = nearest - way * lead;
    for (int i = 0; i < 48 && miss < OUTER && length(point) > 1.0 && length(point) < OUTER + 0.1; ++i) {
        float r = length(point), stride = 0.17 * r;
        vec3 pull = point * (-1.5 * miss * miss / pow(r, 5.0));
        vec3 next = point + (way + 0.5 * stride * pull) * stride;
        way += 0.5 * stride * (pull + next * (-1.5 * miss * miss / pow(length(next), 5.0)));
        float above = dot(point, pole), below = dot(next, pole);
        if (above * below < 0.0) {
            float share = above / (above - below);
            vec4 crossed = gas(mix(point, next, share), way, pole) * step(stride * share, room);
            light += clear * crossed.rgb;
            clear *= 1.0 - crossed.a;
        }
        room -= stride;
        point = next;
    }
    float escapes = isHidden ? 1.0 : smoothstep(0.97 * SHADOW, 1.08 * SHADOW, miss);
    return light + clear * escapes * behind;
}
