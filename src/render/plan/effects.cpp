#include "render/plan/effects.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "render/plan/screen_passes.hpp"

namespace wavereel {
namespace {

/// What Graphics.Blit draws: the unit square, under a projection that spreads it over the target.
const DrawBatch& blitQuad() {
    static const ObjectState quad{
        .mesh = std::make_shared<const Mesh>(Mesh{.positions = {{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}},
                                                  .normals = {4, {0, 0, -1}},
                                                  .uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
                                                  .indices = {0, 1, 2, 0, 2, 3}})};
    static const MaterialState plain;
    static const DrawBatch batch{.object = &quad, .material = &plain, .copyCount = 1};
    return batch;
}

const glm::mat4 clipFromQuad{{2, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 0.01, 0}, {-1, -1, 0.5, 1}};

/// Within the chain every picture has its bottom row first, like any other texture.
class EffectChain {
public:
    EffectChain(ViewPlan& plan, ShaderItems& shaders) : plan_(plan), shaders_(shaders) {
        const gpu::ImageSpec first = freePicture(plan.size, {});
        plan.effects.push_back(turnOver(plan, ScenePicture{}, first));
        pictures_[""] = first;
    }

    void apply(const EffectState& effect) {
        const Size size{std::max(plan_.size.width / effect.downsample, 1),
                        std::max(plan_.size.height / effect.downsample, 1)};
        gpu::ImageSpec source =
            pictures_.contains(effect.from) ? pictures_[effect.from] : shaders_.cameraPicture(effect.from).value();
        for (const int& pass : effect.passes) {
            // A pass that blends finds under it what it is to replace, or else what it reads.
            const bool replaces = &pass == &effect.passes.back() && pictures_.contains(effect.into);
            source = addPass(effect.material, pass, source, replaces ? pictures_[effect.into] : source, size);
        }
        pictures_[effect.into] = source;
        if (!effect.into.empty()) shaders_.pictures.share(effect.into, source);
    }

    void finish() {
        const gpu::ImageSpec& last = pictures_[""];
        plan_.effects.push_back({.color = pictureSpec("the effects' result", plan_.size, plan_.colorFormat),
                                 .items = {copyItem(plan_, last, last.size() != plan_.size)}});
    }

private:
    /// One that holds nothing still needed.
    gpu::ImageSpec freePicture(Size size, const gpu::ImageSpec& inUse) const {
        for (int number = 0;; ++number) {
            gpu::ImageSpec spec = pictureSpec(fmt::format("effect picture {}", number), size, plan_.colorFormat);
            const auto holds = [&](const auto& entry) { return entry.second == spec; };
            if (spec != inUse && std::ranges::none_of(pictures_, holds)) return spec;
        }
    }

    gpu::ImageSpec addPass(const ShaderMaterialState& material, int pass, const gpu::ImageSpec& source,
                           const gpu::ImageSpec& under, Size size) {
        for (const char* sampler : {"_MainTex", "_BlitTexture", "_CameraOpaqueTexture"})
            shaders_.pictures.share(sampler, source);
        plan_.effects.push_back(blitPass(plan_, shaders_, {.material = material, .pass = material.drawn().passes[pass]},
                                         under, freePicture(size, source)));
        return *plan_.effects.back().color;
    }

    ViewPlan& plan_;
    ShaderItems& shaders_;
    std::map<std::string, gpu::ImageSpec> pictures_;  ///< By `into`; the picture itself has no name.
};

}  // namespace

DrawPass blitPass(ViewPlan& plan, ShaderItems& shaders, ShaderDraw draw, const gpu::ImageSpec& under,
                  const gpu::ImageSpec& target) {
    static const UniformValues quadView = viewUniforms(flippedZ(), clipFromQuad * flippedZ(), 0);
    UniformValues cameraView;
    draw.isEffect = true;
    draw.viewpoint = &quadView;
    if (draw.material.drawn().pipeline->effectsSeeScene) {
        cameraView = viewUniforms(plan.camera.lens.worldFromView, plan.camera.clipFromView, 0);
        draw.light = mainLightOf(plan);
        draw.receivesShadows = true;
        draw.viewpoint = &cameraView;
    }
    DrawItem item = shaders.make(blitQuad(), draw);
    item.state = {.depthWrite = false, .blend = item.state.blend};
    item.dynamic = {};
    return {.color = target,
            .clipFromWorld = draw.pass.isFullScreen ? plan.camera.clipFromWorld : clipFromQuad,
            .bottomRowFirst = true,
            .items = {copyItem(plan, under, under.size() != target.size()), item}};
}

void planEffects(ViewPlan& plan, ShaderItems& shaders) {
    if (!plan.state->shaders || plan.state->shaders->effects.empty()) return;
    EffectChain chain(plan, shaders);
    for (const EffectState& effect : plan.state->shaders->effects) chain.apply(effect);
    chain.finish();
}

}  // namespace wavereel
