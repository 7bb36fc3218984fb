// Where in its pixel a triangle is shaded, with four samples. The centre may lie outside the triangle, where texture
// coordinates reach the next tile of an atlas. Vulkan's own centroid lies wherever the driver likes.
#ifndef CENTROID_GLSL
#define CENTROID_GLSL

const int subpixels = 256;

// Vulkan's standard sample locations, from the pixel's centre.
const ivec4 samplesX = ivec4(-32, 96, -96, 32);
const ivec4 samplesY = ivec4(-96, -32, 32, 96);

const uint allSamples = 15;

// The mean of the samples that have a bit in `covered`, in pixels from the centre. With all or none, the centre.
vec2 centroidOf(uint covered) {
    const vec4 counts = vec4(notEqual(covered & uvec4(1, 2, 4, 8), uvec4(0)));
    return vec2(dot(counts, samplesX), dot(counts, samplesY)) / (subpixels * max(dot(counts, vec4(1)), 1));
}

// `shift` is a sample pass's, which lies among the four samples. With it, passes also smooth textures and cutouts.
vec2 shadingPoint(uint covered, vec2 shift) {
    return covered == allSamples ? shift : centroidOf(covered);
}

#ifdef FRAGMENT_STAGE
// How much more an input is, some pixels away. It times `inverseW` is linear on the screen, which makes this exact.
vec4 changeOver(vec2 pixels, vec4 value, float inverseW) {
    const vec4 linear = value * inverseW;
    const float growth = dFdx(inverseW) * pixels.x + dFdy(inverseW) * pixels.y;
    return (dFdx(linear) * pixels.x + dFdy(linear) * pixels.y - value * growth) / (inverseW + growth);
}
#endif

#endif
