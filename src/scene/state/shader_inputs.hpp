#pragma once

#include <array>
#include <initializer_list>
#include <unordered_map>

#include "scene/state/shader_state.hpp"

// What a ShaderLab program is given, whether it runs on a device or on the host.

namespace wavereel {

/// Values by name, as rows of four floats.
class UniformValues {
public:
    void set(const std::string& name, const glm::vec4& row) { rows_[name] = {row}; }
    void set(const std::string& name, const glm::mat4& matrix) {
        rows_[name] = {matrix[0], matrix[1], matrix[2], matrix[3]};
    }
    void set(const std::string& name, std::vector<glm::vec4> rows) { rows_[name] = std::move(rows); }

    /// `NAME_TexelSize`.
    void setTextureSize(const std::string& name, Size size);

    /// Null if there is no such value.
    const std::vector<glm::vec4>* find(const std::string& name) const;

private:
    std::unordered_map<std::string, std::vector<glm::vec4>> rows_;
};

/// A stage's uniform block. The first of `layers` (some may be null) to have a name gives its value, and what none has
/// is zero.
std::vector<glm::vec4> uniformBlock(const shaderlab::Stage& stage, std::initializer_list<const UniformValues*> layers);

/// The buffer `name`, whose structs' fields are the arrays `name.field` among `values`. It has at least one element.
std::vector<std::byte> bufferBytes(const shaderlab::BufferLayout& layout, const std::string& name,
                                   const UniformValues& values);

/// A material's defaults and what the scene gives it, but for cameras' matrices.
UniformValues propertyUniforms(const ShaderMaterialState& material, ColorSpace space);

void addTimeUniforms(double time, UniformValues& values);
void addMeshUniforms(const Bounds& box, UniformValues& values);

/// Those of the camera that do not depend on the picture's shape.
void addLensUniforms(const LensState& lens, UniformValues& values);

/// One copy's element of the buffer at `shaderlab::instancesBinding`.
std::array<glm::mat4, 2> placementOf(const glm::mat4& worldFromObject);

/// "white", "black", "red" or "bump"; grey for any other name.
Color defaultTextureColor(std::string_view name, ColorSpace space);

/// `property` may be null.
bool isNormalMap(const shaderlab::Property* property);

/// Unity reads a free-standing sampler's wrapping and filter from words in its name.
TextureSettings samplingNamed(const std::string& name);

}  // namespace wavereel
