// A mirror or a portal: its second view, pixel for pixel. own.rgb is the rim's colour, and own.w its width, or -1 for
// a mirror, whose view is drawn left for right.

void main() {
    Meeting m = meet();
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    pixel.x = own.w < 0.0 ? int(lens.x) - 1 - pixel.x : pixel.x;
    vec3 seen = origin.w > 0.0 ? texelFetch(source, pixel, 0).rgb : 0.5 * skyLight(0.0);
    float rim = own.w > 0.0 ? 1.0 - smoothstep(0.0, own.w, m.inset) : 0.0;
    radiance = vec4(min(mix(seen * tint.rgb, own.rgb, rim * rim), BRIGHTEST), 1.0);
}
