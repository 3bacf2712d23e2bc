// Adds one sample's share to the picture.

layout(std140) uniform Usettings { vec4 share; };

uniform sampler2D source;

out vec4 radiance;

void main() {
    radiance = texelFetch(source, ivec2(gl_FragCoord.xy), 0) * share;
}
