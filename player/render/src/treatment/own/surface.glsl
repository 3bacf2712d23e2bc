struct Surface {
    vec3 color;
    float alpha;
    vec3 normal;
    float metallic;
    float roughness;
    vec3 emissive;
    vec3 position;
    vec3 local;
    vec3 toEye;
    vec2 uv;
};
