// One filtered texel of another size's picture.

layout(std140) uniform Usettings {
    vec4 scale; // x: texels of the source for each pixel, y: the least alpha that counts as whole
};

uniform sampler2D source;

out vec4 result;

void main() {
    result = textureLod(source, gl_FragCoord.xy * scale.x / vec2(textureSize(source, 0)), 0.0);
    result /= clamp(result.a, scale.y, 1.0);
}
