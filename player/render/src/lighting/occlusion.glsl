// At half size, the share of the sky that nearby surfaces leave open. Green carries the distance for the blur.

layout(std140) uniform Usettings {
    vec4 lens; // xy: tangents of half the field of view; zw: for metresAt
    vec4 pattern; // x: how far the directions are turned, in whole turns, y: the most metres to look
};

uniform sampler2D source;

out vec4 result;

const int STEPS = 3;
// As a share of the picture's height.
const float REACH = 0.3;

vec2 size = vec2(0.0), texel = vec2(0.0);
// Read once, since a software rasteriser pays for each reading of a uniform in a loop.
vec4 optics = vec4(0.0);

vec3 seen(vec2 pixel) {
    vec2 place = (floor(clamp(pixel, vec2(0.0), size - 1.0)) + 0.5) * texel;
    float away = metresAt(optics, textureLod(source, place, 0.0).r);
    return vec3((place * 2.0 - 1.0) * optics.xy, -1.0) * away;
}

// The step to whichever neighbour lies on the same surface.
vec3 along(vec2 pixel, vec3 here, vec2 axis) {
    vec3 ahead = seen(pixel + axis) - here, behind = here - seen(pixel - axis);
    float edge = dot(pixel, axis);
    bool useAhead = edge < 0.5 || (edge < dot(size, axis) - 1.5 && abs(ahead.z) < abs(behind.z));
    return useAhead ? ahead : behind;
}

void main() {
    size = vec2(textureSize(source, 0));
    texel = 1.0 / size;
    optics = lens;
    vec2 cell = floor(gl_FragCoord.xy);
    vec2 pixel = min(cell * 2.0, size - 1.0);
    vec3 here = seen(pixel);
    vec3 normal = unitOrZero(cross(along(pixel, here, vec2(1.0, 0.0)), along(pixel, here, vec2(0.0, 1.0))));

    // Each cell of a 3 by 3 block looks along its own directions and at its own distances, and the blur joins them.
    vec2 place = cell - 3.0 * floor((cell + 0.5) / 3.0);
    float part = place.x + 3.0 * place.y;
    float angle = 6.2831853 * ((part + 0.5) / 9.0 + pattern.x) / float(DIRECTIONS);
    vec2 direction = vec2(cos(angle), sin(angle));
    float height = -2.0 * lens.y * here.z, reach = min(REACH, pattern.y / height), radius = reach * height;
    float falloff = 0.5 / (radius * radius);

    // The sine of the horizon's height over the surface, along each direction.
    float hidden = 0.0;
    for (int turn = 0; turn < DIRECTIONS; ++turn) {
        float horizon = 0.0, stagger = fract((part * 4.0 + 0.5) / 9.0 + float(turn) * 0.382 + pattern.x * 7.0);
        for (int i = 0; i < STEPS; ++i) {
            float outward = (float(i) + stagger) / float(STEPS);
            vec3 offset = seen(pixel + 0.5 + direction * (2.0 + outward * outward * reach * size.y)) - here;
            float squared = max(dot(offset, offset), 1e-30);
            float rise = dot(normal, offset) * inversesqrt(squared) - 0.05;
            horizon = max(horizon, rise * clamp(1.15 - falloff * squared, 0.0, 1.0));
        }
        hidden += horizon;
        direction = DIRECTIONS == 4 ? vec2(-direction.y, direction.x) : -direction;
    }
    result = vec4(1.0 - 1.1 * hidden / float(DIRECTIONS), log2(-here.z), 0.0, 1.0);
}
