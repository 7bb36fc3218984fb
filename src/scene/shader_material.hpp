#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/image.hpp"
#include "scene/lens.hpp"
#include "scene/placement.hpp"
#include "scene/state.hpp"

// ShaderLab materials, image effects and texture cameras as a scene describes them. What each member means is said
// at its twin in scene/shader_state.hpp.

namespace wavereel {

struct Scene;
struct Tracks;
struct ShaderSettings;  // scene/shader_settings.hpp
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
    Size size{1024, 1024};
    CameraFormat format{};
    int samples = 1;
    std::optional<AnimatedColor> background;
    std::vector<std::string> layers;
    ShaderMaterial replacement;
    std::string replacementTag;
};

std::shared_ptr<const ShaderMaterialState> evaluateShaderMaterial(const ShaderSettings& settings, const Scene& scene,
                                                                  const Tracks& tracks, Instant instant);

/// Null for a scene without effects or texture cameras.
std::shared_ptr<const ShaderSceneState> evaluateShaderScene(const Scene& scene, const Tracks& tracks, double time);

}  // namespace wavereel
