// For each block of pixels, the mean of what the fog along its ray scatters of the lights.

uniform sampler2D viewDepth;

layout(std140) uniform Usettings { vec4 sampling; }; // x: varies the dither between samples

out vec4 result; // a: metres ahead

const int SUN_STEPS = 20, LAMP_STEPS = 10;
// Metres. Within this the steps toward a sun are even, and beyond it they grow.
const float EVEN_STEPS = 6.0;

// Where a ray is within a spot's cone. A point's cone is everything.
vec2 throughCone(Light light, vec3 direction) {
    vec3 from = airEye.xyz - light.position.xyz;
    float cosine = light.cone.y / max(light.cone.x, 1e-6), squared = cosine * cosine;
    float along = -dot(direction, light.backward.xyz), ahead = -dot(from, light.backward.xyz);
    float a = along * along - squared, b = along * ahead - squared * dot(direction, from);
    float root = sqrt(max(b * b - a * (ahead * ahead - squared * dot(from, from)), 0.0));
    vec2 ends = (vec2(-root, root) - b) / (abs(a) < 1e-6 ? 1e-6 : a);
    vec2 span = a <= -1e-6 ? ends.yx : along > 0.0 ? vec2(ends.y, FAR_AWAY) : vec2(0.0, ends.x);
    return light.cone.x > 0.0 && squared > 1e-4 ? span : vec2(0.0, FAR_AWAY);
}

// Uniforms are copied into this once, since a software rasteriser fetches them anew at every use.
struct Ray {
    vec3 start;
    vec3 direction;
    vec2 span;
    vec2 fog;
    float forward;
    float dither;
};

vec3 ofSun(Light light, Shadow shadow, Ray ray) {
    float reach = min(ray.span.y - ray.span.x, min(5.0 / (fogExtinction(ray.fog, 0.0) + max(ray.fog.y, 1e-9)), 2e4));
    float growth = pow(1.0 + reach / EVEN_STEPS, 1.0 / float(SUN_STEPS)), within = pow(growth, ray.dither);
    float grown = 1.0, before = 1.0, lit = 0.0;
    for (int i = 1; i <= SUN_STEPS && light.backward.w > 0.5; ++i) {
        vec3 point = ray.start + ray.direction * (ray.span.x + EVEN_STEPS * (grown * within - 1.0));
        grown *= growth;
        float end = i < SUN_STEPS ? ray.span.x + EVEN_STEPS * (grown - 1.0) : ray.span.y;
        float after = fogClear(ray.fog, ray.span.x, end);
        lit += (before - after) * reachOfSun(shadow, point);
        before = after;
    }
    return light.intensity.rgb * (lit * scatterLobe(dot(ray.direction, light.backward.xyz), ray.forward));
}

// Steps of equal angle as the lamp sees them, which cancels its inverse square (Kulla and Fajardo).
vec3 ofLamp(Light light, Shadow shadow, Ray ray) {
    vec3 offset = light.position.xyz - ray.start, sum = vec3(0.0);
    float nearest = dot(offset, ray.direction), miss = max(distance(offset, ray.direction * nearest), 0.03);
    vec2 angles = atan((clamp(throughCone(light, ray.direction), ray.span.x, ray.span.y) - nearest) / miss);
    float stride = max(angles.y - angles.x, 0.0) / float(LAMP_STEPS);
    for (int i = 0; i < LAMP_STEPS && stride > 0.0 && light.backward.w < 0.5; ++i) {
        float t = nearest + miss * tan(clamp(angles.x + stride * (float(i) + ray.dither), -1.5705, 1.5705));
        vec3 point = ray.start + ray.direction * t, away = light.position.xyz - point, toLight;
        vec3 lux = incoming(light, point, toLight) * reachOfLamp(light, shadow, point);
        float caught = fogExtinction(ray.fog, t) * fogClear(ray.fog, ray.span.x, t);
        sum += lux * (caught * scatterLobe(dot(ray.direction, toLight), ray.forward) * dot(away, away));
    }
    return sum * (stride / miss);
}

void main() {
    vec2 pixel = gl_FragCoord.xy * fogAlbedo.w;
    float ahead = metresAhead(texelFetch(viewDepth, min(ivec2(pixel), textureSize(viewDepth, 0) - 1), 0).r);
    vec3 through = airRay(floor(pixel) + 0.5), direction = normalize(through), sum = vec3(0.0);
    float begins = airBegins(direction);
    // Nine values, each once in any three by three blocks, which the blur sums.
    ivec2 cell = ivec2(gl_FragCoord.xy) % 3;
    float dither = fract((float(3 * ((cell.x + cell.y) % 3) + (cell.x + 2 * cell.y) % 3) + 0.5 + sampling.x) / 9.0);
    vec2 span = vec2(begins, max(ahead * length(through), begins));
    Ray ray = Ray(airEye.xyz, direction, span, fogAlong(direction), fogShape.z, dither);
    for (int i = 0; i < int(lightingFacts.x); ++i) {
        Light light = lights[i];
        Shadow shadow = shadowOf(i);
        sum += ofSun(light, shadow, ray) + ofLamp(light, shadow, ray);
    }
    result = vec4(sum / (SPHERE * max(1.0 - fogClear(ray.fog, span.x, span.y), 1e-5)), min(ahead, 1e5));
}
