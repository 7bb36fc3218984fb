#include "shaderlab/spirv/loop_check.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "shaderlab/program.hpp"
#include "shaderlab/spirv/module_editor.hpp"

// Each loop gets two counters: the exits taken, and the arrivals at its merge block. They must be equal there.
//
// To a compiler they always are, so it must not be able to tell. The first is therefore raised before each branch that
// may leave, by a value selected by the branch's condition, rather than by 1 behind the branch. Where the driver
// unrolls a loop, its check folds away.

namespace wavereel::shaderlab {
namespace {

struct BasicBlock {
    Code lead;  ///< What ends the function before it and opens its own, if it is the first there.
    Code code;  ///< From its label to its terminator.
    std::vector<uint32_t> predecessors;

    /// The OpLoopMerge or OpSelectionMerge, if there is one, and otherwise the terminator.
    Code::iterator ending() {
        const auto before = code.end() - 2;
        return before->op == spv::OpLoopMerge || before->op == spv::OpSelectionMerge ? before : before + 1;
    }
};

/// A switch's default comes first. HLSL's selectors have 32 bits.
std::vector<uint32_t> successorsOf(const Instruction& terminator) {
    const std::vector<uint32_t>& operands = terminator.operands;
    if (terminator.op == spv::OpBranch) return operands;
    if (terminator.op == spv::OpBranchConditional) return {operands[1], operands[2]};
    std::vector<uint32_t> targets;
    for (size_t at = 1; terminator.op == spv::OpSwitch && at < operands.size(); at += 2)
        targets.push_back(operands[at]);
    return targets;
}

/// After these an invocation can store nothing.
bool discards(spv::Op op) {
    return op == spv::OpKill || op == spv::OpTerminateInvocation || op == spv::OpDemoteToHelperInvocation;
}

bool needsLateTests(const Instruction& instruction) {
    const std::vector<uint32_t>& operands = instruction.operands;
    return discards(instruction.op) ||
           (instruction.op == spv::OpDecorate && operands[1] == spv::DecorationBuiltIn &&
            (operands[2] == spv::BuiltInFragDepth || operands[2] == spv::BuiltInSampleMask));
}

class LoopChecker : ModuleEditor {
public:
    explicit LoopChecker(std::span<const uint32_t> module)
        : ModuleEditor(module), lateTests_(std::ranges::any_of(instructionsOf(module), needsLateTests)) {
        Code lead;
        for (const Instruction& instruction : std::span(functions).first(functions.size() - 1)) {
            if (instruction.op == spv::OpLabel) {
                order_.push_back(instruction.operands[0]);
                blocks_[order_.back()].lead = std::exchange(lead, {});
            }
            const bool between = instruction.op >= spv::OpFunction && instruction.op <= spv::OpFunctionEnd;
            (between ? lead : blocks_[order_.back()].code).push_back(instruction);
        }
        for (const uint32_t label : order_) {
            for (const uint32_t next : successorsOf(blocks_[label].code.back()))
                blocks_[next].predecessors.push_back(label);
        }
    }

    std::vector<uint32_t> run(bool earlyTests) {
        cut_ = counter();
        for (const uint32_t label : order_) {
            if (blocks_[label].ending()->op == spv::OpLoopMerge) checkLoop(label);
        }
        if (earlyTests && !lateTests_) {
            const auto entry = entryPoint();
            globals.insert(entry + 1, Instruction{spv::OpExecutionMode,
                                                  {entry->operands[1], spv::ExecutionModeEarlyFragmentTests}});
        }

        Code body;
        const uint32_t report = defineReport(body);
        for (const uint32_t label : order_) {
            body.insert(body.end(), blocks_[label].lead.begin(), blocks_[label].lead.end());
            for (const Instruction& instruction : blocks_[label].code) {
                if (instruction.op == spv::OpReturn || discards(instruction.op))
                    emit(body, spv::OpFunctionCall, voidType(), {report});
                body.push_back(instruction);
            }
        }
        body.push_back({spv::OpFunctionEnd, {}});
        functions = std::move(body);
        return words();
    }

private:
    uint32_t counter() { return variable(uintType(), {spv::StorageClassPrivate, constant(0)}); }

    /// It starts at 0 in each call of that block's function, since a return from inside a loop never arrives.
    uint32_t counterFor(uint32_t label) {
        auto first = std::ranges::find(order_, label);
        while (blocks_[*first].lead.empty()) --first;
        Code& code = blocks_[*first].code;
        const auto isVariable = [](const Instruction& instruction) { return instruction.op == spv::OpVariable; };
        const uint32_t id = counter();
        code.insert(std::find_if_not(code.begin() + 1, code.end(), isVariable), {spv::OpStore, {id, constant(0)}});
        return id;
    }

    uint32_t load(Code& code, uint32_t source) { return emit(code, spv::OpLoad, uintType(), {source}); }

    /// Returns the variable's new value.
    uint32_t update(Code& code, uint32_t target, spv::Op op, uint32_t operand) {
        const uint32_t value = emit(code, op, uintType(), {load(code, target), operand});
        code.push_back({spv::OpStore, {target, value}});
        return value;
    }

    /// The blocks from which a loop can go round again; without the header if it never does.
    std::set<uint32_t> bodyOf(uint32_t header) {
        std::set<uint32_t> body;
        std::vector<uint32_t> open = blocks_[header].predecessors;
        const auto earlier = std::span(order_.begin(), std::ranges::find(order_, header));
        std::erase_if(open, [&](uint32_t label) { return std::ranges::count(earlier, label) > 0; });
        while (!open.empty()) {
            const uint32_t label = open.back();
            open.pop_back();
            if (body.insert(label).second && label != header)
                open.insert(open.end(), blocks_[label].predecessors.begin(), blocks_[label].predecessors.end());
        }
        return body;
    }

    /// 1 if `branch` is about to leave `body`, and otherwise 0.
    uint32_t leaves(Code& code, const Instruction& branch, const std::set<uint32_t>& body) {
        const std::vector<uint32_t>& operands = branch.operands;
        const auto outside = [&](uint32_t label) { return constant(body.contains(label) ? 0 : 1); };
        if (branch.op == spv::OpBranchConditional)
            return emit(code, spv::OpSelect, uintType(), {operands[0], outside(operands[1]), outside(operands[2])});
        uint32_t result = outside(operands[1]);
        for (size_t at = 2; at < operands.size(); at += 2) {
            const uint32_t chosen = emit(code, spv::OpIEqual, boolType(), {operands[0], constant(operands[at])});
            result = emit(code, spv::OpSelect, uintType(), {chosen, outside(operands[at + 1]), result});
        }
        return result;
    }

    void checkLoop(uint32_t header) {
        const std::set<uint32_t> body = bodyOf(header);
        if (!body.contains(header)) return;
        const uint32_t exits = counterFor(header);
        for (const uint32_t label : body) {
            BasicBlock& block = blocks_[label];
            const auto inside = [&](uint32_t next) { return body.contains(next); };
            if (std::ranges::all_of(successorsOf(block.code.back()), inside)) continue;
            Code added;
            update(added, exits, spv::OpIAdd, leaves(added, block.code.back(), body));
            block.code.insert(block.ending(), added.begin(), added.end());
        }

        Code added;
        const uint32_t arrivals = update(added, counterFor(header), spv::OpIAdd, constant(1));
        const uint32_t taken = load(added, exits);
        update(added, cut_, spv::OpBitwiseOr, emit(added, spv::OpBitwiseXor, uintType(), {arrivals, taken}));
        Code& merge = blocks_[blocks_[header].ending()->operands[0]].code;
        const auto isPhi = [](const Instruction& instruction) { return instruction.op == spv::OpPhi; };
        merge.insert(std::find_if_not(merge.begin() + 1, merge.end(), isPhi), added.begin(), added.end());
    }

    /// Appends the function that raises the alarm if a loop was cut.
    uint32_t defineReport(Code& code) {
        const uint32_t function = beginFunction(code);
        storeIf(code, emit(code, spv::OpINotEqual, boolType(), {load(code, cut_), constant(0)}), loopAlarmBinding);
        endFunction(code);
        return function;
    }

    std::map<uint32_t, BasicBlock> blocks_;  ///< By label.
    std::vector<uint32_t> order_;
    bool lateTests_;
    uint32_t cut_ = 0;  ///< The variable that stays 0 while no loop is cut.
};

}  // namespace

std::vector<uint32_t> withLoopCheck(std::span<const uint32_t> module, bool earlyTests) {
    return LoopChecker(module).run(earlyTests);
}

}  // namespace wavereel::shaderlab
