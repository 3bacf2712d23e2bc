// What the passes of the depth of field share.

layout(std140) uniform Usettings {
    vec4 lens; // a circle's radius in pixels is x + y * (1 - depth), at most z; negative in front of the focus
    vec4 band; // x: 1 behind the focus or -1 in front, y: this level's widest circle in its texels, z: 0 for the last
};

uniform sampler2D source;
uniform sampler2D second;
uniform sampler2D third;
uniform sampler2D fourth;

out vec4 result;

const float TILE = 8.0;

float circle(float depth) {
    return clamp(lens.x + lens.y * (1.0 - depth), -lens.z, lens.z);
}

// How much of a pixel is left to the blurred layers.
float blurred(float radius) {
    return smoothstep(0.5, 1.5, radius);
}

// How much of a texel this level blurs. The rest goes on to the next.
float inBand(float radius, float widest) {
    return clamp((widest - radius) * (5.0 / widest), 0.0, 1.0);
}

// A layer's texel has its colour multiplied by its cover, and both its circle and its cover in alpha.
float layerAlpha(float radius, float cover) {
    return floor(radius * 16.0 + 0.5) + 0.99 * min(cover, 1.0);
}

float radiusOf(vec4 texel) {
    return floor(texel.a) * (1.0 / 16.0);
}

float coverOf(vec4 texel) {
    return fract(texel.a) * (1.0 / 0.99);
}

// Where things share a texel, the brightest decides the circle, since that is the one that shows.
float say(vec4 covered) {
    return covered.r + covered.g + covered.b + 1e-3 * covered.a;
}

vec2 texelOf(sampler2D map) {
    return 1.0 / vec2(textureSize(map, 0));
}

// One of the four pixels of the picture under this texel.
vec2 quarter(int which) {
    return (2.0 * gl_FragCoord.xy + vec2(which & 1, which >> 1) - 0.5) * texelOf(source);
}

// From a map of half the size.
vec4 enlarged(sampler2D map) {
    return textureLod(map, 0.5 * gl_FragCoord.xy / vec2(textureSize(map, 0)), 0.0);
}

vec3 unweighted(vec4 covered) {
    return covered.rgb / max(covered.a, 1e-4);
}
