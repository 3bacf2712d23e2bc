// What every pass over the air shares. Light is multiplied by the exposure. The layout matches AirBlock in block.rs.

// From the world to a cloud's tile of shadow: across, along, and the depth away from the sun from 0 to 1.
struct CloudTile {
    vec4 rows[3];
    vec4 facts; // x: 1 if the tile is squeezed to reach the horizon, y: the shadow's strength
};

layout(std140) uniform Uair {
    vec4 airEye; // w: the exposure
    vec4 airAxes[3]; // the ray through the picture's centre, then its change to the right edge and to the top
    vec4 airLens; // xy: 1 / pixels; zw: for metresAt
    vec4 airStart; // from the eye, the plane at which a mirror's or a portal's view begins
    vec4 airToSun; // w: how many lights have shadows
    vec4 airSunlight; // lux on the level
    vec4 fogShape; // x: the logarithm of the extinction at the eye, y: 1 / falloff, z: forward, w: scattering
    vec4 fogAlbedo; // w: pixels to a side of a block that shares one ray
    vec4 fogEmission;
    vec4 cloudMapping; // xy: from pixels to the nearest cloud's veil
    CloudTile cloudTiles[MAX_CLOUD_TILES];
};

const float FAR_AWAY = 1e9, SPHERE = 12.566371;

// Its length is that which takes it one metre further ahead.
vec3 airRay(vec2 pixel) {
    vec2 place = pixel * airLens.xy * 2.0 - 1.0;
    return airAxes[0].xyz + airAxes[1].xyz * place.x + airAxes[2].xyz * place.y;
}

float metresAhead(float depth) {
    return depth < 1.0 ? metresAt(airLens, depth) : FAR_AWAY;
}

// Metres along a direction at which the view begins.
float airBegins(vec3 direction) {
    return max(-airStart.w, 0.0) / max(dot(airStart.xyz, direction), 1e-6);
}

// Henyey and Greenstein's phase function, over that of even scattering.
float scatterLobe(float cosine, float bias) {
    float spread = 1.0 + bias * bias - 2.0 * bias * cosine;
    return (1.0 - bias * bias) * inversesqrt(spread) / spread;
}

// A texel of an AirImage, as linear colour and opacity.
vec4 imageColor(vec4 texel) {
    return vec4(decoded(min(texel.rgb / max(texel.a, 1e-3), 1.0)), texel.a);
}

vec3 skyLightInAir() {
    return 0.7 * skyLight(1.0) + 0.3 * skyLight(-1.0);
}

float opticalDepth(float opacity) {
    return -log(max(1.0 - opacity, 1e-3));
}

// The part of a ray's opacity that lies before `reach`, if it is spread evenly over a span. So that spans can be
// filtered, they are kept multiplied by the opacity.
float opacityUpTo(float reach, float opacity, vec2 span) {
    float share = max(reach * opacity - span.x, 0.0) / max(span.y - span.x, 1e-12);
    return share >= 1.0 ? opacity : 1.0 - exp(-opticalDepth(opacity) * share);
}

#ifdef CLOUD_TILES
uniform sampler2D cloudShadows;

float cloudShadow(vec3 point) {
    float lit = 1.0;
    for (int i = 0; i < CLOUD_TILES; ++i) {
        vec4 at = vec4(point, 1.0);
        vec2 place = vec2(dot(cloudTiles[i].rows[0], at), dot(cloudTiles[i].rows[1], at));
        place = clamp(place / (1.0 + cloudTiles[i].facts.x * abs(place)), -0.99, 0.99) * 0.5 + 0.5;
        vec3 ray = textureLod(cloudShadows, vec2((place.x + float(i)) / float(CLOUD_TILES), place.y), 0.0).rgb;
        lit *= 1.0 - cloudTiles[i].facts.y * opacityUpTo(dot(cloudTiles[i].rows[2], at), ray.x, ray.yz);
    }
    return lit;
}
#endif

#ifdef HEIGHT_FOG
uniform sampler2D fogLight;

// The fog along a direction: the logarithm of its extinction at the eye, and how much that falls a metre.
vec2 fogAlong(vec3 direction) {
    return vec2(fogShape.x, direction.y * fogShape.y);
}

float fogExtinction(vec2 fog, float away) {
    return exp(min(fog.x - fog.y * away, 20.0));
}

// The share of light that crosses it between two distances.
float fogClear(vec2 fog, float from, float to) {
    float span = max(to - from, 0.0), change = abs(fog.y) * span, densest = fogExtinction(fog, fog.y < 0.0 ? to : from);
    return exp(-densest * span * (change < 0.01 ? 1.0 - 0.5 * change : (1.0 - exp(-change)) / change));
}

// The radiance of fog too deep to see through, given what it scatters of the lights.
vec3 fogRadiance(vec3 ofLights) {
    return fogEmission.rgb + fogAlbedo.rgb * (skyLightInAir() + fogShape.w * ofLights);
}

vec3 fogOfLights(vec2 pixel, vec3 direction) {
#ifdef SHAFTS
    return textureLod(fogLight, pixel / (fogAlbedo.w * vec2(textureSize(fogLight, 0))), 0.0).rgb;
#else
    return airSunlight.rgb * scatterLobe(dot(direction, airToSun.xyz), fogShape.z) / SPHERE;
#endif
}

// The light that fog adds before a distance, and the share that it lets through.
vec4 fogBefore(vec2 pixel, vec3 direction, float away) {
    float clear = fogClear(fogAlong(direction), airBegins(direction), away);
    return vec4(fogRadiance(fogOfLights(pixel, direction)) * (1.0 - clear), clear);
}
#endif

#ifdef CLOUD_VEIL
uniform sampler2D cloudVeil;
uniform sampler2D cloudSpans;

// The same for a cloud. `veil` is what its texture has at `place`.
vec4 cloudBefore(vec4 veil, vec2 place, float ahead) {
    float opacity = opacityUpTo(ahead, veil.a, textureLod(cloudSpans, place, 0.0).rg);
    return vec4(veil.rgb * (opacity / max(veil.a, 1e-6)), 1.0 - opacity);
}
#endif

// The same for both, for what is drawn after them.
vec4 airBefore(vec2 pixel, vec3 point) {
    vec3 offset = point - airEye.xyz;
    float away = max(length(offset), 1e-6);
    vec4 air = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef HEIGHT_FOG
    air = fogBefore(pixel, offset / away, away);
#endif
#ifdef CLOUD_VEIL
    vec2 place = pixel * cloudMapping.xy;
    vec4 cloud = cloudBefore(textureLod(cloudVeil, place, 0.0), place, dot(offset, airAxes[0].xyz));
    air = vec4(cloud.rgb + air.rgb * cloud.a, air.a * cloud.a);
#endif
    return air;
}
