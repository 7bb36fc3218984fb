// Which of a pixel's samples a cutout covers. Near by, each sample's own alpha is compared with the cutoff. From afar a
// sample sees the mean alpha of many texels, of which some are solid; it is then covered with a chance of that share.
#ifndef CUTOUT_GLSL
#define CUTOUT_GLSL

#include "albedo.glsl"
#include "centroid.glsl"
#include "dither.glsl"

// The share of alphas that reach the cutoff, given their mean, of at most a half, and their variance. They are taken
// to be spread evenly over a range, with the rest at 0 and 1, which is exact for edges that are hard or linear ramps.
float lesserShare(float mean, float variance, float cutoff) {
    const float squares = variance + mean * mean;
    const float greatest = 1.5 * squares / max(mean, 1e-6);
    if (greatest >= 1) return mean + 6 * (mean - squares) * (0.5 - cutoff);
    const float reach = sqrt(3 * variance);
    if (reach <= mean) return 0.5 + 0.5 * (mean - cutoff) / max(reach, 1e-6);
    return 2 * mean / greatest * (1 - cutoff / greatest);
}

// `hardness` is the variance as a share of the most that this mean allows. The result may lie outside 0..1.
float solidShare(float mean, float hardness, float cutoff) {
    const float variance = hardness * mean * (1 - mean);
    const bool isLesser = mean <= 0.5;
    const float share = lesserShare(isLesser ? mean : 1 - mean, variance, isLesser ? cutoff : 1 - cutoff);
    return isLesser ? share : 1 - share;
}

// Of the texture that has the holes, under the pixel: its mean alpha, and their hardness.
vec2 spreadUnder(Surface surface) {
    const vec4 texel = TEXEL(SLOT_SPREAD, surface);
    const vec2 size = textureSize(textures[SLOT_SPREAD], 0);
    const mat2 transform = mat2(uvTransformOf(SLOT_SPREAD));
    const float texelsAcross = max(length(slotVector(transform, SLOT_SPREAD, surface.uvsDx) * size),
                                   length(slotVector(transform, SLOT_SPREAD, surface.uvsDy) * size));
    // Bytes are rounded, and an even alpha must come out with no hardness at all.
    const float hardness = 1 - 0.25 * texel.r / max(texel.a * (1 - texel.a) - 0.0025, 1e-4);
    // Between magnified texels alpha is a slope, and no mixture.
    return vec2(texel.a, max(hardness, 0) * clamp(texelsAcross - 1, 0, 1));
}

// `place` is in pixels from the centre.
vec4 albedoAt(Surface surface, vec2 place) {
    surface.at.uvs += mat2x4(surface.uvsDx, surface.uvsDy) * (place - surface.uvPoint);
    surface.at.color.a += dot(surface.alphaSteps, place);
    surface.at.height += dot(surface.heightSteps, place);
    return albedoOf(surface);
}

// Returns a bit for each sample that is no hole. On the rim of a hole the surface's own `albedo` may be that of
// invisible texels, so it becomes that of the solid samples.
uint cutOut(Surface surface, uint samples, vec4 thresholds, inout vec4 albedo) {
    const vec2 spread = HAS(FLAG_SPREAD) ? spreadUnder(surface) : vec2(0);
    const float variance = spread.y * spread.x * (1 - spread.x);
    const bool isMixed = variance > 1e-4 && material.cutoff > 0;
    // The alpha of the texture's most solid texels, with all else that scales it.
    const float fullAlpha = albedo.a / max(spread.x, 1e-4);
    const bool reachesCutoff = fullAlpha * (spread.x + 0.004) >= material.cutoff * spread.x;

    uint solid = 0;
    vec4 rim = vec4(0);
    [[unroll]] for (uint index = 0; index < samples; ++index) {
        // In a mixture the samples' places tell little, and would only add noise.
        const vec2 place = mix(centroidOf(1u << index), surface.uvPoint, min(16 * variance, 1));
        const vec4 own = samples == 1 ? albedo : albedoAt(surface, place);
        const float share = solidShare(min(own.a / fullAlpha, 1), spread.y, min(material.cutoff / fullAlpha, 1));
        if (isMixed ? !reachesCutoff || !(share > thresholds[index]) : own.a < material.cutoff) continue;
        solid |= 1u << index;
        if (BIT(surface.covered, index)) rim += vec4(own.rgb, 1) * own.a;
    }
    if (solid != allSamples && rim.a > 0) albedo.rgb = unpremultiply(rim);
    return solid;
}

#endif
