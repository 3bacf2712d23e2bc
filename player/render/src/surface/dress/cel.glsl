// Cel shading: flat bands of each light, with a highlight, a rim and fill in the shadows.

Material inked = Material(vec4(0.0), vec3(0.0), 0.0, 0.0, 0.0, vec3(0.0), vec4(0.0));

// A step that is never narrower than a pixel.
float stepped(float value, float softness) {
    float width = 0.5 * max(softness, min(fwidth(value), 0.3)) + 1e-5;
    return smoothstep(-width, width, value);
}

vec3 celResponse(Beam beam, vec3 toEye) {
    float steps = round(celTones.y) - 1.0, softness = celTones.z;
    // The first band starts a little past the terminator, where shadows are clean.
    float tone = dot(inked.normal, beam.toLight) * steps - 0.15, band = clamp(round(tone), 0.0, steps - 1.0);
    float width = 0.5 * max(softness, min(fwidth(tone), 1.0)) + 1e-5;
    float open = stepped(beam.open - 0.5, softness), isLit = smoothstep(-width, width, tone) * open;
    float level = (band + smoothstep(-width, width, tone - band)) / steps * open;

    float aside = length(cross(inked.normal, normalize(toEye + beam.toLight)));
    float size = celShine.y * (1.0 + inked.roughness);
    float highlight = celShine.x * (1.0 - 0.9 * inked.roughness) * stepped(size - aside, softness * size) * step(1e-4, size);
    float rim = stepped(celRim.w - abs(dot(inked.normal, toEye)), softness * celRim.w) * step(1e-4, celRim.w);
    vec3 diffuse = inked.base.rgb * (level + celFill.rgb * (1.0 - level));
    vec3 accents = highlight * mix(vec3(1.0), inked.base.rgb, inked.metallic) + rim * celRim.rgb * sqrt(inked.base.rgb);
    return (diffuse + accents * isLit) * beam.lux / 3.14159265;
}

// The same on every side, so that shade is flat.
vec3 celAmbient() {
    return inked.base.rgb * inked.occlusion * ambientLight(position, vec3(0.0, 1.0, 0.0)) * 0.8;
}
