// One cloud's shape. It is worked out in the cloud's own space, whose unit is the cloud's `size`.
// The layout matches CloudBlock in clouds/volume.rs.

struct Cloud {
    vec4 extent; // a box's half sides; otherwise x: the inner radius, y: the thickness. w: metres to the unit
    vec4 weatherShift; // w: coverage
    vec4 billowShift; // w: extinction of the noisy part
    vec4 detailShift; // w: extinction of the even part
    vec4 texturing; // x: the depth over which it thickens
};

layout(std140) uniform Usettings {
    vec4 cloudRows[3]; // from the world, with the eye as its origin
    Cloud writtenCloud;
    vec4 albedo;
    vec4 sunlights[2]; // at the base and at the top
    vec4 sampling; // xw: the ray's place in its block, y: the air's extinction, z: pixels to a side of a block
    vec4 tileAxes[4]; // from its tile of shadow
};

// A copy that main makes first, since a software rasteriser fetches a uniform anew at every use.
Cloud cloud = Cloud(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));

uniform sampler3D billowNoise;
#ifdef SHELL
uniform sampler3D weatherNoise;
#else
uniform sampler2D weatherNoise;
#endif

// Repeats of each noise to the unit.
const float WEATHER_SCALE = 0.06, BILLOW_SCALE = 0.55, DETAIL_SCALE = 2.3;
// How deep the finest billows cut into the body.
const float DETAIL = 0.1;
// Keeps the noise's repeats from lining up with the horizon or with each other.
const mat3 SKEW = mat3(0.80, 0.36, -0.48, -0.60, 0.48, -0.64, 0.0, 0.80, 0.60);

vec3 toCloud(vec4 v) {
    return vec3(dot(cloudRows[0], v), dot(cloudRows[1], v), dot(cloudRows[2], v));
}

// Where a ray is within a sphere about the origin. It misses if x >= y.
vec2 throughSphere(vec3 start, vec3 direction, float radius) {
    float middle = -dot(start, direction);
    vec3 nearest = start + direction * middle;
    float halfChord = sqrt(max(radius * radius - dot(nearest, nearest), 0.0));
    return vec2(middle - halfChord, middle + halfChord);
}

vec3 notLevel(vec3 direction) {
    return mix(direction, vec3(1e-7), lessThan(abs(direction), vec3(1e-7)));
}

#if defined(LAYER)
#define THICKNESS cloud.extent.y
#define UP(p) vec3(0.0, 1.0, 0.0)

float heightOf(vec3 p) {
    return p.y;
}

vec2 through(vec3 start, vec3 direction) {
    vec2 ends = (vec2(0.0, cloud.extent.y) - start.y) / notLevel(direction).y;
    return vec2(min(ends.x, ends.y), max(ends.x, ends.y));
}

float weatherAt(vec3 p) {
    return textureLod(weatherNoise, (p.xz + cloud.weatherShift.xz) * WEATHER_SCALE, 0.0).r;
}
#elif defined(BOX)
#define THICKNESS (2.0 * cloud.extent.y)
#define UP(p) vec3(0.0, 1.0, 0.0)

float heightOf(vec3 p) {
    return p.y + cloud.extent.y;
}

vec2 through(vec3 start, vec3 direction) {
    vec3 inverse = 1.0 / notLevel(direction);
    vec3 reach = cloud.extent.xyz * abs(inverse), enters = -start * inverse - reach, leaves = -start * inverse + reach;
    return vec2(max(enters.x, max(enters.y, enters.z)), min(leaves.x, min(leaves.y, leaves.z)));
}

// Thins out toward the sides, so that no cloud is cut off by them.
float weatherAt(vec3 p) {
    vec2 rim = min(cloud.extent.xz, 1.0), outward = max(abs(p.xz) - cloud.extent.xz + rim, 0.0) / rim;
    float weather = textureLod(weatherNoise, (p.xz + cloud.weatherShift.xz) * WEATHER_SCALE, 0.0).r;
    float heaped = mix(0.92 + 0.35 * weather, weather, smoothstep(1.0, 3.0, max(cloud.extent.x, cloud.extent.z)));
    return mix(heaped, 0.55 - cloud.weatherShift.w, dot(outward, outward));
}
#else
#define THICKNESS cloud.extent.y
#define UP(p) normalize(p)

float heightOf(vec3 p) {
    return length(p) - cloud.extent.x;
}

vec2 through(vec3 start, vec3 direction) {
    return throughSphere(start, direction, cloud.extent.x + cloud.extent.y);
}

// Drawn out along the parallels, and bent into swirls.
float weatherAt(vec3 p) {
    vec3 at = (normalize(p) * cloud.extent.x * vec3(0.8, 1.5, 0.8) + cloud.weatherShift.xyz) * (1.3 * WEATHER_SCALE);
    return textureLod(weatherNoise, at + 0.05 * sin(14.0 * at.yzx), 0.0).r + 0.14;
}
#endif

float billowsAt(vec3 p, float weather) {
    return textureLod(billowNoise, SKEW * (p + cloud.billowShift.xyz) * BILLOW_SCALE + 0.15 * weather, 0.0).r;
}

// About the depth inside the cloud, negative outside: domes on a flat base, heaped with billows.
float body(vec3 p, float weather, float billows) {
    float height = heightOf(p), share = height / THICKNESS, coverage = cloud.weatherShift.w;
    float scale = min(THICKNESS * 2.0, 1.0);
    float excess = weather - 1.0 + coverage - 0.35 * (1.0 - smoothstep(0.0, 0.2, coverage));
    float dome = 0.55 * (excess + 0.07 - (0.32 + coverage) * share * mix(share, 1.0, 0.4));
    float heaps = (billows - 0.55) * (0.26 + 0.26 * share);
    // The base curls up toward a cloud's rim.
    float base = 1.4 * height + (0.45 * heaps - 0.05 - 0.25 * max(0.22 - excess, 0.0)) * scale;
    float joint = max(0.1 * scale - abs(dome + heaps - base), 0.0);
    float rounded = min(dome + heaps, base) - joint * joint * 2.5 / scale + 0.05 * scale;
    return min(rounded, 2.0 * min(height, THICKNESS - height));
}

float bodyAt(vec3 p) {
    float weather = weatherAt(p);
    return body(p, weather, billowsAt(p, weather));
}

// What the finest billows take off the body.
float erosionAt(vec3 p, float sharpness) {
    float billows = textureLod(billowNoise, (p + cloud.detailShift.xyz) * SKEW * DETAIL_SCALE, 0.0).r;
    return DETAIL * mix(0.45, 1.0 - billows, sharpness);
}

// Two finer sizes of them, the second for a camera that is among them.
float frayAt(vec3 p, float fine, float finer) {
    vec3 at = SKEW * (p + cloud.detailShift.xyz) * (3.0 * DETAIL_SCALE);
    float curl = 0.58 - textureLod(billowNoise, at, 0.0).r;
    float wisp = 0.58 - textureLod(billowNoise, 3.0 * at.zxy + 0.4 * curl, 0.0).r;
    return DETAIL * (0.55 * fine * curl + 0.3 * finer * wisp);
}

// The mean extinction along a stretch of this length whose middle is at this depth.
float blurredExtinction(float depth, float length_) {
    return cloud.billowShift.w * clamp((depth + 0.25 * length_) / (cloud.texturing.x + 0.6 * length_), 0.0, 1.0);
}
