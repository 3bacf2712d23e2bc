// How much of a light reaches a point, from the shadow atlas. `face` is the triangle's own normal.

uniform sampler2D shadowAtlas;

// A software rasteriser takes half as long over this as over texelFetch.
float casterAt(vec2 texel) {
    return textureLod(shadowAtlas, (floor(texel) + 0.5) * (1.0 / vec2(textureSize(shadowAtlas, 0))), 0.0).r;
}

#ifdef MANY_SAMPLES
// Four comparisons under a tent. Each sample moves it within a texel, so that their mean is the B-spline below.
float filtered(Shadow shadow, float tile, vec2 texel, float depth) {
    texel = clamp(texel, 1.5, shadow.tiles.y - 1.5) + fract((lightingFacts.y + 0.5) * vec2(1.0, 7.0)) - 1.0;
    vec2 f = fract(texel);
    texel = floor(texel) + vec2(tile * shadow.tiles.y, shadow.tiles.x);
    vec4 lit = step(depth, vec4(casterAt(texel), casterAt(texel + vec2(1.0, 0.0)), casterAt(texel + vec2(0.0, 1.0)),
        casterAt(texel + 1.0)));
    lit.xy = mix(lit.xy, lit.zw, f.y);
    return mix(lit.x, lit.y, f.x);
}
#else
vec3 nearerRow(vec2 middle, float depth) {
    return step(depth, vec3(casterAt(middle - vec2(1.0, 0.0)), casterAt(middle), casterAt(middle + vec2(1.0, 0.0))));
}

// Nine comparisons under a quadratic B-spline, which leaves no stair steps.
float filtered(Shadow shadow, float tile, vec2 texel, float depth) {
    texel = clamp(texel, 1.5, shadow.tiles.y - 1.5);
    vec2 f = fract(texel);
    vec2 before = 0.5 * (1.0 - f) * (1.0 - f), after = 0.5 * f * f, middle = 1.0 - before - after;
    texel = floor(texel) + vec2(tile * shadow.tiles.y, shadow.tiles.x);
    vec3 columns = nearerRow(texel - vec2(0.0, 1.0), depth) * before.y + nearerRow(texel, depth) * middle.y
        + nearerRow(texel + vec2(0.0, 1.0), depth) * after.y;
    return dot(columns, vec3(before.x, middle.x, after.x));
}
#endif

// In texels, the step off the surface that keeps every one of the nine from meeting the surface itself.
vec3 clearance(vec3 face, vec3 toLight) {
    float cosine = dot(face, toLight);
    return face * (0.4 + 2.0 * sqrt(max(1.0 - cosine * cosine, 0.0)));
}

// The finest of a sun's cascades that holds all within `reach` metres of a place, and its tile.
vec3 cascadeAt(Shadow shadow, vec2 place, float reach, out float tile) {
    float middle = 0.5 * shadow.tiles.y;
    vec3 cascade = shadow.cascades[CASCADES - 1].xyz;
    tile = shadow.tiles.z - 1.0;
    for (int i = CASCADES - 2; i >= 0; --i) {
        vec2 fromCentre = abs(place * shadow.cascades[i].z + shadow.cascades[i].xy - middle);
        bool inside = max(fromCentre.x, fromCentre.y) < middle - 5.0 - reach * shadow.cascades[i].z;
        cascade = inside ? shadow.cascades[i].xyz : cascade;
        tile = inside ? min(float(i), tile) : tile;
    }
    return cascade;
}

float sunVisibility(Light light, Shadow shadow, vec3 point, vec3 face) {
    float tile;
    vec3 seen = (shadow.matrix * vec4(point, 1.0)).xyz, cascade = cascadeAt(shadow, seen.xy, 0.0, tile);
    seen += mat3(shadow.matrix) * clearance(face, light.backward.xyz) / cascade.z;
    return filtered(shadow, tile, seen.xy * cascade.z + cascade.xy, seen.z);
}

vec3 clearOfLamp(Light light, Shadow shadow, vec3 point, vec3 face) {
    vec3 toLight = light.position.xyz - point;
    float away = max(length(toLight), 1e-6);
    return point + clearance(face, toLight / away) * away * shadow.tiles.z;
}

// `seen` is across, up and ahead of the lamp, in metres.
float lampVisibility(Shadow shadow, float tile, vec3 seen) {
    float nearness = 1.0 / max(seen.z, 1e-6);
    vec2 texel = seen.xy * nearness / shadow.tiles.z + 0.5 * shadow.tiles.y;
    return filtered(shadow, tile, texel, min(shadow.cascades[0].x + shadow.cascades[0].y * nearness, 1.0) - 3e-7);
}

float spotVisibility(Light light, Shadow shadow, vec3 point, vec3 face) {
    return lampVisibility(shadow, 0.0, (shadow.matrix * vec4(clearOfLamp(light, shadow, point, face), 1.0)).xyz);
}

// An offset from a lamp, as the one of its six tiles that holds it sees it: +X, -X, +Y, -Y, +Z or -Z.
vec3 faceAt(vec3 offset, out float tile) {
    vec3 size = abs(offset);
    vec4 seen = size.x >= max(size.y, size.z) ? vec4(offset.yzx, 0.0)
        : size.y >= size.z ? vec4(offset.zxy, 2.0) : vec4(offset, 4.0);
    tile = seen.w + step(seen.z, 0.0);
    return vec3(seen.xy, abs(seen.z));
}

float pointVisibility(Light light, Shadow shadow, vec3 point, vec3 face) {
    float tile;
    vec3 seen = faceAt(clearOfLamp(light, shadow, point, face) - light.position.xyz, tile);
    return lampVisibility(shadow, tile, seen);
}
