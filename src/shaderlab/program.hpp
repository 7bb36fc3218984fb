#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/texture_settings.hpp"

// One compiled variant of a pass, and what the renderer must feed it.
//
// Programs see Unity's reversed depth (1 at the near plane) and, as under OpenGL, a picture whose y and v run upwards.
// Descriptor set 0 is the renderer's; a program's own resources are in set 1. The stage before the fragment stage
// writes the world position to location 0 and the world normal to location 1, so that the renderer can pair it with
// fragment stages of its own.

namespace wavereel::shaderlab {

/// In the order in which they run.
enum class StageKind { Vertex, Hull, Domain, Geometry, Fragment };

/// As `#pragma` names them.
constexpr std::array<std::string_view, 5> stageNames{"vertex", "hull", "domain", "geometry", "fragment"};

constexpr std::string_view nameOf(StageKind kind) {
    return stageNames[static_cast<size_t>(kind)];
}

constexpr uint32_t resourceSet = 1;
constexpr uint32_t instancesBinding = 0;  ///< A storage buffer: worldFromObject and its inverse, for each copy.

constexpr uint32_t uniformsBinding(StageKind kind) {
    return 1 + static_cast<uint32_t>(kind);
}

/// Combined image samplers, in the order of `Program::textures`.
constexpr uint32_t firstTextureBinding = 1 + stageNames.size();
constexpr size_t maxTextures = 20;  ///< With the renderer's own, within the 32 that devices allow a stage.

/// Storage buffers, in the order of `Program::buffers`.
constexpr uint32_t firstBufferBinding = firstTextureBinding + maxTextures;
constexpr size_t maxBuffers = 4;
constexpr uint32_t loopAlarmBinding = firstBufferBinding + maxBuffers;  ///< See spirv/loop_check.hpp.

/// The locations of the vertex inputs.
enum class Attribute { Position, Normal, Uv, Uv2, Uv3, Uv4, Tangent, Color };

using wavereel::TextureKind;

/// A member of a stage's uniform block. Every element is one 16-byte row, or a matrix of one row for each column.
struct Uniform {
    std::string name;
    uint32_t offset = 0;
    uint32_t count = 1;    ///< Of an array's elements.
    uint32_t rows = 1;     ///< In each element.
    bool integer = false;  ///< Holds 32-bit integers, not floats.
    uint32_t width = 1;    ///< The numbers in a row that count.
};

/// How the elements of a StructuredBuffer lie.
struct BufferLayout {
    uint32_t binding = 0;
    uint32_t stride = 0;
    std::vector<Uniform> fields;  ///< One with no name, unless the elements are structs.
};

struct Stage {
    std::vector<uint32_t> spirv;  ///< Valid for Vulkan 1.3; its entry point is "main".
    std::vector<Uniform> uniforms;
    uint32_t uniformBytes = 0;
    std::vector<BufferLayout> buffers;
    StageKind kind = StageKind::Vertex;
    Hash hash;  ///< Of all that decides the SPIR-V.

    bool reads(std::string_view uniform) const { return std::ranges::count(uniforms, uniform, &Uniform::name) > 0; }
};

struct TextureSlot {
    std::string name;
    TextureKind kind = TextureKind::Flat;
    bool samplerOnly = false;  ///< A sampler whose name spells its state, as "sampler_point_clamp" does.
};

/// A global that the user's text declares, and so a script could set.
struct DeclaredUniform {
    enum class Shape { Number, Vector, Matrix, Texture, Struct };

    std::string name;
    Shape shape = Shape::Number;
    TextureKind kind = TextureKind::Flat;
    bool array = false;
    bool buffer = false;                  ///< An array of any length.
    bool integer = false;                 ///< Of a buffer or its field.
    std::vector<DeclaredUniform> fields;  ///< Of a buffer's structs.
};

struct Program {
    std::vector<std::shared_ptr<const Stage>> stages;  ///< From the vertex stage to the fragment stage.
    /// The first loop of the user's that each stage reaches. Those in our own includes are short, and do not count.
    std::map<StageKind, SourceLocation> loops;
    std::vector<TextureSlot> textures;
    std::vector<std::string> buffers;
    std::vector<DeclaredUniform> declared;
    std::vector<Diagnostic> warnings;
    bool givesColor = false;    ///< Otherwise what it would write to a colour target is undefined.
    double primitivesEach = 1;  ///< The most that one of the mesh's triangles becomes.

    bool reads(std::string_view uniform) const {
        return std::ranges::count(buffers, uniform) > 0 ||
               std::ranges::any_of(stages, [&](const auto& stage) { return stage->reads(uniform); });
    }
};

/// Whether stages with loops raise an alarm when a driver cuts one short, and whether depth may then be tested first.
enum class LoopCheck { None, EarlyTests, LateTests };

/// What chooses among a pass's programs.
struct Variant {
    std::set<std::string> keywords;  ///< The material's, and the renderer's such as POINT, SHADOWS_SCREEN or FOG_EXP.
    bool gamma = true;               ///< The colour space.
    bool depthOnly = false;          ///< There is no colour target.
    bool isSky = false;              ///< It draws a background, infinitely far away.
    bool behindCut = false;          ///< It draws only what lies behind the depths in `cutSampler`.
    LoopCheck loopCheck = LoopCheck::None;
};

constexpr const char* cutSampler = "wr_CutDepth";

}  // namespace wavereel::shaderlab
