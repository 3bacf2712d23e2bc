// One sprite over the developed picture. Its colours are sRGB, multiplied by alpha.

layout(std140) uniform Usettings {
    vec4 amounts; // x: opacity, y: fill
};

uniform sampler2D source;
uniform sampler2D occlusionMap; // the mask

in vec2 uv;

out vec4 result;

void main() {
    const float EDGE = 0.01; // of the mask's range
    vec2 place = vec2(uv.x, 1.0 - uv.y);
    float order = texture(occlusionMap, place).r;
    float shown = clamp((amounts.y * (1.0 + EDGE) - order) / EDGE, 0.0, 1.0);
    result = texture(source, place) * (amounts.x * shown);
}
