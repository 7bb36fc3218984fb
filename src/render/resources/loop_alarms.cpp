#include "render/resources/loop_alarms.hpp"

#include <cstring>

#include <fmt/format.h>

namespace wavereel {
namespace {

/// Mesa's LP_MAX_TGSI_LOOP_ITERATIONS. `lp_exec_endloop` in gallivm/lp_bld_ir_common.c takes one from a single counter
/// at the end of each round of any loop, for all the vertices or pixels that run in step, and goes round again only
/// while some is left. The check does not depend on the number.
constexpr int lavapipeLoopRounds = 65535;

}  // namespace

gpu::Slice LoopAlarms::add(gpu::Commands& commands, const LoopAlarm& alarm, bool inCompute) {
    const gpu::Slice word = commands.output(sizeof(uint32_t));
    std::memset(word.mapped, 0, word.size);
    alarms_.emplace_back(word.mapped, alarm, inCompute);
    return word;
}

void LoopAlarms::throwIfRaised() const {
    for (const auto& [word, alarm, inCompute] : alarms_) {
        uint32_t raised = 0;
        std::memcpy(&raised, word, sizeof raised);
        if (raised == 0) continue;
        throw InputError(
            alarm.loop,
            fmt::format("the shader \"{}\" loops too long for lavapipe, the CPU device, which stops the "
                        "loops of a vertex or pixel after {} rounds in all, so the picture would be "
                        "wrong; shorten its loops, or render on a GPU{}",
                        alarm.shaderName, lavapipeLoopRounds, inCompute ? " or with --raster hardware" : ""));
    }
}

}  // namespace wavereel
