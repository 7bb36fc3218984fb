// The point of a built-in material's triangle that a pixel sees, with analytic gradients.
#ifndef SURFACE_GLSL
#define SURFACE_GLSL

#include "geometry.glsl"

#include "shading/albedo.glsl"

Vertex worldVertex(uint vertex, mat3x4 rows) {
    const vec4 tangent = vec4(shapeVector(ATTRIBUTE_TANGENT, vertex), meshQuad(wordOf(ATTRIBUTE_TANGENT, vertex)).w);
    const vec4 uvs = vec4(meshPair(wordOf(ATTRIBUTE_UV, vertex)), meshPair(wordOf(ATTRIBUTE_UV2, vertex)));
    return placeVertex(Vertex(shapeVector(ATTRIBUTE_POSITION, vertex), shapeVector(ATTRIBUTE_NORMAL, vertex), tangent,
                              uvs, meshQuad(wordOf(ATTRIBUTE_COLOR, vertex)), 0),
                       rows);
}

// As the hardware does, this shades at the pixel's centre even where that lies just outside the triangle.
Surface surfaceAt(uint triangle, ivec2 pixel) {
    uint copy;
    const uvec3 vertices = verticesOf(triangle, copy);
    const mat3x4 rows = copies[item.firstCopy + copy];
    const Vertex a = worldVertex(vertices.x, rows);
    const Vertex b = worldVertex(vertices.y, rows);
    const Vertex c = worldVertex(vertices.z, rows);

    const mat3 seen = seenFrom(
        raster.clipFromWorld * mat3x4(vec4(a.position, 1), vec4(b.position, 1), vec4(c.position, 1)), pixel + 0.5);
    const vec3 areas = cross(seen[0], seen[1]);
    const float scale = scaleOf(areas);
    const vec2 weights = areas.yz * scale;
    const vec3 areasDx = cross(seen[1], seen[2]) * (2.0 / raster.size.x);
    const vec3 areasDy = cross(seen[2], seen[0]) * (-2.0 / raster.size.y);
    const vec2 weightsDx = (areasDx.yz - weights * (areasDx.x + areasDx.y + areasDx.z)) * scale;
    const vec2 weightsDy = (areasDy.yz - weights * (areasDy.x + areasDy.y + areasDy.z)) * scale;

#define CHANGE(field, by) ((b.field - a.field) * by.x + (c.field - a.field) * by.y)
#define VALUE(field) (a.field + CHANGE(field, weights))
    Surface surface =
        Surface(Vertex(VALUE(position), VALUE(normal), VALUE(tangent), VALUE(uvs), VALUE(color), VALUE(height)),
                CHANGE(position, weightsDx), CHANGE(position, weightsDy), CHANGE(uvs, weightsDx),
                CHANGE(uvs, weightsDy), !HAS(FLAG_BACK_FACES) || facesFront(seen));
    shift(surface, raster.parameters.xy);
    return surface;
}

#endif
