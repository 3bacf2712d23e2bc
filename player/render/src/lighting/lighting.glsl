// The lights and the sky, all multiplied by the exposure. The layout matches LightingBlock in lighting/mod.rs.

struct Light {
    vec4 position; // w: 1 / range squared, or 0
    vec4 backward; // against the way it shines; w: 1 for a sun
    vec4 intensity; // w: its radius, in radians for a sun
    vec4 cone; // the ramp from the outer to the inner cosine, as a scale and an offset
};

struct Shadow {
    mat4 matrix;
    vec4 tiles; // x: the row's foot in the atlas, y: a tile's size, z: cascades, or a texel's width 1 m from a lamp,
                // w: the metres that a sun's depths span
    vec4 cascades[CASCADES]; // xy: offset, z: texels a metre; for a lamp, [0].xy turns 1 / distance into depth
};

layout(std140) uniform Ulighting {
    vec4 zenith;
    vec4 horizon;
    vec4 ground;
    vec4 skyTerms[3];
    vec4 skyMapFacts; // x: what the map is multiplied by, yz: the cosine and sine of its turn
    vec4 probePlace;
    // The box of walls about the probe. Their w are the cosine and sine of its turn.
    vec4 roomMin;
    vec4 roomMax;
    vec4 lightingFacts; // x: lights, y: the sample's moment, from -0.5 to 0.5, zw: from pixels to the occlusion map
    Light lights[MAX_LIGHTS];
    Shadow shadows[MAX_SHADOWS];
};

// Looking along a direction whose y is `rise`. Sky::radiance is the same function.
vec3 skyRadiance(float rise) {
    float above = 1.0 - max(rise, 0.0);
    vec3 sky = mix(zenith.rgb, horizon.rgb, above * above * above * above);
    return mix(sky, ground.rgb, smoothstep(0.0, 0.15, -rise));
}

// Irradiance over pi on a surface whose normal has that rise.
vec3 skyLight(float rise) {
    return max(skyTerms[0].rgb + rise * (skyTerms[1].rgb + rise * skyTerms[2].rgb), 0.0);
}

// Lux on a surface that faces the light.
vec3 incoming(Light light, vec3 point, out vec3 toLight) {
    vec3 offset = mix(light.position.xyz - point, light.backward.xyz, light.backward.w);
    float squared = max(dot(offset, offset), 1e-6);
    toLight = offset * inversesqrt(squared);
    float reach = squared * light.position.w;
    float cone = clamp(dot(toLight, light.backward.xyz) * light.cone.x + light.cone.y, 0.0, 1.0);
    return light.intensity.rgb * (cone * cone * max(1.0 - reach * reach, 0.0) / squared);
}
