// What a pipeline is specialised for.
#ifndef VARIANT_GLSL
#define VARIANT_GLSL

#include "interface.h"

layout(constant_id = CONSTANT_SHADING) const uint shading = 0;
layout(constant_id = CONSTANT_BLEND) const uint blend = 0;
layout(constant_id = CONSTANT_FLAGS) const uint flags = 0;
layout(constant_id = CONSTANT_WAVE_COUNT) const uint waveCount = 0;
layout(constant_id = CONSTANT_WAVE_TYPES) const uint waveTypes = 0;  // Two bits a wave.

// A bit a texture slot: it is in use, it reads the second UV set, it holds colour x alpha, its filter is anisotropic.
layout(constant_id = CONSTANT_TEXTURES) const uint usedSlots = 0;
layout(constant_id = CONSTANT_SECOND_UVS) const uint secondUvSlots = 0;
layout(constant_id = CONSTANT_PREMULTIPLIED) const uint premultipliedSlots = 0;
layout(constant_id = CONSTANT_ANISOTROPIC) const uint anisotropicSlots = 0;
layout(constant_id = CONSTANT_COMBINES) const uint combines = 0;  // Two bits a layer.

layout(constant_id = CONSTANT_LIGHT_COUNT) const uint lightCount = 0;
layout(constant_id = CONSTANT_LOCAL_LIGHTS) const uint localLights = 0;  // A bit a light.
layout(constant_id = CONSTANT_SHADOW_KINDS) const uint shadowKinds = 0;  // Four bits a light.
layout(constant_id = CONSTANT_DARK_LIGHTS) const uint darkLights = 0;    // A bit for each that passes the object by.

layout(constant_id = CONSTANT_PROJECTORS) const uint projectors = 0;           // A bit for each that paints the object.
layout(constant_id = CONSTANT_PROJECTOR_KINDS) const uint projectorKinds = 0;  // Four bits a projector.
layout(constant_id = CONSTANT_OCCLUDED_PROJECTORS) const uint occludedProjectors = 0;

layout(constant_id = CONSTANT_FOG) const uint fogMode = 0;
layout(constant_id = CONSTANT_SKY) const uint skyKind = 0;
layout(constant_id = CONSTANT_INSPECT) const uint inspect = 0;

#define HAS(flag) ((flags & (flag)) != 0)
#define BIT(mask, index) (((mask) >> (index) & 1u) != 0)

#endif
