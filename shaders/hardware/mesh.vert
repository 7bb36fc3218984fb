#version 460
#extension GL_EXT_control_flow_attributes : require

#include "pass.glsl"
#include "shading/vertex.glsl"

layout(location = ATTRIBUTE_POSITION) in vec3 restPosition;
layout(location = ATTRIBUTE_NORMAL) in vec3 restNormal;
layout(location = ATTRIBUTE_UV) in vec2 uv;
layout(location = ATTRIBUTE_UV2) in vec2 uv2;
layout(location = ATTRIBUTE_TANGENT) in vec4 restTangent;
layout(location = ATTRIBUTE_COLOR) in vec4 restColor;
layout(location = ATTRIBUTE_COPY) in mat3x4 rows;

#ifndef DEPTH_ONLY
#define WRITES_FLAT_INPUTS
#include "shading/flat_inputs.glsl"

layout(location = 0) out vec4 positionAndHeight;
layout(location = 1) out vec4 tangentPlane;
layout(location = 2) out vec4 uvs;
layout(location = 3) out vec4 tangent;
layout(location = 4) out vec4 color;
#endif

#ifdef TAGGED
#include "tag.glsl"

invariant gl_Position;
#endif

void main() {
    const Vertex rest = Vertex(restPosition, restNormal, restTangent, vec4(uv, uv2), restColor, 0);
    const Vertex placed = placeVertex(applyWaves(rest), rows);
    gl_Position = pass.clipFromWorld * vec4(placed.position, 1);
#ifndef DEPTH_ONLY
    positionAndHeight = vec4(placed.position, placed.height);
    tangentPlane = tangentPlaneOf(placed);
    if (usedSlots != 0) uvs = placed.uvs;
    if (BIT(usedSlots, SLOT_NORMAL)) tangent = placed.tangent;
    if (HAS(FLAG_VERTEX_COLORS)) color = placed.color;
    writeFlatInputs();
#endif
#ifdef TAGGED
    tag = uvec2(gl_InstanceIndex, gl_VertexIndex);
#endif
}
