// Shading one triangle at one pixel: with a built-in material, or in a kernel compiled with LINKED, by a linked stage.
#ifndef FRAGMENT_GLSL
#define FRAGMENT_GLSL

struct Fragment {
    vec4 color;
    float depth;  // With TRAIT_OWN_DEPTH.
    uint kept;    // A bit for each sample that it does not discard.
};

#ifdef LINKED
#include "fragment_stage.glsl"
#else
#include "cutting.glsl"

#include "shading/shade.glsl"

// `covered` has a bit for each sample that the fragment is for.
Fragment shadeFragment(uint triangle, ivec2 pixel, uint covered) {
    const Surface surface = surfaceAt(triangle, pixel, covered);
    vec4 albedo = albedoOf(surface);
    const uint kept = blend == BLEND_CUTOUT ? cutHoles(triangle, pixel, surface, albedo) : allSamples;
    return Fragment(shade(surface, albedo), 0, kept);
}
#endif

#endif
