// Between directions and places in a panorama. Panorama::directions is the same mapping.

vec2 panoramaPlace(vec3 direction) {
    // atan(0, 0) is undefined.
    float around = atan(direction.z, direction.x + 1e-18);
    return vec2(around / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
}

vec3 panoramaDirection(vec2 place) {
    float around = (2.0 * place.x - 1.0) * PI, down = place.y * PI;
    return vec3(cos(around) * sin(down), cos(down), sin(around) * sin(down));
}
