#include "render/plan/simulations.hpp"

#include <limits>

#include <fmt/format.h>

#include "core/half_float.hpp"
#include "render/plan/effects.hpp"
#include "render/plan/screen_passes.hpp"

namespace wavereel {
namespace {

/// Each step chooses its own rasteriser, so both must find the same image.
gpu::ImageSpec floatPicture(std::string name, Size size, FloatFormat format) {
    gpu::ImageSpec spec =
        pictureSpec(std::move(name), size,
                    format == FloatFormat::Half ? VK_FORMAT_R16G16B16A16_SFLOAT : VK_FORMAT_R32G32B32A32_SFLOAT);
    spec.usage |= VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    return spec;
}

gpu::ImageSpec drawnPictureOf(const Texture& standIn) {
    return withMipmaps(floatPicture(standIn.name, standIn.drawn->size, standIn.drawn->format), LastLevel::OnePixel);
}

/// To such a pass, `_MainTex` is a property like any other.
bool isOfCustomRenderTexture(const shaderlab::Pass& pass) {
    return pass.mentions("CustomRenderTextureVertexShader") || pass.mentions("InitCustomRenderTextureVertexShader");
}

}  // namespace

SimulationView::SimulationView(const SimulationRules& rules, SimulationStep step, int source, bool checksLoops)
    : rules_(rules),
      step_(std::move(step)),
      settings_{.size = rules.size, .checksLoops = checksLoops, .runsEffects = false},
      plan_(step_.scene, settings_),
      result_(source) {}

void SimulationView::addInitialImage() {
    if (!rules_.initialImage) return;
    const StoredTexture image =
        StoredTexture::of(rules_.initialImage, {.srgb = rules_.initialIsSrgb && plan_.space == ColorSpace::Linear});
    plan_.effects.push_back({.color = stateSpec(rules_, result_),
                             .bottomRowFirst = true,
                             .items = {copyItem(plan_, image, rules_.initialImage->image.size != rules_.size)}});
}

void SimulationView::addPasses(std::span<const int> passes) {
    const float largest = rules_.format == FloatFormat::Half ? largestHalf : std::numeric_limits<float>::max();
    ShaderItems shaders(plan_, settings_);
    const ShaderMaterialState& material = step_.material;
    for (const int index : passes) {
        const shaderlab::Pass& pass = material.drawn().passes[index];
        const gpu::ImageSpec source = stateSpec(rules_, result_);
        result_ = 1 - result_;
        shaders.pictures = {};
        for (const char* sampler : {"_BlitTexture", "_SelfTexture2D"})
            shaders.pictures.share(sampler, source, rules_.filter, rules_.wrap);
        if (!isOfCustomRenderTexture(pass)) shaders.pictures.share("_MainTex", source, rules_.filter, rules_.wrap);
        plan_.effects.push_back(blitPass(plan_, shaders, {.material = material, .pass = pass, .range = largest}, source,
                                         stateSpec(rules_, result_)));
    }
}

gpu::ImageSpec stateSpec(const SimulationRules& rules, int which) {
    return floatPicture(fmt::format("state {} of the simulation {}", which, rules.name), rules.size, rules.format);
}

size_t stateBytes(const SimulationRules& rules) {
    return rules.size.area() * (rules.format == FloatFormat::Half ? 8 : 16);
}

TextureSource sourceOf(StoredTexture texture) {
    const Texture& first = *texture.layers.front();
    if (first.drawn && texture.shape == gpu::ImageShape::Flat) return drawnPictureOf(first);
    if (first.chains) first.chains->of(first.image, texture.mips);  // Now, while other workers record.
    return texture;
}

void planSimulations(ViewPlan& plan, bool checksLoops) {
    gpu::Provenance provenance;  // It runs on, since an output's pass may read the simulations before it.
    for (const SimulationState& simulation : plan.state->shaders->simulations) {
        const SimulationRules& rules = *simulation.rules;
        provenance.add(rules.identity, simulation.step.value_or(-1));
        for (const auto& [pass, texture] : rules.outputs) {
            SimulationPicture& shown = *plan.simulations.emplace_back(std::make_shared<SimulationPicture>(
                SimulationPicture{&simulation, drawnPictureOf(*texture), provenance}));
            if (!simulation.step) continue;
            shown.view =
                std::make_unique<SimulationView>(rules, simulation.evaluate(*simulation.step, false), 0, checksLoops);
            if (pass) shown.view->addPasses({&*pass, 1});
        }
    }
}

}  // namespace wavereel
