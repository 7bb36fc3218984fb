#include "gpu/pipeline_spec.hpp"

namespace wavereel::gpu {
namespace {

/// `Item` must have no padding.
template <class Item>
std::string_view bytesOfList(const std::vector<Item>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

Hash hashOfParts(const Program& program) {
    Hash hash = hashOf(bytesOfList(program.inputs));
    for (const ShaderStage& stage : program.stages) hash = hash.then(stage.hash);
    for (const std::vector<Binding>& set : program.sets) hash = hash.then(bytesOfList(set));
    return hash;
}

}  // namespace

Program::Program(std::vector<ShaderStage> stageList, std::vector<std::vector<Binding>> setList,
                 std::vector<VertexInput> inputList)
    : stages(std::move(stageList)), sets(std::move(setList)), inputs(std::move(inputList)), hash(hashOfParts(*this)) {}

}  // namespace wavereel::gpu
