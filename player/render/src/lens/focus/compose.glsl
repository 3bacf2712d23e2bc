// By the depth (source): the blurred background (second), or a guess at what the foreground hides (fourth), or else
// the sharp picture. The blurred foreground (third) goes over all of them.

void main() {
    float radius = circle(texelFetch(source, ivec2(gl_FragCoord.xy), 0).r);
    float isFar = blurred(radius), isNear = blurred(-radius);
    vec4 front = enlarged(third), hidden = enlarged(fourth);
    // Circles of differing sizes do not quite add up to a whole.
    front /= mix(1.0, max(front.a, 1e-4), smoothstep(0.9, 0.97, front.a));
    vec3 guess = hidden.a > 1e-3 ? unweighted(hidden) : unweighted(front);
    result = vec4(isFar * unweighted(enlarged(second)) + isNear * guess, 1.0 - isFar - isNear) * max(1.0 - front.a, 0.0);
    result.rgb = min(result.rgb + front.rgb, BRIGHTEST);
}
