#pragma once

#include <map>
#include <optional>

#include "shaderlab/spirv/instructions.hpp"

namespace wavereel::shaderlab {

/// A module's types: how they lie in a `Machine`'s memory, and how in a buffer.
class HostTypes {
public:
    struct Type {
        spv::Op op = spv::OpNop;
        std::vector<uint32_t> parts;  ///< A struct's members; else the one type of its elements, or what it points to.
        uint32_t length = 0;          ///< The number of its elements.
        uint32_t words = 0;
        bool isForeign = false;  ///< It has numbers that are not 32 bits wide.
    };

    struct Part {
        uint32_t type = 0;
        uint32_t offset = 0;  ///< In words.
    };

    /// To be called with all of a module's instructions, in order.
    void note(const Instruction& instruction);

    const Type& operator[](uint32_t id) const { return types_.at(id); }
    Part partOf(uint32_t type, uint32_t index) const;
    std::optional<uint32_t> decoration(uint32_t id, spv::Decoration which) const;
    std::optional<uint32_t> constant(uint32_t id) const;

    /// For each word of a type, the byte that it starts at in a buffer.
    std::vector<uint32_t> bytesOf(uint32_t type) const;

private:
    /// Bytes from one column of a matrix to the next, and from one number of a vector to the next.
    struct Strides {
        uint32_t column = 16;
        uint32_t row = 4;
    };

    static constexpr uint32_t noMember = UINT32_MAX;

    std::optional<uint32_t> decoration(uint32_t id, uint32_t member, spv::Decoration which) const;
    void addBytes(uint32_t type, uint32_t start, Strides strides, std::vector<uint32_t>& bytes) const;

    std::map<uint32_t, Type> types_;
    std::map<uint32_t, uint32_t> constants_;
    std::map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> decorations_;
};

}  // namespace wavereel::shaderlab
