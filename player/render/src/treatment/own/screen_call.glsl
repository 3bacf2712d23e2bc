vec3 given_run(vec2 given_place) {
    GIVEN_PARAMETERS
    return effect(given_place);
}
