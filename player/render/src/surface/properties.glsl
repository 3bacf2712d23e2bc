// A material at one point, with its maps read.
struct Material {
    vec4 base;
    vec3 normal;
    float metallic;
    float roughness;
    float occlusion;
    vec3 emissive; // not exposed
    vec4 specular; // rgb: colour, a: strength
};

// Whether the mesh is smoothly curved here, before any normal map.
bool isCurved = false;
