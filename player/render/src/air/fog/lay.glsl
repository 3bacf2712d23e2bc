// Lays the fog over the picture. How much it hides is exact for every pixel; only its light comes from blocks.

uniform sampler2D viewDepth;

out vec4 result; // a: the share of the picture that is kept

void main() {
    float ahead = metresAhead(texelFetch(viewDepth, ivec2(gl_FragCoord.xy), 0).r);
    vec3 ray = airRay(gl_FragCoord.xy), direction = normalize(ray);
#ifdef SHAFTS
    vec2 place = gl_FragCoord.xy / fogAlbedo.w - 0.5, after = fract(place) + 0.01, before = 1.02 - after;
    ivec2 block = ivec2(floor(place));
    float here = min(ahead, 1e5);
    vec4 sum = weighed(block, here, before.x * before.y) + weighed(block + ivec2(1, 0), here, after.x * before.y)
        + weighed(block + ivec2(0, 1), here, before.x * after.y) + weighed(block + 1, here, after.x * after.y);
    vec3 ofLights = sum.rgb / sum.a;
#else
    vec3 ofLights = fogOfLights(gl_FragCoord.xy, direction);
#endif
    float clear = fogClear(fogAlong(direction), airBegins(direction), ahead * length(ray));
    result = vec4(min(fogRadiance(ofLights) * (1.0 - clear), 30000.0), clear);
}
