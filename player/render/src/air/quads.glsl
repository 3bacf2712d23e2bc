// For the vertex shaders of quads that face the eye.

// From -1 to 1.
vec2 quadCorner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
}

// Pixels from the picture's centre, and metres ahead, of something at this offset from the eye.
vec3 onScreen(vec3 offset) {
    vec3 ahead = normalize(cross(airAxes[2].xyz, airAxes[1].xyz));
    float away = dot(offset, ahead);
    vec3 aside = offset / max(away, 1e-6) - airAxes[0].xyz;
    return vec3(0.5 * inAxes(aside, airAxes[1].xyz, airAxes[2].xyz) / airLens.xy, away);
}

// At the far plane, or outside the picture if it is not to be drawn.
vec4 quadPosition(vec2 pixels, bool isDrawn) {
    return isDrawn ? vec4(2.0 * pixels * airLens.xy, 1.0, 1.0) : vec4(2.0, 2.0, 1.0, 1.0);
}
