#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assets/image/texture.hpp"
#include "core/bounds.hpp"
#include "core/color.hpp"

// The light that comes from all around at one instant: ambient light and reflections.

namespace wavereel {

/// Some of a scene's layers.
struct Layers {
    std::optional<std::vector<std::string>> names;  ///< Without a list, all of them.

    bool has(const std::string& layer) const { return !names || std::ranges::count(*names, layer) > 0; }
};

enum class AmbientType { Color, Gradient, Sky };

struct AmbientState {
    AmbientType type = AmbientType::Color;
    Color top{1};  ///< One colour is in all three. Under `Sky` they light nothing, but shaders can read them.
    Color horizon{1};
    Color bottom{1};
    float intensity = 0.25f;
};

/// A picture of all directions.
struct CubePicture {
    std::shared_ptr<const std::vector<std::shared_ptr<const Texture>>> faces;  ///< +X, -X, +Y, -Y, +Z, -Z; or null.
    bool srgb = true;
};

/// What is reflected outside every probe's box.
struct ReflectionsState {
    CubePicture cube;  ///< In place of the sky.
    float intensity = 1;
};

struct ProbeState {
    std::string name;
    glm::vec3 position{0};
    Bounds box;  ///< In the world.
    float intensity = 1;
    bool boxProjection = false;
    int importance = 1;
    CubePicture cube;  ///< In place of drawing, which the rest is for.
    float near = 0.3f;
    float far = 1000;
    int resolution = 128;  ///< A power of two.
    Layers layers;
    std::optional<Color> backdrop;
};

}  // namespace wavereel
