// Vulkan's depth and stencil tests.
#ifndef TESTS_GLSL
#define TESTS_GLSL

#include "kernel.glsl"

layout(constant_id = CONSTANT_TESTS) const uint tests = 0;

const uint idleStencils = 7u | 7u << 12;  // Each face always passes, and keeps what is there.
const bool usesStencil = (tests & 0xFFFFFFu) != idleStencils;

// A VkCompareOp's bits stand for less, equal and greater.
bool compares(uint operation, float value, float stored) {
    return (operation & (value < stored ? 1 : value == stored ? 2 : 4)) != 0;
}

// A VkStencilOp.
uint stencilAfter(uint operation, uint stored) {
    const uint results[] = {stored,  0,          item.stencil.x, min(stored + 1, 255), max(stored, 1) - 1,
                            ~stored, stored + 1, stored - 1};
    const uint written = item.stencil.z & 255u;
    return results[operation] & written | stored & ~written;
}

// Returns a bit for each of a fragment's samples that passes both tests. `stencils` has a byte a sample.
uint runTests(uint covered, vec4 depths, bool front, vec4 storedDepths, inout uint stencils) {
    const uint face = front ? tests : tests >> 12;
    uint passed = 0;
    [[unroll]] for (int index = 0; index < sampleCount; ++index) {
        if (!BIT(covered, index)) continue;
        const uint stored = bitfieldExtract(stencils, 8 * index, 8);
        const uint mask = item.stencil.y & 255u;
        const bool inStencil = !usesStencil || compares(face & 7u, item.stencil.x & mask, stored & mask);
        const bool inDepth = compares(tests >> 24, depths[index], storedDepths[index]);
        if (inStencil && inDepth) passed |= 1u << index;
        const uint operation = face >> (!inStencil ? 6 : inDepth ? 3 : 9) & 7u;
        if (usesStencil) stencils = bitfieldInsert(stencils, stencilAfter(operation, stored), 8 * index, 8);
    }
    return passed;
}

// The samples that a fragment of this alpha keeps. Vulkan leaves the pattern to the device.
uint coverageOf(float alpha) {
    return IS(TRAIT_ALPHA_TO_COVERAGE) ? (1u << uint(clamp(alpha, 0, 1) * sampleCount + 0.5)) - 1 : ~0u;
}

#endif
