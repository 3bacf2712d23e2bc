// Atmosphere::radiance in backlot-assets is the same function. The aureole's table is the texture's right half.

layout(std140) uniform Uatmosphere {
    vec4 skyToSun; // w: the radius of its disc, in radians
    vec4 skyDisc; // its radiance
    vec4 skyGround;
};

uniform sampler2D atmosphereTable;

vec3 atmosphereRadiance(vec3 direction) {
    float level = length(direction.xz), rise = max(direction.y, 0.0);
    float toward = dot(direction.xz, skyToSun.xz) / max(level * length(skyToSun.xz), 1e-12);
    vec2 place = sqrt(vec2(max(0.5 - 0.5 * toward, 0.0), rise / max(rise + level, 1e-6)));
    vec2 uv = (place * (ATMOSPHERE_SIZE - 1.0) + 0.5) / (ATMOSPHERE_SIZE * vec2(2.0, 1.0));
    vec3 aureole = textureLod(atmosphereTable, uv + vec2(0.5, 0.0), 0.0).rgb;
    aureole *= scatterLobe(dot(direction, skyToSun.xyz), HAZE_BIAS) / SPHERE;
    vec3 sky = textureLod(atmosphereTable, uv, 0.0).rgb + aureole;
    return mix(sky, skyGround.rgb, exp(GROUND_VEIL / min(direction.y, -1e-3))) * airEye.w;
}
