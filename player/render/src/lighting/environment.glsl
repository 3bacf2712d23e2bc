// Radiance by direction and roughness: six octahedral squares side by side, from a mirror's view to irradiance / pi.
// The first is as high as the texture, and each is half the one before down to an eighth. A square's outer texels lie
// on the octahedron's folds, so that filtering needs no border.

const float LAST_LEVEL = 5.0;

// From 0 to 1, with straight up in the middle.
vec2 folded(vec3 direction) {
    vec2 place = direction.xz / dot(abs(direction), vec3(1.0));
    vec2 below = (1.0 - abs(place.yx)) * (2.0 * step(0.0, place) - 1.0);
    return (direction.y < 0.0 ? below : place) * 0.5 + 0.5;
}

vec4 environmentLevel(sampler2D map, vec2 place, float level) {
    vec2 texels = vec2(textureSize(map, 0));
    float side = texels.y * max(exp2(-level), 0.125);
    float left = 2.0 * (texels.y - side) + side * max(level - 3.0, 0.0);
    return textureLod(map, (vec2(left, 0.0) + 0.5 + place * (side - 1.0)) / texels, 0.0);
}

vec4 environment(sampler2D map, vec3 direction, float roughness) {
    vec2 place = folded(direction);
    float level = roughness * LAST_LEVEL, sharper = min(floor(level), LAST_LEVEL - 1.0);
    // A lobe widens with the square of roughness.
    float share = (level * level - sharper * sharper) / (2.0 * sharper + 1.0);
    return mix(environmentLevel(map, place, sharper), environmentLevel(map, place, sharper + 1.0), share);
}
