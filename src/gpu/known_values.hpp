#pragma once

#include <unordered_map>
#include <unordered_set>

#include "gpu/shader_cost.hpp"
#include "gpu/spirv_module.hpp"

namespace wavereel::gpu {

/// The result of an operation on two scalars, if it is one that `KnownValues` knows.
std::optional<double> combine(spv::Op op, double a, double b);

/// Works out the values in a module that follow from constants and uniforms alone, as far as the arithmetic goes that
/// is usual in the bounds of loops and the conditions of branches.
class KnownValues {
public:
    KnownValues(const SpirvModule& module, const ShaderInputs& inputs) : module_(module), inputs_(inputs) {}

    /// Of a scalar, or of one component of a vector. A Boolean is 0 or 1.
    std::optional<double> of(uint32_t id, uint32_t component = 0);

    /// Whether it is read straight from descriptor set 0.
    bool isFromFirstSet(uint32_t id) const;

    std::unordered_set<uint32_t> deadBlocks;  ///< The labels of those that are known never to run.

private:
    std::optional<double> merged(std::span<const uint32_t> operands, uint32_t component);
    std::optional<double> compute(const SpirvModule::Instruction& instruction, uint32_t component);
    std::optional<double> extended(std::span<const uint32_t> operands, uint32_t component);
    std::optional<double> load(uint32_t pointer, uint32_t component);

    const SpirvModule& module_;
    const ShaderInputs& inputs_;
    std::unordered_map<uint64_t, std::optional<double>> found_;
    int depth_ = 0;
};

}  // namespace wavereel::gpu
