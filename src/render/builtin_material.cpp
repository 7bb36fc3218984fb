#include "render/builtin_material.hpp"

#include <algorithm>

namespace wavereel {
namespace {

static_assert(static_cast<uint32_t>(Shading::Pbr) == SHADING_PBR &&
              static_cast<uint32_t>(Blend::Multiply) == BLEND_MULTIPLY &&
              static_cast<uint32_t>(WaveType::Gerstner) == WAVE_GERSTNER &&
              static_cast<uint32_t>(Combine::Add) == COMBINE_ADD);

glm::vec3 unitOrZero(const glm::vec3& vector) {
    return glm::dot(vector, vector) > 0 ? glm::normalize(vector) : vector;
}

shader::WaveBlock waveBlockOf(const WaveState& wave) {
    const bool radial = wave.type == WaveType::Radial;
    return {.rise = wave.axis * wave.amplitude,
            .phase = wave.phase,
            .gradient = radial ? unitOrZero(wave.axis) : wave.direction * wave.frequency,
            .frequency = wave.frequency,
            .sway = radial ? wave.center : unitOrZero(wave.direction) * wave.steepness * wave.amplitude};
}

void describeWaves(Variant& variant, const MaterialState& material) {
    variant[CONSTANT_WAVE_COUNT] = static_cast<uint32_t>(material.waves.size());
    for (size_t index = 0; index < material.waves.size(); ++index) {
        variant[CONSTANT_WAVE_TYPES] |= static_cast<uint32_t>(material.waves[index].type) << 2 * index;
    }
}

/// Describes the albedo, and the textures of the first `slotCount` slots.
void describeSurface(Variant& variant, const DrawBatch& batch, uint32_t slotCount) {
    const std::array<TextureSlot, SLOT_COUNT> slots = textureSlotsOf(*batch.material);
    for (uint32_t index = 0; index < slotCount; ++index) {
        const TextureState* texture = slots[index].state;
        if (texture == nullptr) continue;
        variant[CONSTANT_TEXTURES] |= 1u << index;
        if (texture->uvSet == 1) variant[CONSTANT_SECOND_UVS] |= 1u << index;
        if (slots[index].premultiplied) variant[CONSTANT_PREMULTIPLIED] |= 1u << index;
        if (index < SLOT_SPLAT_CONTROL)
            variant[CONSTANT_COMBINES] |= static_cast<uint32_t>(texture->combine) << 2 * index;
    }
    if (!batch.object->mesh->colors.empty()) variant[CONSTANT_FLAGS] |= FLAG_VERTEX_COLORS;
    if (batch.material->heightRamp) variant[CONSTANT_FLAGS] |= FLAG_HEIGHT_RAMP;
}

bool hasHoles(const MaterialState& material) {
    return material.blend == Blend::Cutout || material.blend == Blend::Alpha;
}

/// The projectors that may paint the batch.
uint32_t projectorsOn(const ViewPlan& plan, const DrawBatch& batch) {
    return plan.variant[CONSTANT_PROJECTORS] & ~uint32_t{batch.object->ignoredBy};
}

}  // namespace

std::array<TextureSlot, SLOT_COUNT> textureSlotsOf(const MaterialState& material) {
    std::array<TextureSlot, SLOT_COUNT> slots;
    const auto fill = [&](size_t slot, const TextureState& state, bool isColor) {
        if (state.texture != nullptr) slots[slot] = {.state = &state, .isColor = isColor};
    };
    for (size_t index = 0; index < material.layers.size(); ++index) {
        const TextureState& layer = material.layers[index];
        fill(SLOT_LAYERS + index, layer, true);
        // Where alpha is opacity, the colour of invisible texels must not seep into their neighbours.
        const bool isOpacity = material.blend != Blend::Opaque || (index > 0 && layer.combine == Combine::Over);
        slots[SLOT_LAYERS + index].premultiplied = isOpacity && !layer.texture->opaque;
    }
    fill(SLOT_SPLAT_CONTROL, material.splatControl, false);
    for (size_t index = 0; index < material.splatLayers.size(); ++index) {
        fill(SLOT_SPLAT_LAYERS + index, material.splatLayers[index], true);
    }
    fill(SLOT_LIGHTMAP, material.lightmap, true);
    if (material.shading == Shading::Pbr) {
        fill(SLOT_METALLIC_ROUGHNESS, material.pbr.metallicRoughness, false);
        fill(SLOT_NORMAL, material.pbr.normalMap, false);
        fill(SLOT_OCCLUSION, material.pbr.occlusionMap, false);
        fill(SLOT_EMISSION, material.pbr.emissionMap, true);
    }
    return slots;
}

shader::MaterialBlock materialBlockOf(const MaterialState& material, ColorSpace space) {
    const PbrState& pbr = material.pbr;
    shader::MaterialBlock block{
        .color = toWorkingSpace(material.color, space) * glm::vec4(glm::vec3(material.intensity), 1),
        .emission = glm::vec3(toWorkingSpace(pbr.emission, space)) * pbr.emissionIntensity,
        .cutoff = material.cutoff,
        .shadowScale = material.shadowScale,
        .lightmapIntensity = material.lightmapIntensity,
        .metallic = pbr.metallic,
        .roughness = pbr.roughness,
        .normalScale = pbr.normalScale,
        .occlusionStrength = pbr.occlusionStrength};
    if (const auto& ramp = material.heightRamp) {
        const glm::vec4 low = toWorkingSpace(ramp->low, space);
        block.rampSlope = (toWorkingSpace(ramp->high, space) - low) / (ramp->to - ramp->from);
        block.rampBase = low - block.rampSlope * ramp->from;
    }
    const std::array<TextureSlot, SLOT_COUNT> slots = textureSlotsOf(material);
    for (size_t index = 0; index < slots.size(); ++index) {
        if (slots[index].state == nullptr) continue;
        const glm::mat3x2& matrix = slots[index].state->sampleFromUv;
        block.uvMatrices[index] = {matrix[0], matrix[1]};
        block.uvOffsets[index] = {matrix[2], 0, 0};
    }
    std::ranges::transform(material.waves, block.waves, waveBlockOf);
    return block;
}

DrawState colorDrawState(const ViewPlan& plan, const DrawBatch& batch, const SamplePass& pass) {
    const MaterialState& material = *batch.material;
    DrawState draw{.variant = plan.variant, .cull = material.cull, .writesDepth = writesDepth(material)};
    Variant& variant = draw.variant;
    describeWaves(variant, material);
    describeSurface(variant, batch, SLOT_COUNT);
    variant[CONSTANT_SHADING] = static_cast<uint32_t>(material.shading);
    variant[CONSTANT_BLEND] = static_cast<uint32_t>(material.blend);
    variant[CONSTANT_PROJECTORS] = projectorsOn(plan, batch);
    if (material.cull != Cull::Back) variant[CONSTANT_FLAGS] |= FLAG_BACK_FACES;
    if (pass.samples > 1) variant[CONSTANT_FLAGS] |= FLAG_MULTISAMPLED;
    if (pass.shifted) variant[CONSTANT_FLAGS] |= FLAG_SHIFTED;

    if (plan.mode != ViewMode::Color) {
        variant[CONSTANT_SHADING] = SHADING_LAMBERT;
        variant[CONSTANT_BLEND] = hasHoles(material) ? BLEND_CUTOUT : BLEND_OPAQUE;
        draw.writesDepth = true;
    } else if (material.shadowCatcher) {
        variant[CONSTANT_SHADING] = SHADING_CATCHER;
        variant[CONSTANT_BLEND] = BLEND_ALPHA;
    }

    // What cannot change the picture is left out, so that more batches share a pipeline.
    if (!showsShadows(batch)) variant[CONSTANT_SHADOW_KINDS] = 0;
    if (variant[CONSTANT_SHADING] != SHADING_PBR) variant[CONSTANT_SKY] = SKY_NONE;
    if (variant[CONSTANT_SHADING] == SHADING_UNLIT && variant[CONSTANT_SHADOW_KINDS] == 0) {
        variant[CONSTANT_LIGHT_COUNT] = variant[CONSTANT_LOCAL_LIGHTS] = 0;
    }
    return draw;
}

DrawState depthDrawState(const DrawBatch& batch) {
    DrawState draw;
    describeWaves(draw.variant, *batch.material);
    if (hasHoles(*batch.material)) {
        describeSurface(draw.variant, batch, SLOT_SPLAT_CONTROL);
        draw.variant[CONSTANT_BLEND] = BLEND_CUTOUT;
    }
    return draw;
}

gpu::BlendState blendStateOf(uint32_t blend) {
    switch (blend) {
        case BLEND_ALPHA: return gpu::blendOver;
        case BLEND_ADDITIVE:
            return {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA};
        case BLEND_MULTIPLY:
            return {VK_BLEND_FACTOR_DST_COLOR, VK_BLEND_FACTOR_ZERO, VK_BLEND_FACTOR_ZERO, VK_BLEND_FACTOR_ONE};
        default: return {};
    }
}

}  // namespace wavereel
