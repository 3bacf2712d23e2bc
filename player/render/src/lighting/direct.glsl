// The sum over the lights, with their shadows. What a surface makes of each is `response`, which is defined afterwards.

// One light, as it arrives at a point.
struct Beam {
    vec3 toLight;
    vec3 lux; // on a surface that faces it, without its shadow
    float open; // the share that is not shadowed
    float spread; // the radians from its middle to its edge
};

vec3 response(Beam beam, vec3 face);

vec3 fromLight(Light light, vec3 point, vec3 face, float open, float overcast) {
    Beam beam;
    beam.lux = incoming(light, point, beam.toLight) * mix(1.0, overcast, light.backward.w);
    beam.open = open;
    beam.spread = light.intensity.w / mix(max(distance(light.position.xyz, point), 1e-3), 1.0, light.backward.w);
    return response(beam, face);
}

// With what is known of its kind as constants, which spares reading them and the arithmetic that they cancel.
Light shadowedLight(int index) {
    Light light = lights[index];
    return index < SHADOWED_SUNS
        ? Light(vec4(0.0), vec4(light.backward.xyz, 1.0), light.intensity, vec4(0.0, 1.0, 0.0, 0.0))
        : Light(light.position, vec4(light.backward.xyz, 0.0), light.intensity, light.cone);
}

// `face` is the triangle's own normal.
vec3 directLight(vec3 point, vec3 face) {
#ifdef CLOUD_SHADOW
    float overcast = cloudShadow(point);
#else
    float overcast = 1.0;
#endif
    vec3 sum = vec3(0.0);
#define SHADOWED(i, open) sum += fromLight(shadowedLight(i), point, face, open(lights[i], shadows[i], point, face), overcast);
    SHADOWED_LIGHTS
#ifdef FIRST_PLAIN_LIGHT
    for (int i = FIRST_PLAIN_LIGHT; i < int(lightingFacts.x); ++i) {
        sum += fromLight(lights[i], point, face, 1.0, overcast);
    }
#endif
    return sum;
}
