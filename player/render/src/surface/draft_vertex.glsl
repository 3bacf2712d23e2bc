// The sky's and the suns' light on both sides of a vertex, which leaves draft next to nothing to do for a pixel.

out vec3 frontLight;
out vec3 backLight;
flat out int firstLamp;

// With no shadows or occlusion, the way that it faces is all that tells one unlit wall from the next.
vec3 shapedSkyLight(vec3 n) {
    vec3 ahead = vec3(viewProjection[0].w, viewProjection[1].w, viewProjection[2].w);
    return openSkyLight(n) * (0.55 + 0.3 * max(-dot(n, ahead), 0.0) + 0.15 * n.y);
}

void lightVertex(vec3 n) {
    n *= objectFacts.x;
    frontLight = shapedSkyLight(n);
    backLight = shapedSkyLight(-n);
    int sun = 0;
    for (; sun < int(lightingFacts.x) && lights[sun].backward.w > 0.0; ++sun) {
        float lit = dot(n, lights[sun].backward.xyz) / 3.14159265;
        frontLight += lights[sun].intensity.rgb * max(lit, 0.0);
        backLight += lights[sun].intensity.rgb * max(-lit, 0.0);
    }
    firstLamp = sun;
}
