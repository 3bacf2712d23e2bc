// Morphs, skinning and projection. The locations are those of Fyrox's standard shader.

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexUv;
layout(location = 2) in vec3 vertexNormal;
layout(location = 3) in vec4 vertexTangent;
layout(location = 4) in vec4 boneWeights;
layout(location = 5) in vec4 boneIndices;
layout(location = 6) in vec2 vertexSecondUv;
layout(location = 7) in vec4 vertexColor;

// The shading pass tests for the very depth that the depth pass wrote.
invariant gl_Position;

out vec3 position;
out vec3 normal;
out vec4 tangent;
out vec4 uvs;
out vec4 tint;
#ifdef DRESSED
out vec3 modelPosition;
#endif

#ifdef MORPHED
uniform sampler3D morphOffsets;
#endif

#ifdef SKINNED
vec4 blended(ivec4 first, int row, vec4 weights) {
    return bones[first.x + row] * weights.x + bones[first.y + row] * weights.y
        + bones[first.z + row] * weights.z + bones[first.w + row] * weights.w;
}

#ifdef DUAL_QUATERNION
vec3 turned(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

void skin(inout vec3 p, inout vec3 n, inout vec3 t) {
    ivec4 first = 3 * ivec4(boneIndices);
    // q and -q are one rotation: blend them all on the first bone's side.
    vec4 lead = bones[first.x];
    vec4 sides = vec4(1.0, dot(lead, bones[first.y]), dot(lead, bones[first.z]), dot(lead, bones[first.w]));
    vec4 weights = boneWeights * (2.0 * step(0.0, sides) - 1.0);
    vec4 real = blended(first, 0, weights);
    float size = length(real);
    real /= size;
    vec4 dual = blended(first, 1, weights) / size;
    vec3 scale = blended(first, 2, boneWeights).xyz;
    p = turned(real, p * scale) + 2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz));
    n = turned(real, n / scale);
    t = turned(real, t * scale);
}
#else
void skin(inout vec3 p, inout vec3 n, inout vec3 t) {
    ivec4 first = 3 * ivec4(boneIndices);
    mat3x4 rows = mat3x4(blended(first, 0, boneWeights), blended(first, 1, boneWeights), blended(first, 2, boneWeights));
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    p = vec4(p, 1.0) * rows;
    // Cofactors keep normals perpendicular under uneven scale.
    n = n * mat3(cross(y, z), cross(z, x), cross(x, y)) * objectFacts.x;
    t = vec4(t, 0.0) * rows;
}
#endif
#endif

void main() {
    vec3 p = vertexPosition, n = vertexNormal, t = vertexTangent.xyz;
#ifdef MORPHED
    for (int i = 0; i < int(objectFacts.y); ++i) {
        TBlendShapeOffsets offsets = S_FetchBlendShapeOffsets(morphOffsets, gl_VertexID, int(morphs[i].x));
        p += offsets.position * morphs[i].y;
        n += offsets.normal * morphs[i].y;
        t += offsets.tangent * morphs[i].y;
    }
#endif
#ifdef SKINNED
    skin(p, n, t);
#else
    p = (world * vec4(p, 1.0)).xyz;
    n = mat3(normalToWorld) * n;
    t = mat3(world) * t;
#endif
    position = p;
#ifdef DRESSED
    modelPosition = vertexPosition;
#endif
    normal = unitOrZero(n);
    tangent = vec4(t, vertexTangent.w * objectFacts.x);
    uvs = vec4(vertexUv, vertexSecondUv);
#ifdef TINTED
    tint = vertexColor;
#else
    tint = vec4(1.0);
#endif
#ifdef LIT_VERTICES
    lightVertex(normal);
#endif
    gl_Position = viewProjection * vec4(p, 1.0);
}
