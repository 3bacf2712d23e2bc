in vec4 color;
out vec4 radiance;

void main() {
    radiance = color;
}
