#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <glm/vec3.hpp>

#include "assets/model.hpp"

namespace wavereel {

enum class Cull { Back, Front, None };
enum class Reflection { Surroundings, Planar };
enum class WaveType { Sine, Radial, Gerstner };

struct WaveState {
    WaveType type = WaveType::Sine;
    float amplitude = 0;
    float frequency = 0;
    float phase = 0;  ///< The wave's own phase plus its speed integrated over time, reduced to one turn.
    float steepness = 1;
    glm::vec3 axis{0, 1, 0};
    glm::vec3 direction{0, 0, 1};
    glm::vec3 center{0};
};

struct HeightRampState {
    float from = 0;
    float to = 1;  ///< Never equal to `from`.
    Color low{0, 0, 0, 1};
    Color high{1};
};

constexpr int foamPeriod = 256;

struct FoamState {
    float width = 0;
    Color color{1};
    float size = 1;
    float phase = 0;  ///< Its speed integrated over time, reduced to `foamPeriod`.
    TextureState pattern;
};

struct ShaderMaterialState;  // scene/state/shader_state.hpp

/// A material at one instant.
struct MaterialState {
    Shading shading = Shading::Lambert;
    Color color{1};
    float intensity = 1;
    std::vector<TextureState> layers;

    TextureState splatControl;  ///< Its red, green, blue and alpha weigh `splatLayers`, which multiply the albedo.
    std::vector<TextureState> splatLayers;
    TextureState lightmap;  ///< Baked light: it takes the ambient light's place, and multiplies an unlit material.
    float lightmapIntensity = 1;

    std::vector<WaveState> waves;
    std::optional<HeightRampState> heightRamp;
    PbrState pbr;
    Reflection reflection = Reflection::Surroundings;  ///< `Planar` only for `pbr` or a shader.
    float reflectionScale = 1;
    FoamState foam;

    Blend blend = Blend::Opaque;
    float cutoff = 0.5f;
    int queue = 2000;  ///< Unity's numbers: lower draws first, and past `lastOpaqueQueue` far draws before near.
    Cull cull = Cull::Back;
    float shadowScale = 1;
    bool shadowCatcher = false;  ///< Shows nothing but the shadows that fall on it, as black with alpha.

    /// Set for a ShaderLab material, which uses only `queue` and the reflection of the rest.
    std::shared_ptr<const ShaderMaterialState> shader;
};

constexpr int lastOpaqueQueue = 2500;

inline bool transmits(const MaterialState& material) {
    return material.pbr.transmission.share > 0;
}

inline bool hasFoam(const MaterialState& material) {
    return material.foam.width > 0;
}

}  // namespace wavereel
