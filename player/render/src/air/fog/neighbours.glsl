// Sums of nearby blocks of the shafts, leaving out those that end at another depth.

uniform sampler2D source;

vec4 weighed(ivec2 block, float ahead, float weight) {
    vec4 there = texelFetch(source, clamp(block, ivec2(0), textureSize(source, 0) - 1), 0);
    float apart = (there.a - ahead) / min(there.a, ahead);
    return vec4(there.rgb, 1.0) * (weight / (1.0 + 60.0 * min(apart * apart, 1e4)));
}
