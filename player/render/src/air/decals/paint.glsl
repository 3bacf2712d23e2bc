// One decal, on whatever the depth buffer holds within its box.

layout(std140) uniform Usettings {
    vec4 boxRows[3]; // from the world, with the eye as its origin, to a box from -1 to 1
    vec4 color;
    vec4 facts; // x: glow, exposed
};

uniform sampler2D viewDepth;
uniform sampler2D airImage;

layout(location = 0) out vec4 paint;
layout(location = 1) out vec4 glow;

vec3 seenAt(vec2 step_) {
    vec2 pixel = gl_FragCoord.xy + step_;
    return airRay(pixel) * metresAhead(textureLod(viewDepth, pixel * airLens.xy, 0.0).r);
}

// To the next pixel of the same surface, which is the nearer of those on either side.
vec3 slope(vec3 here, vec2 step_) {
    vec3 after = seenAt(step_) - here, before = here - seenAt(-step_);
    return dot(after, after) < dot(before, before) ? after : before;
}

vec3 toBox(vec4 v) {
    return vec3(dot(boxRows[0], v), dot(boxRows[1], v), dot(boxRows[2], v));
}

void main() {
    vec3 here = seenAt(vec2(0.0)), across = slope(here, vec2(1.0, 0.0)), up = slope(here, vec2(0.0, 1.0));
    vec3 place = toBox(vec4(here, 1.0));
    vec2 dx = toBox(vec4(across, 0.0)).xz, dy = toBox(vec4(up, 0.0)).xz;
    if (any(greaterThan(abs(place), vec3(1.0)))) discard;
#ifdef IMAGE
    vec4 texel = imageColor(textureGrad(airImage, 0.5 * place.xz + 0.5, 0.5 * dx, 0.5 * dy));
#else
    float around = atan(place.z, place.x + 1e-9);
    float rim = 0.8 + 0.08 * sin(5.0 * around) + 0.06 * sin(9.0 * around + 2.0)
        + 0.05 * sin(23.0 * around + 4.0 * sin(3.0 * around));
    vec4 texel = vec4(1.0, 1.0, 1.0, smoothstep(0.0, 0.55, 1.0 - length(place.xz) / rim));
#endif
    // It fades on what turns away from it, where it would smear, and at both ends of the box.
    float facing = dot(normalize(cross(across, up)), normalize(boxRows[1].xyz));
    vec2 margin = clamp((1.0 - abs(place.xz)) / (abs(dx) + abs(dy) + 1e-9), 0.0, 1.0);
    float kept = smoothstep(0.1, 0.35, facing) * smoothstep(0.0, 0.2, 1.0 - abs(place.y)) * margin.x * margin.y;
    float opacity = texel.a * color.a * kept;
    paint = vec4(texel.rgb * color.rgb, 1.0) * opacity;
    glow = vec4(min(paint.rgb * facts.x, 30000.0), opacity);
}
