// Draws a line just outside each silhouette and along each sharp hollow of a depth map (source).

layout(std140) uniform Usettings {
    vec4 lens; // y: the slope of the picture's top; 1 / distance = z + w * (1 - depth)
    vec4 ink; // w: its width in pixels
};

uniform sampler2D source;

out vec4 radiance;

// The change of slope that counts as a hollow. A right angle, seen square on, has 2.
const float SHARPNESS = 2.5;

// It is linear across a plane, however that slants, and in proportion to 1 / distance but for the far plane's.
float nearness(vec2 place) {
    return 1.0 - textureLod(source, place, 0.0).r;
}

void main() {
    vec2 size = vec2(textureSize(source, 0)), stride = 1.0 / size, centre = gl_FragCoord.xy * stride;
    vec2 room = floor(min(gl_FragCoord.xy, size - gl_FragCoord.xy));
    float width = ink.w, pairs = clamp(round(1.5 * width), 4.0, 10.0), atFar = lens.z / lens.w;
    float here = nearness(centre), hollow = SHARPNESS * 2.0 * lens.y * stride.y, cover = 0.0, nearest = 0.0;
    vec2 turn = vec2(cos(PI / pairs), sin(PI / pairs));
    for (float radius = ceil(width); radius >= 1.0; radius -= radius > width ? 1.0 : max(3.0, 0.25 * width)) {
        vec2 spoke = vec2(radius, 0.0);
        for (float pair = 0.0; pair < pairs; ++pair) {
            vec2 offset = clamp(round(spoke), -room, room) * stride;
            float ahead = nearness(centre + offset), behind = nearness(centre - offset), nearer = max(ahead, behind);
            float bend = ahead + behind - 2.0 * here, slant = min(abs(ahead - here), abs(behind - here));
            if (bend > (nearer + atFar) * hollow * radius + 0.5 * slant) {
                cover = max(cover, min(width + 1.0 - radius, 1.0));
                nearest = max(nearest, nearer);
            }
            spoke = mat2(turn, -turn.y, turn.x) * spoke;
        }
    }
    if (cover <= 0.0) discard;
    // A little in front of what it outlines, so that it shows on the floor under a foot.
    gl_FragDepth = max(1.0 - nearest - (nearest + atFar) * 2.0 * hollow * ceil(width), 0.0);
    radiance = vec4(ink.rgb * cover, 1.0 - cover);
}
