// Stars fill a cube that repeats without end. Those within the ball about the eye are drawn, fading in at its rim.

layout(location = 0) in vec4 star; // xyz: its place in the cube, from 0 to 1, w: how many are brighter, as a share
layout(location = 1) in vec4 nature; // x: its colour, y: its rate of twinkling, z: the phase of that

layout(std140) uniform Usettings {
    vec4 field; // xyz: the eye's place in the cube, w: 1 if there is a horizon
    vec4 fieldAxes[3];
    vec4 shine; // x: brightness, y: twinkle, z: seconds
};

out vec2 spot;
flat out vec3 color;

void main() {
    vec3 offset = fract(star.xyz - field.xyz) * 2.0 - 1.0, inField = normalize(offset);
    vec3 direction = mat3(fieldAxes[0].xyz, fieldAxes[1].xyz, fieldAxes[2].xyz) * inField;
    float flux = 0.085 * pow(star.w + 5e-4, -0.62) * smoothstep(0.0, 0.1, 1.0 - length(offset));
    // Faint ones crowd along a band, as in the Milky Way.
    float offBand = dot(inField, vec3(0.78, 0.48, 0.40)) + 0.05 * sin(7.0 * inField.z);
    flux *= mix(1.0, 0.7 + 2.6 * exp(-45.0 * offBand * offBand), smoothstep(0.0, 0.25, star.w));
    float phase = shine.z * (4.0 + 7.0 * nature.y) + 40.0 * nature.z;
    flux *= shine.x * (1.0 + shine.y * (0.6 * sin(phase) + 0.4 * sin(1.73 * phase)));
    flux *= mix(1.0, smoothstep(0.0, 0.2, direction.y), field.w);
#ifdef ATMOSPHERE_SIZE
    float sky = dot(atmosphereRadiance(direction), vec3(1.0 / 3.0));
#else
    float sky = dot(skyLight(direction.y), vec3(1.0 / 3.0));
#endif
    flux *= exp(-14.0 * sky);

    // A star covers the same share of any picture, but never so few pixels that it would flicker as it moves.
    float wanted = (0.7 + 0.22 * sqrt(flux)) / (720.0 * airLens.y), radius = max(wanted, 0.55);
    vec3 tint = nature.x < 0.5 ? mix(vec3(1.0, 0.68, 0.42), vec3(1.0), 2.0 * nature.x)
        : mix(vec3(1.0), vec3(0.6, 0.75, 1.0), 2.0 * nature.x - 1.0);
    color = tint * (flux * wanted / radius);
    spot = 3.0 * quadCorner();
    vec3 seen = onScreen(direction);
    gl_Position = quadPosition(seen.xy + spot * radius, seen.z > 0.01 && flux > 1e-3);
}
