// The sky behind everything.

layout(std140) uniform Usettings {
    vec4 rises; // the y of the ray through the picture's centre, then its change across and up
    vec4 slopes; // the tangents of half the field of view
};

in vec2 uv;
out vec4 radiance;

void main() {
    vec2 slope = (uv * 2.0 - 1.0) * slopes.xy;
    float rise = (rises.x + dot(rises.yz, slope)) * inversesqrt(1.0 + dot(slope, slope));
    radiance = vec4(min(skyRadiance(rise), BRIGHTEST), 1.0);
}
