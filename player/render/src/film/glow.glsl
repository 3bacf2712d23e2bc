// Moves a share of the picture's light (source) into its glow (second), and darkens the corners.

layout(std140) uniform Usettings {
    vec4 amounts; // x: bloom, y: its threshold, z: vignette, w: where that starts
};

uniform sampler2D source;
uniform sampler2D second;

in vec2 uv;
out vec4 result;

void main() {
    vec3 color = texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb;
#ifdef BLOOM
    vec3 glow = textureLod(second, 0.5 * gl_FragCoord.xy / vec2(textureSize(second, 0)), 0.0).rgb;
    color += amounts.x * (glow - aboveThreshold(color, amounts.y));
#endif
    color *= 1.0 - amounts.z * smoothstep(amounts.w, 1.0, length(uv - 0.5) * sqrt(2.0));
    result = vec4(min(color, BRIGHTEST), 1.0);
}
