// Takes the stair steps out of a veil, which would show when its blocks are enlarged, by blurring along its edges.

uniform sampler2D cloudVeil;
uniform sampler2D cloudSpans;

layout(location = 0) out vec4 veil;
layout(location = 1) out vec4 spans;

float toneAt(vec2 place) {
    vec4 there = textureLod(cloudVeil, place, 0.0);
    return there.g / (1.0 + there.g) + 0.25 * there.a;
}

void main() {
    vec2 texel = 1.0 / vec2(textureSize(cloudVeil, 0)), place = gl_FragCoord.xy * texel;
    if (toneAt(place + 0.5 * texel) + toneAt(place - 0.5 * texel) <= 0.0) discard;
    float rising = toneAt(place + 0.8 * texel) - toneAt(place - 0.8 * texel);
    float falling = toneAt(place + vec2(0.8, -0.8) * texel) - toneAt(place + vec2(-0.8, 0.8) * texel);
    vec2 along = vec2(falling - rising, rising + falling);
    along *= texel / (length(along) + 0.03);
    veil = spans = vec4(0.0);
    float total = 0.0;
    for (int i = -2; i <= 2; ++i) {
        vec2 at = place + along * (0.8 * float(i));
        vec4 there = textureLod(cloudVeil, at, 0.0);
        // Weighing down what is very bright keeps it from filling the step again.
        float weight = (3.0 - abs(float(i))) / (1.0 + there.g);
        veil += there * weight;
        spans += textureLod(cloudSpans, at, 0.0) * weight;
        total += weight;
    }
    veil /= total;
    spans /= total;
}
