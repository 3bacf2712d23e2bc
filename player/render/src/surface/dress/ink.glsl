// Draws a line just outside each silhouette and along each sharp hollow of a depth map (source).

layout(std140) uniform Usettings {
    vec4 lens; // y: the slope of the picture's top; 1 / distance = z + w * (1 - depth)
    vec4 ink; // w: its width in pixels
};

uniform sampler2D source;

out vec4 radiance;

// The change of slope that counts as a hollow. A right angle, seen square on, has 2.
const float SHARPNESS = 2.5;

float nearness(ivec2 pixel) {
    return lens.z + lens.w * (1.0 - texelFetch(source, pixel, 0).r);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), size = textureSize(source, 0), room = min(pixel, size - 1 - pixel);
    float here = nearness(pixel), pixelAngle = 2.0 * lens.y / float(size.y), pairs = clamp(round(1.5 * ink.w), 4.0, 10.0);
    float cover = 0.0, nearest = 0.0;
    for (float radius = ceil(ink.w); radius >= 1.0; radius -= radius > ink.w ? 1.0 : max(3.0, 0.25 * ink.w)) {
        for (float pair = 0.0; pair < pairs; ++pair) {
            float turn = PI * pair / pairs;
            ivec2 offset = clamp(ivec2(round(radius * vec2(cos(turn), sin(turn)))), -room, room);
            float ahead = nearness(pixel + offset), behind = nearness(pixel - offset), nearer = max(ahead, behind);
            // Nearness is linear across a plane, however it slants.
            float bend = ahead + behind - 2.0 * here, slant = min(abs(ahead - here), abs(behind - here));
            if (bend > nearer * SHARPNESS * radius * pixelAngle + 0.5 * slant) {
                cover = max(cover, min(ink.w + 1.0 - radius, 1.0));
                nearest = max(nearest, nearer);
            }
        }
    }
    if (cover <= 0.0) discard;
    // A little in front of what it outlines, so that it shows on the floor under a foot.
    nearest *= 1.0 + 2.0 * SHARPNESS * ceil(ink.w) * pixelAngle;
    gl_FragDepth = clamp(1.0 - (nearest - lens.z) / lens.w, 0.0, 1.0);
    radiance = vec4(ink.rgb * cover, 1.0 - cover);
}
