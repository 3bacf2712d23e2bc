#define GIVEN_SCREEN

layout(std140) uniform Usettings {
    vec4 given_origin;
    vec4 given_ahead;
    vec4 given_across; // as far as the picture's edge, as the next is
    vec4 given_up;
    vec4 given_range; // for metresAt
    vec4 given_values[GIVEN_VALUES];
};
