#include "scene/state/shader_inputs.hpp"

#include <cstring>

#include <glm/gtc/matrix_inverse.hpp>
#include <glm/trigonometric.hpp>

#include "core/text.hpp"

namespace wavereel {
namespace {

glm::vec4 storedAs(const shaderlab::Uniform& uniform, const glm::vec4& value) {
    return uniform.integer ? glm::intBitsToFloat(glm::ivec4(glm::clamp(value, -2e9f, 2e9f))) : value;
}

}  // namespace

void UniformValues::setTextureSize(const std::string& name, Size size) {
    const glm::vec2 texels(size.width, size.height);
    set(name + "_TexelSize", glm::vec4(1.0f / texels, texels));
}

const std::vector<glm::vec4>* UniformValues::find(const std::string& name) const {
    const auto found = rows_.find(name);
    return found == rows_.end() ? nullptr : &found->second;
}

std::vector<glm::vec4> uniformBlock(const shaderlab::Stage& stage, std::initializer_list<const UniformValues*> layers) {
    std::vector<glm::vec4> block(stage.uniformBytes / sizeof(glm::vec4) + 1, glm::vec4(0));
    for (const shaderlab::Uniform& uniform : stage.uniforms) {
        const std::vector<glm::vec4>* rows = nullptr;
        for (const UniformValues* layer : layers) {
            if (rows == nullptr && layer != nullptr) rows = layer->find(uniform.name);
        }
        glm::vec4* target = &block[uniform.offset / sizeof(glm::vec4)];
        if (rows == nullptr) {
            // A texture that is left alone is neither tiled nor scaled.
            if (uniform.name.ends_with("_ST") || uniform.name.ends_with("_HDR")) *target = {1, 1, 0, 0};
            continue;
        }
        const size_t givenRows = uniform.rows > 1 ? 4 : 1;
        for (size_t element = 0; element < std::min<size_t>(uniform.count, rows->size() / givenRows); ++element) {
            for (size_t row = 0; row < uniform.rows; ++row) {
                *target++ = storedAs(uniform, (*rows)[element * givenRows + row]);
            }
        }
    }
    return block;
}

std::vector<std::byte> bufferBytes(const shaderlab::BufferLayout& layout, const std::string& name,
                                   const UniformValues& values) {
    std::vector<std::byte> bytes(layout.stride);
    for (const shaderlab::Uniform& field : layout.fields) {
        const std::vector<glm::vec4>* rows = values.find(field.name.empty() ? name : name + "." + field.name);
        const size_t count = rows != nullptr ? rows->size() / field.rows : 0;
        bytes.resize(std::max(bytes.size(), count * layout.stride));
        for (size_t row = 0; row < count * field.rows; ++row) {
            const glm::vec4 value = storedAs(field, (*rows)[row]);
            const size_t offset =
                row / field.rows * layout.stride + field.offset + row % field.rows * sizeof(glm::vec4);
            std::memcpy(&bytes[offset], &value, field.width * sizeof(float));
        }
    }
    return bytes;
}

UniformValues propertyUniforms(const ShaderMaterialState& material, ColorSpace space) {
    UniformValues values;
    const auto decoded = [&](const glm::vec4& row, bool srgb) { return srgb ? toWorkingSpace(row, space) : row; };
    for (const auto* properties : {&material.shader->borrowedProperties, &material.shader->properties}) {
        for (const shaderlab::Property& property : *properties)
            values.set(property.name, decoded(property.value, property.srgb));
    }
    for (const auto& [name, value] : material.values) {
        std::vector<glm::vec4> rows = value.rows;
        for (glm::vec4& row : rows) row = decoded(row, value.srgb);
        values.set(name, std::move(rows));
    }
    for (const auto& [name, texture] : material.textures) {
        values.set(name + "_ST", texture.tilingAndOffset);
        if (!texture.images) continue;
        const Texture& first = *texture.images->front();
        values.setTextureSize(name, first.drawn ? first.drawn->size : first.image.size);
    }
    return values;
}

void addTimeUniforms(double time, UniformValues& values) {
    const glm::dvec4 angles = time * glm::dvec4(0.125, 0.25, 0.5, 1);
    values.set("_Time", glm::vec4(time / 20, time, 2 * time, 3 * time));
    values.set("_SinTime", glm::vec4(glm::sin(angles)));
    values.set("_CosTime", glm::vec4(glm::cos(angles)));
}

void addMeshUniforms(const Bounds& box, UniformValues& values) {
    values.set("wr_MeshCenter", glm::vec4(box.center(), 1));
    values.set("wr_MeshExtent", glm::vec4(box.size() / 2.0f, 0));
}

void addLensUniforms(const LensState& lens, UniformValues& values) {
    values.set("_WorldSpaceCameraPos", lens.worldFromView[3]);
    values.set("_ProjectionParams", glm::vec4(1, lens.near, lens.far, 1 / lens.far));
    values.set("unity_CameraToWorld", lens.worldFromView);
    values.set("unity_WorldToCamera", glm::affineInverse(lens.worldFromView));
}

std::array<glm::mat4, 2> placementOf(const glm::mat4& worldFromObject) {
    const bool isFlat = glm::determinant(glm::mat3(worldFromObject)) == 0;
    return {worldFromObject, isFlat ? glm::mat4(1) : glm::inverse(worldFromObject)};
}

Color defaultTextureColor(std::string_view name, ColorSpace space) {
    glm::vec4 color = name == "lineargray" || name == "lineargrey" ? Color(0.5f) : toWorkingSpace(Color(0.5f), space);
    if (name == "white") color = glm::vec4(1);
    if (name == "black") color = glm::vec4(0);
    if (name == "red") color = {1, 0, 0, 0};
    if (name == "bump") color = {0.5f, 0.5f, 1, 0.5f};
    return color;
}

bool isNormalMap(const shaderlab::Property* property) {
    return property != nullptr && !property->srgb && !property->isData;
}

TextureSettings samplingNamed(const std::string& name) {
    const auto has = [words = lowercase(name)](std::string_view word) { return words.find(word) != std::string::npos; };
    const Wrap wrap = has("clamp") ? Wrap::Clamp : (has("mirror") ? Wrap::Mirror : Wrap::Repeat);
    const Filter smooth = has("aniso") ? Filter::Linear : Filter::Trilinear;
    return {.wrapU = wrap, .wrapV = wrap, .filter = has("point") ? Filter::Nearest : smooth};
}

}  // namespace wavereel
