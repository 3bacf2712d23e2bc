// Light that does not come straight from a lamp. All of it is exposed.

uniform sampler2D skyMap;
uniform sampler2D probeMap;

// Into a space that is turned about Y.
vec3 turnedInto(vec2 turn, vec3 v) {
    return vec3(turn.x * v.x - turn.y * v.z, v.y, turn.y * v.x + turn.x * v.z);
}

#ifdef SKY_MAP
vec3 skyReflection(vec3 direction, float roughness) {
    return environment(skyMap, turnedInto(skyMapFacts.yz, direction), roughness).rgb * skyMapFacts.x;
}

vec3 openSkyLight(vec3 normal) {
    return environmentLevel(skyMap, folded(turnedInto(skyMapFacts.yz, normal)), LAST_LEVEL).rgb * skyMapFacts.x;
}
#else
vec3 skyReflection(vec3 direction, float roughness) {
    return skyTerms[0].rgb;
}

vec3 openSkyLight(vec3 normal) {
    return skyTerms[0].rgb;
}
#endif

// Irradiance over pi.
vec3 ambientLight(vec3 point, vec3 normal) {
#ifdef BOUNCE
    return bounceLight(point, normal);
#else
    return openSkyLight(normal);
#endif
}

// From the probe, the place where a ray meets the room's walls. A wall that the ray starts beyond is not one.
vec3 wallAlong(vec3 point, vec3 direction) {
    vec2 turn = vec2(roomMin.w, roomMax.w);
    vec3 offset = point - probePlace.xyz, from = turnedInto(turn, offset), along = turnedInto(turn, direction);
    vec3 gaps = mix(from - roomMin.xyz, roomMax.xyz - from, step(0.0, along));
    vec3 reaches = mix(vec3(1e4), gaps, step(0.0, gaps)) / max(abs(along), 1e-4);
    return offset + direction * min(reaches.x, min(reaches.y, reaches.z));
}

// What a lobe around `direction` sees. `ambient` is the surface's own, and `polish` is how much the probe matters to it.
vec3 ambientReflection(vec3 point, vec3 normal, vec3 direction, float roughness, vec3 ambient, float polish) {
    vec3 sky = skyReflection(direction, roughness), seen = sky;
#ifdef BOUNCE
    // As much of the sky as could give the light that is really here, and the rest of that light from all round.
    vec3 open = openSkyLight(normal);
    float share = min(dot(ambient, vec3(1.0)) / max(dot(open, vec3(1.0)), 1e-9), 1.0);
    share *= smoothstep(0.1, 0.5, share);
    seen = sky * share + max(ambient - open * share, 0.0);
    polish *= 1.0 - smoothstep(0.5, 0.9, roughness);
#endif
#ifdef PROBE
    vec3 inRoom = turnedInto(vec2(roomMin.w, roomMax.w), point - probePlace.xyz);
    float outside = length(max(max(roomMin.xyz - inRoom, inRoom - roomMax.xyz), 0.0));
    vec4 near = environment(probeMap, wallAlong(point, direction), roughness);
    seen = mix(seen, near.rgb + (1.0 - near.a) * sky, polish * (1.0 - smoothstep(3.0, 10.0, outside)));
#endif
    return seen;
}
