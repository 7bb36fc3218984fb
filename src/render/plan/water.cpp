#include "render/plan/water.hpp"

#include <algorithm>

#include <glm/exponential.hpp>
#include <glm/matrix.hpp>

#include "render/plan/mirrors.hpp"
#include "scene/state/mirror.hpp"

namespace wavereel {
namespace {

static_assert(FOAM_PERIOD == foamPeriod);

/// Whether its rays may differ from those of a perfect mirror.
bool bendsRays(const MaterialState& material) {
    return !material.waves.empty() || material.pbr.normalMap.texture || material.pbr.roughness > 0;
}

void describeMedium(const TransmissionState& medium, const DrawBatch& batch, ColorSpace space,
                    shader::WaterBlock& block) {
    constexpr float darkest = 1e-6f;
    constexpr float leftByMurk = 0.05f;
    const glm::vec3 left = glm::max(glm::vec3(toWorkingSpace(medium.attenuationColor, space)), darkest);
    block.transmission = medium.share;
    block.ior = medium.ior;
    block.thickness = medium.thickness.value_or(0) * batch.scale;
    block.absorption = -glm::log2(left) / medium.attenuationDistance;
    if (!medium.deepColor) return;
    block.deepColor = toWorkingSpace(*medium.deepColor, space);
    block.murk = -std::log2(leftByMurk) / medium.deepDistance;
}

// A bent ray that leaves the picture finds more of the same.
constexpr gpu::SamplerSpec folded{.wrapU = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
                                  .wrapV = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};

TextureBinding depthBinding(gpu::ImageSpec depth) {
    return {TEXTURES_BINDING, std::move(depth), {false, folded.wrapU, folded.wrapV, false}};
}

shader::WaterBlock surfaceBlockOf(const ViewPlan& plan, const DrawBatch& batch) {
    const glm::vec4 plane = facing(batch.plane, plan.camera.lens);
    shader::WaterBlock block{.clipFromWorld = plan.camera.clipFromWorld,
                             .worldFromClip = glm::inverse(glm::dmat4(plan.camera.clipFromWorld)),
                             .plane = plane,
                             .eyeHeight = heightOver(plane, plan.camera),
                             .parallelDistance = 2 * plan.camera.halfExtent.y,
                             .isSheet = batch.isSheet ? 1.0f : 0.0f,
                             .showsAlpha = plan.transparent ? 1.0f : 0.0f};
    if (transmits(*batch.material)) describeMedium(batch.material->pbr.transmission, batch, plan.space, block);
    return block;
}

}  // namespace

shader::WaterBlock requestMedium(ViewPlan& plan, const Cut& cut, std::span<TextureBinding> slots) {
    slots[SLOT_CUT] = depthBinding(cut.depth);
    slots[SLOT_SOLID_DEPTH] = depthBinding(requestSolidDepth(plan));
    return surfaceBlockOf(plan, *cut.glass);
}

shader::WaterBlock requestWater(ViewPlan& plan, const DrawBatch& batch, const Cut* cut, std::span<TextureBinding> slots,
                                uint32_t& flags) {
    const MaterialState& material = *batch.material;
    if (cut != nullptr) {
        slots[SLOT_CUT] = depthBinding(cut->depth);
        flags |= &batch == cut->glass ? FLAG_TINTED : FLAG_CUT;
        if (&batch == cut->glass) {
            slots[SLOT_MURK] = {TEXTURES_BINDING, SolidTexture{glm::vec4(0)}, folded};
            if (cut->murk) slots[SLOT_MURK].source = *cut->murk;
        } else if (cut->followsTint(batch)) {
            flags |= FLAG_SUBMERGED;
            return surfaceBlockOf(plan, *cut->glass);
        }
    }
    shader::WaterBlock block = surfaceBlockOf(plan, batch);
    if (showsReflection(plan, batch)) {
        slots[SLOT_REFLECTION] = {TEXTURES_BINDING, requestReflection(plan, batch, bendsRays(material)), folded};
        flags |= FLAG_MIRROR | (bendsRays(material) ? FLAG_BENDS : 0);
    }
    if (transmits(material)) {
        slots[SLOT_BEHIND] = {TEXTURES_BINDING, requestBehind(plan, batch), folded};
        flags |= FLAG_TRANSMITS | (material.pbr.transmission.thickness ? 0 : FLAG_FILLS);
    }
    if (hasFoam(material)) {
        const FoamState& foam = material.foam;
        block.foamColor = toWorkingSpace(foam.color, plan.space);
        block.foamWidth = foam.width;
        block.foamSize = foam.size;
        block.foamPhase = foam.phase;
        flags |= FLAG_FOAM;
    }
    if (transmits(material) || hasFoam(material)) slots[SLOT_SOLID_DEPTH] = depthBinding(requestSolidDepth(plan));
    return block;
}

}  // namespace wavereel
