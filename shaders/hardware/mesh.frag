#version 460
#extension GL_EXT_control_flow_attributes : require

#define FRAGMENT_STAGE
#define READS_FLAT_INPUTS
#include "pass.glsl"
#include "shading/centroid.glsl"
#include "shading/shade.glsl"

layout(location = 0) in vec4 positionAndHeight;
layout(location = 1) in vec4 tangentPlane;
layout(location = 2) in vec4 uvs;
layout(location = 3) in vec4 tangent;
layout(location = 4) in vec4 color;

#ifndef DEPTH_ONLY
layout(location = 0) out vec4 fragment;
#endif

#ifdef KEEPS
#include "keep.glsl"
#endif
#ifdef CUTOUT
#include "holes.glsl"
#endif

void main() {
    const vec3 position = positionAndHeight.xyz;
    const Roundness roundness = roundnessOf(tangentPlane, fwidth(tangentPlane.xyz), position);
    const uint covered = HAS(FLAG_MULTISAMPLED) ? gl_SampleMaskIn[0] & allSamples : 1;
    const vec2 uvPoint = shadingPoint(covered, HAS(FLAG_SHIFTED) ? pass.shadingShift : vec2(0));
    Surface surface = Surface(Vertex(position, tangentPlane.xyz, tangent, uvs, color, positionAndHeight.w),
                              dFdx(position), dFdy(position), dFdx(uvs), dFdy(uvs), roundness,
                              gl_FrontFacing || !HAS(FLAG_BACK_FACES), vec2(dFdx(color.a), dFdy(color.a)),
                              vec2(dFdx(positionAndHeight.w), dFdy(positionAndHeight.w)), covered, uvPoint);
    if (HAS(FLAG_SHIFTED)) {
        surface.at.position += surface.positionDx * pass.shadingShift.x + surface.positionDy * pass.shadingShift.y;
    }
    if (HAS(FLAG_MULTISAMPLED) && usedSlots != 0) surface.at.uvs += changeOver(uvPoint, uvs, gl_FragCoord.w);
    vec4 albedo = albedoOf(surface);
#ifdef CUTOUT
    const bool isLeft = cutHoles(surface, albedo);
#endif
#ifndef DEPTH_ONLY
    fragment = shade(surface, albedo);
    if (HAS(FLAG_ENCODES)) fragment.rgb = srgbFromLinear(fragment.rgb);
#endif
#ifdef KEEPS
    if (keep(fragment, covered)) discard;
#endif
#ifdef CUTOUT
    if (!isLeft) discard;  // Last, as shading may need its neighbours.
#endif
}
