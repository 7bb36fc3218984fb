// Shading one triangle at one pixel: with a built-in material, or in a kernel compiled with LINKED, by a linked stage.
#ifndef FRAGMENT_GLSL
#define FRAGMENT_GLSL

struct Fragment {
    vec4 color;
    float depth;  // With TRAIT_OWN_DEPTH.
    bool discarded;
};

#ifdef LINKED
#include "fragment_stage.glsl"
#else
#include "surface.glsl"

#include "shading/shade.glsl"

// `covered` has a bit for each sample that the fragment is for.
Fragment shadeFragment(uint triangle, ivec2 pixel, uint covered) {
    const Surface surface = surfaceAt(triangle, pixel, covered);
    const vec4 albedo = albedoOf(surface);
    return Fragment(shade(surface, albedo), 0, blend == BLEND_CUTOUT && albedo.a < material.cutoff);
}
#endif

#endif
