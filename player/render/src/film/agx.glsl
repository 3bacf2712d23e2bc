// Troy Sobotka's AgX: colours are drawn toward grey, and 16.5 stops go through an S, so that bright ones bleach as on
// film. The S is Benjamin Wrensch's polynomial fit.
vec3 toneMapped(vec3 color) {
    const mat3 INSET = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const mat3 OUTSET = mat3(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043, -0.099030, -0.098961, 1.151074);
    vec3 x = clamp((log2(max(INSET * color, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    vec3 shown = ((((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x) - 0.00232;
    return pow(max(OUTSET * shown, 0.0), vec3(2.2));
}
