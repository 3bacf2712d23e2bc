// Reading a material's maps. A map's name is defined, as its place in uvRows, only when the material has it.

in vec3 position;
in vec4 uvs;
in vec4 tint;

uniform sampler2D baseColorMap;
uniform sampler2D metallicMap;
uniform sampler2D roughnessMap;
uniform sampler2D normalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissiveMap;
uniform sampler2D specularMap;
uniform sampler2D specularColorMap;

vec2 uvOf(int map) {
    vec3 uv = vec3(mix(uvs.xy, uvs.zw, uvRows[2 * map].w), 1.0);
    return vec2(dot(uvRows[2 * map].xyz, uv), dot(uvRows[2 * map + 1].xyz, uv));
}

// Fyrox keeps colour textures sRGB-encoded in plain 8-bit formats.
vec4 baseColor() {
    vec4 color = baseColorFactor * tint;
#if defined(FLIPBOOK)
    color *= flipbookTexel(baseColorMap, uvOf(0));
#elif defined(BASE_COLOR_MAP)
    vec4 texel = texture(baseColorMap, uvOf(BASE_COLOR_MAP));
    color *= vec4(decoded(texel.rgb), texel.a);
#endif
    return color;
}

vec3 emission() {
#ifdef EMISSIVE_MAP
    return emissiveFactor.rgb * decoded(texture(emissiveMap, uvOf(EMISSIVE_MAP)).rgb);
#else
    return emissiveFactor.rgb;
#endif
}

// The triangle's own normal, on the side that is seen.
vec3 faceNormal() {
    return unitOrZero(cross(dFdx(position), dFdy(position)));
}

// Drops what is behind the mirror or the portal that this view is seen in. Like any discard, it must follow every
// derivative and mipmapped read, which a graphics card takes from the neighbouring pixels.
void keepToWindow() {
#ifdef CUT
    if (dot(cutAway, vec4(position, 1.0)) < 0.0) discard;
#endif
}
