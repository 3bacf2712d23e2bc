// An HDRI behind everything.

layout(std140) uniform Usettings {
    // The ray through the picture's centre in the panorama's own space, and its change to the edges.
    vec4 ahead; // w: what the panorama is multiplied by
    vec4 across;
    vec4 up;
};

uniform sampler2D source;

in vec2 uv;
out vec4 radiance;

void main() {
    vec2 slope = uv * 2.0 - 1.0;
    vec3 direction = normalize(ahead.xyz + across.xyz * slope.x + up.xyz * slope.y);
    radiance = vec4(min(textureLod(source, panoramaPlace(direction), 0.0).rgb * ahead.w, BRIGHTEST), 1.0);
}
