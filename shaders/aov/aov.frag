#version 460
#extension GL_EXT_control_flow_attributes : require

// Follows any material's stages, and notes the surface that a pixel shows.

#include "encoding.glsl"
#include "shading/vertex.glsl"

layout(set = 1, binding = AOV_BLOCK_BINDING) readonly buffer Object {
    AovBlock object;
};
layout(location = 0) in vec3 shift;  // See render/plan/moving_stages.hpp. Without them, the motion means nothing.
layout(location = 1) in vec4 tangentPlane;
layout(location = 0) out uvec4 surface;

void main() {
    const vec3 normal = unitOrUp(tangentPlane.xyz) * (gl_FrontFacing ? 1 : -1);
    const vec2 motion = motionOf(clipPointOf(gl_FragCoord.xy, object.size), 1 / gl_FragCoord.w, shift, object.size);
    surface = uvec4(packNormal(normal), object.id, floatBitsToUint(motion));
}
