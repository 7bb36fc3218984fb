// What each sample of the picture shows.
//
// Most pixels lie within one triangle, so a fragment's id and colour are stored once, at the first sample that it
// covers, and the pixel's fragment mask says where each sample's is. Each kind of value is a plane of the picture's
// size for each sample, so that the usual pixel touches the first plane alone.
#ifndef SAMPLES_GLSL
#define SAMPLES_GLSL

#include "kernel.glsl"

#include "layers/packed_color.glsl"

layout(set = 1, binding = SAMPLES_BINDING) buffer Samples {
    uint sampleWords[];  // A plane of masks, then ids, then depths if anything needs them later.
};
layout(set = 1, binding = COLORS_BINDING) buffer Colors {
    uvec2 sampleColors[];  // Packed; or for TARGET_FLOAT, red and green, with blue and alpha in further planes.
};

uint inPlane(uint plane, ivec2 pixel) {
    return (plane * raster.size.y + pixel.y) * raster.size.x + pixel.x;
}

#define FRAGMENT_MASK(pixel) sampleWords[inPlane(0, pixel)]  // Two bits a sample.
#define ID(pixel, index) sampleWords[inPlane(1 + (index), pixel)]
#define DEPTH(pixel, index) sampleWords[inPlane(1 + sampleCount + (index), pixel)]

// Ids are not needed after shading, so a stencil takes their place, a byte a sample. It is 0 until the mask has this
// bit.
#define STENCILS(pixel) ID(pixel, 0)
const uint hasStencils = 0x100;

uint fragmentOf(uint mask, uint index) {
    return mask >> 2 * index & 3u;
}

void storeColor(ivec2 pixel, uint index, vec4 color) {
    if (targetFormat == TARGET_FLOAT) {
        sampleColors[inPlane(index, pixel)] = floatBitsToUint(color.rg);
        sampleColors[inPlane(sampleCount + index, pixel)] = floatBitsToUint(color.ba);
    } else {
        sampleColors[inPlane(index, pixel)] = packColor(color);
    }
}

// Takes a column a sample, and returns the fragment mask that goes with them.
uint storeColors(ivec2 pixel, mat4 colors) {
    uint mask = 0;
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        if (index > 0 && colors[index] == colors[0]) continue;
        mask |= index << 2 * index;
        storeColor(pixel, index, colors[index]);
    }
    return mask;
}

vec4 loadColor(ivec2 pixel, uint index) {
    const uvec2 words = sampleColors[inPlane(index, pixel)];
    if (targetFormat != TARGET_FLOAT) return unpackColor(words);
    return uintBitsToFloat(uvec4(words, sampleColors[inPlane(sampleCount + index, pixel)]));
}

#endif
