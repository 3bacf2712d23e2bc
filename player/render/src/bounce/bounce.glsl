// Baked light at a point: down the octree to its cell, past the walls in that cell to its region, and then a blend of
// the region's eight probes. nodes.rs has the layout, and Grid::locate takes the same way.

layout(std140) uniform Ubounce {
    mat4 toVolume; // into the unit cube
    vec4 bounceFacts; // x: the exposure, y: how far a point is lifted off its surface
};

const int BOUNCE_ROW_BITS = 11, BOUNCE_ROW = 1 << BOUNCE_ROW_BITS;
const float BOUNCE_TOP = 32.0;

uniform sampler2D bounceNodes;
uniform sampler2D bounceProbes;

vec4 bounceTexel(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & (BOUNCE_ROW - 1), index >> BOUNCE_ROW_BITS), 0);
}

vec3 bounceAlongX(int first, int second, float share) {
    return mix(bounceTexel(bounceProbes, first).rgb, bounceTexel(bounceProbes, second).rgb, share);
}

// Irradiance over pi, the sky's included. Loops stand in for branches, since a software rasteriser leaves a loop early.
// A further turn of a loop must change nothing: llvmpipe lets those that neighbouring pixels take show through.
vec3 bounceLight(vec3 point, vec3 normal) {
    vec3 place = clamp((toVolume * vec4(point, 1.0)).xyz, 0.0, 0.9999999);
    normal = normalize(mat3(toVolume) * normal);

    int next = int(dot(floor(place * BOUNCE_TOP), vec3(1.0, BOUNCE_TOP, BOUNCE_TOP * BOUNCE_TOP)));
    vec2 cell;
    vec3 within;
    do {
        cell = bounceTexel(bounceNodes, next).xy;
        within = fract(place * abs(cell.x));
        next = cell.x < 0.0 ? int(cell.y + dot(step(0.5, within), vec3(1.0, 2.0, 4.0))) : next;
    } while (cell.x < 0.0);

    vec3 lifted = within + normal * (bounceFacts.y * cell.x);
    vec4 node;
    next = int(cell.y);
    do {
        node = bounceTexel(bounceNodes, next);
        next = node.w > 0.0 ? int(node.w + 2.0 * step(1.0, dot(node.xyz, lifted))) : next;
    } while (node.w > 0.0);
    ivec4 near = ivec4(-node), far = ivec4(bounceTexel(bounceNodes, next + 1));

    // As in face_shares.
    vec3 shares = max(normal * normal - 0.01, 0.0), faces = vec3(0.0, 2.0, 4.0) + step(normal, vec3(0.0));
    shares /= max(shares.x + shares.y + shares.z, 1e-6);
    vec3 light = vec3(0.0);
    int taken = 0;
    do {
        vec3 axis = shares.x > 0.0 ? vec3(1.0, 0.0, 0.0) : shares.y > 0.0 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
        ivec4 a = near + int(dot(axis, faces)), b = far + int(dot(axis, faces));
        light += dot(axis, shares) * mix(
            mix(bounceAlongX(a.x, a.y, within.x), bounceAlongX(a.z, a.w, within.x), within.y),
            mix(bounceAlongX(b.x, b.y, within.x), bounceAlongX(b.z, b.w, within.x), within.y),
            within.z);
        shares *= 1.0 - axis;
    } while (shares.y + shares.z > 0.0 && ++taken < 3);
    return light * bounceFacts.x;
}
