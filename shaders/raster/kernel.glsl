// What every kernel of the compute rasteriser starts with.
#ifndef KERNEL_GLSL
#define KERNEL_GLSL

#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#ifdef LINKED
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
#endif

#include "shading/variant.glsl"

#include "raster.h"

layout(constant_id = CONSTANT_SAMPLES) const uint sampleCount = 1;
layout(constant_id = CONSTANT_TARGET) const uint targetFormat = 0;
layout(constant_id = CONSTANT_TRAITS) const uint traits = 0;

#define IS(trait) ((traits & (trait)) != 0)

layout(push_constant) uniform Constants {
    RasterBlock raster;
};
layout(set = 1, binding = ITEM_BINDING) uniform ItemUniforms {
    ItemBlock item;
};

// A dispatch can be only 65535 workgroups wide, so long ones are folded into rows.
uint groupNumber() {
    return gl_WorkGroupID.y * raster.groupsPerRow + gl_WorkGroupID.x;
}

bool onTarget(ivec2 pixel) {
    return all(lessThan(pixel, raster.size));
}

// A point of the target, given in pixels.
vec2 inClipSpace(vec2 point) {
    return point * (vec2(2, -2) / raster.size) + vec2(-1, 1);
}

#endif
