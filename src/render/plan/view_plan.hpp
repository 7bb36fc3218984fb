#pragma once

#include <array>
#include <vector>

#include "core/image.hpp"
#include "render/plan/map_plan.hpp"
#include "scene/view.hpp"

namespace wavereel {

/// The specialisation constants of the built-in shaders, by their CONSTANT_ ids.
using Variant = std::array<uint32_t, CONSTANT_COUNT>;

/// All that can be worked out about drawing one view of one instant before a device is touched, so that many threads
/// can do it at once. It points into the state.
struct ViewPlan {
    ViewPlan(const SceneState& sceneState, const View& view, Size pictureSize);

    const SceneState* state;
    ViewMode mode;
    int subject;  ///< As `findSubject` gives it.
    Size size;
    ViewCamera camera;
    DrawList draws;
    std::vector<uint32_t> visible;  ///< The batches that the camera may see, in order.
    MapPlan maps;

    /// The scene's own, unless the view shows data rather than light.
    ColorSpace space = ColorSpace::Gamma;
    ToneMapping toneMapping = ToneMapping::None;
    bool transparent = false;
    glm::vec4 clearColor{0, 0, 0, 1};  ///< Premultiplied, in the working space.

    std::vector<int> lightSlots;  ///< Where each of the state's lights is in `block.lights`.
    shader::ViewBlock block{};
    Variant variant{};  ///< What all of its materials share.

    bool showsMap() const { return mode >= ViewMode::ShadowMap; }
    bool showsSky() const { return mode == ViewMode::Color && variant[CONSTANT_SKY] != SKY_NONE; }
};

}  // namespace wavereel
