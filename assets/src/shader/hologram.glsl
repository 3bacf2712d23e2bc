// A figure of light, with bright edges and lines that climb it. Give its material `alpha = "blend"`.

uniform vec3 color = vec3(0.1, 0.6, 1.0); // [color] The light's colour.
uniform float brightness = 2.0; // [0, 1000000] Its radiance.
uniform float lines = 30.0; // [0, 10000] In a metre.
uniform float speed = 0.1; // [-100, 100] How fast the lines climb, in metres a second.

void surface(inout Surface s) {
    float edge = pow(1.0 - min(abs(dot(s.normal, s.toEye)), 1.0), 2.0);
    float line = 0.5 + 0.5 * sin(6.2831853 * lines * (s.position.y - speed * time));
    float tone = 0.25 + 0.75 * dot(s.color, vec3(0.3, 0.5, 0.2));
    s.emissive = color * brightness * (tone * tone + 1.2 * edge);
    s.alpha *= min(0.55 + 0.25 * line + 0.4 * edge, 1.0) * (0.6 + 0.4 * line);
    s.color = vec3(0.0);
    s.metallic = 1.0;
    s.roughness = 1.0;
}
