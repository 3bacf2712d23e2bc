// glTF's metallic-roughness model: a Lambertian base under a GGX lobe with height-correlated Smith masking.

#if !defined(DRAFT) && !defined(MATTE)
#define SHINY
#endif

uniform sampler2D ambientOcclusion;
// By view angle and roughness, the lobe's albedo as f0 * r + f90 * g.
uniform sampler2D lobeAlbedo;

struct Layers {
    vec3 normal;
    vec3 toEye;
    float facing;
    vec3 diffuse;
    float alpha;
    vec3 f0;
    float f90;
    // Puts back the light that bounces more than once between microfacets.
    vec3 boost;
    // All that the lobe reflects.
    vec3 sheen;
} layers;

void layOut(Material m) {
#ifdef CEL
    inked = m;
#endif
    layers.normal = m.normal;
    layers.toEye = normalize(eye.xyz - position);
    layers.facing = clamp(dot(m.normal, layers.toEye), 1e-3, 1.0);
    layers.diffuse = m.base.rgb;
    layers.sheen = vec3(0.0);
#ifdef SHINY
    // Narrower lobes than this lose a light's highlight between pixels.
    layers.alpha = max(m.roughness * m.roughness, 0.004);
    vec3 coat = min(0.04 * m.specular.rgb, 1.0) * m.specular.a;
    layers.f0 = mix(coat, m.base.rgb, m.metallic);
    layers.f90 = mix(m.specular.a, 1.0, m.metallic);
    vec2 albedo = textureLod(lobeAlbedo, vec2(layers.facing, m.roughness), 0.0).rg;
    layers.boost = 1.0 + layers.f0 * (1.0 / (albedo.r + albedo.g) - 1.0);
    layers.sheen = (layers.f0 * albedo.r + layers.f90 * albedo.g) * layers.boost;
    layers.diffuse *= (1.0 - m.metallic) * (1.0 - max(coat.r, max(coat.g, coat.b)) * albedo.r - m.specular.a * albedo.g);
#endif
}

vec3 response(Beam beam, vec3 face) {
    float lit = max(dot(layers.normal, beam.toLight), 0.0);
    vec3 brdf = layers.diffuse;
#ifdef SHINY
    float alphaSquared = layers.alpha * layers.alpha, share = 1.0;
    vec3 halfway = layers.toEye + beam.toLight;
#ifdef SIZED_LIGHTS
    // The highlight comes from the part of the light that is nearest the mirrored ray, and keeps its energy.
    vec3 aside = reflect(-layers.toEye, layers.normal) - beam.toLight;
    halfway += aside * min(beam.spread * inversesqrt(max(dot(aside, aside), 1e-12)), 1.0);
    float widening = 0.5 * beam.spread / layers.alpha;
    share = 1.0 / (1.0 + widening * (1.571 + widening));
#endif
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float aligned = max(dot(layers.normal, halfway), 0.0);
    float spread = aligned * aligned * (alphaSquared - 1.0) + 1.0;
    float masking = lit * sqrt(mix(layers.facing * layers.facing, 1.0, alphaSquared))
        + layers.facing * sqrt(mix(lit * lit, 1.0, alphaSquared));
    float grazing = 1.0 - clamp(dot(layers.toEye, halfway), 0.0, 1.0);
    float grazing2 = grazing * grazing;
    vec3 fresnel = mix(layers.f0, vec3(layers.f90), grazing2 * grazing2 * grazing);
    brdf += fresnel * layers.boost * (0.5 * share * alphaSquared / max(spread * spread * masking, 1e-14));
#endif
    vec3 reflected = brdf * beam.lux * (beam.open * lit / 3.14159265);
#ifdef CEL
    reflected = mix(reflected, celResponse(beam, layers.toEye), celTones.x);
#endif
    return reflected;
}

// The middle of the lobe, which leans toward the normal as it widens.
vec3 lobeAxis() {
    float narrow = 1.0 - layers.alpha;
    return normalize(mix(layers.normal, reflect(-layers.toEye, layers.normal), narrow * (sqrt(narrow) + layers.alpha)));
}

// What the lobe sees of the sky and the probe.
vec3 surroundings(Material m, vec3 ambient) {
    float polish = max(m.metallic, 1.0 - smoothstep(0.7 * ROUGHEST_GLOSS, ROUGHEST_GLOSS, m.roughness));
    return ambientReflection(position, m.normal, lobeAxis(), m.roughness, ambient, polish);
}

// The share of ambient light that arrives. What hides the rest is taken to be like the surface itself, with `own` as
// its light from elsewhere, so that creases in an evenly glowing room, or on a white thing, do not darken.
vec3 openness(Material m, vec3 ambient, vec3 own) {
#if defined(DRAFT)
    // With no shadows or occlusion, this is all that tells one unlit wall from the next.
    return vec3(m.occlusion * (0.55 + 0.3 * layers.facing + 0.15 * m.normal.y));
#elif defined(BLENDED)
    return vec3(m.occlusion);
#else
    float hidden = 1.0 - textureLod(ambientOcclusion, gl_FragCoord.xy * lightingFacts.zw, 0.0).r;
#ifdef BOUNCE
    // The bake has the gentle shading of wide corners already.
    hidden *= smoothstep(0.0, 0.4, hidden);
#endif
    vec3 arriving = 1.0 - hidden + hidden * own / max(ambient, 1e-6);
    return min(arriving / max(1.0 - hidden * (layers.diffuse + layers.sheen), 0.05), m.occlusion);
#endif
}

vec3 shaded(Material m, vec3 face) {
    layOut(m);
    vec3 glow = m.emissive * eye.w, direct = directLight(position, face) + glow;
    vec3 ambient = ambientLight(position, m.normal), indirect = layers.diffuse * ambient;
#ifdef SHINY
    indirect += layers.sheen * surroundings(m, ambient);
#endif
#ifdef BOUNCE
    indirect *= openness(m, ambient, direct);
#else
    indirect *= openness(m, ambient, vec3(0.0));
#endif
#ifdef CEL
    indirect = mix(indirect, celAmbient(), celTones.x);
#endif
#if defined(ONLY_DIRECT)
    return direct;
#elif defined(ONLY_BOUNCE)
    return indirect;
#else
    return direct + indirect;
#endif
}
