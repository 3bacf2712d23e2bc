// What every user's shader can call. given_values[0] is the time, the weight and whether there is an image, and the
// parameters follow.

uniform sampler2D given_map;

float given_time = 0.0;
vec3 given_eye = vec3(0.0);

float given_corner(ivec3 cell) {
    uint bits = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x85ebca77u ^ uint(cell.z) * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return float(bits >> 8) / 16777215.0;
}

float given_noise(vec3 point) {
    ivec3 cell = ivec3(floor(point));
    vec3 share = smoothstep(0.0, 1.0, fract(point));
    vec4 edges;
    for (int i = 0; i < 4; ++i) {
        ivec3 corner = cell + ivec3(i & 1, i >> 1, 0);
        edges[i] = mix(given_corner(corner), given_corner(corner + ivec3(0, 0, 1)), share.z);
    }
    vec2 sides = mix(edges.xy, edges.zw, share.y);
    return mix(sides.x, sides.y, share.x);
}

float given_fractalNoise(vec3 point) {
    return (4.0 * given_noise(point) + 2.0 * given_noise(2.03 * point.yzx + 17.3) + given_noise(4.1 * point.zxy + 5.7)) / 7.0;
}

vec4 given_image(vec2 place) {
#ifdef GIVEN_SCREEN
    place.y = 1.0 - place.y;
#endif
    return given_values[0].z > 0.0 ? S_SRGBToLinear(texture(given_map, place)) : vec4(1.0);
}

// One pixel that is not a number would spread through every blur.
vec3 given_finite(vec3 color) {
    return storable(mix(color, vec3(0.0), isnan(color)));
}
