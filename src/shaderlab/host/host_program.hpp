#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>

#include <glm/mat4x4.hpp>

#include "shaderlab/host/machine.hpp"
#include "shaderlab/program.hpp"

namespace wavereel::shaderlab {

struct HostCode;

/// Runs the stages of a program that come before the rasteriser on the host, as far as they decide where a triangle
/// goes. For one thread; the program and the textures must outlive it.
class HostProgram {
public:
    /// By `Attribute`.
    using Attributes = std::array<glm::vec4, static_cast<size_t>(Attribute::Color) + 1>;

    /// Throws InputError for a stage that holds too much.
    HostProgram(const Program& program, const HostTextures& textures, std::function<Attributes(uint32_t)> vertexAt);

    /// Whether these have a say in a position. `slot` is in `Program::textures`.
    bool dependsOnAttribute(Attribute attribute) const;
    bool dependsOnUniform(std::string_view name) const;
    bool dependsOnTexture(size_t slot) const;

    /// Otherwise the matrix of `setPass` is merely applied, so that any will do.
    bool altersClipPosition() const;

    /// False if zeros stand for something that has a say, and that only a device can work out.
    bool isComplete() const;

    /// Each block and buffer is to be bound once, before the first run. What the bytes leave out is zero.
    void bind(uint32_t binding, std::span<const std::byte> bytes);
    void setPass(const glm::mat4& clipFromWorld, uint32_t instance);

    /// Of the point with these weights in a triangle of these vertices. Tessellation counts as infinitely fine, and
    /// of what a geometry stage makes the first triangle counts. Nothing if it makes none.
    /// Throws InputError if that takes too much work.
    std::optional<glm::vec4> clipPosition(const glm::uvec3& vertices, const glm::vec3& weights);

private:
    struct Runner {
        const Stage* stage = nullptr;
        const HostCode* code = nullptr;
        Machine machine;

        void setBuiltIn(uint32_t builtIn, const void* value);
        void takeCorner(uint32_t corner, const Runner& producer, std::span<const uint32_t> outputs);
        std::vector<uint32_t> outputs() const;
    };

    void run(Runner& runner) const;
    const std::vector<uint32_t>& outputsOfVertex(uint32_t vertex);
    std::vector<uint32_t> outputsOfDomain(const glm::uvec3& vertices, const glm::vec3& weights);

    const Program& program_;
    std::function<Attributes(uint32_t)> vertexAt_;
    std::map<StageKind, Runner> runners_;
    std::unordered_map<uint32_t, std::vector<uint32_t>> vertices_;
};

}  // namespace wavereel::shaderlab
