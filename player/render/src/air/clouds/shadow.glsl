// A cloud as the sun sees it: the opacity of each ray, and the span of the tile's depth that it lies in.

in vec2 uv;
out vec4 result;

const int STEPS = 8;

void main() {
    cloud = writtenCloud;
    vec2 place = uv * 2.0 - 1.0;
#ifdef LAYER
    place /= 1.0 - abs(place);
#endif
    vec3 start = tileAxes[3].xyz + tileAxes[0].xyz * place.x + tileAxes[1].xyz * place.y;
    float depth = length(tileAxes[2].xyz);
    vec3 direction = tileAxes[2].xyz / depth;
    vec2 span = through(start, direction);
#ifdef SHELL
    vec2 hollow = throughSphere(start, direction, cloud.extent.x);
    span.y = hollow.x < hollow.y ? hollow.x : span.y;
#endif
    float stride = max(span.y - span.x, 0.0) / float(STEPS), thickness = 0.0;
    vec2 met = span.yx;
    for (int i = 0; i < STEPS; ++i) {
        float t = span.x + stride * (float(i) + 0.5);
        float extinction = cloud.detailShift.w + blurredExtinction(bodyAt(start + direction * t) - 0.5 * DETAIL, 0.05);
        met = extinction > 0.0 ? vec2(min(met.x, t - 0.5 * stride), t + 0.5 * stride) : met;
        thickness += extinction * stride;
    }
    result = vec4(1.0, met / depth, 0.0) * (1.0 - exp(-thickness));
}
