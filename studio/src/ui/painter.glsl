// Plain colour, glyphs among plain shapes, or a picture. Each is a program of its own: a software rasteriser pays for
// every branch.

uniform sampler2D source;

in vec2 uv;
in vec4 tint;

out vec4 result;

void main() {
#if defined(GLYPHS)
    float cover = uv.x < 0.0 ? 1.0 : textureLod(source, uv, 0.0).r;
    // Blending in sRGB makes light text on a dark ground look thin.
    result = vec4(tint.rgb, tint.a * mix(cover, sqrt(cover), 0.4));
#elif defined(PICTURE)
    result = vec4(textureLod(source, uv, 0.0).rgb, 1.0);
#else
    result = tint;
#endif
}
