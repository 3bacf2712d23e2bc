// Meets each pixel's ray with a flat surface. No triangle is drawn, so the near plane cannot cut it, and a camera can
// come as close as it likes.

layout(std140) uniform Usettings {
    vec4 lens; // xy: pixels in the picture; 1 / distance = z + w * (1 - depth)
    vec4 origin; // w: 1 if there is a second view
    vec4 ahead;
    vec4 across; // as far as the picture's edge; w: the sample's offset in pixels
    vec4 up;
    vec4 centre; // w: 1 if round
    vec4 right; // w: half its width
    vec4 top; // w: half its height
    vec4 tint; // w: 1 if it has an outline
    vec4 cutAway; // the plane behind which this view shows nothing
    vec4 region; // the corners of what the second view drew
    vec4 own;
};

uniform sampler2D source;
uniform sampler2D outline;

out vec4 radiance;

struct Meeting {
    vec3 ray; // 1 along the view
    float away; // along the view
    vec3 point;
    vec2 place; // on the surface
    float inset; // metres from its edge
};

Meeting meet() {
    Meeting m;
    vec2 slope = (gl_FragCoord.xy - vec2(across.w, up.w)) / lens.xy * 2.0 - 1.0, reach = vec2(right.w, top.w);
    vec3 normal = cross(right.xyz, top.xyz);
    m.ray = ahead.xyz + across.xyz * slope.x + up.xyz * slope.y;
    m.away = dot(centre.xyz - origin.xyz, normal) / dot(m.ray, normal);
    vec3 offset = origin.xyz - centre.xyz + m.ray * m.away;
    m.point = centre.xyz + offset;
    m.place = vec2(dot(offset, right.xyz), dot(offset, top.xyz));

    vec2 share = m.place / reach + 1e-9, margin = reach - abs(m.place);
    m.inset = centre.w > 0.0 ? (1.0 - length(share)) * length(share) / length(share / reach) : min(margin.x, margin.y);
    if (tint.w > 0.0) {
        m.inset = min(m.inset, textureLod(outline, 0.5 + vec2(0.5, -0.5) * share, 0.0).r * 2.0 * sqrt(reach.x * reach.y));
    }
    if (!(m.away > 0.0 && m.inset >= 0.0 && dot(cutAway, vec4(m.point, 1.0)) >= 0.0)) discard;
    // A tenth of a pixel nearer, so that it wins over a wall that it lies on.
    float nearer = 1.0 - 0.2 * length(up.xyz) / lens.y;
    gl_FragDepth = clamp(1.0 - (1.0 / (m.away * nearer) - lens.z) / lens.w - 1e-7, 0.0, 1.0);
    return m;
}
