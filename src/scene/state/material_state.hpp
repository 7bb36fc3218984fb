#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <glm/mat3x2.hpp>
#include <glm/vec3.hpp>

#include "assets/image/texture.hpp"
#include "core/color.hpp"

namespace wavereel {

enum class Shading { Unlit, Lambert, Pbr };
enum class Blend { Opaque, Cutout, Alpha, Additive, Multiply };
enum class Cull { Back, Front, None };
enum class Combine { Multiply, Add, Over };
enum class WaveType { Sine, Radial, Gerstner };

struct TextureState {
    std::shared_ptr<const Texture> texture;  ///< Null where an optional map is absent.
    /// Takes (u, v, 1) to the place sampled. Scrolling is in its last column, reduced to one period of the wrap.
    glm::mat3x2 sampleFromUv{1};
    int uvSet = 0;  ///< 0 or 1.
    Combine combine = Combine::Multiply;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    Filter filter = Filter::Linear;
};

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

/// What `pbr` adds, with glTF's meanings.
struct PbrState {
    float metallic = 0;
    float roughness = 0.5f;
    TextureState metallicRoughness;  ///< Roughness in green, metallic in blue.
    TextureState normalMap;          ///< Tangent space, with green along +v.
    float normalScale = 1;
    TextureState occlusionMap;  ///< Red.
    float occlusionStrength = 1;
    Color emission{0, 0, 0, 1};
    float emissionIntensity = 1;
    TextureState emissionMap;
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

    Blend blend = Blend::Opaque;
    float cutoff = 0.5f;
    int queue = 2000;  ///< Unity's numbers: lower draws first, and past `lastOpaqueQueue` far draws before near.
    Cull cull = Cull::Back;
    float shadowScale = 1;
    bool shadowCatcher = false;  ///< Shows nothing but the shadows that fall on it, as black with alpha.

    /// Set for a ShaderLab material, which uses only `queue` of the rest.
    std::shared_ptr<const ShaderMaterialState> shader;
};

constexpr int lastOpaqueQueue = 2500;

}  // namespace wavereel
