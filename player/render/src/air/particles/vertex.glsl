// A particle as a quad, lit at its corners. The attributes match `attributes` in particles/mod.rs.

layout(location = 0) in vec4 place; // w: metres across
layout(location = 1) in vec4 streak; // xyz: metres that it is drawn out behind it, w: its turn
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 nature; // x: SPARKS, SMOKE or DUST, y: glow, z: age, w: variety

out vec2 spot;
out vec3 ambient;
out vec3 direct;
flat out vec4 side; // xy: toward the light, among the spots, z: metres ahead, w: the depth over which it fades
flat out vec4 character; // x: the kind, y: opacity, z: age, w: variety

// Pixels. Smaller ones are drawn at this radius and fainter, so that they do not flicker.
const float LEAST_RADIUS = 1.1;

void main() {
    bool isSmoke = nature.x == SMOKE, isSpark = nature.x == SPARKS;
    vec3 offset = place.xyz - airEye.xyz, head = onScreen(offset), tail = onScreen(offset - streak.xyz);
    float exact = 0.25 * place.w / (max(head.z, 1e-6) * length(airAxes[2].xyz) * airLens.y);
    float radius = max(exact, LEAST_RADIUS);
    vec2 drawn = tail.z > 0.5 * head.z ? 0.5 * (head.xy - tail.xy) : vec2(0.0);
    float stretch = length(drawn);
    vec2 along = stretch > 1e-3 ? drawn / stretch : vec2(cos(streak.w), sin(streak.w));
    vec2 across = vec2(-along.y, along.x);
    spot = quadCorner();
    vec2 pixels = head.xy - drawn + along * (spot.x * (radius + stretch)) + across * (spot.y * radius);
    vec2 pixel = pixels + 0.5 / airLens.xy;

    vec3 point = airEye.xyz + airRay(pixel) * head.z, toward = normalize(offset), lit = vec3(0.0), pull = vec3(0.0);
    point = mix(place.xyz, point, 0.5);
    for (int i = 0; i < int(lightingFacts.x) * int(!isSpark); ++i) {
        vec3 toLight;
        vec3 lux = incoming(lights[i], point, toLight);
        lux *= lights[i].backward.w > 0.5 ? reachOfSun(shadowOf(i), point) : reachOfLamp(lights[i], shadowOf(i), point);
        lit += lux * (0.16 + 0.08 * scatterLobe(dot(toward, toLight), isSmoke ? 0.4 : 0.6));
        pull += toLight * lux.g;
    }
    vec2 pulled = vec2(dot(pull, normalize(airAxes[1].xyz)), dot(pull, normalize(airAxes[2].xyz)));
    pulled /= max(length(pull), 1e-9);
    side = vec4(dot(pulled, along), dot(pulled, across), head.z, 0.4 * place.w + 1e-4);

    vec4 air = airBefore(pixel, place.xyz);
    vec3 sky = isSpark ? vec3(0.0) : skyLightInAir();
    ambient = color.rgb * (sky + nature.y * airEye.w) * air.a + (isSpark ? vec3(0.0) : air.rgb);
    direct = color.rgb * lit * air.a;
    float thinned = exact * exact / (radius * radius) * sqrt(radius / (radius + stretch));
    float opacity = color.a * thinned * smoothstep(0.3, 1.0, head.z / max(place.w, 1e-6));
    character = vec4(nature.x, opacity, nature.zw);
    bool isInView = head.z * (airLens.z + airLens.w) > 1.0 && dot(airStart, vec4(offset, 1.0)) >= 0.0;
    gl_Position = quadPosition(pixels, isInView);
}
