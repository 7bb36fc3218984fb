#version 460
#extension GL_EXT_control_flow_attributes : require

// Follows a ShaderLab pass's own vertex stage, to show its geometry or to lay the built-in projectors' paint on it.

#include "shading/shade.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 tangentPlane;
layout(location = 0) out vec4 fragment;

void main() {
    const vec3 normal = unitOrUp(tangentPlane.xyz) * (gl_FrontFacing ? 1 : -1);
    if (inspect != INSPECT_NONE) {
        Surface surface;
        surface.at.position = position;
        const vec3 grey = vec3(0.6 + 0.4 * normal.y);
        fragment = vec4(clamp(inspected(surface, normal, grey), 0, 1), 1);
        return;
    }
    // Paint belongs under the fog, which is there already. So one draw scales both, and another puts the fog back.
    const Paint paint = paintOf(position, dFdx(position), dFdy(position), normal);
    const float clear = clearness(position);
    const vec3 added = clear * paint.added + (1 - clear) * (1 - paint.scale) * view.fogColor.rgb;
    fragment = vec4(blend == BLEND_MULTIPLY ? paint.scale : added, 1);
}
