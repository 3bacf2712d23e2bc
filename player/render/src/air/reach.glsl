// How much of a light reaches a point in the air: one look into its shadow, beyond whose edges all is lit.

// A light with no shadow gets one whose tiles have no size.
Shadow shadowOf(int light) {
    Shadow shadow = shadows[min(light, MAX_SHADOWS - 1)];
    shadow.tiles.y *= float(float(light) < airToSun.w);
    return shadow;
}

float reachOfSun(Shadow shadow, vec3 point) {
    vec3 seen = (shadow.matrix * vec4(point, 1.0)).xyz;
    float tile;
    vec3 cascade = cascadeAt(shadow, seen.xy, 0.0, tile);
    vec2 texel = seen.xy * cascade.z + cascade.xy, within = max(min(texel, shadow.tiles.y - 0.5), 0.5);
    float caster = casterAt(within + vec2(tile * shadow.tiles.y, shadow.tiles.x));
    float lit = shadow.tiles.y == 0.0 || texel != within || caster >= min(seen.z, 1.0) ? 1.0 : 0.0;
#ifdef CLOUD_TILES
    lit *= cloudShadow(point);
#endif
    return lit;
}

float reachOfLamp(Light light, Shadow shadow, vec3 point) {
    float tile;
    vec3 seen = faceAt(point - light.position.xyz, tile);
    if (light.cone.x > 0.0) {
        seen = (shadow.matrix * vec4(point, 1.0)).xyz;
        tile = 0.0;
    }
    float nearness = 1.0 / max(seen.z, 1e-6);
    vec2 texel = max(min(seen.xy * nearness / shadow.tiles.z + 0.5 * shadow.tiles.y, shadow.tiles.y - 0.5), 0.5);
    float caster = casterAt(texel + vec2(tile * shadow.tiles.y, shadow.tiles.x));
    float depth = min(shadow.cascades[0].x + shadow.cascades[0].y * nearness, 1.0);
    return shadow.tiles.y == 0.0 || caster >= depth ? 1.0 : 0.0;
}
