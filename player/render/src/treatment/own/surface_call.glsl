// The material goes in and out as base colour, normal and metalness, emission and roughness. The place is the point
// in the world and in the model, each with one of the UV's numbers, and the eye.
mat3x4 given_run(mat3x4 given_m, mat3x4 given_p) {
    given_time = given_values[0].x;
    given_eye = given_p[2].xyz;
    GIVEN_PARAMETERS
    Surface s = Surface(given_m[0].rgb, given_m[0].a, given_m[1].xyz, given_m[1].w, given_m[2].w, given_m[2].rgb,
        given_p[0].xyz, given_p[1].xyz, normalize(given_eye - given_p[0].xyz), vec2(given_p[0].w, given_p[1].w));
    surface(s);
    vec3 given_shares = min(given_finite(vec3(s.alpha, s.metallic, s.roughness)), 1.0);
    mat3x4 given_changed = mat3x4(given_finite(s.color), given_shares.x,
        s.normal, given_shares.y, max(s.emissive, 0.0), given_shares.z);
    return given_m + (given_changed - given_m) * given_values[0].y;
}
