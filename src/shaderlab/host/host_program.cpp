#include "shaderlab/host/host_program.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include <fmt/format.h>
#include <spirv/unified1/spirv.hpp>

#include "shaderlab/host/host_code.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr uint64_t mostWorkForVertex = 4'000'000;

/// About how many numbers it writes. A step that indexes a variable names all of it, and touches one element.
uint32_t workOf(const Step& step) {
    return std::max(1u, std::min(step.result.count, step.operands[0].count + step.operands[1].count));
}

/// Of outputs that hold just a position, or nothing if the shader never gives one.
glm::vec4 positionIn(std::span<const uint32_t> outputs) {
    glm::vec4 position(0);
    for (int axis = 0; axis < 4 && std::cmp_less(axis, outputs.size()); ++axis)
        position[axis] = std::bit_cast<float>(outputs[axis]);
    return position;
}

}  // namespace

HostProgram::HostProgram(const Program& program, const HostTextures& textures,
                         std::function<Attributes(uint32_t)> vertexAt)
    : program_(program), vertexAt_(std::move(vertexAt)) {
    for (const std::shared_ptr<const Stage>& stage : program.stages) {
        // The hull stage only hands the mesh's vertices on.
        if (stage->kind == StageKind::Hull || stage->kind == StageKind::Fragment) continue;
        const HostCode& code = hostCodeOf(*stage);
        runners_[stage->kind] = {stage.get(), &code, {code.memory, &textures}};
    }
}

bool HostProgram::dependsOnAttribute(Attribute attribute) const {
    const HostCode& code = *runners_.at(StageKind::Vertex).code;
    const auto input = code.inputs.find(static_cast<uint32_t>(attribute));
    return input != code.inputs.end() && code.reads(input->second);
}

bool HostProgram::dependsOnUniform(std::string_view name) const {
    for (const auto& [kind, runner] : runners_) {
        const auto uniform = std::ranges::find(runner.stage->uniforms, name, &Uniform::name);
        if (uniform == runner.stage->uniforms.end()) continue;
        const HostCode::Block& block = runner.code->blocks.at(uniformsBinding(kind));
        const auto first = std::ranges::find(block.sources, uniform->offset) - block.sources.begin();
        if (runner.code->reads(block.words.part(first, uniform->count * uniform->rows * uniform->width))) return true;
    }
    return false;
}

bool HostProgram::dependsOnTexture(size_t slot) const {
    return std::ranges::any_of(runners_, [&](const auto& each) {
        const HostCode& code = *each.second.code;
        const auto image = code.images.find(firstTextureBinding + slot);
        return image != code.images.end() && code.reads(image->second);
    });
}

bool HostProgram::altersClipPosition() const {
    return std::ranges::any_of(runners_, [](const auto& each) { return each.second.code->altersClipPosition; });
}

bool HostProgram::isComplete() const {
    return std::ranges::all_of(runners_, [](const auto& each) { return each.second.code->isComplete; });
}

void HostProgram::bind(uint32_t binding, std::span<const std::byte> bytes) {
    for (auto& [kind, runner] : runners_) {
        const auto found = runner.code->blocks.find(binding);
        if (found == runner.code->blocks.end()) continue;
        const HostCode::Block& block = found->second;
        std::vector<uint32_t>& memory = runner.machine.memory;
        size_t target = block.words.first;
        const size_t elements = block.stride > 0 ? std::max<size_t>(bytes.size() / block.stride, 1) : 1;
        if (block.stride > 0) {
            target = memory.size();
            memory[block.words.first] = static_cast<uint32_t>(target);
            memory[block.words.first + 1] = static_cast<uint32_t>(elements);
            memory.resize(target + elements * block.sources.size());
        }
        for (size_t element = 0; element < elements; ++element) {
            for (const uint32_t source : block.sources) {
                const size_t at = element * block.stride + source;
                if (at + sizeof(uint32_t) <= bytes.size()) std::memcpy(&memory[target], &bytes[at], sizeof(uint32_t));
                ++target;
            }
        }
    }
}

void HostProgram::setPass(const glm::mat4& clipFromWorld, uint32_t instance) {
    bind(HostCode::pushConstants, std::as_bytes(std::span(&clipFromWorld, 1)));  // It comes first in `PassBlock`.
    runners_.at(StageKind::Vertex).setBuiltIn(spv::BuiltInInstanceIndex, &instance);
}

std::optional<glm::vec4> HostProgram::clipPosition(const glm::uvec3& vertices, const glm::vec3& weights) {
    const auto geometry = runners_.find(StageKind::Geometry);
    const bool tessellates = runners_.contains(StageKind::Domain);
    if (geometry == runners_.end()) {
        if (tessellates) return positionIn(outputsOfDomain(vertices, weights));
        glm::vec4 sum(0);
        for (int corner = 0; corner < 3; ++corner)
            sum += weights[corner] * positionIn(outputsOfVertex(vertices[corner]));
        return sum;
    }
    Runner& runner = geometry->second;
    const Runner& producer = std::prev(geometry)->second;
    const std::vector<uint32_t> point = tessellates ? outputsOfDomain(vertices, weights) : std::vector<uint32_t>();
    for (int corner = 0; corner < 3; ++corner)
        runner.takeCorner(corner, producer, tessellates ? point : outputsOfVertex(vertices[corner]));
    run(runner);
    const std::vector<glm::vec4>& emitted = runner.machine.emitted;
    if (emitted.size() < 3) return std::nullopt;
    return weights.x * emitted[0] + weights.y * emitted[1] + weights.z * emitted[2];
}

void HostProgram::run(Runner& runner) const {
    Machine& machine = runner.machine;
    const std::vector<Step>& all = runner.code->steps;
    machine.emitted.clear();
    uint64_t work = 0;
    for (machine.next = 0; machine.next < all.size() && machine.emitted.size() < 3;) {
        const Step& step = all[machine.next++];
        step.run(machine, step);
        work += workOf(step);
        if (work <= mostWorkForVertex) continue;
        const auto loop = program_.loops.find(runner.stage->kind);
        throw InputError(
            loop != program_.loops.end() ? loop->second : SourceLocation(),
            fmt::format("the shader works out more than {} numbers for one vertex of a surface that is followed",
                        mostWorkForVertex));
    }
}

const std::vector<uint32_t>& HostProgram::outputsOfVertex(uint32_t vertex) {
    if (const auto known = vertices_.find(vertex); known != vertices_.end()) return known->second;
    Runner& runner = runners_.at(StageKind::Vertex);
    const Attributes attributes = vertexAt_(vertex);
    for (const auto& [location, words] : runner.code->inputs)
        std::memcpy(runner.machine.at(words), &attributes.at(location), std::min(words.count, 4u) * sizeof(uint32_t));
    runner.setBuiltIn(spv::BuiltInVertexIndex, &vertex);
    run(runner);
    return vertices_[vertex] = runner.outputs();
}

std::vector<uint32_t> HostProgram::outputsOfDomain(const glm::uvec3& vertices, const glm::vec3& weights) {
    Runner& runner = runners_.at(StageKind::Domain);
    for (int corner = 0; corner < 3; ++corner)
        runner.takeCorner(corner, runners_.at(StageKind::Vertex), outputsOfVertex(vertices[corner]));
    runner.setBuiltIn(spv::BuiltInTessCoord, &weights);
    run(runner);
    return runner.outputs();
}

void HostProgram::Runner::setBuiltIn(uint32_t builtIn, const void* value) {
    if (const auto found = code->builtIns.find(builtIn); found != code->builtIns.end())
        std::memcpy(machine.at(found->second), value, found->second.count * sizeof(uint32_t));
}

void HostProgram::Runner::takeCorner(uint32_t corner, const Runner& producer, std::span<const uint32_t> outputs) {
    for (const auto& [location, words] : producer.code->outputs) {
        const auto input = code->inputs.find(location);
        if (input != code->inputs.end() && (corner + 1) * words.count <= input->second.count)
            std::ranges::copy(outputs.first(words.count), machine.at(input->second) + corner * words.count);
        outputs = outputs.subspan(words.count);
    }
}

/// Its position if it has one, and otherwise its outputs by location.
std::vector<uint32_t> HostProgram::Runner::outputs() const {
    std::vector<uint32_t> values;
    const auto add = [&](Words words) {
        values.insert(values.end(), machine.at(words), machine.at(words) + words.count);
    };
    add(code->builtIns.at(spv::BuiltInPosition));
    if (!values.empty()) return values;
    for (const auto& [location, words] : code->outputs) add(words);
    return values;
}

}  // namespace wavereel::shaderlab
