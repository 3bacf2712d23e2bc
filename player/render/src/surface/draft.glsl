// Draft's light: that of the sky and the suns from the triangle's corners, and that of lamps at each pixel.

in vec3 frontLight;
in vec3 backLight;
flat in int firstLamp;

vec3 facing = vec3(0.0);

vec3 response(Beam beam, vec3 face) {
    return beam.lux * (max(dot(facing, beam.toLight), 0.0) / 3.14159265);
}

vec3 shaded(Material m, vec3 face) {
    vec3 light = gl_FrontFacing ? frontLight : backLight;
#ifdef LAMPS
    facing = m.normal;
    int count = int(lightingFacts.x), lamp = firstLamp;
    do {
        light += fromLight(lights[lamp], position, face, 1.0, 1.0);
    } while (++lamp < count);
#endif
    return m.base.rgb * light + m.emissive * eye.w;
}
