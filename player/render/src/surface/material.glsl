// What a mesh is made of at this pixel.

in vec3 normal;
in vec4 tangent;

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
    t = unitOrZero(t - n * dot(n, t));
    return side * normalize((t * bump.x + cross(n, t) * handedness * bump.y) * surfaceFactors.z + n * max(bump.z, 1e-3));
}
#endif

Material material() {
    Material m = Material(baseColor(), normal, surfaceFactors.x, surfaceFactors.y, 1.0, emission(), specularFactor);
    isCurved = dot(fwidth(normal), vec3(1.0)) > 1e-5;
    float side = gl_FrontFacing ? objectFacts.x : -objectFacts.x;
    m.normal *= inversesqrt(max(dot(normal, normal), 1e-12));
#ifdef NORMAL_MAP
    m.normal = bumped(m.normal, side);
#else
    m.normal *= side;
#endif
#if defined(PACKED_MAPS) && defined(METALLIC_MAP)
    vec4 both = texture(metallicMap, uvOf(METALLIC_MAP));
    m.metallic *= both.b;
    m.roughness *= both.g;
#elif defined(METALLIC_MAP)
    m.metallic *= texture(metallicMap, uvOf(METALLIC_MAP)).r;
#endif
#ifdef ROUGHNESS_MAP
    m.roughness *= texture(roughnessMap, uvOf(ROUGHNESS_MAP)).r;
#endif
#ifdef OCCLUSION_MAP
    m.occlusion = mix(1.0, texture(occlusionMap, uvOf(OCCLUSION_MAP)).r, surfaceFactors.w);
#endif
#ifdef SPECULAR_MAP
    m.specular.a *= texture(specularMap, uvOf(SPECULAR_MAP)).a;
#endif
#ifdef SPECULAR_COLOR_MAP
    m.specular.rgb *= decoded(texture(specularColorMap, uvOf(SPECULAR_COLOR_MAP)).rgb);
#endif
    return m;
}
