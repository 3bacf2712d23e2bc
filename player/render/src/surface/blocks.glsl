// What every pass over surfaces shares. The layouts match Surfaces::look_through, ObjectBlock and MaterialBlock.

layout(std140) uniform Uview {
    mat4 viewProjection;
    vec4 eye; // w: exposure
    vec4 cutAway; // the plane behind which this view shows nothing
};

layout(std140) uniform Uobject {
    mat4 world;
    mat4 normalToWorld;
    vec4 objectFacts; // x: -1 when mirrored, y: morphs in use
    vec4 morphs[MAX_MORPHS]; // x: layer, y: weight
};

layout(std140) uniform Umaterial {
    vec4 baseColorFactor;
    vec4 surfaceFactors; // metallic, roughness, normal scale, occlusion strength
    vec4 emissiveFactor; // w: alpha cutoff
    vec4 specularFactor; // rgb: colour, w: strength
    vec4 uvRows[2 * MAP_COUNT]; // two rows of each map's UV transform; the first row's w is its UV set
};
