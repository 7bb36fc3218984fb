#version 460

// A workgroup a block of particles: writes their entries for particle_sort.comp.

#include "flight.glsl"

layout(local_size_x = PARTICLE_GROUP) in;
layout(binding = ORDER_BINDING) writeonly buffer Order {
    uvec2 entries[];
};
layout(binding = STEP_BINDING) readonly buffer Step {
    SortBlock sort;
};

// The greater the value, the less its key.
uint fallingKey(float value) {
    const uint bits = floatBitsToUint(value);
    return bits >> 31 != 0 ? bits : bits ^ 0x7FFFFFFFu;
}

void writeEntry(uint number) {
    const Particle particle = particleOf(number);
    const vec3 position = flightAt(particle, particle.age).position;
    const float depth = dot(position - emitter.worldFromView[3].xyz, emitter.worldFromView[2].xyz);
    entries[number] = uvec2(fallingKey(WITH(PARTICLES_BY_AGE) ? particle.age : depth), number);
}

void main() {
    const uint first = gl_WorkGroupID.x * SORT_BLOCK;
    const uint end = min(first + SORT_BLOCK, sort.count);
    for (uint number = first + gl_LocalInvocationIndex; number < end; number += PARTICLE_GROUP) writeEntry(number);
}
