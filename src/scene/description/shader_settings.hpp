#pragma once

#include <functional>

#include "scene/animation/animated.hpp"
#include "scene/state/shader_state.hpp"

namespace wavereel {

struct CameraMatrix {
    int camera = -1;  ///< In `Scene::cameras`; -1 for the main one.
    CameraMatrixKind kind = CameraMatrixKind::ViewProjection;
    bool inverse = false;
    bool openGl = false;
    double delay = 0;
};

struct ShaderValue {
    std::string name;
    std::vector<AnimatedVec4> rows;
    bool srgb = false;
    std::optional<CameraMatrix> camera;
    int components = 1;  ///< How many of a row's numbers were written.
};

struct ShaderTexture {
    std::string name;
    std::shared_ptr<const ImageStack> images;
    int camera = -1;
    SourceLocation where;
    AnimatedVec2 tiling{glm::vec2(1)};
    AnimatedVec2 offset;
    std::optional<Wrap> wrap;
    std::optional<Wrap> wrapV;
    Filter filter = Filter::Linear;
    bool mipmaps = true;
    float coverageCutoff = 0;
    bool srgb = true;
    /// A video's `images` at a time. The member itself then holds its first frame.
    std::function<std::shared_ptr<const ImageStack>(double seconds)> imagesAt;
};

/// A shader, with what a scene gives it.
struct ShaderSettings {
    std::shared_ptr<const shaderlab::Shader> shader;
    std::set<std::string> keywords;
    std::vector<ShaderValue> values;
    std::vector<ShaderTexture> textures;
    std::optional<int> queue;  ///< Where a preset has chosen one.
};

}  // namespace wavereel
