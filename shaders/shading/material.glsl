// Descriptor set 1.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

#include "variant.glsl"

layout(set = 1, binding = MATERIAL_BLOCK_BINDING) uniform MaterialUniforms {
    MaterialBlock material;
};
layout(set = 1, binding = TEXTURES_BINDING) uniform sampler2D textures[SLOT_COUNT];
layout(set = 1, binding = PROBE_BINDING) uniform samplerCube probe;

#endif
