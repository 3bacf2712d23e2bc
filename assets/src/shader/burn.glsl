// Burns a surface away behind a glowing edge. Its shadow goes with it.

uniform float amount = 0.5; // [0, 1] How much is gone.
uniform float size = 0.25; // [0.001, 1000] Of the holes, in the model's metres.
uniform float edge = 0.04; // [0.001, 1] The width of the glow.
uniform vec3 glow = vec3(1.0, 0.3, 0.02); // [color] The colour of the edge.
uniform float brightness = 3.0; // [0, 1000000] The radiance of the edge.

void surface(inout Surface s) {
    float fuel = clamp(2.0 * fractalNoise(s.local / size) - 0.5, 0.0, 1.0);
    // How far this point is from the fire, in edges.
    float left = (fuel - mix(-3.0 * edge, 1.001, amount)) / edge;
    s.alpha *= step(0.0, left);
    s.color *= smoothstep(0.5, 3.0, left);
    s.emissive += glow * brightness * (1.0 - smoothstep(0.0, 1.0, left));
}
