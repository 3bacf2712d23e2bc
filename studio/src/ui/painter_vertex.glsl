// A widget's vertex, from its own pixels to the window.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 color;

layout(std140) uniform Ucommand {
    // Scale and offset.
    vec4 placement;
    vec4 brush;
} command;

out vec2 uv;
out vec4 tint;

void main() {
    uv = texel;
    tint = color * command.brush;
    gl_Position = vec4(position * command.placement.xy + command.placement.zw, 0.0, 1.0);
}
