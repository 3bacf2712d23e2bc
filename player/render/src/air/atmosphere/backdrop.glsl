// The atmosphere behind everything, with the sun's disc.

out vec4 radiance;

void main() {
    vec3 direction = normalize(airRay(gl_FragCoord.xy));
    float pixel = 2.0 * length(airAxes[2].xyz) * airLens.y, off = distance(direction, skyToSun.xyz);
    // The limb is darker, and the horizon cuts it.
    float limb = min(off / max(skyToSun.w, 1e-6), 1.0);
    float disc = smoothstep(0.0, 1.5 * pixel, skyToSun.w - off) * (1.0 - 0.5 * limb * limb * limb);
    disc *= smoothstep(-0.004, 0.006, direction.y);
    radiance = vec4(min(atmosphereRadiance(direction) + skyDisc.rgb * disc, BRIGHTEST), 1.0);
}
