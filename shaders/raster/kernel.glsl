// What every kernel of the compute rasteriser starts with.
#ifndef KERNEL_GLSL
#define KERNEL_GLSL

#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require

#include "shading/variant.glsl"

#include "raster.h"

layout(constant_id = CONSTANT_SAMPLES) const uint sampleCount = 1;
layout(constant_id = CONSTANT_USES_DEPTHS) const
    bool usesDepths = false;  // To keep them, or in blending to write them.
layout(constant_id = CONSTANT_TARGET) const uint targetFormat = 0;

layout(push_constant) uniform Constants {
    RasterBlock raster;
};

// A dispatch can be only 65535 workgroups wide, so long ones are folded into rows.
uint groupNumber() {
    return gl_WorkGroupID.y * raster.groupsPerRow + gl_WorkGroupID.x;
}

bool onTarget(ivec2 pixel) {
    return all(lessThan(pixel, raster.size));
}

#endif
