#include "gpu/dead_calls.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "gpu/spirv_module.hpp"
#include "render/plan/programs.hpp"
#include "shaders/interface.h"

namespace wavereel::test {
namespace {

/// Whether the built-in fragment stage still calls a function. glslang names each with its parameters.
bool stillCalls(const std::string& function, int constant, uint32_t value) {
    gpu::Constants constants{};
    constants[constant] = value;
    const std::vector<uint32_t> words = gpu::withoutDeadCalls(builtInStage("mesh.frag").spirv, constants);
    const gpu::SpirvModule module(bytesOf(words.data(), words.size()));
    uint32_t callee = 0;
    for (const auto& [op, type, id, operands] : module.instructions()) {
        if (op == spv::OpName && bytesOf(&operands[1], operands.size() - 1).starts_with(function + "("))
            callee = operands[0];
        if (op == spv::OpFunctionCall && operands[0] == callee) return true;
    }
    return false;
}

TEST(DeadCalls, GoFromBranchesThatConstantsRuleOut) {
    EXPECT_TRUE(stillCalls("foamAt", CONSTANT_FLAGS, FLAG_FOAM | 0x80000000u));
    EXPECT_FALSE(stillCalls("foamAt", CONSTANT_FLAGS, ~FLAG_FOAM));
    EXPECT_TRUE(stillCalls("splat", CONSTANT_TEXTURES, 1u << SLOT_SPLAT_CONTROL));
    EXPECT_FALSE(stillCalls("splat", CONSTANT_TEXTURES, ~(1u << SLOT_SPLAT_CONTROL)));
}

TEST(DeadCalls, GoAfterAnEarlyReturn) {
    EXPECT_TRUE(stillCalls("project", CONSTANT_PROJECTORS, 2));
    EXPECT_FALSE(stillCalls("project", CONSTANT_PROJECTORS, 0));
}

}  // namespace
}  // namespace wavereel::test
