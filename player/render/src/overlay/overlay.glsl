// One sprite over the developed picture. Its colours are sRGB, multiplied by alpha.

layout(std140) uniform Usettings {
    vec4 amounts; // x: opacity
};

uniform sampler2D source;

in vec2 uv;

out vec4 result;

void main() {
    // The bias keeps text at its own size on the sharpest mipmap, however the driver rounds.
    result = texture(source, vec2(uv.x, 1.0 - uv.y), -0.25) * amounts.x;
}
