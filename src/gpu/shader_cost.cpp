#include "gpu/shader_cost.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <unordered_set>

#include "core/once_map.hpp"
#include "gpu/known_values.hpp"

namespace wavereel::gpu {
namespace {

/// In additions of floats, by the ratios that are usual among desktop cards' units.
double weightOf(const SpirvModule& module, const SpirvModule::Instruction& instruction) {
    const spv::Op op = instruction.op;
    if (op >= spv::OpImageSampleImplicitLod && op <= spv::OpImageWrite) return 32;
    // Only the renderer's texture filter is called with arguments. It seldom takes as many lookups as this.
    if (op == spv::OpFunctionCall && instruction.operands.size() > 1) return 8 * 32;
    const bool computes = op == spv::OpExtInst || (op >= spv::OpConvertFToU && op <= spv::OpFwidthCoarse);
    if (!computes) return op == spv::OpLoad || op == spv::OpStore || op == spv::OpBranchConditional ? 1 : 0;

    const bool slow = op == spv::OpExtInst || (op >= spv::OpUDiv && op <= spv::OpFMod) ||
                      (op >= spv::OpVectorTimesMatrix && op <= spv::OpDot);
    const SpirvModule::Instruction& scalar = module.scalarOf(instruction.type);
    const bool isDouble = scalar.op == spv::OpTypeFloat && scalar.operands[0] == 64;
    return module.partsOf(instruction.type) * (slow ? 4.0 : 1.0) * (isDouble ? 32 : 1);
}

/// A module's basic blocks. Those of a branch or loop lie between its header and its merge block.
struct FlowGraph {
    struct Block {
        uint32_t label = 0;
        double operations = 0;
        const SpirvModule::Instruction* merge = nullptr;  ///< If it is a header.
        const SpirvModule::Instruction* last = nullptr;
    };

    explicit FlowGraph(std::string_view spirv) : module(spirv) {
        for (const SpirvModule::Instruction& instruction : module.instructions()) {
            if (instruction.op == spv::OpFunction) entries.push_back(blocks.size());
            if (instruction.op == spv::OpFunctionParameter && !entries.empty() && entries.back() == blocks.size())
                entries.pop_back();
            if (instruction.op == spv::OpLabel) {
                places[instruction.id] = blocks.size();
                blocks.push_back({instruction.id});
            }
            if (blocks.empty() || instruction.op == spv::OpFunction || instruction.op == spv::OpFunctionEnd) continue;
            Block& block = blocks.back();
            block.operations += weightOf(module, instruction);
            block.last = &instruction;
            if (instruction.op == spv::OpLoopMerge || instruction.op == spv::OpSelectionMerge)
                block.merge = &instruction;
        }
    }

    /// Whether a branch to `label` goes on to `target` whatever happens.
    bool leadsTo(uint32_t label, uint32_t target) const {
        const SpirvModule::Instruction& last = *blocks[places.at(label)].last;
        return label == target || (last.op == spv::OpBranch && last.operands[0] == target);
    }

    SpirvModule module;
    std::vector<Block> blocks;
    std::vector<size_t> entries;  ///< The first block of each function without parameters, which counts once.
    std::unordered_map<uint32_t, size_t> places;  ///< By label.
};

/// Adds up the blocks that one draw can reach.
class OperationCounter {
public:
    OperationCounter(const FlowGraph& graph, const ShaderInputs& inputs)
        : graph_(graph), module_(graph.module), known_(graph.module, inputs) {}

    double count() {
        for (const size_t entry : graph_.entries) reached_.insert(graph_.blocks[entry].label);
        for (const FlowGraph::Block& block : graph_.blocks) {
            while (open_.back().mergeLabel == block.label) close();
            if (!reached_.contains(block.label)) {
                known_.deadBlocks.insert(block.label);
                continue;
            }
            const bool loops = block.merge != nullptr && block.merge->op == spv::OpLoopMerge;
            if (loops) open_.push_back({block.merge->operands[0], &block});
            if (open_.back().continueLabel() == block.label) open_.back().mayBeSkipped = false;
            open_.back().operations += block.operations;
            follow(*block.last);
            if (block.merge != nullptr && !loops) open_.push_back({block.merge->operands[0]});
        }
        while (open_.size() > 1) close();
        return open_[0].operations;
    }

private:
    /// A branch or loop that the count is in.
    struct Construct {
        uint32_t mergeLabel = 0;
        const FlowGraph::Block* loopHeader = nullptr;
        double operations = 0;  ///< Of one round.
        double rounds = INFINITY;
        bool mayBeSkipped = false;  ///< What follows, by a `continue`.

        uint32_t continueLabel() const { return loopHeader == nullptr ? 0 : loopHeader->merge->operands[1]; }
    };

    /// The value `start + round * step` of a loop's counter.
    struct Counter {
        double start = 0;
        double step = 0;
    };

    void close() {
        constexpr double most = 1e18;
        const Construct done = open_.back();
        open_.pop_back();
        const double rounds = done.loopHeader == nullptr ? 1 : std::isinf(done.rounds) ? openLoopRounds : done.rounds;
        open_.back().operations += std::min(rounds * done.operations, most);
    }

    void follow(const SpirvModule::Instruction& branch) {
        const std::span<const uint32_t> operands = branch.operands;
        if (branch.op == spv::OpBranch) reach(operands[0]);
        if (branch.op == spv::OpSwitch) {
            // Its cases' numbers are taken for labels too, which can only add to the count.
            for (const uint32_t target : operands.subspan(1)) reach(target);
        }
        if (branch.op != spv::OpBranchConditional) return;
        Construct& inner = open_.back();  // Only an exit that lies in no further branch is met in every round.
        const bool metInEveryRound = inner.loopHeader != nullptr && !inner.mayBeSkipped;
        for (const bool outcome : {true, false}) {
            const uint32_t target = operands[outcome ? 1 : 2];
            if (known_.of(operands[0]) != double(!outcome)) reach(target);
            if (metInEveryRound && graph_.leadsTo(target, inner.mergeLabel))
                inner.rounds = std::min(inner.rounds, roundsUntil(operands[0], outcome));
        }
    }

    void reach(uint32_t label) {
        reached_.insert(label);
        for (Construct& construct : open_) construct.mayBeSkipped |= construct.continueLabel() == label;
    }

    /// The most rounds of the innermost loop before `condition` has this outcome.
    double roundsUntil(uint32_t condition, bool outcome, int depth = 0) {
        constexpr int mostNested = 8;
        if (const std::optional<double> value = known_.of(condition)) return *value == double(outcome) ? 1 : INFINITY;
        const auto& [op, type, id, operands] = module_[condition];
        if (depth == mostNested) return INFINITY;
        if (op == spv::OpLogicalNot) return roundsUntil(operands[0], !outcome, depth + 1);
        if (op == (outcome ? spv::OpLogicalOr : spv::OpLogicalAnd))
            return std::min(roundsUntil(operands[0], outcome, depth + 1), roundsUntil(operands[1], outcome, depth + 1));
        if (op < spv::OpIEqual || op > spv::OpFUnordGreaterThanEqual) return INFINITY;
        return std::min(roundsUntilComparison(module_[condition], 0, outcome),
                        roundsUntilComparison(module_[condition], 1, outcome));
    }

    /// If the operand on this side is a counter, and the other is known.
    double roundsUntilComparison(const SpirvModule::Instruction& comparison, size_t side, bool outcome) {
        // Only the renderer's own code reads set 0, and its costly loop filters two cascades at the most.
        if (known_.isFromFirstSet(comparison.operands[1 - side])) return 2;
        const std::optional<double> limit = known_.of(comparison.operands[1 - side]);
        const std::optional<Counter> counter = counterOf(comparison.operands[side]);
        if (!limit || !counter || counter->step == 0) return INFINITY;
        // The outcome can change only where the counter meets the limit.
        const double meeting = std::max(std::floor((*limit - counter->start) / counter->step), 0.0);
        for (const double round : {0.0, meeting, meeting + 1}) {
            const double value = counter->start + round * counter->step;
            if (combine(comparison.op, side == 0 ? value : *limit, side == 0 ? *limit : value) == double(outcome))
                return round + 1;
        }
        return INFINITY;
    }

    /// If `id` is a variable of the innermost loop that moves by even steps, perhaps plus a known amount.
    std::optional<Counter> counterOf(uint32_t id) {
        const spv::Op op = module_[id].op;
        if (op == spv::OpConvertSToF || op == spv::OpConvertUToF || op == spv::OpBitcast) id = module_[id].operands[0];
        const std::optional<double> offset = addedBy(id);
        const SpirvModule::Instruction& phi = module_[offset ? module_[id].operands[0] : id];
        const FlowGraph::Block& header = *open_.back().loopHeader;
        const bool inHeader = &phi > &module_[header.label] && &phi < header.last;
        if (phi.op != spv::OpPhi || !inHeader || phi.operands.size() != 4) return std::nullopt;

        const bool entryFirst = graph_.places.at(phi.operands[1]) < graph_.places.at(header.label);
        const std::optional<double> start = known_.of(phi.operands[entryFirst ? 0 : 2]);
        const uint32_t next = phi.operands[entryFirst ? 2 : 0];
        const std::optional<double> step = addedBy(next);
        if (!start || !step || module_[next].operands[0] != phi.id) return std::nullopt;
        return Counter{*start + offset.value_or(0), *step};
    }

    /// If `sum` is some value plus or minus a known one.
    std::optional<double> addedBy(uint32_t sum) {
        const SpirvModule::Instruction& instruction = module_[sum];
        const bool adds = instruction.op >= spv::OpIAdd && instruction.op <= spv::OpFSub;
        const std::optional<double> amount = adds ? known_.of(instruction.operands[1]) : std::nullopt;
        return amount ? combine(instruction.op, 0, *amount) : std::nullopt;
    }

    const FlowGraph& graph_;
    const SpirvModule& module_;
    KnownValues known_;
    std::unordered_set<uint32_t> reached_;
    std::vector<Construct> open_{Construct{}};
};

}  // namespace

double operationsOf(const ShaderStage& stage, const ShaderInputs& inputs) {
    static OnceMap<Hash, std::unique_ptr<FlowGraph>> graphs;
    const FlowGraph& graph = *graphs.get(stage.hash, [&] { return std::make_unique<FlowGraph>(stage.spirv); });
    return OperationCounter(graph, inputs).count();
}

}  // namespace wavereel::gpu
