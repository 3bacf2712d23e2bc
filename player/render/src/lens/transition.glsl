// The shot that is leaving (source), and in alpha how much of the next one shows. Each mask runs from 0 to 1 over the
// picture, at a point in pixels from its middle.

layout(std140) uniform Usettings {
    vec4 progress; // x: from 0 to 1, y: softness, z: 1 if reversed
    vec4 placing; // xy: the cosine and sine of the mask's turn, zw: the picture's size
};

uniform sampler2D source;
uniform sampler2D second;

out vec4 result;

float doors(vec2 point) {
    return 2.0 * abs(point.x) / dot(abs(placing.xy), placing.zw);
}

float line(vec2 point) {
    return 0.5 + 0.5 * sign(point.x) * doors(point);
}

float iris(vec2 point) {
    return 2.0 * length(point) / length(placing.zw);
}

float clock(vec2 point) {
    return fract(atan(point.x, point.y + 1e-6) / (2.0 * PI));
}

float painted(vec2 point) {
    return textureLod(second, 0.5 + vec2(1.0, -1.0) * point / placing.zw, 0.0).g;
}

void main() {
    float shown = progress.x;
#ifdef MASK
    vec2 point = mat2(placing.x, -placing.y, placing.yx) * (gl_FragCoord.xy - 0.5 * placing.zw);
    float order = abs(progress.z - MASK(point));
    shown = smoothstep(0.0, progress.y, shown * (1.0 + progress.y) - order);
#endif
    result = vec4(texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb * (1.0 - shown), shown);
}
