#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/image.hpp"
#include "scene/description/lens.hpp"
#include "scene/description/placement.hpp"
#include "scene/state/state.hpp"

// ShaderLab materials, image effects and texture cameras as a scene describes them. What each member means is said
// at its twin in scene/state/shader_state.hpp.

namespace wavereel {

struct ShaderSettings;  // scene/description/shader_settings.hpp
enum class CameraFormat;

/// Null where there is no shader.
using ShaderMaterial = std::shared_ptr<const ShaderSettings>;

struct Effect {
    ShaderMaterial material;
    std::vector<int> passes;
    std::string from;
    std::string into;
    int downsample = 1;
};

struct TextureCamera {
    std::string name;
    Placement placement;
    Lens lens;
    int mirror = -1;  ///< An object in whose plane it mirrors the main camera, in place of those two.
    Size size{1024, 1024};
    CameraFormat format{};
    int samples = 1;
    std::optional<AnimatedColor> background;
    std::vector<std::string> layers;
    ShaderMaterial replacement;
    std::string replacementTag;
};

}  // namespace wavereel
