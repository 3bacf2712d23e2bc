// Softens stair steps by averaging along each edge, whose direction comes from the brightness at four corners.

// The same picture, filtered and texel by texel.
uniform sampler2D source;
uniform sampler2D second;

in vec2 uv;
out vec4 result;

// The differences in brightness at which softening starts, and is whole.
const float FAINT = 0.03, CLEAR = 0.07;

float brightness(vec3 color) {
    return dot(color, vec3(0.3, 0.55, 0.15));
}

float corner(vec2 offset) {
    return brightness(textureLod(second, uv + offset, 0.0).rgb);
}

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0)), mirrored = vec2(texel.x, -texel.y);
    vec3 here = textureLod(second, uv, 0.0).rgb;
    vec4 corners = vec4(corner(-texel), corner(mirrored), corner(-mirrored), corner(texel));
    float centre = brightness(here);
    float low = min(min(min(corners.x, corners.y), min(corners.z, corners.w)), centre);
    float high = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), centre);

    vec2 edge = vec2(dot(corners, vec4(1.0, 1.0, -1.0, -1.0)), dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)));
    edge *= inversesqrt(dot(edge, edge) + 1e-8);
    // The nearer an edge is to an axis, the longer its steps.
    float reach = min(0.5 / (min(abs(edge.x), abs(edge.y)) + 1e-3), 2.0);

    // A software rasteriser skips no branch, but it does leave a loop early.
    int taps = high - low > FAINT ? 4 : 1, tap = 0;
    vec3 near = vec3(0.0), far = vec3(0.0);
    do {
        float along = (tap < 2 ? 0.5 : reach) * float(2 * (tap & 1) - 1);
        vec3 color = textureLod(source, uv + along * edge * texel, 0.0).rgb;
        near += color * (tap < 2 ? 0.5 : 0.0);
        far += color * 0.25;
    } while (++tap < taps);
    float reached = brightness(far);
    vec3 softened = reached < low || reached > high ? near : far;
    result = vec4(mix(here, softened, smoothstep(FAINT, CLEAR, high - low)), 1.0);
}
