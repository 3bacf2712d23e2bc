// What a probe keeps of a still surface, so that it can be lit again each frame without drawing it.

layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 shape; // xyz: the normal, w: metres from the probe
layout(location = 2) out vec4 glow;

void main() {
    vec4 base = baseColor();
#ifdef MASKED
    if (base.a < emissiveFactor.w) discard;
#endif
    vec3 face = cross(dFdx(position), dFdy(position));
    shape = vec4(face * inversesqrt(max(dot(face, face), 1e-36)), distance(position, eye.xyz));
#ifdef UNLIT
    albedo = vec4(0.0, 0.0, 0.0, 1.0);
    glow = base;
#else
    albedo = vec4(base.rgb, 1.0);
    glow = emissiveFactor;
#ifdef EMISSIVE_MAP
    glow.rgb *= decoded(texture(emissiveMap, uvOf(EMISSIVE_MAP)).rgb);
#endif
#endif
}
