#version 460

// Draws one batch over the shaded samples, triangle by triangle in the mesh's order, as blending needs. A workgroup
// owns a square of pixels and searches the boxes together; each thread keeps its pixel's samples in registers.

#include "boxes.glsl"
#include "samples.glsl"

#include "shading/shade.glsl"

layout(local_size_x = BLEND_SIDE, local_size_y = BLEND_SIDE) in;

shared uint votes[2];

mat4 colors;  // A column a sample.
vec4 depths;
bool loaded = false;

// A bit for each thread of the workgroup that says yes.
uint64_t poll(bool yes) {
    barrier();
    if (gl_LocalInvocationIndex < 2) votes[gl_LocalInvocationIndex] = 0;
    barrier();
    if (yes) atomicOr(votes[gl_LocalInvocationIndex / 32], 1u << gl_LocalInvocationIndex % 32);
    barrier();
    return packUint2x32(uvec2(votes[0], votes[1]));
}

uint takeFirst(inout uint64_t bits) {
    const uvec2 halves = unpackUint2x32(bits);
    bits &= bits - 1;
    return halves.x != 0 ? findLSB(halves.x) : 32 + findLSB(halves.y);
}

// The hardware path's target rounds after each blend, and over many layers that adds up.
vec4 asStored(vec4 color) {
    if (targetFormat == TARGET_HALVES) return min(color, 6e4);
    color = clamp(color, 0, 1);
    if (targetFormat == TARGET_SHORTS) return color;
    if (targetFormat == TARGET_BYTES) return round(color * 255) / 255;
    return vec4(linearFromSrgb(round(srgbFromLinear(color.rgb) * 255) / 255), color.a);
}

// The twin of `blendStateOf` in src/render/plan/builtin_material.cpp.
vec4 blended(vec4 source, vec4 target) {
    if (blend == BLEND_ALPHA) return source + target * (1 - source.a);
    if (blend == BLEND_ADDITIVE) return source + vec4(target.rgb, target.a * (1 - source.a));
    if (blend == BLEND_MULTIPLY) return vec4(source.rgb * target.rgb, target.a);
    return source;
}

void load(ivec2 pixel) {
    const uint mask = FRAGMENT_MASK(pixel);
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        colors[index] = asStored(loadColor(pixel, fragmentOf(mask, index)));
        depths[index] = uintBitsToFloat(DEPTH(pixel, index));
    }
    loaded = true;
}

void draw(uint triangle, ivec2 pixel) {
    const mat3x4 corners = clipTriangle(triangle);
    vec4 covered = vec4(-1);
    for (int part = 0, parts = 1; part < parts; ++part) {
        Primitive primitive;
        if (cutPrimitive(corners, 0, part, parts, primitive)) covered = max(covered, depthsOf(primitive, pixel));
    }
    if (!anyCovered(covered)) return;
    if (!loaded) load(pixel);
    const bvec4 passes = greaterThanEqual(covered, depths);
    if (!any(passes)) return;

    const Surface surface = surfaceAt(triangle, pixel);
    const vec4 albedo = albedoOf(surface);
    if (blend == BLEND_CUTOUT && albedo.a < material.cutoff) return;
    const vec4 source = shade(surface, albedo);
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        if (passes[index]) colors[index] = asStored(blended(source, colors[index]));
    }
    if (usesDepths) depths = max(depths, covered);
}

void main() {
    const ivec2 pixel = raster.corner + ivec2(gl_GlobalInvocationID.xy);
    const ivec2 first = pixel - ivec2(gl_LocalInvocationID.xy);
    const ivec4 square = ivec4(first, first + BLEND_SIDE - 1);
    depths = vec4(0);

    for (uint start = 0; start < runCount(); start += SCAN_GROUP) {
        const uint candidate = start + gl_LocalInvocationIndex;
        uint64_t runs =
            poll(candidate < runCount() && overlap(unpackBox(RUN_BOX(min(candidate, runCount() - 1))), square));
        while (runs != 0) {
            const uint firstTriangle = (start + takeFirst(runs)) * SCAN_GROUP;
            uint64_t triangles =
                poll(overlap(unpackBox(TRIANGLE_BOX(firstTriangle + gl_LocalInvocationIndex)), square));
            while (triangles != 0) {
                const uint triangle = firstTriangle + takeFirst(triangles);
                if (onTarget(pixel) && overlap(unpackBox(TRIANGLE_BOX(triangle)), pixel.xyxy)) draw(triangle, pixel);
            }
        }
    }

    if (!loaded) return;
    FRAGMENT_MASK(pixel) = fragmentPerSample;
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        storeColor(pixel, index, colors[index]);
        if (usesDepths) DEPTH(pixel, index) = floatBitsToUint(depths[index]);
    }
}
