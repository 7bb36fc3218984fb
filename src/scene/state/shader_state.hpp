#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "core/image.hpp"
#include "scene/state/simulation_rules.hpp"
#include "scene/state/state.hpp"
#include "shaderlab/shader.hpp"

// ShaderLab materials, image effects, texture cameras and simulations at one instant.

namespace wavereel {

enum class CameraMatrixKind { View, Projection, ViewProjection, Texture, FrustumCorners };

/// A matrix that a script would take from a camera. The renderer works it out, since only it knows the picture's shape.
struct CameraMatrixState {
    LensState lens;
    std::optional<float> aspect;  ///< Empty for the main camera and its mirror images.
    CameraMatrixKind kind = CameraMatrixKind::ViewProjection;
    bool inverse = false;
    bool openGl = false;  ///< Depth runs from -1 at the near plane to 1, as in a script's `projectionMatrix`.
};

/// A number or vector is one row, and a matrix four: its columns. An array's elements follow one another.
struct ShaderValueState {
    std::vector<glm::vec4> rows;
    bool srgb = false;  ///< Its x, y and z go to the working space.
    std::optional<CameraMatrixState> camera;
};

struct ShaderTextureState {
    std::shared_ptr<const ImageStack> images;  ///< Null for a camera's picture, or for the property's default.
    std::string camera;
    SourceLocation where;  ///< Of the camera's name.
    glm::vec4 tilingAndOffset{1, 1, 0, 0};
    std::optional<Wrap> wrap;
    std::optional<Wrap> wrapV;  ///< Where it differs.
    Filter filter = Filter::Linear;
    bool mipmaps = true;
    float coverageCutoff = 0;
    bool srgb = true;
};

/// What is not among its values has the shader's default, or else is zero.
struct ShaderMaterialState {
    std::shared_ptr<const shaderlab::Shader> shader;
    size_t subShader = 0;
    std::set<std::string> keywords;
    std::map<std::string, ShaderValueState> values;
    std::map<std::string, ShaderTextureState> textures;

    const shaderlab::SubShader& drawn() const { return shader->subShaders[subShader]; }

    /// Throws InputError if a property that the pass's state takes has a value that means nothing there.
    shaderlab::RenderState stateOf(const shaderlab::Pass& pass) const;
};

/// One step in the chain that a camera's picture goes through.
struct EffectState {
    ShaderMaterialState material;
    std::vector<int> passes;  ///< Each reads what the one before it drew.
    std::string from;         ///< An earlier step's `into`, or a texture camera; empty for the picture.
    std::string into;         ///< A name for the result; empty if it replaces the picture.
    int downsample = 1;
};

enum class CameraFormat { Color, Bytes, Half, Depth };

struct TextureCameraState {
    std::string name;
    LensState lens;
    Size size;
    CameraFormat format = CameraFormat::Color;
    int samples = 1;
    std::optional<Color> background;  ///< Empty for the scene's own.
    std::vector<std::string> layers;  ///< Empty for everything.
    std::optional<ShaderMaterialState> replacement;
    std::string replacementTag;  ///< In lower case; empty if every object is drawn.
};

/// What one step of a simulation is drawn from, besides the step before it.
struct SimulationStep {
    ShaderMaterialState material;
    SceneState scene;  ///< At the step's time, with as much as the cameras and simulations that it reads need.
};

/// Which steps are yet to be taken is known only to the renderer. So this is no plain data: it refers to the scene and
/// the tracks that it was evaluated from, and they must outlive its drawing.
struct SimulationState {
    const SimulationRules* rules = nullptr;
    std::optional<int64_t> step;  ///< The one that shows. Empty where its outputs are blank.
    bool hasInputs = false;       ///< It reads cameras or other simulations.
    std::function<SimulationStep(int64_t step, bool withInputs)> evaluate;  ///< Throws InputError.
};

struct ShaderSceneState {
    std::vector<TextureCameraState> cameras;  ///< In the order of drawing.
    std::vector<EffectState> effects;
    std::vector<SimulationState> simulations;
};

}  // namespace wavereel
