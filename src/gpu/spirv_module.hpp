#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <spirv/unified1/spirv.hpp>

namespace wavereel::gpu {

/// A valid SPIR-V module, indexed for reading.
class SpirvModule {
public:
    struct Instruction {
        spv::Op op = spv::OpNop;
        uint32_t type = 0;                   ///< 0 if it has none...
        uint32_t id = 0;                     ///< ...and likewise its result.
        std::span<const uint32_t> operands;  ///< Those that follow.
    };

    static constexpr size_t headerWords = 5;

    explicit SpirvModule(std::string_view bytes);
    SpirvModule(const SpirvModule&) = delete;
    SpirvModule& operator=(const SpirvModule&) = delete;

    const std::vector<Instruction>& instructions() const { return instructions_; }

    /// The instruction whose result this is.
    const Instruction& operator[](uint32_t id) const { return instructions_[places_[id]]; }

    /// Its first operand, or 0 if it has none.
    std::optional<uint32_t> decoration(uint32_t id, spv::Decoration kind) const;
    uint32_t offsetOf(uint32_t structure, uint32_t member) const { return offsets_.at({structure, member}); }

    /// The type that a variable holds.
    uint32_t pointee(const Instruction& variable) const { return (*this)[variable.type].operands[1]; }

    /// The value that is stored in a variable, if that is done in one place and to all of it; otherwise 0.
    uint32_t onlyValueOf(uint32_t variable) const { return stored_.contains(variable) ? stored_.at(variable) : 0; }

    /// How many scalars a type holds; with `wholeVectors`, how many scalars and vectors.
    uint32_t partsOf(uint32_t type, bool wholeVectors = false) const;

    /// What a vector or matrix is made of; any other type itself.
    const Instruction& scalarOf(uint32_t type) const;

private:
    std::vector<uint32_t> words_;
    std::vector<Instruction> instructions_;
    std::vector<uint32_t> places_;
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> decorations_;
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> offsets_;
    std::map<uint32_t, uint32_t> stored_;
};

}  // namespace wavereel::gpu
