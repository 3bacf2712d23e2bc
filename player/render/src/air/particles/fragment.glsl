// A particle's shape. It fades where it nears a surface, so that no edge shows.

uniform sampler2D viewDepth;
uniform sampler2D airImage;
uniform sampler3D billowNoise;

in vec2 spot;
in vec3 ambient;
in vec3 direct;
flat in vec4 side;
flat in vec4 character;

out vec4 result; // a: the share of the picture that is kept

void main() {
    float falloff = max(1.0 - dot(spot, spot), 0.0), opacity = falloff * falloff;
    vec3 color = ambient + direct;
#if defined(IMAGE)
    vec4 texel = imageColor(texture(airImage, vec2(0.5, -0.5) * spot + 0.5));
    opacity = texel.a;
    color *= texel.rgb;
#elif defined(PUFFS)
    vec3 at = vec3(0.24 * spot + character.w * vec2(7.0, 3.0), character.w + 0.15 * character.z);
    float billows = textureLod(billowNoise, at, 0.0).r;
    float toward = textureLod(billowNoise, at + vec3(0.04 * side.xy, 0.0), 0.0).r;
    if (character.x == SMOKE) {
        opacity = min(3.0 * falloff, 1.0) * smoothstep(0.0, 0.6 + 0.5 * character.z, falloff + 2.0 * (billows - 0.74));
        float facing = clamp(0.9 + 1.1 * dot(spot, side.xy) + 5.0 * (billows - toward), 0.1, 2.2);
        color = ambient * (0.6 + 0.7 * billows) + direct * facing;
    }
#endif
    float surface = metresAhead(texelFetch(viewDepth, ivec2(gl_FragCoord.xy), 0).r);
    opacity *= character.y * clamp((surface - side.z) / side.w, 0.0, 1.0);
    result = vec4(min(color * opacity, 10000.0), character.x == SPARKS ? 1.0 : 1.0 - opacity);
}
