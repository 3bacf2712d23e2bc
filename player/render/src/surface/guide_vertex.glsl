layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec4 vertexColor;

out vec4 color;

void main() {
    color = S_SRGBToLinear(vertexColor);
    gl_Position = viewProjection * vec4(vertexPosition, 1.0);
}
