// Two cells of a sheet, mixed by their cover so that what is clear adds no colour.
vec4 flipbookTexel(sampler2D sheet, vec2 uv) {
    vec2 cell = 1.0 / flipbookFacts.xy, across = dFdx(uv) * cell, down = dFdy(uv) * cell;
    // Filtering must not reach into the neighbours.
    vec2 margin = min(0.5 * max(1.0 / vec2(textureSize(sheet, 0)), abs(across) + abs(down)), 0.5 * cell);
    vec2 inside = clamp(fract(uv) * cell, margin, cell - margin);
    vec4 now = S_SRGBToLinear(textureGrad(sheet, flipbookCells.xy * cell + inside, across, down));
    vec4 next = S_SRGBToLinear(textureGrad(sheet, flipbookCells.zw * cell + inside, across, down));
    float cover = mix(now.a, next.a, flipbookFacts.z);
    return vec4(mix(now.rgb, next.rgb, flipbookFacts.z * (next.a + 1e-4) / (cover + 1e-4)), cover);
}
