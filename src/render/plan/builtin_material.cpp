#include "render/plan/builtin_material.hpp"

#include <algorithm>

#include "assets/mesh/geometry.hpp"
#include "render/plan/probes.hpp"
#include "render/plan/programs.hpp"
#include "render/plan/receivers.hpp"
#include "render/plan/screen_passes.hpp"
#include "render/plan/simulations.hpp"
#include "render/plan/water.hpp"
#include "scene/state/particles_state.hpp"

namespace wavereel {
namespace {

static_assert(static_cast<uint32_t>(Shading::Pbr) == SHADING_PBR &&
              static_cast<uint32_t>(Blend::Multiply) == BLEND_MULTIPLY &&
              static_cast<uint32_t>(WaveType::Gerstner) == WAVE_GERSTNER &&
              static_cast<uint32_t>(Combine::Add) == COMBINE_ADD);

shader::WaveBlock waveBlockOf(const WaveState& wave) {
    const bool radial = wave.type == WaveType::Radial;
    return {.rise = wave.axis * wave.amplitude,
            .phase = wave.phase,
            .gradient = radial ? unitOr(wave.axis, {}) : wave.direction * wave.frequency,
            .frequency = wave.frequency,
            .sway = radial ? wave.center : unitOr(wave.direction, {}) * wave.steepness * wave.amplitude};
}

struct TextureSlot {
    const TextureState* state = nullptr;  ///< Null if the material leaves the slot empty.
    bool isColor = false;                 ///< Otherwise data, which is never decoded.
    bool premultiplied = false;
    bool isSpread = false;  ///< It holds how the texture's alpha is spread.
};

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
    if (material.blend == Blend::Cutout && slots[SLOT_SPREAD].state == nullptr) {
        const auto hasAlpha = [](const TextureState& layer) { return !layer.texture->opaque && !layer.texture->drawn; };
        const auto holed = std::ranges::find_if(material.layers, hasAlpha);
        if (holed != material.layers.end()) slots[SLOT_SPREAD] = {.state = &*holed, .isSpread = true};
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
    if (transmits(material)) {
        fill(SLOT_TRANSMISSION, material.pbr.transmission.shareMap, false);
        fill(SLOT_THICKNESS, material.pbr.transmission.thicknessMap, false);
    }
    if (hasFoam(material)) fill(SLOT_FOAM, material.foam.pattern, false);
    return slots;
}

shader::MaterialBlock materialBlockOf(const MaterialState& material, ColorSpace space) {
    const PbrState& pbr = material.pbr;
    const float amplitude = (pbr.transmission.ior - 1) / (pbr.transmission.ior + 1);  // Fresnel's, head on.
    shader::MaterialBlock block{
        .color = toWorkingSpace(material.color, space) * glm::vec4(glm::vec3(material.intensity), 1),
        .emission = glm::vec3(toWorkingSpace(pbr.emission, space)) * pbr.emissionIntensity,
        .cutoff = material.cutoff,
        .shadowScale = material.shadowScale,
        .lightmapIntensity = material.lightmapIntensity,
        .metallic = pbr.metallic,
        .roughness = pbr.roughness,
        .normalScale = pbr.normalScale,
        .occlusionStrength = pbr.occlusionStrength,
        .reflectance = amplitude * amplitude};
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

BufferBinding uniformsOf(const MaterialState& material, ColorSpace space, const shader::ProbeBlock& probe,
                         const shader::WaterBlock& water = {}) {
    shader::MaterialBlock block = materialBlockOf(material, space);
    block.probe = probe;
    block.water = water;
    return {MATERIAL_BLOCK_BINDING, bufferOf<shader::MaterialBlock>({&block, 1})};
}

Resources resourcesOf(const MaterialState& material, ColorSpace space, const shader::ProbeBlock& probe) {
    Resources resources{.buffers = {uniformsOf(material, space, probe)}};
    resources.textures.reserve(SLOT_COUNT + 1);
    for (const auto& [state, isColor, premultiplied, isSpread] : textureSlotsOf(material)) {
        TextureBinding& texture = resources.textures.emplace_back(TextureBinding{TEXTURES_BINDING});
        if (state == nullptr) continue;
        texture.source = sourceOf(StoredTexture::of(isColor ? state->texture : asData(state->texture),
                                                    {isColor && space == ColorSpace::Linear, premultiplied, isSpread}));
        texture.sampler = samplerFor(state->wrapU, state->wrapV, state->filter);
    }
    resources.textures.push_back({PROBE_BINDING, SolidTexture{.shape = gpu::ImageShape::Cube}});
    return resources;
}

void describeWaves(gpu::Constants& constants, const MaterialState& material) {
    constants[CONSTANT_WAVE_COUNT] = static_cast<uint32_t>(material.waves.size());
    for (size_t index = 0; index < material.waves.size(); ++index) {
        constants[CONSTANT_WAVE_TYPES] |= static_cast<uint32_t>(material.waves[index].type) << 2 * index;
    }
}

/// Describes the albedo, and the textures of the first `slotCount` slots.
void describeSurface(gpu::Constants& constants, const DrawBatch& batch, uint32_t slotCount) {
    const std::array<TextureSlot, SLOT_COUNT> slots = textureSlotsOf(*batch.material);
    for (uint32_t index = 0; index < slotCount; ++index) {
        const TextureState* texture = slots[index].state;
        if (texture == nullptr) continue;
        if (slots[index].isSpread) {
            constants[CONSTANT_FLAGS] |= FLAG_SPREAD;
        } else {
            constants[CONSTANT_TEXTURES] |= 1u << index;
        }
        if (texture->uvSet == 1) constants[CONSTANT_SECOND_UVS] |= 1u << index;
        if (texture->filter == Filter::Linear) constants[CONSTANT_ANISOTROPIC] |= 1u << index;
        if (slots[index].premultiplied) constants[CONSTANT_PREMULTIPLIED] |= 1u << index;
        if (index < SLOT_SPLAT_CONTROL)
            constants[CONSTANT_COMBINES] |= static_cast<uint32_t>(texture->combine) << 2 * index;
    }
    if (!batch.object->mesh->colors.empty() || batch.object->particles) constants[CONSTANT_FLAGS] |= FLAG_VERTEX_COLORS;
    if (batch.material->heightRamp) constants[CONSTANT_FLAGS] |= FLAG_HEIGHT_RAMP;
}

bool hasHoles(const MaterialState& material) {
    return material.blend == Blend::Cutout || material.blend == Blend::Alpha;
}

/// The fixed-function twin of what shaders/shading/shade.glsl expects, for a BLEND_ mode.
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

/// Layers have one alpha, and in a transparent picture added light needs two: it hides nothing, and yet has cover.
BlendOrder blendOrderOf(uint32_t blend, bool transparent) {
    if (blend == BLEND_ALPHA) return BlendOrder::PerPixel;
    return blend == BLEND_ADDITIVE && !transparent ? BlendOrder::Either : BlendOrder::Drawn;
}

/// Whether its fragments may be taken out of their order, and blended by depth.
bool mayBeLayered(const DrawBatch& batch) {
    if (batch.material->shadowCatcher || transmits(*batch.material)) return false;
    return !batch.object->particles || batch.object->particles->sharedRules().order == ParticleOrder::Depth;
}

DrawProgram meshProgram(std::vector<gpu::ShaderStage> stages, bool tunesForSoftware = false) {
    std::vector<gpu::VertexInput> inputs = meshInputs();
    inputs.resize(ATTRIBUTE_COPY + 3, {VK_FORMAT_R32G32B32A32_SFLOAT, VK_VERTEX_INPUT_RATE_INSTANCE});
    return {{std::move(stages), {viewBindings(), materialBindings()}, std::move(inputs)}, true, tunesForSoftware};
}

}  // namespace

/// With its waves, its resources and its own way of culling.
DrawItem BuiltInMaterials::itemOf(const DrawBatch& batch, const DrawProgram& program, const gpu::Constants& constants) {
    constexpr VkCullModeFlags cullModes[] = {VK_CULL_MODE_BACK_BIT, VK_CULL_MODE_FRONT_BIT, VK_CULL_MODE_NONE};
    const Resources*& resources = resources_[batch.material];
    if (resources == nullptr) {
        const shader::ProbeBlock sky{.intensity = plan_.state->reflections.intensity};
        resources = &plan_.resources.emplace_back(resourcesOf(*batch.material, plan_.space, sky));
    }
    DrawItem item = DrawItem::of(batch);
    item.program = &program;
    item.constants = constants;
    item.state.cull = cullModes[static_cast<int>(batch.material->cull)];
    item.resources = resources;
    describeWaves(item.constants, *batch.material);
    return item;
}

DrawItem BuiltInMaterials::shadedItem(const DrawBatch& batch, uint32_t shading, uint32_t blend) {
    static const DrawProgram program = meshProgram({builtInStage("mesh.vert"), builtInStage("mesh.frag")}, true);
    static const DrawProgram cutout = meshProgram({builtInStage("tagged.vert"), builtInStage("cutout.frag")}, true);
    DrawItem item = itemOf(batch, blend == BLEND_CUTOUT ? cutout : program, plan_.constants);
    item.state.blend = blendStateOf(blend);
    gpu::Constants& constants = item.constants;
    describeSurface(constants, batch, SLOT_COUNT);
    constants[CONSTANT_SHADING] = shading;
    constants[CONSTANT_BLEND] = blend;
    constants[CONSTANT_PROJECTORS] = projectorsOn(plan_, batch);
    constants[CONSTANT_DARK_LIGHTS] = darkSlotsOf(plan_, batch);
    if (batch.material->cull != Cull::Back) constants[CONSTANT_FLAGS] |= FLAG_BACK_FACES;

    // What cannot change the picture is left out, so that more batches share a pipeline.
    if (!showsShadows(batch)) constants[CONSTANT_SHADOW_KINDS] = 0;
    if (constants[CONSTANT_SHADOW_KINDS] != 0 ||
        (constants[CONSTANT_PROJECTORS] & constants[CONSTANT_OCCLUDED_PROJECTORS]) != 0)
        constants[CONSTANT_FLAGS] |= receiverFlagsOf(plan_, batch);
    if (shading != SHADING_PBR) constants[CONSTANT_SKY] = SKY_NONE;
    if (shading == SHADING_UNLIT && constants[CONSTANT_SHADOW_KINDS] == 0) {
        constants[CONSTANT_LIGHT_COUNT] = constants[CONSTANT_LOCAL_LIGHTS] = 0;
    }
    return item;
}

DrawItem BuiltInMaterials::colorItem(const DrawBatch& batch, Blend blend, const Cut* cut) {
    const MaterialState& material = *batch.material;
    DrawItem item = material.shadowCatcher
                        ? shadedItem(batch, SHADING_CATCHER, BLEND_ALPHA)
                        : shadedItem(batch, static_cast<uint32_t>(material.shading), static_cast<uint32_t>(blend));
    item.state.depthWrite = writesDepth(material);
    if (mayBeLayered(batch)) item.order = blendOrderOf(item.constants[CONSTANT_BLEND], plan_.transparent);
    const bool hasProbe = item.constants[CONSTANT_SHADING] == SHADING_PBR && reflectsProbe(plan_, batch);
    const bool readsPictures = readsView(material) || cut != nullptr;
    if (hasProbe || readsPictures) {
        Resources& own = plan_.resources.emplace_back(*item.resources);
        uint32_t& flags = item.constants[CONSTANT_FLAGS];
        const auto water = readsPictures ? requestWater(plan_, batch, cut, own.textures, flags) : shader::WaterBlock{};
        own.buffers.front() = uniformsOf(material, plan_.space, probeBlockOf(plan_, batch), water);
        if (hasProbe) {
            own.textures.back() = {PROBE_BINDING, requestCube(plan_, batch), {}};
            flags |= probeFlagsOf(plan_, batch);
        }
        item.resources = &own;
    }
    return item;
}

void BuiltInMaterials::addColor(const DrawBatch& batch) {
    plan_.items.push_back(colorItem(batch, batch.material->blend, nullptr));
}

/// It draws only what the cut's water does to light: SHADING_TINT or SHADING_MURK.
DrawItem BuiltInMaterials::mediumItem(const DrawBatch& batch, uint32_t shading, uint32_t blend, const Cut& cut) {
    DrawItem item = shadedItem(batch, shading, blend);
    item.state.depthWrite = false;
    Resources& own = plan_.resources.emplace_back(*item.resources);
    own.buffers.front() = uniformsOf(*batch.material, plan_.space, {}, requestMedium(plan_, cut, own.textures));
    item.resources = &own;
    return item;
}

/// It blends, whatever the material does.
void BuiltInMaterials::addPartBehind(const DrawBatch& batch, const Cut& cut) {
    const MaterialState& material = *batch.material;
    DrawItem item = colorItem(batch, std::max(material.blend, Blend::Alpha), &cut);
    item.state.depthWrite = false;
    // Without its depths, a solid's far side would be drawn over its near one.
    if (transmits(material) && writesDepth(material) && material.cull == Cull::None)
        item.state.cull = VK_CULL_MODE_BACK_BIT;
    plan_.items.push_back(item);
}

DrawPass BuiltInMaterials::murkPass(const Cut& cut) {
    DrawPass pass{.color = cut.murk,
                  .depth = pictureSpec("the opaque depth", plan_.size, VK_FORMAT_D32_SFLOAT),
                  .clipFromWorld = plan_.camera.clipFromWorld};
    for (const DrawBatch* batch : cut.crossing) {
        if (!hidesBedUnderWater(*batch->material)) continue;
        DrawItem& item = pass.items.emplace_back(mediumItem(*batch, SHADING_MURK, BLEND_ALPHA, cut));
        item.constants[CONSTANT_FLAGS] &= ~(FLAG_MULTISAMPLED | FLAG_SHIFTED);
    }
    return pass;
}

void BuiltInMaterials::addPicturesOf(const Cut& cut) {
    DrawPass depth{.depth = cut.depth, .clipFromWorld = plan_.camera.clipFromWorld};
    addDepth(*cut.glass, {}, depth.items);
    plan_.depthTextures.push_back(std::move(depth));
    if (cut.murk) {
        DrawPass murk = murkPass(cut);  // It asks for the grab of the solid depth, which must come first.
        plan_.grabs.push_back({plan_.items.size(), cut.murk->name, std::move(murk)});
    }
}

void BuiltInMaterials::addTint(const Cut& cut) {
    plan_.items.push_back(mediumItem(*cut.glass, SHADING_TINT, BLEND_MULTIPLY, cut));
}

void BuiltInMaterials::addGlass(const Cut& cut) {
    plan_.items.push_back(colorItem(*cut.glass, cut.glass->material->blend, cut.tintsFirst ? &cut : nullptr));
}

void BuiltInMaterials::addInspected(const DrawBatch& batch, uint32_t inspect, std::vector<DrawItem>& items) {
    items.push_back(shadedItem(batch, SHADING_LAMBERT, hasHoles(*batch.material) ? BLEND_CUTOUT : BLEND_OPAQUE));
    items.back().constants[CONSTANT_INSPECT] = inspect;
}

void BuiltInMaterials::addDepth(const DrawBatch& batch, const DepthTarget& target, std::vector<DrawItem>& items) {
    static const DrawProgram solid = meshProgram({builtInStage("depth.vert")});
    static const DrawProgram cutout = meshProgram({builtInStage("tagged.vert"), builtInStage("depth.frag")});
    const bool holes = hasHoles(*batch.material);
    DrawItem& item = items.emplace_back(itemOf(batch, holes ? cutout : solid, {}));
    if (target.tile != nullptr) item.state.cull = VK_CULL_MODE_NONE;
    if (!holes) return;
    describeSurface(item.constants, batch, SLOT_SPLAT_CONTROL);
    item.constants[CONSTANT_BLEND] = BLEND_CUTOUT;
}

std::optional<AovItems> BuiltInMaterials::aovItemsOf(const DrawBatch& batch) {
    static const DrawProgram program = meshProgram({builtInStage("aov.vert"), builtInStage("aov.frag")});
    if (batch.material->blend > Blend::Alpha || batch.material->shadowCatcher) return std::nullopt;
    std::vector<DrawItem> depth;
    if (hasHoles(*batch.material)) addDepth(batch, {}, depth);
    return AovItems{itemOf(batch, program, {}), depth.empty() ? std::nullopt : std::optional(depth.front())};
}

}  // namespace wavereel
