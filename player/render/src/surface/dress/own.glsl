// Passes a material through a user's surface shader, whose code ends the file.

in vec3 modelPosition;

mat3x4 given_run(mat3x4 material, mat3x4 place);

void dress(inout Material m) {
    mat3x4 before = mat3x4(m.base, m.normal, m.metallic, m.emissive, m.roughness);
    mat3x4 after = given_run(before, mat3x4(position, uvs.x, modelPosition, uvs.y, eye));
    m.base = after[0];
    m.normal = after[1].xyz * inversesqrt(max(dot(after[1].xyz, after[1].xyz), 1e-12));
    m.metallic = after[1].w;
    m.emissive = after[2].rgb;
    m.roughness = after[2].w;
}
