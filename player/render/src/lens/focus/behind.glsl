// The picture (source) at half size, with its blurred background (third) and with holes where its depth (second) says
// that the foreground is.

void main() {
    vec3 far = unweighted(texelFetch(third, ivec2(gl_FragCoord.xy), 0));
    result = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 place = quarter(i);
        float radius = circle(textureLod(second, place, 0.0).r);
        result += vec4(mix(textureLod(source, place, 0.0).rgb, far, blurred(radius)), 1.0) * (0.25 - 0.25 * blurred(-radius));
    }
}
