// The panorama from the probe's place, out of the lit surveys of the stations on either side of it.

layout(std140) uniform Usettings { vec4 station; }; // xyz: from the probe, w: its share

uniform sampler2D source;

in vec2 uv;
out vec4 result;

void main() {
    vec3 wall = wallAlong(probePlace.xyz, panoramaDirection(uv)) - station.xyz, size = abs(wall);
    vec4 seen = size.x >= max(size.y, size.z) ? vec4(wall.yzx, 0.0) : size.y >= size.z ? vec4(wall.zxy, 2.0) : vec4(wall, 4.0);
    float edge = 0.5 / float(textureSize(source, 0).y);
    vec2 place = clamp(0.5 + 0.5 * vec2(-seen.x / seen.z, seen.y / abs(seen.z)), edge, 1.0 - edge);
    result = textureLod(source, vec2((seen.w + step(seen.z, 0.0) + place.x) / 6.0, place.y), 0.0) * station.w;
}
