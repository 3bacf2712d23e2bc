// What a probe keeps of a still surface, so that it can be lit again each frame without drawing it.

layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 shape; // xyz: the normal, w: metres from the probe
layout(location = 2) out vec4 glow;

void main() {
    vec4 base = baseColor();
    shape = vec4(faceNormal(), distance(position, eye.xyz));
#ifdef UNLIT
    albedo = vec4(0.0, 0.0, 0.0, 1.0);
    glow = base;
#else
    albedo = vec4(base.rgb, 1.0);
    glow = vec4(emission(), 0.0);
#endif
#ifdef MASKED
    if (base.a < emissiveFactor.w) discard;
#endif
}
