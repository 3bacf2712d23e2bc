// Depth alone, for shadows and for the pass that spares hidden surfaces their shading.

void main() {
    keepToWindow();
#if defined(MASKED)
    if (baseColor().a < emissiveFactor.w) discard;
#elif defined(BLENDED)
    if (baseColor().a < 0.5) discard;
#endif
}
