// Push constants and constants of the passes after drawing, for C++ and GLSL. See interface.h.
#ifndef WAVEREEL_OUTPUT_H
#define WAVEREEL_OUTPUT_H

#define IMAGE_GROUP 8  // A workgroup's side.
#define PACK_GROUP 64

#ifdef __cplusplus
#include <glm/mat4x4.hpp>

namespace wavereel::shader {
using glm::ivec2, glm::uint, glm::vec2, glm::vec3, glm::vec4;
#endif

struct AccumulateBlock {
    float weight;
    float kept;  ///< Of the sum so far: 0 for the first pass, then 1.
    float exposure;
    float threshold;  ///< For TONE_EXCESS...
    float most;       ///< ...as is the most that a sample gives.
    uint toneMapping;
};

// The steps of bloom.comp.
#define BLOOM_SHRINK 0u
#define BLOOM_GROW 1u

struct BloomBlock {
    float ownWeight;  ///< Of the level that is written...
    float weight;     ///< ...and of the one that is read.
};

struct GlowBlock {
    vec3 gain;
    uint isLinear;
};

struct ComposeBlock {
    vec3 edge;
    float opacity;
    ivec2 origin;
    uint isLinear;
    uint isFirst;  ///< Nothing lies under it.
};

struct SpriteBlock {
    vec4 tint;  ///< Premultiplied.
    vec2 center;
    vec2 halfSize;
    vec2 turn;  ///< Cosine and sine.
    vec2 targetSize;
    float cornerRadius;
};

struct PackBlock {
    ivec2 size;
    uint firstPixel;
    uint pixelCount;
};

// The steps of sky_light.comp.
#define SKY_LIGHT_UNWRAP 0u
#define SKY_LIGHT_HALVE 1u
#define SKY_LIGHT_BLUR 2u
#define SKY_LIGHT_UNWRAP_CUBE 3u

#define HARMONICS_COLUMNS 64  // Of the panorama that harmonics.comp sums.

struct SkyLightBlock {
    int width;  ///< Of the panorama that it makes.
    int layer;
    float roughness;
    float upwards;  ///< 1 if the views have their bottom row first, else -1.
    float level;    ///< Of the cube.
};

struct ShowMapBlock {
    int subject;  ///< A light's or a projector's place in the view block.
    uint projectorKind;
    uint showsCookie;
    uint packsDepth;
};

#ifdef __cplusplus
}  // namespace wavereel::shader
#endif

#endif
