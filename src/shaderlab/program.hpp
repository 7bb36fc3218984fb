#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/error.hpp"

// One compiled variant of a pass, and what the renderer must feed it.
//
// Programs see Unity's reversed depth (1 at the near plane) and, as under OpenGL, a picture whose y and v run upwards.
// Descriptor set 0 is the renderer's; a program's own resources are in set 1. Every vertex stage writes the world
// position to location 0 and the mesh's world normal to location 1, so that the renderer can pair it with fragment
// stages of its own.

namespace wavereel::shaderlab {

constexpr uint32_t resourceSet = 1;
constexpr uint32_t vertexUniformsBinding = 0;
constexpr uint32_t fragmentUniformsBinding = 1;
constexpr uint32_t instancesBinding = 2;     ///< A storage buffer: worldFromObject and its inverse, for each copy.
constexpr uint32_t firstTextureBinding = 3;  ///< Combined image samplers, in the order of `Program::textures`.
constexpr size_t maxTextures = 20;           ///< With the renderer's own, within the 32 that devices allow a stage.
constexpr uint32_t loopAlarmBinding = firstTextureBinding + maxTextures;  ///< See spirv/loop_check.hpp.

/// The locations of the vertex inputs.
enum class Attribute { Position, Normal, Uv, Uv2, Tangent, Color };

enum class TextureKind { Flat, Cube, Volume, Array };

/// A member of a stage's uniform block. Every element is one 16-byte row, or a matrix of one row for each column.
struct Uniform {
    std::string name;
    uint32_t offset = 0;
    uint32_t count = 1;    ///< Of an array's elements.
    uint32_t rows = 1;     ///< In each element.
    bool integer = false;  ///< Holds 32-bit integers, not floats.
};

struct Stage {
    std::vector<uint32_t> spirv;  ///< Valid for Vulkan 1.3; its entry point is "main".
    std::vector<Uniform> uniforms;
    uint32_t uniformBytes = 0;
    uint32_t inputs = 0;  ///< Bit n is set if location n is read.
};

struct TextureSlot {
    std::string name;
    TextureKind kind = TextureKind::Flat;
    bool samplerOnly = false;  ///< A sampler whose name spells its state, as "sampler_point_clamp" does.

    /// Two passes may declare one name as different kinds.
    std::string key() const { return name + static_cast<char>('0' + static_cast<int>(kind)); }
};

/// A global that the user's text declares, and so a script could set.
struct DeclaredUniform {
    enum class Shape { Number, Vector, Matrix, Texture };

    std::string name;
    Shape shape = Shape::Number;
    TextureKind kind = TextureKind::Flat;
    bool array = false;
};

struct Program {
    std::shared_ptr<const Stage> vertex;
    std::shared_ptr<const Stage> fragment;
    /// The first loop of the user's that each stage reaches. Those in our own includes are short, and do not count.
    std::optional<SourceLocation> vertexLoop;
    std::optional<SourceLocation> fragmentLoop;
    std::vector<TextureSlot> textures;
    std::vector<DeclaredUniform> declared;
    std::vector<Diagnostic> warnings;

    bool reads(Attribute attribute) const { return (vertex->inputs >> static_cast<int>(attribute) & 1) != 0; }
};

/// What chooses among a pass's programs.
struct Variant {
    std::set<std::string> keywords;  ///< The material's, and the renderer's such as POINT, SHADOWS_SCREEN or FOG_EXP.
    bool gamma = true;               ///< The colour space.
    bool depthOnly = false;          ///< There is no colour target.
};

}  // namespace wavereel::shaderlab
