// The light that a place in a cloud sends to the eye.

// What is the same all along a ray.
struct Lighting {
    vec3 toSun;
    vec3 phases; // of light that has been scattered once, a few times and many times
    float escape; // how soon the last dies away with depth
    float glow;
    vec3 sunAtBase;
    vec3 sunAtTop;
    vec3 below;
    vec3 above;
};

// What the march knows of one place.
struct Place {
    vec3 p;
    float weather;
    float billows;
    float depth; // within the body
    float inside; // the same, after the detail is cut from it
    float sharpness; // how much of that detail shows
    float share; // of the way from the base to the top
};

Lighting lightingAlong(vec3 direction) {
    vec3 toSun = toCloud(vec4(airToSun.xyz, 0.0)) * cloud.extent.w;
    // Sunlight scattered once is gathered tightly about the sun; each further scattering spreads it and goes deeper.
    float cosine = dot(direction, toSun), once = 1.4 * scatterLobe(cosine, 0.75) + 1.8 * scatterLobe(cosine, -0.15);
    vec3 phases = vec3(once, 1.53 * scatterLobe(cosine, 0.4), 1.6) / SPHERE;
    // Light from a low sun skims the tops and escapes, where that from a high one soaks through.
    float isHigh = smoothstep(0.05, 0.5, abs(airToSun.y)), glow = mix(0.7, 0.35, isHigh) * scatterLobe(cosine, 0.25);
    float escape = mix(0.04, 0.006, isHigh);
    return Lighting(toSun, phases, escape, glow, sunlights[0].rgb, sunlights[1].rgb, skyLight(-1.0), skyLight(1.0));
}

// The optical depth toward the sun, from five samples that are ever further apart and coarser.
float shadeAt(Place at, vec3 toSun) {
    vec3 near = at.p + toSun * 0.018, further = at.p + toSun * 0.085;
    float billows = billowsAt(further, at.weather);
    float nearest = body(near, at.weather, mix(at.billows, billows, 0.21)) - erosionAt(near, at.sharpness);
    float shade = 0.04 * blurredExtinction(nearest, 0.02)
        + 0.11 * blurredExtinction(body(further, at.weather, billows) - 0.45 * DETAIL, 0.1)
        + 0.22 * blurredExtinction(bodyAt(at.p + toSun * 0.26) - 0.05, 0.22)
        + 0.3 * blurredExtinction(bodyAt(at.p + toSun * 0.62) - 0.05, 0.3)
        + 0.12 * blurredExtinction(bodyAt(at.p + toSun * 1.4) - 0.05, 0.5);
#ifdef EVEN
    shade += cloud.detailShift.w * max(through(at.p, toSun).y, 0.0);
#endif
    return shade;
}

vec3 lightAt(Place at, Lighting lighting, float fromEye) {
    float shade = shadeAt(at, lighting.toSun), standing = (at.inside - at.depth) / DETAIL + 0.45;
    float soaked = 1.0 / (1.0 + shade * (0.2 + lighting.escape * shade));
    // Within the cloud, light that has spread in from above shows as a glow in the wisps about the eye.
    soaked = max(soaked, lighting.glow * exp(-3.0 * fromEye) * (0.4 + at.share) * max(1.0 + 2.2 * standing, 0.2));
    vec3 sun = mix(lighting.sunAtBase, lighting.sunAtTop, at.share);
    sun *= dot(vec3(exp(-shade), exp(-0.3 * shade), soaked), lighting.phases);
#ifdef SHELL
    sun *= smoothstep(-0.2, 0.25, dot(UP(at.p), lighting.toSun));
#endif
    // What stands out sees more of the sky than a crease does, or a place with more cloud over it.
    vec3 over = at.p + UP(at.p) * 0.06;
    float clearing = at.depth - body(over, at.weather, billowsAt(over, at.weather));
    float upward = smoothstep(-0.05, 0.06, clearing) * (0.6 + 0.4 * at.share);
    vec3 sky = mix(0.35 * (lighting.above + lighting.below), 1.7 * lighting.above, upward);
    return sun + sky * max(0.45 + 0.9 * at.billows + standing, 0.3);
}
