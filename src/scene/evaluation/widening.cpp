#include "scene/evaluation/widening.hpp"

#include <algorithm>
#include <cmath>

#include "scene/description/scene.hpp"
#include "scene/state/projection.hpp"

namespace wavereel {

Widening::Widening(const Scene& scene, Size picture) {
    const bool fitsItself = scene.camera.framing && scene.camera.framing->position;
    if (!fitsItself)
        factor_ = scene.output.minAspect * static_cast<float>(picture.height) / static_cast<float>(picture.width);
}

void Widening::apply(SceneState& state) const {
    if (factor_ <= 1) return;
    apply(state.camera);
    apply(state.background.shader);
    for (MaterialState& material : state.materials) apply(material.shader);
    if (!state.shaders) return;

    const auto shaders = std::make_shared<ShaderSceneState>(*state.shaders);
    for (TextureCameraState& camera : shaders->cameras) {
        if (camera.lens.mirror) apply(camera.lens);
        if (camera.replacement) apply(*camera.replacement);
    }
    for (EffectState& effect : shaders->effects) apply(effect.material);
    state.shaders = shaders;
}

void Widening::apply(ShaderMaterialState& material) const {
    if (factor_ <= 1) return;
    for (auto& [name, value] : material.values) {
        if (value.camera && !value.camera->aspect) apply(value.camera->lens);
    }
}

void Widening::apply(LensState& lens) const {
    if (lens.orthoSize > 0) {
        lens.orthoSize *= factor_;
    } else {
        lens.fovDegrees = 2 * glm::degrees(std::atan(factor_ * halfExtentOf(lens, 1).y));
    }
}

void Widening::apply(std::shared_ptr<const ShaderMaterialState>& material) const {
    const auto isMatrix = [](const auto& entry) { return entry.second.camera.has_value(); };
    if (!material || std::ranges::none_of(material->values, isMatrix)) return;
    const auto widened = std::make_shared<ShaderMaterialState>(*material);
    apply(*widened);
    material = widened;
}

}  // namespace wavereel
