// Lights a survey with this frame's lamps, shadows and sky. Its six faces look along +X, -X, +Y, -Y, +Z and -Z.

layout(std140) uniform Usettings { vec4 station; }; // w: the exposure

uniform sampler2D source;
uniform sampler2D surveyShape;
uniform sampler2D surveyGlow;

in vec2 uv;
out vec4 result; // a: 0 where the sky shows

vec3 response(Beam beam, vec3 face) {
    return beam.lux * (beam.open * max(dot(face, beam.toLight), 0.0) / PI);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 albedo = texelFetch(source, texel, 0), shape = texelFetch(surveyShape, texel, 0);
    float face = floor(uv.x * 6.0), side = 1.0 - 2.0 * mod(face, 2.0);
    vec3 seen = vec3(side * (1.0 - 2.0 * fract(uv.x * 6.0)), 2.0 * uv.y - 1.0, side);
    vec3 point = station.xyz + normalize(face < 2.0 ? seen.zxy : face < 4.0 ? seen.yzx : seen) * shape.w;
    vec3 normal = albedo.a > 0.0 ? shape.xyz : vec3(0.0, 1.0, 0.0);
    vec3 color = albedo.rgb * (ambientLight(point, normal) + directLight(point, normal));
    result = vec4(min(color + texelFetch(surveyGlow, texel, 0).rgb * station.w, BRIGHTEST), albedo.a);
}
