// From exposed radiance to the screen: the tone curve, the fade, sRGB and dither.

layout(std140) uniform Usettings {
    vec4 fade; // linear colour and opacity
    vec4 placing; // xy: the picture's corner in the target
};

uniform sampler2D source;

in vec2 uv;
out vec4 result;

void main() {
    vec2 pixel = gl_FragCoord.xy - placing.xy;
    vec3 color = toneMapped(storable(textureLod(source, uv, 0.0).rgb));
    color = encoded(mix(min(color, 1.0), fade.rgb, fade.a));
    // Under half a step either way, so that black and white stay exact.
    color += (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) * (0.95 / 255.0);
    result = vec4(color, 1.0);
}
