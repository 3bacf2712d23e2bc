// glTF's metallic-roughness model: a Lambertian base under a GGX lobe with height-correlated Smith masking.

in vec3 position;
in vec3 normal;
in vec4 tangent;

out vec4 radiance;

uniform sampler2D ambientOcclusion;
// By view angle and roughness, the lobe's albedo as f0 * r + f90 * g.
uniform sampler2D lobeAlbedo;

struct Surface {
    vec3 normal;
    vec3 toEye;
    float facing;
    float alphaSquared;
    vec3 diffuse;
    vec3 f0;
    float f90;
    // Puts back the light that bounces more than once between microfacets.
    vec3 boost;
};

vec3 reflected(Surface s, Light light) {
    vec3 toLight;
    vec3 illuminance = incoming(light, position, toLight);
    float lit = max(dot(s.normal, toLight), 0.0);
    vec3 brdf = s.diffuse;
#if !defined(DRAFT) && !defined(MATTE)
    vec3 halfway = s.toEye + toLight;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float aligned = max(dot(s.normal, halfway), 0.0);
    float spread = aligned * aligned * (s.alphaSquared - 1.0) + 1.0;
    float masking = lit * sqrt(mix(s.facing * s.facing, 1.0, s.alphaSquared))
        + s.facing * sqrt(mix(lit * lit, 1.0, s.alphaSquared));
    float grazing = 1.0 - clamp(dot(s.toEye, halfway), 0.0, 1.0);
    float grazing2 = grazing * grazing;
    vec3 fresnel = mix(s.f0, vec3(s.f90), grazing2 * grazing2 * grazing);
    brdf += fresnel * s.boost * (0.5 * s.alphaSquared / max(spread * spread * masking, 1e-14));
#endif
    return brdf * illuminance * (lit / 3.14159265);
}

#ifdef NORMAL_MAP
vec3 bumped(vec3 n, float side) {
    vec2 uv = uvOf(NORMAL_MAP);
    vec3 bump = texture(normalMap, uv).xyz * 2.0 - 1.0;
    vec3 t = tangent.xyz;
    float handedness = tangent.w;
    vec3 dx = dFdx(position), dy = dFdy(position);
    vec2 uvx = dFdx(uv), uvy = dFdy(uv);
    // A w beyond 1 marks a model without tangents: they follow the UVs, whose V runs down the image.
    if (abs(tangent.w) > 1.5) {
        float winding = sign(uvx.x * uvy.y - uvx.y * uvy.x);
        t = (dx * uvy.y - dy * uvx.y) * winding;
        handedness = dot(cross(n, t), dx * uvy.x - dy * uvx.x) * winding < 0.0 ? -1.0 : 1.0;
    }
    t -= n * dot(n, t);
    t *= inversesqrt(max(dot(t, t), 1e-36));
    return side * normalize((t * bump.x + cross(n, t) * handedness * bump.y) * surfaceFactors.z + n * max(bump.z, 1e-3));
}
#endif

void main() {
    vec4 base = baseColor();
#if defined(MASKED) && defined(DRAFT)
    if (base.a < emissiveFactor.w) discard;
#endif
#ifndef BLENDED
    base.a = 1.0;
#endif

    Surface s;
    s.toEye = normalize(eye.xyz - position);
    float side = gl_FrontFacing ? objectFacts.x : -objectFacts.x;
    vec3 smoothNormal = normal * inversesqrt(max(dot(normal, normal), 1e-12));
#ifdef NORMAL_MAP
    s.normal = bumped(smoothNormal, side);
#else
    s.normal = smoothNormal * side;
#endif
    s.facing = clamp(dot(s.normal, s.toEye), 1e-3, 1.0);

    float metallic = surfaceFactors.x, roughness = surfaceFactors.y, occlusion = 1.0;
    vec3 emissive = emissiveFactor.rgb;
    vec4 specular = specularFactor;
#if defined(PACKED_MAPS) && defined(METALLIC_MAP)
    vec4 both = texture(metallicMap, uvOf(METALLIC_MAP));
    metallic *= both.b;
    roughness *= both.g;
#elif defined(METALLIC_MAP)
    metallic *= texture(metallicMap, uvOf(METALLIC_MAP)).r;
#endif
#ifdef ROUGHNESS_MAP
    roughness *= texture(roughnessMap, uvOf(ROUGHNESS_MAP)).r;
#endif
#ifdef OCCLUSION_MAP
    occlusion = mix(1.0, texture(occlusionMap, uvOf(OCCLUSION_MAP)).r, surfaceFactors.w);
#endif
#ifdef EMISSIVE_MAP
    emissive *= decoded(texture(emissiveMap, uvOf(EMISSIVE_MAP)).rgb);
#endif
#ifdef SPECULAR_MAP
    specular.a *= texture(specularMap, uvOf(SPECULAR_MAP)).a;
#endif
#ifdef SPECULAR_COLOR_MAP
    specular.rgb *= decoded(texture(specularColorMap, uvOf(SPECULAR_COLOR_MAP)).rgb);
#endif

#if defined(CHANNEL)
    vec3 color = CHANNEL;
#elif defined(UNLIT)
    vec3 color = base.rgb * eye.w;
#else
    s.diffuse = base.rgb;
    vec3 color = vec3(0.0);
#if !defined(DRAFT) && !defined(MATTE)
    // Narrower lobes than this lose a light's highlight between pixels.
    float alpha = max(roughness * roughness, 0.004);
    s.alphaSquared = alpha * alpha;
    vec3 coat = min(0.04 * specular.rgb, 1.0) * specular.a;
    s.f0 = mix(coat, base.rgb, metallic);
    s.f90 = mix(specular.a, 1.0, metallic);
    vec2 lobe = textureLod(lobeAlbedo, vec2(s.facing, roughness), 0.0).rg;
    s.boost = 1.0 + s.f0 * (1.0 / (lobe.r + lobe.g) - 1.0);
    s.diffuse *= (1.0 - metallic) * (1.0 - max(coat.r, max(coat.g, coat.b)) * lobe.r - specular.a * lobe.g);
    float mirrored = mix(reflect(-s.toEye, s.normal).y, s.normal.y, alpha);
    color = (s.f0 * lobe.r + s.f90 * lobe.g) * s.boost * mix(skyRadiance(mirrored), skyLight(mirrored), roughness);
#endif
#if defined(DRAFT)
    // With no shadows or occlusion, this is all that tells one unlit wall from the next.
    occlusion *= 0.55 + 0.3 * s.facing + 0.15 * s.normal.y;
#elif !defined(BLENDED)
    occlusion = min(occlusion, textureLod(ambientOcclusion, gl_FragCoord.xy * lightingFacts.zw, 0.0).r);
#endif
    color = (color + s.diffuse * skyLight(s.normal.y)) * occlusion;

    vec3 face = cross(dFdx(position), dFdy(position));
    face *= inversesqrt(max(dot(face, face), 1e-36));
#define SHADOWED(index, visibility) \
    color += reflected(s, lights[index]) * visibility(lights[index], shadows[index], position, face);
    SHADOWED_LIGHTS
#ifdef FIRST_PLAIN_LIGHT
    for (int i = FIRST_PLAIN_LIGHT; i < int(lightingFacts.x); ++i) {
        color += reflected(s, lights[i]);
    }
#endif
    color += emissive * eye.w;
#endif
    // The largest half float.
    radiance = vec4(min(color, 65000.0), base.a);
}
