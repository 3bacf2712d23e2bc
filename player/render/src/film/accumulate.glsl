// Adds one sample's share to the picture.

layout(std140) uniform Usettings { vec4 share; };

uniform sampler2D source;

in vec2 uv;
out vec4 radiance;

void main() {
    radiance = textureLod(source, uv, 0.0) * share.x;
}
