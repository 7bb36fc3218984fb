#include "gpu/pipeline_spec.hpp"

#include <algorithm>

namespace wavereel::gpu {
namespace {

Hash hashOfParts(const Program& program) {
    Hash hash = hashOf(bytesOf(program.inputs.data(), program.inputs.size()));
    for (const ShaderStage& stage : program.stages) hash = hash.then(stage.hash);
    for (const std::vector<Binding>& set : program.sets) hash = hash.then(bytesOf(set.data(), set.size()));
    return hash;
}

}  // namespace

Program::Program(std::vector<ShaderStage> stageList, std::vector<std::vector<Binding>> setList,
                 std::vector<VertexInput> inputList)
    : stages(std::move(stageList)), sets(std::move(setList)), inputs(std::move(inputList)), hash(hashOfParts(*this)) {}

bool Program::tessellates() const {
    return std::ranges::count(stages, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, &ShaderStage::kind) > 0;
}

}  // namespace wavereel::gpu
