#pragma once

#include "shaderlab/shader.hpp"

namespace wavereel::shaderlab {

struct LoadedShader {
    std::shared_ptr<const Shader> shader;
    Diagnostics warnings;
};

/// The shaders of one load, each of which is read once, and so compiles each variant once.
class ShaderFiles {
public:
    /// As `loadShader`. Failures are not kept.
    const LoadedShader& load(const std::filesystem::path& path, InputFiles& inputs) {
        if (const auto known = loaded_.find(path); known != loaded_.end()) return known->second;
        LoadedShader fresh;
        fresh.shader = loadShader(path, inputs, fresh.warnings);
        return loaded_.emplace(path, std::move(fresh)).first->second;
    }

private:
    std::map<std::filesystem::path, LoadedShader> loaded_;
};

}  // namespace wavereel::shaderlab
