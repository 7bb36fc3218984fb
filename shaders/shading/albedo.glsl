// A built-in material's own colour at a point of its surface.
#ifndef ALBEDO_GLSL
#define ALBEDO_GLSL

#include "anisotropy.glsl"
#include "flat_inputs.glsl"
#include "shadows.glsl"
#include "vertex.glsl"

// A point that a pixel sees, and how things change from that pixel to the next.
struct Surface {
    Vertex at;
    vec3 positionDx;
    vec3 positionDy;
    vec4 uvsDx;
    vec4 uvsDy;
    Roundness roundness;
    bool front;

    // For cutout.glsl.
    vec2 alphaSteps;  // Of the vertices' colour, to the next pixel across and down.
    vec2 heightSteps;
    uint covered;  // A bit for each sample inside the triangle.
    vec2 uvPoint;  // Where `at.uvs` are taken, in pixels from the centre.
};

vec2 slotVector(const mat2 transform, const uint slot, const vec4 uvs) {
    return transform * (BIT(secondUvSlots, slot) ? uvs.zw : uvs.xy);
}

vec4 straightAlpha(uint slot, vec4 texel) {
    return BIT(premultipliedSlots, slot) ? vec4(min(unpremultiply(texel), 1), texel.a) : texel;
}

vec4 texelOf(sampler2D image, const uint slot, const Surface surface) {
    const mat3x2 transform = uvTransformOf(slot);
    const vec2 uv = slotVector(mat2(transform), slot, surface.at.uvs) + transform[2];
    const vec2 dx = slotVector(mat2(transform), slot, surface.uvsDx);
    const vec2 dy = slotVector(mat2(transform), slot, surface.uvsDy);
    return straightAlpha(
        slot, BIT(anisotropicSlots, slot) ? sampleAnisotropic(image, uv, dx, dy) : textureGrad(image, uv, dx, dy));
}

// A macro, because not every device can index an array of samplers with a variable.
#define TEXEL(slot, surface) texelOf(textures[slot], slot, surface)

vec4 combine(vec4 under, vec4 layer, uint index) {
    const uint mode = combines >> 2 * index & 3u;
    if (mode == COMBINE_MULTIPLY) return under * layer;
    if (mode == COMBINE_ADD) return vec4(under.rgb + layer.rgb, min(under.a + layer.a, 1));
    // An opaque material shows the colour of what is under the layer, whatever its alpha.
    if (blend == BLEND_OPAQUE) return vec4(mix(under.rgb, layer.rgb, layer.a), 1);
    const vec4 over = mix(vec4(under.rgb * under.a, under.a), vec4(layer.rgb, 1), layer.a);
    return vec4(unpremultiply(over), over.a);
}

vec4 layers(Surface surface) {
    vec4 color = vec4(1);
    if (BIT(usedSlots, SLOT_LAYERS)) color = TEXEL(SLOT_LAYERS, surface);
    if (BIT(usedSlots, SLOT_LAYERS + 1)) color = combine(color, TEXEL(SLOT_LAYERS + 1, surface), 1);
    if (BIT(usedSlots, SLOT_LAYERS + 2)) color = combine(color, TEXEL(SLOT_LAYERS + 2, surface), 2);
    if (BIT(usedSlots, SLOT_LAYERS + 3)) color = combine(color, TEXEL(SLOT_LAYERS + 3, surface), 3);
    return color;
}

// The weights are scaled to sum to 1, as on Unity's terrain.
vec3 splat(Surface surface) {
    const vec4 weights = TEXEL(SLOT_SPLAT_CONTROL, surface);
    vec4 sum = vec4(0);
    if (BIT(usedSlots, SLOT_SPLAT_LAYERS)) sum += weights.r * vec4(TEXEL(SLOT_SPLAT_LAYERS, surface).rgb, 1);
    if (BIT(usedSlots, SLOT_SPLAT_LAYERS + 1)) sum += weights.g * vec4(TEXEL(SLOT_SPLAT_LAYERS + 1, surface).rgb, 1);
    if (BIT(usedSlots, SLOT_SPLAT_LAYERS + 2)) sum += weights.b * vec4(TEXEL(SLOT_SPLAT_LAYERS + 2, surface).rgb, 1);
    if (BIT(usedSlots, SLOT_SPLAT_LAYERS + 3)) sum += weights.a * vec4(TEXEL(SLOT_SPLAT_LAYERS + 3, surface).rgb, 1);
    return unpremultiply(sum);
}

vec4 albedoOf(Surface surface) {
    vec4 albedo = layers(surface) * materialColor();
    if (BIT(usedSlots, SLOT_SPLAT_CONTROL)) albedo.rgb *= splat(surface);
    if (HAS(FLAG_VERTEX_COLORS)) albedo *= max(surface.at.color, 0);
    if (HAS(FLAG_HEIGHT_RAMP)) albedo *= max(material.rampBase + material.rampSlope * surface.at.height, 0);
    return vec4(albedo.rgb, blend == BLEND_OPAQUE ? 1 : clamp(albedo.a, 0, 1));
}

#endif
