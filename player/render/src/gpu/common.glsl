// What every shader starts with, after Fyrox's PI and S_ functions.

// Near the largest half float. Anything above that is stored as infinity, which a blur would spread.
const float BRIGHTEST = 65000.0;

// Blending can add up to more than that, and to less than nothing.
vec3 storable(vec3 light) {
    return clamp(light, 0.0, BRIGHTEST);
}

vec3 decoded(vec3 srgb) {
    return S_SRGBToLinear(vec4(srgb, 1.0)).rgb;
}

vec3 encoded(vec3 linear) {
    return S_LinearToSRGB(vec4(linear, 1.0)).rgb;
}

// As normalize, which is undefined for zero.
vec3 unitOrZero(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

// Along the view's axis, from a value of its depth buffer. The lens's z and w are those of View::lens.
float metresAt(vec4 lens, float depth) {
    return 1.0 / (lens.z + lens.w * (1.0 - depth));
}

// How many of each of two perpendicular axes an offset is.
vec2 inAxes(vec3 offset, vec3 across, vec3 up) {
    return vec2(dot(offset, across) / dot(across, across), dot(offset, up) / dot(up, up));
}
