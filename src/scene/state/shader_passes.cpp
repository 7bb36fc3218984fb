#include "scene/state/shader_passes.hpp"

#include <algorithm>

namespace wavereel {

std::vector<const shaderlab::Pass*> colorPassesOf(const ShaderMaterialState& material) {
    const std::vector<shaderlab::Pass>& all = material.drawn().passes;
    std::vector<const shaderlab::Pass*> drawn;
    for (const shaderlab::Pass& pass : all) {
        const auto displaces = [&](const shaderlab::Pass& other) {
            return other.mode->is(pass.mode->yieldsTo) ||
                   (pass.mode->firstOnly && other.mode == pass.mode && &other < &pass);
        };
        const bool inColor =
            pass.mode->role == shaderlab::PassRole::Color || pass.mode->role == shaderlab::PassRole::Grab;
        if (inColor && std::ranges::none_of(all, displaces)) drawn.push_back(&pass);
    }
    std::ranges::stable_sort(drawn, {}, [](const shaderlab::Pass* pass) { return pass->mode->order; });
    return drawn;
}

const shaderlab::Pass* surfacePassOf(const ShaderMaterialState& material) {
    const shaderlab::Pass* chief = nullptr;
    int bestRank = -1;
    for (const shaderlab::Pass* pass : colorPassesOf(material)) {
        if (pass->mode->role != shaderlab::PassRole::Color || pass->mode->lights == shaderlab::PassLights::EachOther)
            continue;
        const shaderlab::RenderState state = material.stateOf(*pass);
        const int rank = (state.cull != shaderlab::CullMode::Front ? 4 : 0) + (state.depthWrite ? 2 : 0) +
                         (pass->mode->isLit() ? 1 : 0);
        if (rank <= bestRank) continue;
        chief = pass;
        bestRank = rank;
    }
    return chief;
}

}  // namespace wavereel
