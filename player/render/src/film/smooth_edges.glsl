// Softens stair steps by averaging along each edge, whose direction comes from the brightness at four corners.

uniform sampler2D source;

in vec2 uv;
out vec4 result;

vec3 at(vec2 place) {
    return textureLod(source, place, 0.0).rgb;
}

float brightness(vec3 color) {
    return dot(color, vec3(0.3, 0.55, 0.15));
}

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec3 here = at(uv);
    vec4 corners = vec4(
        brightness(at(uv + texel * vec2(-0.5, -0.5))), brightness(at(uv + texel * vec2(0.5, -0.5))),
        brightness(at(uv + texel * vec2(-0.5, 0.5))), brightness(at(uv + texel * vec2(0.5, 0.5))));
    float centre = brightness(here);
    float low = min(min(min(corners.x, corners.y), min(corners.z, corners.w)), centre);
    float high = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), centre);

    vec2 edge = vec2(dot(corners, vec4(1.0, 1.0, -1.0, -1.0)), dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)));
    edge *= inversesqrt(dot(edge, edge) + 1e-8);
    // The nearer an edge is to an axis, the longer its steps.
    vec2 reach = edge * min(0.5 / (min(abs(edge.x), abs(edge.y)) + 1e-3), 2.0) * texel;
    vec3 near = 0.5 * (at(uv - 0.5 * edge * texel) + at(uv + 0.5 * edge * texel));
    vec3 far = 0.5 * near + 0.25 * (at(uv - reach) + at(uv + reach));
    float reached = brightness(far);
    vec3 softened = reached < low || reached > high ? near : far;
    result = vec4(mix(here, softened, smoothstep(0.02, 0.05, high - low)), 1.0);
}
