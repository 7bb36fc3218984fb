// What a fragment stage finds around it in a kernel. src/render/compute/stage_function.cpp has it call the first four
// functions here in place of the graphics pipeline's own means. Their arguments are constants, and so fold away.
#ifndef FRAGMENT_STAGE_GLSL
#define FRAGMENT_STAGE_GLSL

#include "geometry.glsl"
#include "primitive.glsl"
#include "quads.glsl"

uvec3 cornerPlaces;     // In `stageOutputs`.
vec2 cornerWeights[4];  // Of the second and third, by READ_ bits.
vec4 fragCoord;
bool frontFacing;
uint coverage;
Fragment shaded;

uvec4 readInput(const uint place, const uint manner) {
    if (place == PLACE_POSITION) return floatBitsToUint(fragCoord);
    if (place == PLACE_FRONT) return uvec4(frontFacing);
    if (place == PLACE_COVERAGE) return uvec4(coverage);
    // The one output of hardware/screen.vert.
    if (IS(TRAIT_NO_MESH)) return floatBitsToUint(vec4(inClipSpace(fragCoord.xy) * vec2(1, raster.up), 0, 0));
    if (manner >= READ_FLAT) return stageOutputs[cornerPlaces.x + slotOf(place)];
    const mat3x4 values = outputsAt(cornerPlaces + slotOf(place));
    const vec2 weights = cornerWeights[manner];
    return floatBitsToUint(values[0] + (values[1] - values[0]) * weights.x + (values[2] - values[0]) * weights.y);
}

void writeOutput(const uint place, const uvec4 bits) {
    if (place == 0) shaded.color = uintBitsToFloat(bits);
    if (place == PLACE_DEPTH) shaded.depth = uintBitsToFloat(bits.x);
}

vec4 changeOf(const vec4 value, const uint manner) {
    const bool inY = (manner & CHANGE_IN_Y) != 0;
    if ((manner & CHANGE_COARSE) != 0)
        return (inY ? subgroupQuadBroadcast(value, 2) : subgroupQuadBroadcast(value, 1)) -
               subgroupQuadBroadcast(value, 0);
    const vec4 other = inY ? subgroupQuadSwapVertical(value) : subgroupQuadSwapHorizontal(value);
    return (gl_SubgroupInvocationID & (inY ? 2 : 1)) == 0 ? other - value : value - other;
}

// Returns whether the stage may stop: not while a neighbour may need it for derivatives.
bool discardFragment() {
    shaded.kept = 0;
    if (!IS(TRAIT_DERIVATIVES)) return true;
    const uint first = gl_SubgroupInvocationID & ~3u;
    return (subgroupBallot(true)[first / 32] >> first % 32 & 15u) == 15u;
}

// The stage takes the place of this body, which only keeps the compiler from dropping what the stage may call.
void runStage() {
    if (discardFragment()) writeOutput(0, floatBitsToUint(changeOf(uintBitsToFloat(readInput(0, 0)), 0)));
}

void weighCorners(mat3 seen, uint manner) {
    const vec3 areas = cross(seen[0], seen[1]);
    const vec3 onScreen = areas * seen[2];
    cornerWeights[manner] = areas.yz * scaleOf(areas);
    cornerWeights[manner | READ_NO_PERSPECTIVE] = onScreen.yz * scaleOf(onScreen);
}

// `covered` has a bit for each sample that the fragment is for. With none, the thread only helps its quad.
Fragment shadeFragment(uint triangle, ivec2 pixel, uint covered) {
    fragCoord = vec4(raster.atlasOrigin + pixel + 0.5, 0, 1);
    frontFacing = true;
    coverage = allSamples;
    if (!IS(TRAIT_NO_MESH)) {
        cornerPlaces = outputsOf(triangle);
        const mat3x4 corners = outputsAt(cornerPlaces);
        const mat3 seen = seenFrom(corners, pixel + 0.5);
        weighCorners(seen, 0);
        if (sampleCount > 1) coverage = samplesInside(seen, covered);
        weighCorners(seenFrom(corners, pixel + 0.5 + centroidOf(coverage)), READ_CENTROID);
        const vec2 zw =
            corners[0].zw + mat2(corners[1].zw - corners[0].zw, corners[2].zw - corners[0].zw) * cornerWeights[0];
        fragCoord.zw = vec2(zw.x, 1) / zw.y;
        frontFacing = facesFront(seen);
    }
    shaded = Fragment(vec4(0), 0, covered);
    runStage();
    return shaded;
}

#endif
