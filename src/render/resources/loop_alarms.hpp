#pragma once

#include "gpu/commands.hpp"
#include "render/plan/draw_item.hpp"

// lavapipe ends a shader's long loops early, and says nothing. There, a stage with a loop of the user's is drawn with a
// check (shaderlab/spirv/loop_check.hpp) that raises an alarm. Other stages and other devices are left as they are.

namespace wavereel {

inline bool cutsLoopsShort(const DeviceInfo& device) {
    return device.driver.starts_with("llvmpipe");
}

/// The alarms of one frame's draws.
class LoopAlarms {
public:
    /// The word for one draw. In compute, all the layers over a pixel share the driver's rounds.
    gpu::Slice add(gpu::Commands& commands, const LoopAlarm& alarm, bool inCompute);

    bool empty() const { return alarms_.empty(); }

    /// Once the frame has run. Throws InputError.
    void throwIfRaised() const;

private:
    std::vector<std::tuple<const std::byte*, LoopAlarm, bool>> alarms_;
};

}  // namespace wavereel
