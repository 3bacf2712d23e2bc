// Baked light at a point: down the octree to its cell, past the walls in that cell to its region, and then a blend of
// four of the region's probes. nodes.rs has the layout, and Grid::locate takes the same way.

layout(std140) uniform Ubounce {
    mat4 toVolume; // into the unit cube
    vec4 bounceEye; // in that cube; w: how far a point is lifted off its surface
    vec4 bounceGain;
};

const float BOUNCE_ROW = 2048.0, BOUNCE_TOP = 32.0;

uniform sampler2D bounceNodes;
uniform sampler2D bounceProbes;

// One over the rows of the nodes and of the probes.
vec2 bounceRows = vec2(0.0);

// On a software rasteriser, texelFetch takes twice as long.
vec4 bounceTexel(sampler2D table, float row, float index) {
    float rows = (index + 0.5) / BOUNCE_ROW, whole = floor(rows);
    return textureLod(table, vec2(rows - whole, (whole + 0.5) * row), 0.0);
}

vec4 bounceNode(float index) {
    return bounceTexel(bounceNodes, bounceRows.x, index);
}

vec3 bounceFace(float index) {
    return bounceTexel(bounceProbes, bounceRows.y, index).rgb;
}

// Irradiance over pi, the sky's included. Loops stand in for branches, since a software rasteriser leaves a loop early.
// A further turn of a loop must change nothing: llvmpipe lets those that neighbouring pixels take show through.
vec3 bounceLight(vec3 point, vec3 normal) {
    bounceRows = 1.0 / vec2(textureSize(bounceNodes, 0).y, textureSize(bounceProbes, 0).y);
    vec3 place = clamp((toVolume * vec4(point, 1.0)).xyz, 0.0, 0.9999999);
    normal = normalize(mat3(toVolume) * normal);

    float next = dot(floor(place * BOUNCE_TOP), vec3(1.0, BOUNCE_TOP, BOUNCE_TOP * BOUNCE_TOP));
    vec2 cell;
    vec3 within;
    do {
        cell = bounceNode(next).xy;
        within = fract(place * abs(cell.x));
        next = cell.x < 0.0 ? cell.y + dot(step(0.5, within), vec3(1.0, 2.0, 4.0)) : next;
    } while (cell.x < 0.0);

    // Also toward the eye, or a pixel in the very corner of a room could be behind the other wall.
    // Further off a curve, which a few planes only roughly follow, or a ball would show the darkness inside it.
    vec3 lifted = within + (normal * (isCurved ? 8.0 : 1.0) + 0.5 * normalize(bounceEye.xyz - place)) * (bounceEye.w * cell.x);
    vec4 node;
    next = cell.y;
    do {
        node = bounceNode(next);
        next = node.w > 0.0 ? node.w + 2.0 * step(1.0, dot(node.xyz, lifted)) : next;
    } while (node.w > 0.0);
    vec4 near = -node, far = bounceNode(next + 1.0);

    // The tetrahedron that the point is in, as in Place::weights.
    vec3 ahead = step(within.yzx, within), most = min(ahead, 1.0 - ahead.zxy), least = min(1.0 - ahead, ahead.zxy);
    vec4 probes = vec4(near.x, dot(most, vec3(near.yz, far.x)), dot(least, vec3(far.zy, near.w)), far.w);
    float high = max(within.x, max(within.y, within.z)), low = min(within.x, min(within.y, within.z));
    float middle = within.x + within.y + within.z - high - low;
    vec4 weights = vec4(1.0 - high, high - middle, middle - low, low);

    // As in face_shares.
    vec3 shares = max(normal * normal - 0.01, 0.0), faces = vec3(0.0, 2.0, 4.0) + step(normal, vec3(0.0));
    shares /= max(shares.x + shares.y + shares.z, 1e-6);
    vec3 light = vec3(0.0);
    int taken = 0;
    do {
        vec3 axis = shares.x > 0.0 ? vec3(1.0, 0.0, 0.0) : shares.y > 0.0 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
        vec4 at = probes + dot(axis, faces);
        light += dot(axis, shares) * (bounceFace(at.x) * weights.x + bounceFace(at.y) * weights.y
            + bounceFace(at.z) * weights.z + bounceFace(at.w) * weights.w);
        shares *= 1.0 - axis;
    } while (shares.y + shares.z > 0.0 && ++taken < 3);
    return light * bounceGain.x;
}
