// Reading a batch's triangles, and finding the point of one that a pixel sees.
#ifndef GEOMETRY_GLSL
#define GEOMETRY_GLSL

#include "kernel.glsl"

#include "shading/albedo.glsl"

layout(set = 1, binding = BATCH_BINDING) uniform BatchUniforms {
    BatchBlock batch;
};
layout(set = 1, binding = MESH_BINDING) readonly buffer MeshWords {
    uint meshWords[];
};
// Positions, normals and tangents after the waves; the mesh itself if there are none.
#ifndef SHAPE_ACCESS
#define SHAPE_ACCESS readonly
#endif
layout(set = 1, binding = SHAPE_BINDING) SHAPE_ACCESS buffer Shape {
    float shape[];
};
layout(set = 1, binding = COPIES_BINDING) readonly buffer Copies {
    mat3x4 copies[];
};

uint wordOf(uint stream, uint vertex) {
    return batch.streams[stream].x + vertex * batch.streams[stream].y;
}

uint shapeWordOf(uint stream, uint vertex) {
    return batch.streams[stream].z + vertex * batch.streams[stream].y;
}

vec2 meshPair(uint word) {
    return uintBitsToFloat(uvec2(meshWords[word], meshWords[word + 1]));
}

vec4 meshQuad(uint word) {
    return vec4(meshPair(word), meshPair(word + 2));
}

vec3 shapeVector(uint stream, uint vertex) {
    const uint word = shapeWordOf(stream, vertex);
    return vec3(shape[word], shape[word + 1], shape[word + 2]);
}

// `triangle` counts through all copies.
uvec3 verticesOf(uint triangle, out mat3x4 rows) {
    const uint copy = triangle / batch.triangleCount;
    const uint first = batch.indices + 3 * (triangle - copy * batch.triangleCount);
    rows = copies[batch.firstCopy + copy];
    return uvec3(meshWords[first], meshWords[first + 1], meshWords[first + 2]);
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
    mat3x4 rows;
    const uvec3 vertices = verticesOf(triangle, rows);
    return mat3x4(clipPosition(vertices.x, rows), clipPosition(vertices.y, rows), clipPosition(vertices.z, rows));
}

Vertex worldVertex(uint vertex, mat3x4 rows) {
    const vec4 tangent = vec4(shapeVector(ATTRIBUTE_TANGENT, vertex), meshQuad(wordOf(ATTRIBUTE_TANGENT, vertex)).w);
    const vec4 uvs = vec4(meshPair(wordOf(ATTRIBUTE_UV, vertex)), meshPair(wordOf(ATTRIBUTE_UV2, vertex)));
    return placeVertex(Vertex(shapeVector(ATTRIBUTE_POSITION, vertex), shapeVector(ATTRIBUTE_NORMAL, vertex), tangent,
                              uvs, meshQuad(wordOf(ATTRIBUTE_COLOR, vertex)), 0),
                       rows);
}

// As the hardware does, this shades at the pixel's centre even where that lies just outside the triangle.
Surface surfaceAt(uint triangle, ivec2 pixel) {
    mat3x4 rows;
    const uvec3 vertices = verticesOf(triangle, rows);
    const Vertex a = worldVertex(vertices.x, rows);
    const Vertex b = worldVertex(vertices.y, rows);
    const Vertex c = worldVertex(vertices.z, rows);

    // Homogeneous barycentrics (Olano and Greer, 1997), with the pixel moved to the origin. They need no clipping.
    const vec2 clipPerPixel = vec2(2, -2) / raster.size;
    const vec2 center = (pixel + 0.5) * clipPerPixel + vec2(-1, 1);
    const mat4x3 clip =
        transpose(raster.clipFromWorld * mat3x4(vec4(a.position, 1), vec4(b.position, 1), vec4(c.position, 1)));
    const vec3 w = clip[3];
    const vec3 x = clip[0] - center.x * w;
    const vec3 y = clip[1] - center.y * w;
    const vec3 areas = cross(x, y);
    const float total = areas.x + areas.y + areas.z;
    const float scale = total != 0 ? 1 / total : 0;
    const vec2 weights = areas.yz * scale;
    const vec3 areasDx = cross(y, w) * clipPerPixel.x;
    const vec3 areasDy = cross(w, x) * clipPerPixel.y;
    const vec2 weightsDx = (areasDx.yz - weights * (areasDx.x + areasDx.y + areasDx.z)) * scale;
    const vec2 weightsDy = (areasDy.yz - weights * (areasDy.x + areasDy.y + areasDy.z)) * scale;

#define CHANGE(field, by) ((b.field - a.field) * by.x + (c.field - a.field) * by.y)
#define VALUE(field) (a.field + CHANGE(field, weights))
    const bool front = (dot(areas, w) < 0) != (batch.mirrored != 0) || !HAS(FLAG_BACK_FACES);
    Surface surface =
        Surface(Vertex(VALUE(position), VALUE(normal), VALUE(tangent), VALUE(uvs), VALUE(color), VALUE(height)),
                CHANGE(position, weightsDx), CHANGE(position, weightsDy), CHANGE(uvs, weightsDx),
                CHANGE(uvs, weightsDy), front);
    shift(surface, raster.parameters.xy);
    return surface;
}

bool isHole(uint triangle, ivec2 pixel) {
    return blend == BLEND_CUTOUT && albedoOf(surfaceAt(triangle, pixel)).a < material.cutoff;
}

#endif
