in vec2 spot;
flat in vec3 color;

out vec4 result;

void main() {
    result = vec4(color * max(exp(-0.5 * dot(spot, spot)) - 0.012, 0.0), 1.0);
}
