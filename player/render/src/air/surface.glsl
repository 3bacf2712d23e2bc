// What the surface shader calls.

vec3 fogged(vec3 color, vec3 point) {
    vec4 air = airBefore(gl_FragCoord.xy, point);
    return color * air.a + air.rgb;
}

#ifdef DECALS
uniform sampler2D decalPaint;
uniform sampler2D decalGlow;

// Paint is matte, and stays off what it would slide over: figures, and what has no place in the depth buffer.
void applyDecals(vec3 point, inout Material m) {
#if !defined(SKINNED) && !defined(BLENDED)
    vec4 paint = texelFetch(decalPaint, ivec2(gl_FragCoord.xy), 0);
    m.base.rgb = m.base.rgb * (1.0 - paint.a) + paint.rgb;
    m.metallic *= 1.0 - paint.a;
    m.roughness = mix(m.roughness, 0.85, paint.a);
    m.emissive = m.emissive * (1.0 - paint.a) + texelFetch(decalGlow, ivec2(gl_FragCoord.xy), 0).rgb / airEye.w;
#endif
}
#endif
