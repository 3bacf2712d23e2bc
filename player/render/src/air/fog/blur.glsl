// Takes the dither out of the shafts.

out vec4 result;

void main() {
    ivec2 block = ivec2(gl_FragCoord.xy);
    float ahead = texelFetch(source, block, 0).a;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; ++i) {
        sum += weighed(block + ivec2(i % 3, i / 3) - 1, ahead, 1.0);
    }
    result = vec4(sum.rgb / sum.a, ahead);
}
