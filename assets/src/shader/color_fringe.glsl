// Chromatic aberration: the colours part toward the corners, as through cheap glass.

uniform float amount = 0.006; // [0, 0.2] How much larger the red picture is than the green.

vec3 effect(vec2 uv) {
    vec3 sum = vec3(0.0), weights = vec3(0.0);
    for (float hue = -1.0; hue < 1.1; hue += 0.5) {
        vec3 weight = max(1.0 - abs(hue - vec3(1.0, 0.0, -1.0)), 0.0);
        sum += weight * scene(0.5 + (uv - 0.5) * (1.0 - amount * hue));
        weights += weight;
    }
    return sum / weights;
}
