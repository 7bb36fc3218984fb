#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

// What runs a stage on the host. Every value and variable has a fixed place in one array of 32-bit words, where its
// numbers lie with no gaps. A pointer is an index into that array, and an image or sampler is its binding.

namespace wavereel::shaderlab {

/// The images of a program, by their place in `Program::textures`. Another index stands for one of the renderer's.
class HostTextures {
public:
    virtual ~HostTextures() = default;
    virtual glm::vec4 sample(uint32_t image, uint32_t sampler, const glm::vec3& at, float level) const = 0;
    virtual glm::vec4 fetch(uint32_t image, const glm::ivec3& texel, int level) const = 0;
    virtual glm::ivec3 size(uint32_t image, int level) const = 0;
};

struct Words {
    uint32_t first = 0;
    uint32_t count = 0;

    Words part(uint32_t offset, uint32_t length) const { return {first + offset, length}; }
};

struct Machine {
    std::vector<uint32_t> memory;
    const HostTextures* textures = nullptr;
    size_t next = 0;                 ///< The step after the one that is running.
    std::vector<glm::vec4> emitted;  ///< Positions.

    /// Words that are none, as an empty struct's, may begin at the end of the memory.
    uint32_t* at(Words words) { return memory.data() + words.first; }
    const uint32_t* at(Words words) const { return memory.data() + words.first; }
};

/// It writes at most `result` and reads at most `operands`.
struct Step {
    using Run = void (*)(Machine&, const Step&);

    Run run = nullptr;
    Words result;
    std::array<Words, 4> operands{};
    uint32_t literal = 0;
};

}  // namespace wavereel::shaderlab
