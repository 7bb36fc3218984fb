#version 460

// Batcher's bitonic sort, in the form whose comparisons all point one way, so that the count need be no power of two.
// Entries go by key and then by number. No two are equal, so there is only one result.
//
// In a step whose span is wider than a block, a workgroup compares a block's worth of entries. In any other, it takes a
// block into shared memory and goes on through all the narrower steps, and through the longer runs that fit a block.

#include "interface.h"

#include "particles.h"

layout(constant_id = 0) const bool inBlocks = false;

layout(local_size_x = PARTICLE_GROUP) in;
layout(binding = ORDER_BINDING) buffer Order {
    uvec2 entries[];
};
layout(binding = STEP_BINDING) readonly buffer Step {
    SortBlock sort;
};

shared uvec2 block[SORT_BLOCK];

// The places that a pair compares. A merge's first step folds each run in two; the others shift its halves.
uvec2 placesOf(uint pair, uint run, uint span) {
    const uint within = pair & span / 2 - 1;
    const uint first = 2 * (pair - within);
    return first + uvec2(within, span == run ? span - 1 - within : span / 2 + within);
}

bool precedes(uvec2 a, uvec2 b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

void stepAcrossBlocks() {
    for (uint pair = gl_LocalInvocationIndex; pair < SORT_BLOCK / 2; pair += PARTICLE_GROUP) {
        const uvec2 places = placesOf(gl_WorkGroupID.x * (SORT_BLOCK / 2) + pair, sort.run, sort.span);
        if (places.y >= sort.count) continue;
        const uvec2 a = entries[places.x];
        const uvec2 b = entries[places.y];
        if (!precedes(b, a)) continue;
        entries[places.x] = b;
        entries[places.y] = a;
    }
}

void stepInBlock(uint run, uint span) {
    for (uint pair = gl_LocalInvocationIndex; pair < SORT_BLOCK / 2; pair += PARTICLE_GROUP) {
        const uvec2 places = placesOf(pair, run, span);
        const uvec2 a = block[places.x];
        const uvec2 b = block[places.y];
        if (!precedes(b, a)) continue;
        block[places.x] = b;
        block[places.y] = a;
    }
}

void finishBlock() {
    const uint first = gl_WorkGroupID.x * SORT_BLOCK;
    for (uint place = gl_LocalInvocationIndex; place < SORT_BLOCK; place += PARTICLE_GROUP)
        block[place] = first + place < sort.count ? entries[first + place] : uvec2(~0u);
    barrier();
    const uint longestRun = max(sort.run, min(2 * sort.count - 1, SORT_BLOCK));
    for (uint run = sort.run; run <= longestRun; run *= 2) {
        for (uint span = min(run, SORT_BLOCK); span > 1; span /= 2) {
            stepInBlock(run, span);
            barrier();
        }
    }
    for (uint place = gl_LocalInvocationIndex; place < SORT_BLOCK; place += PARTICLE_GROUP) {
        if (first + place < sort.count) entries[first + place] = block[place];
    }
}

void main() {
    if (inBlocks) {
        finishBlock();
    } else {
        stepAcrossBlocks();
    }
}
