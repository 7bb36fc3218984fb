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

// As hardware/mesh.frag finds it. `shown` has a bit for any samples that are known to show the triangle.
Surface surfaceAt(uint triangle, ivec2 pixel, uint shown) {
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
    const vec3 areasDx = areaSteps(seen)[0];
    const vec3 areasDy = areaSteps(seen)[1];
    const vec2 weightsDx = (areasDx.yz - weights * (areasDx.x + areasDx.y + areasDx.z)) * scale;
    const vec2 weightsDy = (areasDy.yz - weights * (areasDy.x + areasDy.y + areasDy.z)) * scale;

#define CHANGE(field, by) ((b.field - a.field) * by.x + (c.field - a.field) * by.y)
#define VALUE(field) (a.field + CHANGE(field, weights))
    const vec4 plane = mat3x4(tangentPlaneOf(a), tangentPlaneOf(b), tangentPlaneOf(c)) * (areas * scale);
    const vec3 normalChange = abs(CHANGE(normal, weightsDx)) + abs(CHANGE(normal, weightsDy));
    const Roundness roundness = roundnessOf(plane, normalChange, VALUE(position));
    const vec2 shift = HAS(FLAG_SHIFTED) ? raster.parameters.xy : vec2(0);
    const uint covered = sampleCount > 1 ? samplesInside(seen, shown) : 1;
    Surface surface =
        Surface(Vertex(VALUE(position), VALUE(normal), VALUE(tangent), VALUE(uvs), VALUE(color), VALUE(height)),
                CHANGE(position, weightsDx), CHANGE(position, weightsDy), CHANGE(uvs, weightsDx),
                CHANGE(uvs, weightsDy), roundness, !HAS(FLAG_BACK_FACES) || facesFront(seen),
                vec2(CHANGE(color.a, weightsDx), CHANGE(color.a, weightsDy)),
                vec2(CHANGE(height, weightsDx), CHANGE(height, weightsDy)), covered, shadingPoint(covered, shift));
    if (HAS(FLAG_SHIFTED)) surface.at.position += surface.positionDx * shift.x + surface.positionDy * shift.y;
    if (sampleCount > 1) {
        const vec3 inside = areas + areaSteps(seen) * surface.uvPoint;
        surface.at.uvs = a.uvs + CHANGE(uvs, (inside.yz * scaleOf(inside)));
    }
    return surface;
}

#endif
