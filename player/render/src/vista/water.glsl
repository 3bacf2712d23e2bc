// Water: Fresnel's share of the mirrored view, over what lies below and the water's own colour.
// own is its clarity, the ripples' slope, their longest wavelength, and seconds.

uniform sampler2D backdrop; // a: distance along the view
uniform sampler2D viewDepth; // the mirrored view's

const int WAVES = 14;
const float INDEX = 1.333, GRAVITY = 9.81;

vec3 toEye = vec3(0.0), rippled = vec3(0.0), hidden = vec3(0.0);
float fineSlopes = 0.0;

// Of unpolarised light.
float fresnel(float cosine) {
    float inside = sqrt(1.0 - (1.0 - cosine * cosine) / (INDEX * INDEX));
    vec2 amplitudes = vec2(cosine - INDEX * inside, inside - INDEX * cosine) / vec2(cosine + INDEX * inside, inside + INDEX * cosine);
    return 0.5 * dot(amplitudes, amplitudes);
}

// The surface's slope, and in z the mean square slope of the waves that are too fine for a pixel `blur` metres long.
vec3 ripples(vec2 place, float blur) {
    vec3 sum = vec3(0.0);
    float number = 2.0 * PI / own.z, steepness = own.y * sqrt(2.0 / float(WAVES));
    for (int i = 0; i < WAVES; ++i) {
        float turn = (fract(float(i) * 0.618034 + 0.5) - 0.5) * mix(2.2, 5.0, float(i) / float(WAVES));
        vec2 way = vec2(cos(turn), sin(turn));
        float phase = number * dot(way, place) - sqrt(GRAVITY * number) * own.w + 2.4 * float(i * i);
        float kept = exp(-0.15 * number * number * blur * blur);
        sum += vec3(way * (cos(phase) * steepness * kept), 0.5 * steepness * steepness * (1.0 - kept * kept));
        // Each wave drags the finer ones, which hides that they repeat.
        place += way * (0.45 * sin(phase) / number);
        number *= 1.19;
    }
    return sum;
}

vec2 pixelOf(vec3 point) {
    vec3 offset = point - origin.xyz;
    vec2 slope = inAxes(offset, across.xyz, up.xyz);
    return (slope / max(dot(offset, ahead.xyz), 1e-6) * 0.5 + 0.5) * lens.xy + vec2(across.w, up.w);
}

// What the water scatters back, and a glint.
vec3 response(Beam beam, vec3 face) {
    vec3 halfway = normalize(toEye + beam.toLight);
    float alphaSquared = fineSlopes + 0.25 * beam.spread * beam.spread;
    float aligned = max(dot(rippled, halfway), 0.0), lit = max(dot(face, beam.toLight), 0.0);
    float spread = aligned * aligned * (alphaSquared - 1.0) + 1.0;
    float glint = fresnel(max(dot(toEye, halfway), 0.0)) * alphaSquared / (4.0 * spread * spread * max(dot(rippled, toEye), 0.1));
    return (tint.rgb * hidden * lit + glint * smoothstep(0.0, 0.05, lit)) * beam.lux * (beam.open / PI);
}

void main() {
    Meeting m = meet();
    float stretch = length(m.ray);
    vec3 ray = m.ray / stretch, level = cross(right.xyz, top.xyz);
    level = faceforward(level, ray, level);
    toEye = -ray;
    float blur = 2.0 * length(up.xyz) / lens.y * m.away / sqrt(max(dot(level, toEye), 0.01));
    vec3 slope = ripples(m.place, blur);
    // Seen from low down, the far sides of ripples are hidden.
    vec3 tilt = (right.xyz * slope.x + top.xyz * slope.y) * min(0.5 * dot(level, toEye) / max(own.y, 1e-4), 1.0);
    rippled = normalize(level - tilt);
    fineSlopes = 2e-4 + slope.z;

    vec3 mirrored = reflect(ray, rippled), above = skyReflection(mirrored, 0.0);
    if (origin.w > 0.0) {
        vec2 pixel = vec2(lens.x - gl_FragCoord.x, gl_FragCoord.y);
        // What stands in the water is not moved by ripples, and what is far is moved the most.
        float beyond = metresAt(lens, texelFetch(viewDepth, ivec2(pixel), 0).r) - m.away;
        pixel = pixelOf(m.point + reflect(mirrored, level) * stretch * clamp(beyond, 0.0, m.away));
        pixel = clamp(vec2(lens.x - pixel.x, pixel.y), region.xy + 0.5, region.zw - 0.5);
        above = textureLod(source, pixel / lens.xy, 0.0).rgb;
    }

    vec4 below = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
    vec3 bent = ray + refract(ray, rippled, 1.0 / INDEX) - refract(ray, level, 1.0 / INDEX);
    vec2 pixel = clamp(pixelOf(m.point + bent * clamp((below.a - m.away) * stretch, 0.0, 2.0)), vec2(0.5), lens.xy - 0.5);
    vec4 moved = texelFetch(backdrop, ivec2(pixel), 0);
    below = moved.a > m.away ? moved : below;
    // The colours that the water lacks are lost up to twice as soon.
    vec3 loss = 2.0 - (tint.rgb + 1e-6) / (max(tint.r, max(tint.g, tint.b)) + 1e-6);
    vec3 kept = exp(-max(below.a - m.away, 0.0) * stretch / max(own.x, 1e-4) * loss);

    float share = fresnel(clamp(dot(rippled, toEye), 0.0, 1.0));
    hidden = (1.0 - kept) * (1.0 - share);
    vec3 color = above * share + below.rgb * kept * (1.0 - share) + tint.rgb * hidden * ambientLight(m.point, level);
    radiance = vec4(min(color + directLight(m.point, level), BRIGHTEST), 1.0);
}
