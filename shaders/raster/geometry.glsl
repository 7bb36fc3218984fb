// Reading an item's triangles, and finding the point of one that a pixel sees.
#ifndef GEOMETRY_GLSL
#define GEOMETRY_GLSL

#include "kernel.glsl"

#include "shading/centroid.glsl"

layout(set = 1, binding = MESH_BINDING) readonly buffer MeshWords {
    uint meshWords[];
};
layout(set = 1, binding = COPIES_BINDING) readonly buffer Copies {
    mat3x4 copies[];
};

#ifndef SHAPE_ACCESS
#define SHAPE_ACCESS readonly
#endif
// For a built-in material: positions, normals and tangents after the waves; the mesh itself if there are none.
layout(set = 1, binding = SHAPE_BINDING) SHAPE_ACCESS buffer Shape {
    float shape[];
};
// After a vertex stage: for each vertex of each copy, its position in clip space and then its varyings.
layout(set = 1, binding = SHAPE_BINDING) SHAPE_ACCESS buffer StageOutputs {
    uvec4 stageOutputs[];
};

uint wordOf(uint stream, uint vertex) {
    return item.streams[stream].x + vertex * item.streams[stream].y;
}

uint shapeWordOf(uint stream, uint vertex) {
    return item.streams[stream].z + vertex * item.streams[stream].y;
}

vec2 meshPair(uint word) {
    return uintBitsToFloat(uvec2(meshWords[word], meshWords[word + 1]));
}

vec3 meshVector(uint word) {
    return vec3(meshPair(word), uintBitsToFloat(meshWords[word + 2]));
}

vec4 meshQuad(uint word) {
    return vec4(meshPair(word), meshPair(word + 2));
}

vec3 shapeVector(uint stream, uint vertex) {
    const uint word = shapeWordOf(stream, vertex);
    return vec3(shape[word], shape[word + 1], shape[word + 2]);
}

uint outputsPerVertex() {
    return 1 + bitCount(item.varyings);
}

// How far a location lies after its vertex's position.
uint slotOf(uint location) {
    return 1 + bitCount(item.varyings & (1u << location) - 1);
}

// `triangle` counts through all copies.
uvec3 verticesOf(uint triangle, out uint copy) {
    copy = triangle / item.triangleCount;
    const uint first = item.indices + 3 * (triangle - copy * item.triangleCount);
    return uvec3(meshWords[first], meshWords[first + 1], meshWords[first + 2]);
}

// Where its corners are in `stageOutputs`.
uvec3 outputsOf(uint triangle) {
    uint copy;
    const uvec3 vertices = verticesOf(triangle, copy);
    return (copy * item.vertexCount + vertices) * outputsPerVertex();
}

mat3x4 outputsAt(uvec3 places) {
    return mat3x4(uintBitsToFloat(stageOutputs[places.x]), uintBitsToFloat(stageOutputs[places.y]),
                  uintBitsToFloat(stageOutputs[places.z]));
}

// Triangles that share a vertex must get the very same bits for it, or cracks would open between them.
vec4 clipPosition(uint vertex, mat3x4 rows) {
    const vec3 p = shapeVector(ATTRIBUTE_POSITION, vertex);
    const mat4x3 m = transpose(rows);
    precise const vec3 world = fma(m[0], p.xxx, fma(m[1], p.yyy, fma(m[2], p.zzz, m[3])));
    const mat4 c = raster.clipFromWorld;
    precise const vec4 clip = fma(c[0], world.xxxx, fma(c[1], world.yyyy, fma(c[2], world.zzzz, c[3])));
    return clip;
}

mat3x4 clipTriangle(uint triangle) {
    if (IS(TRAIT_VERTEX_STAGE)) return outputsAt(outputsOf(triangle));
    uint copy;
    const uvec3 vertices = verticesOf(triangle, copy);
    const mat3x4 rows = copies[item.firstCopy + copy];
    return mat3x4(clipPosition(vertices.x, rows), clipPosition(vertices.y, rows), clipPosition(vertices.z, rows));
}

// The x, y and w of a triangle's corners, with a point of the target moved to the origin. The cross product of the
// first two gives that point's homogeneous barycentrics (Olano and Greer, 1997), which need no clipping.
mat3 seenFrom(mat3x4 corners, vec2 point) {
    const mat4x3 clip = transpose(corners);
    const vec2 origin = inClipSpace(point);
    return mat3(clip[0] - origin.x * clip[3], clip[1] - origin.y * clip[3], clip[3]);
}

// What makes these add up to 1.
float scaleOf(vec3 areas) {
    const float total = areas.x + areas.y + areas.z;
    return total != 0 ? 1 / total : 0;
}

// How the barycentrics of `seenFrom` change from one pixel to the next, in x and in y.
mat2x3 areaSteps(mat3 seen) {
    return mat2x3(cross(seen[1], seen[2]) * (2.0 / raster.size.x), cross(seen[2], seen[0]) * (-2.0 / raster.size.y));
}

// A bit for each of the four samples around the origin that a triangle covers, hidden or not, as in the hardware's
// sample mask. Those that are `shown` count in any case, since snapping may have brought them inside.
uint samplesInside(mat3 seen, uint shown) {
    const vec3 areas = cross(seen[0], seen[1]);
    const float turn = dot(areas, seen[2]) < 0 ? -1 : 1;
    [[unroll]] for (int index = 0; index < 4; ++index) {
        const vec3 there = turn * (areas + areaSteps(seen) * (vec2(samplesX[index], samplesY[index]) / subpixels));
        if (min(there.x, min(there.y, there.z)) > 0) shown |= 1u << index;
    }
    return shown;
}

// Snapping may turn a sliver over, so where one face is culled, that decides.
bool facesFront(mat3 seen) {
    const bool culls = item.windings != (DRAW_CLOCKWISE | DRAW_COUNTER_CLOCKWISE);
    const bool clockwise = culls ? item.windings == DRAW_CLOCKWISE : dot(cross(seen[0], seen[1]), seen[2]) < 0;
    return clockwise != (item.mirrored != 0);
}

#endif
