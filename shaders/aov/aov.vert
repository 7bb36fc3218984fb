#version 460
#extension GL_EXT_control_flow_attributes : require

// A built-in material's vertices, with the first two outputs that a ShaderLab pass has too.

#include "hardware/pass.glsl"
#include "shading/vertex.glsl"

layout(location = ATTRIBUTE_POSITION) in vec3 restPosition;
layout(location = ATTRIBUTE_NORMAL) in vec3 restNormal;
layout(location = ATTRIBUTE_COPY) in mat3x4 rows;

layout(location = 0) out vec3 position;
layout(location = 1) out vec4 tangentPlane;

invariant gl_Position;

void main() {
    const Vertex placed = placeVertex(applyWaves(Vertex(restPosition, restNormal, vec4(0), vec4(0), vec4(0), 0)), rows);
    gl_Position = pass.clipFromWorld * vec4(placed.position, 1);
    position = placed.position;
    tangentPlane = tangentPlaneOf(placed);
}
