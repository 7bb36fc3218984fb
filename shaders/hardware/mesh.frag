#version 460
#extension GL_EXT_control_flow_attributes : require

#define FRAGMENT_STAGE
#define READS_FLAT_INPUTS
#include "pass.glsl"
#include "shading/shade.glsl"

layout(location = 0) in vec4 positionAndHeight;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 uvs;
layout(location = 3) in vec4 tangent;
layout(location = 4) in vec4 color;

#ifndef DEPTH_ONLY
layout(location = 0) out vec4 fragment;
#endif

void main() {
    const vec3 position = positionAndHeight.xyz;
    Surface surface = Surface(Vertex(position, normal, tangent, uvs, color, positionAndHeight.w), dFdx(position),
                              dFdy(position), dFdx(uvs), dFdy(uvs), gl_FrontFacing || !HAS(FLAG_BACK_FACES));
    shift(surface, pass.shadingShift);
    const vec4 albedo = albedoOf(surface);
#ifndef DEPTH_ONLY
    fragment = shade(surface, albedo);
    if (HAS(FLAG_ENCODES)) fragment.rgb = srgbFromLinear(fragment.rgb);
#endif
    // Last, as the texture lookups above need their neighbours.
    if (blend == BLEND_CUTOUT && albedo.a < material.cutoff) discard;
}
