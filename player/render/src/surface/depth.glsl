// Depth alone, for shadows and for the pass that spares hidden surfaces their shading.

void main() {
#ifdef DRESSED
    Material m = material();
    dress(m);
    float alpha = m.base.a;
#else
    float alpha = baseColor().a;
#endif
    keepToWindow();
#if defined(MASKED)
    if (alpha < emissiveFactor.w) discard;
#elif defined(BLENDED)
    if (alpha < 0.5) discard;
#endif
}
