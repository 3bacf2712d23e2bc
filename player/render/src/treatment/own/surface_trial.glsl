// Stands in for the surface shader, so that a user's code can be judged before anything wears it.

layout(std140) uniform Usettings { vec4 given_values[GIVEN_VALUES]; };

out vec4 result;

mat3x4 given_run(mat3x4 material, mat3x4 place);

void main() {
    result = given_run(mat3x4(gl_FragCoord.x), mat3x4(gl_FragCoord.y)) * vec3(1.0);
}
