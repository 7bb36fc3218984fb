#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/animation/animated.hpp"
#include "scene/description/code.hpp"
#include "scene/description/playback.hpp"
#include "scene/description/shader_material.hpp"
#include "scene/state/material_state.hpp"

// Materials as a scene describes them. What each member means is in scene/state/material_state.hpp or,
// if models have it too, in assets/model.hpp.

namespace wavereel {

struct TextureLayer {
    std::shared_ptr<const Texture> texture;
    AnimatedVec2 tiling{glm::vec2(1)};
    AnimatedVec2 offset;
    AnimatedVec2 scroll;
    Combine combine = Combine::Multiply;
    Wrap wrap = Wrap::Repeat;
    Filter filter = Filter::Linear;
    int uvSet = 0;
    Playback playback;
    VideoTexture video;  ///< With one, `texture` is its first frame.
};

struct Wave {
    WaveType type = WaveType::Sine;
    AnimatedNumber amplitude = 0.1;
    AnimatedNumber frequency = 1;
    AnimatedNumber speed;
    AnimatedNumber phase;
    AnimatedNumber steepness = 1;
    AnimatedVec3 axis{glm::vec3(0, 1, 0)};
    AnimatedVec3 direction{glm::vec3(0, 0, 1)};
    AnimatedVec3 center;
};

struct HeightRamp {
    AnimatedNumber from;
    AnimatedNumber to = 1;
    std::vector<AnimatedColor> colors{Color(0, 0, 0, 1), Color(1)};  ///< Two.
};

struct Splat {
    TextureLayer control{.wrap = Wrap::Clamp};
    std::vector<TextureLayer> layers;
};

struct Lightmap {
    TextureLayer layer{.wrap = Wrap::Clamp, .uvSet = 1};
    AnimatedNumber intensity = 1;
};

struct Pbr {
    AnimatedNumber metallic;
    AnimatedNumber roughness = 0.5;
    TextureLayer metallicRoughness;
    TextureLayer normalMap;
    AnimatedNumber normalScale = 1;
    TextureLayer occlusionMap;
    AnimatedNumber occlusionStrength = 1;
    AnimatedColor emission{Color(0, 0, 0, 1)};
    AnimatedNumber emissionIntensity = 1;
    TextureLayer emissionMap;
};

struct Transmission {
    AnimatedNumber share;
    TextureLayer shareMap;
    AnimatedNumber ior = 1.5;
    std::optional<AnimatedNumber> thickness;
    TextureLayer thicknessMap;
    AnimatedColor attenuationColor{Color(1)};
    AnimatedNumber attenuationDistance = 1;
    std::optional<AnimatedColor> deepColor;
    AnimatedNumber deepDistance = 3;
};

struct Foam {
    AnimatedNumber width = 0.2;
    AnimatedColor color{Color(1)};
    AnimatedNumber size = 0.08;
    AnimatedNumber speed = 0.5;
    TextureLayer pattern;
};

struct Material {
    std::string name;
    Shading shading = Shading::Lambert;
    AnimatedColor color{Color(1)};
    AnimatedNumber intensity = 1;
    std::vector<TextureLayer> layers;
    Splat splat;
    Lightmap lightmap;
    std::vector<Wave> waves;
    std::optional<HeightRamp> heightRamp;
    Pbr pbr;
    Reflection reflection = Reflection::Surroundings;
    float reflectionScale = 1;
    Transmission transmission;
    std::optional<Foam> foam;
    Blend blend = Blend::Opaque;
    AnimatedNumber cutoff = 0.5;
    std::optional<int> queue;
    Cull cull = Cull::Back;
    AnimatedNumber shadowScale = 1;
    bool shadowCatcher = false;
    ShaderMaterial shader;        ///< That of the first step.
    std::vector<CodeStep> steps;  ///< With a shader, one or more in order of time, each with its file and shader.

    bool usesCopy = false;  ///< Something in it differs from copy to copy.

    bool usesModelSpace() const { return !waves.empty() || heightRamp; }

    /// For a material with a shader. An open shutter keeps to the step of its frame's own time.
    const ShaderSettings& shaderAt(Instant instant) const {
        return *inForceAt(steps, instant.frameTime.value_or(instant.time), &CodeStep::at)->shader;
    }
};

}  // namespace wavereel
