#include "render/shaderlab/loop_guard.hpp"

#include <fmt/core.h>

#include "shaderlab/spirv/loop_check.hpp"

namespace wavereel {
namespace {

/// Mesa's LP_MAX_TGSI_LOOP_ITERATIONS. `lp_exec_endloop` in gallivm/lp_bld_ir_common.c takes one from a single counter
/// at the end of each round of any loop, for all the vertices or pixels that run in step, and goes round again only
/// while some is left. The check does not depend on the number.
constexpr int lavapipeLoopRounds = 65535;

}  // namespace

gpu::Slice LoopAlarms::add(gpu::Commands& commands, std::string_view shaderName, const SourceLocation& loop) {
    const gpu::Slice word = commands.stream(uint32_t{0});
    alarms_.push_back({word.mapped, std::string(shaderName), loop});
    return word;
}

void LoopAlarms::throwIfRaised() const {
    for (const Alarm& alarm : alarms_) {
        uint32_t raised = 0;
        std::memcpy(&raised, alarm.word, sizeof raised);
        if (raised == 0) continue;
        throw InputError(alarm.loop,
                         fmt::format("the shader \"{}\" loops too long for lavapipe, the CPU device, which stops the "
                                     "loops of a vertex or pixel after {} rounds in all, so the picture would be "
                                     "wrong; shorten its loops, or render on a GPU",
                                     alarm.shaderName, lavapipeLoopRounds));
    }
}

LoopGuard::LoopGuard(const DeviceInfo& device, gpu::Pipelines& pipelines)
    : cutsLoops_(device.driver.starts_with("llvmpipe")), pipelines_(pipelines) {}

void LoopGuard::guard(gpu::Commands& commands, const shaderlab::Program& program, std::string_view shaderName,
                      const Draw& draw) {
    if (!cutsLoops_) return;
    const SourceLocation* loop = nullptr;
    if (program.vertexLoop) {
        draw.spec.vertex = checked(program.vertex, false);
        loop = &*program.vertexLoop;
    }
    if (program.fragmentLoop && draw.spec.fragment == nullptr) {
        draw.spec.fragment = checked(program.fragment, !draw.spec.alphaToCoverage);
        loop = &*program.fragmentLoop;
    }
    if (loop == nullptr) return;
    draw.bindings.push_back({shaderlab::loopAlarmBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
    draw.descriptors.storage(shaderlab::loopAlarmBinding, alarms_->add(commands, shaderName, *loop));
}

VkShaderModule LoopGuard::checked(const std::shared_ptr<const shaderlab::Stage>& stage, bool earlyTests) {
    VkShaderModule& module = modules_[{stage, earlyTests}];
    if (module != nullptr) return module;
    const std::vector<uint32_t> spirv = shaderlab::withLoopCheck(stage->spirv, earlyTests);
    module = pipelines_.shader({reinterpret_cast<const char*>(spirv.data()), spirv.size() * sizeof(uint32_t)});
    return module;
}

}  // namespace wavereel
