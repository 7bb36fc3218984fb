#include "render/shaderlab/effects.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "render/shaderlab/pass_state.hpp"
#include "render/shaderlab/shader_view.hpp"
#include "render/shaderlab/textures.hpp"

namespace wavereel {
namespace {

/// What Graphics.Blit draws: the unit square, under a projection that spreads it over the target.
const ObjectState& blitQuad() {
    static const ObjectState quad{
        .mesh = std::make_shared<const Mesh>(Mesh{.positions = {{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}},
                                                  .normals = {4, {0, 0, -1}},
                                                  .uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
                                                  .indices = {0, 1, 2, 0, 2, 3}})};
    return quad;
}

/// Within the chain every picture has its bottom row first, like any other texture.
class EffectChain {
public:
    EffectChain(RenderContext& context, gpu::Commands& commands, const BoundView& view)
        : context_(context),
          commands_(commands),
          plan_(view.plan),
          runner_(view.shaders->runner()),
          format_(view.colorFormat),
          quad_(context.assets.mesh(commands, blitQuad(), false)),
          placement_(streamPlacements(commands, std::array{glm::mat3x4(1)})) {
        const glm::mat4 clipFromQuad{{2, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 0.01, 0}, {-1, -1, 0.5, 1}};
        blit_ = viewUniforms(flippedZ(), clipFromQuad * flippedZ(), clipFromQuad);
        blit_.set("wr_Rows", glm::vec4(0, 1, 0, 0));
        blit_.set("wr_Output", glm::vec4(0, 6e4f, 0, 0));
    }

    void start(gpu::DeviceImage& picture) {
        pictures_[""] =
            &copyPicture(context_, commands_, picture, freeSpec(plan_.size, nullptr), RowOrderChange::TurnOver);
    }

    void apply(const EffectState& effect, const std::vector<BoundProgram>& programs) {
        const Size size{std::max(plan_.size.width / effect.downsample, 1),
                        std::max(plan_.size.height / effect.downsample, 1)};
        const auto named = pictures_.find(effect.from);
        gpu::DeviceImage* source = named != pictures_.end() ? named->second : runner_.cameraPicture(effect.from);
        for (size_t index = 0; index < programs.size(); ++index) {
            const shaderlab::Pass& pass = effect.material.drawn().passes[effect.passes[index]];
            // A pass that blends finds under it what it is to replace, or else what it reads.
            const bool replaces = index + 1 == programs.size() && pictures_.contains(effect.into);
            source = &draw(programs[index], effect.material.stateOf(pass), *source,
                           replaces ? *pictures_[effect.into] : *source, size);
        }
        pictures_[effect.into] = source;
        if (!effect.into.empty()) runner_.share(effect.into, *source);
    }

    gpu::DeviceImage& finish() {
        return copyPicture(context_, commands_, *pictures_[""], pictureSpec("the effects' result", plan_.size, format_),
                           RowOrderChange::TurnOver);
    }

private:
    /// An image that holds nothing still needed.
    gpu::ImageSpec freeSpec(Size size, const gpu::DeviceImage* inUse) const {
        for (int number = 0;; ++number) {
            gpu::ImageSpec spec = pictureSpec(fmt::format("effect picture {}", number), size, format_);
            const auto holds = [&](const auto& entry) { return entry.second->spec() == spec; };
            if ((inUse == nullptr || inUse->spec() != spec) && std::ranges::none_of(pictures_, holds)) return spec;
        }
    }

    gpu::DeviceImage& draw(const BoundProgram& program, const shaderlab::RenderState& state, gpu::DeviceImage& source,
                           gpu::DeviceImage& under, Size size) {
        const gpu::ImageSpec spec = freeSpec(size, &source);
        gpu::DeviceImage& target = copyPicture(context_, commands_, under, spec, RowOrderChange::Keep);
        runner_.share("_MainTex", source);
        const gpu::TargetFormats formats = commands_.beginDrawing({.color = &target});
        const VkViewport bottomFirst{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
        vkCmdSetViewport(commands_.handle(), 0, 1, &bottomFirst);
        runner_.draw(program,
                     {.constants = {0}, .targets = formats, .depthWrite = false, .blend = pipelineStateOf(state).blend},
                     {quad_, placement_}, {.view = &blit_});
        commands_.endDrawing();
        commands_.use(target, gpu::Use::Sampled);
        return target;
    }

    RenderContext& context_;
    gpu::Commands& commands_;
    const ViewPlan& plan_;
    ProgramRunner& runner_;
    VkFormat format_;
    DeviceMesh quad_;
    gpu::Slice placement_;
    UniformValues blit_;
    std::map<std::string, gpu::DeviceImage*> pictures_;  ///< By `into`; the picture itself has no name.
};

}  // namespace

gpu::DeviceImage& applyEffects(RenderContext& context, gpu::Commands& commands, const BoundView& view,
                               gpu::DeviceImage& picture) {
    const std::vector<std::vector<BoundProgram>>& programs = view.shaders->effects();
    if (programs.empty()) return picture;
    EffectChain chain(context, commands, view);
    chain.start(picture);
    for (size_t index = 0; index < programs.size(); ++index)
        chain.apply(view.plan.state->shaders->effects[index], programs[index]);
    gpu::DeviceImage& result = chain.finish();
    commands.mark("effects");
    return result;
}

}  // namespace wavereel
