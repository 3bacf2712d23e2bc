// What a full-screen shader can call, and the way into it.

uniform sampler2D source;
uniform sampler2D second;

in vec2 uv;
out vec4 result;

vec2 given_resolution = vec2(0.0);

vec3 given_run(vec2 place);

vec3 given_scene(vec2 place) {
    return textureLod(source, place, 0.0).rgb;
}

vec3 given_toward(vec2 place) {
    return given_ahead.xyz + given_across.xyz * (2.0 * place.x - 1.0) + given_up.xyz * (2.0 * place.y - 1.0);
}

vec3 given_ray(vec2 place) {
    return normalize(given_toward(place));
}

float given_sceneDistance(vec2 place) {
    float depth = texelFetch(second, ivec2(clamp(place * given_resolution, vec2(0.0), given_resolution - 1.0)), 0).r;
    return length(given_toward(place)) * metresAt(given_range, depth);
}

vec3 given_project(vec3 point) {
    vec3 offset = point - given_eye;
    float away = dot(offset, given_ahead.xyz);
    return vec3(0.5 + 0.5 * inAxes(offset, given_across.xyz, given_up.xyz) / max(away, 1e-6), away);
}

void main() {
    given_time = given_values[0].x;
    given_eye = given_origin.xyz;
    given_resolution = vec2(textureSize(source, 0));
    vec3 before = texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb;
    result = vec4(mix(before, given_finite(given_run(uv)), given_values[0].y), 1.0);
}
