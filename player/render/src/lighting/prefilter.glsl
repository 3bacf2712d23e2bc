// One level of an environment: a panorama under a GGX lobe that is seen head on. Each ray reads a mipmap as coarse as
// the solid angle that it stands for, so that few are needed.

layout(std140) uniform Usettings {
    vec4 square; // x: its left edge, y: its side, z: rays
    vec4 rays[MOST_RAYS]; // about +Z; w: the mipmap
};

uniform sampler2D source;

out vec4 result;

void main() {
    vec2 place = (gl_FragCoord.xy - vec2(square.x, 0.0) - 0.5) / (square.y - 1.0) * 2.0 - 1.0;
    float rise = 1.0 - abs(place.x) - abs(place.y);
    place += min(rise, 0.0) * (2.0 * step(0.0, place) - 1.0);
    vec3 axis = normalize(vec3(place.x, rise, place.y));
    vec3 across = normalize(cross(abs(axis.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), axis));
    mat3 toWorld = mat3(across, cross(axis, across), axis);

    vec4 sum = vec4(0.0);
    float weight = 0.0;
    for (int i = 0; i < int(square.z); ++i) {
        sum += textureLod(source, panoramaPlace(toWorld * rays[i].xyz), rays[i].w) * rays[i].z;
        weight += rays[i].z;
    }
    result = sum / weight;
}
