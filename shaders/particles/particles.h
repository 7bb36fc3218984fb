// What the kernels that make particles' meshes share with their host. See interface.h.
#ifndef WAVEREEL_PARTICLES_H
#define WAVEREEL_PARTICLES_H

#define PARTICLE_GROUP 128  // Threads a workgroup.
#define SORT_BLOCK 1024     // The entries that a workgroup takes in each step of the sort.

// All are storage buffers. lavapipe compiles a kernel again for each new value of a uniform that it branches on.
#define EMITTER_BINDING 0
#define COHORTS_BINDING 1
#define RAMPS_BINDING 2
#define ORDER_BINDING 3
#define STEP_BINDING 4  // A LayoutBlock or a SortBlock.
#define MODEL_BINDING 5
#define VERTICES_BINDING 6

// The bits of the kernels' one specialisation constant.
#define PARTICLES_WANDER 1u
#define PARTICLES_SORTED 2u
#define PARTICLES_BY_AGE 4u
#define PARTICLES_BILLBOARD 8u
#define PARTICLES_TRAIL 16u
#define PARTICLES_DECODE 32u   // Colours go from sRGB to linear light.
#define PARTICLES_MINGLE 64u   // They come from more than one emitter.
#define PARTICLES_LINGER 128u  // Those that have died fly on.

// These follow the order of the enums in scene/state/particles_state.hpp.
#define FORM_POINT 0u
#define FORM_SPHERE 1u
#define FORM_HEMISPHERE 2u
#define FORM_CIRCLE 3u
#define FORM_CONE 4u
#define FORM_BOX 5u
#define FACING_CAMERA 0u
#define FACING_VELOCITY 1u
#define FACING_UP 2u
#define FACING_UPRIGHT 3u
#define FACING_EMITTER 4u

#define RAMP_SIZE 0
#define RAMP_COLOR 1
#define RAMP_TRAIL_WIDTH 2
#define RAMP_TRAIL_COLOR 3

#ifdef __cplusplus
#include "shaders/interface.h"

namespace wavereel::shader {
using glm::uvec2, glm::uvec3;
#endif

/// `ParticleRules`, with angles in radians, and the view that the particles are made for.
struct EmitterBlock {
    mat4 worldFromView;
    vec4 eye;  ///< As `ViewBlock::eye`.
    mat4 emitterFromShape;
    vec3 shapeSize;
    uint form;
    float radius;
    float coneAngle;
    float coneLength;
    float thickness;
    float arc;
    float scatter;
    vec2 lifetime;
    vec3 gravity;
    float drag;
    vec3 velocitySpread;
    float floorHeight;
    vec3 proportions;
    float stretch;
    vec4 pivot;
    vec3 axis;
    uint facing;
    vec2 angle;
    vec2 spin;
    float wanderDistance;
    float wanderFrequency;
    float trailDuration;
    uint seed;
    uvec2 grid;
    uint firstFrame;
    uint frames;
    float framesPerLife;
    float framesPerSecond;
    float randomFrames;  ///< A particle starts at up to so many.
    uint cohortCount;    ///< Of all the emitters that are drawn together.
    uvec4 firstKeys;     ///< Of each ramp.
    uvec4 lastKeys;
};

struct BirthBlock {
    mat4 worldFromEmitter;
    vec4 velocity;
    vec2 speed;
    vec2 size;
    vec4 color;
    vec4 otherColor;
};

struct CohortBlock {
    uint start;  ///< Its first particle, among all that are drawn together.
    uint count;
    uint stream;
    uint firstSerial;
    vec2 ages;  ///< Of its first particle and its last.
    uint emitterIndex;
    uint unused;
    BirthBlock first;
    BirthBlock last;
};

struct RampKeyBlock {
    vec4 value;
    vec3 unused;
    float at;
};

/// Where one particle's mesh is read, and where a batch's is written.
struct LayoutBlock {
    /// In words: each attribute's offset and stride in the model, and then in the batch, where 0 leaves it out.
    uvec4 streams[ATTRIBUTE_COUNT];
    uint modelIndices;
    uint indices;
    uint vertexCount;  ///< Of one particle.
    uint triangleCount;
    uint firstParticle;  ///< In the order of drawing.
    uint particleCount;
    uvec2 unused;
};

/// One step of the sort.
struct SortBlock {
    uint count;
    uint run;   ///< Sorted runs of half this length are being merged.
    uint span;  ///< This step compares within groups of so many.
};

#ifdef __cplusplus
static_assert(sizeof(EmitterBlock) == 368 && sizeof(CohortBlock) == 288 && sizeof(LayoutBlock) == 160);
}  // namespace wavereel::shader
#endif

#endif
