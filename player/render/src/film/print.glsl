// Grades the developed picture (source) by a table (second), and adds grain and the fade.

layout(std140) uniform Usettings {
    vec4 fade; // linear colour and opacity
    vec4 placing; // xy: the picture's corner in the target, z: the table's strength
    vec4 grain; // x: amount, y: grains for each pixel, z: seed
    // The inputs that the first and last entries stand for. The first's w is the entries along an axis, or 0.
    vec4 curvesFrom;
    vec4 curvesTo;
    vec4 cubeFrom;
    vec4 cubeTo;
};

uniform sampler2D source;
uniform sampler2D second;

out vec4 result;

// The curves' entries come first, and the cube's after them, in rows of 4,096.
vec3 entry(int index) {
    return texelFetch(second, ivec2(index & 4095, index >> 12), 0).rgb;
}

// The cell that a colour is in, and the way across it.
vec3 cellOf(vec3 color, vec4 from, vec4 to, out vec3 share) {
    vec3 place = clamp((color - from.rgb) / (to.rgb - from.rgb), 0.0, 1.0) * (from.w - 1.0);
    vec3 cell = min(floor(place), from.w - 2.0);
    share = place - cell;
    return cell;
}

vec3 throughCurves(vec3 color) {
    vec3 share;
    ivec3 cell = ivec3(cellOf(color, curvesFrom, curvesTo, share));
    vec3 low = vec3(entry(cell.r).r, entry(cell.g).g, entry(cell.b).b);
    return mix(low, vec3(entry(cell.r + 1).r, entry(cell.g + 1).g, entry(cell.b + 1).b), share);
}

vec3 corner(vec3 place) {
    int size = int(cubeFrom.w);
    return entry(int(curvesFrom.w) + int(place.r) + size * (int(place.g) + size * int(place.b)));
}

// Tetrahedral interpolation, which keeps greys grey.
vec3 throughCube(vec3 color) {
    vec3 share, cell = cellOf(color, cubeFrom, cubeTo, share);
    vec3 beats = vec3(share.r >= share.g, share.g >= share.b, share.b > share.r);
    vec3 first = min(beats, 1.0 - beats.zxy), two = max(beats, 1.0 - beats.zxy);
    float most = dot(share, first), middle = dot(share, two - first), least = dot(share, 1.0 - two);
    return corner(cell) * (1.0 - most) + corner(cell + first) * (most - middle)
        + corner(cell + two) * (middle - least) + corner(cell + 1.0) * least;
}

// One grain, from -1 to 1: mostly brightness, with a little colour.
vec3 speck(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x85ebca77u ^ uint(grain.z) * 0xc2b2ae3du;
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    vec4 even = vec4((uvec4(bits ^ bits >> 16) >> uvec4(0, 8, 16, 24)) & 255u) / 127.5 - 1.0;
    return 0.3 * even.rgb + 0.35 * (even.a + (even.r + even.g + even.b) / 1.5);
}

vec3 grainAt(vec2 pixel) {
    vec2 place = pixel * grain.y, share = fract(place), rest = 1.0 - share;
    ivec2 cell = ivec2(place);
    vec3 low = mix(speck(cell), speck(cell + ivec2(1, 0)), share.x);
    vec3 high = mix(speck(cell + ivec2(0, 1)), speck(cell + 1), share.x);
    // As strong between grains as on them, or their grid would show.
    vec2 power = share * share + rest * rest;
    return mix(low, high, share.y) * inversesqrt(power.x * power.y);
}

void main() {
    vec2 pixel = floor(gl_FragCoord.xy - placing.xy);
    vec3 color = texelFetch(source, ivec2(pixel), 0).rgb;
#ifdef TABLE
    vec3 graded = curvesFrom.w > 0.0 ? throughCurves(color) : color;
    color = mix(color, clamp(cubeFrom.w > 0.0 ? throughCube(graded) : graded, 0.0, 1.0), placing.z);
#endif
#ifdef GRAIN
    // It is strongest in the middle tones, and leaves black and white alone.
    color = clamp(color + 0.25 * grain.x * grainAt(pixel) * sqrt(color * (1.0 - color)), 0.0, 1.0);
#endif
    color = encoded(mix(decoded(color), fade.rgb, fade.a));
    color += (fract(dot(pixel, vec2(0.5698403, 0.7548777))) - 0.5) * (0.9 / 255.0);
    result = vec4(color, 1.0);
}
