// Noise that repeats, drawn once as slices one above the other and read back.

layout(std140) uniform Usettings { vec4 grid; }; // x: texels to a side

out vec4 result;

vec3 random(vec3 cell, float cells) {
    // In integers, since a graphics card's mod(9.0, 9.0) may be 9. No cell is below -1.
    uvec3 v = (uvec3(cell + cells) % uint(cells) + 17u * uint(cells)) * 1664525u + 1013904223u;
    v += v.yzx * v.zxy;
    v ^= v >> 16u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return vec3(v >> 8u) / 16777216.0;
}

// Worley's: domes that are 1 at scattered points and meet in creases.
float domes(vec3 p, float cells) {
    vec3 cell = floor(p * cells), within = p * cells - cell;
    float nearest = 1.0;
    for (int i = 0; i < 27; ++i) {
        vec3 beside = vec3(i % 3, i / 3 % 3, i / 9) - 1.0, offset = beside + random(cell + beside, cells) - within;
        nearest = min(nearest, dot(offset, offset));
    }
    return 1.0 - 0.5 * (nearest + sqrt(nearest));
}

// Perlin's, from about -0.5 to 0.5.
float swell(vec3 p, float cells) {
    vec3 cell = floor(p * cells), within = p * cells - cell, eased = within * within * (3.0 - 2.0 * within);
    float sum = 0.0;
    for (int i = 0; i < 8; ++i) {
        vec3 corner = vec3(i & 1, i >> 1 & 1, i >> 2), weights = mix(1.0 - eased, eased, corner);
        sum += weights.x * weights.y * weights.z * dot(random(cell + corner + 5.0, cells) * 2.0 - 1.0, within - corner);
    }
    return sum;
}

void main() {
    vec3 p = vec3(gl_FragCoord.x, mod(gl_FragCoord.y, grid.x), floor(gl_FragCoord.y / grid.x) + 0.5) / grid.x;
#if defined(BILLOWS)
    float noise = 0.62 * domes(p, 4.0) + 0.28 * domes(p, 9.0) + 0.1 * domes(p, 18.0);
#elif defined(SHELL)
    float noise = 0.5 + 0.5 * swell(p, 3.0) + 0.45 * swell(p, 7.0) + 0.5 * (domes(p, 10.0) - 0.6);
#else
    float noise = 0.5 + 0.4 * swell(p, 4.0) + 0.4 * swell(p, 9.0)
        + 0.7 * (domes(p, 12.0) - 0.6) + 0.2 * (domes(p, 27.0) - 0.6);
#endif
    result = vec4(noise);
}
