// The picture (source) at half size, with its blurred background (third) and with holes where its depth (second) says
// that the foreground is.

void main() {
    vec3 far = unweighted(texelFetch(third, ivec2(gl_FragCoord.xy), 0));
    result = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        ivec2 place = 2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1);
        float radius = circle(fetched(second, place).r);
        result += vec4(mix(fetched(source, place).rgb, far, blurred(radius)), 1.0) * (0.25 - 0.25 * blurred(-radius));
    }
}
