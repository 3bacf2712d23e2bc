// A mesh's pixel: its material, what is laid over that, and then its light.

out vec4 radiance;

void main() {
    Material m = material();
    vec3 face = faceNormal();
#ifdef DRESSED
    dress(m);
#endif
#ifdef DECALS
    applyDecals(position, m);
#endif
#if defined(MASKED) && defined(DRAFT)
    if (m.base.a < emissiveFactor.w) discard;
#endif
#ifndef BLENDED
    m.base.a = 1.0;
#endif

#if defined(TRACED)
    vec3 color = tracedChange(m, face);
#elif defined(CHANNEL)
    vec3 color = CHANNEL;
#elif defined(UNLIT)
    vec3 color = m.base.rgb * eye.w;
#else
    vec3 color = shaded(m, face);
#endif
#if defined(FOG) && defined(BLENDED)
    color = fogged(color, position);
#endif
    // Any other surface lost these pixels in the depth pass.
#if defined(DRAFT) || defined(BLENDED) || defined(LINES) || defined(POINTS)
    keepToWindow();
#endif
    radiance = vec4(min(color, BRIGHTEST), m.base.a);
}
