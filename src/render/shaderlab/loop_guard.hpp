#pragma once

#include <map>

#include "gpu/commands.hpp"
#include "gpu/device_info.hpp"
#include "shaderlab/program.hpp"

// lavapipe ends a shader's long loops early, and says nothing. There, a stage with a loop of the user's is drawn with a
// check (shaderlab/spirv/loop_check.hpp) that raises an alarm. Other stages and other devices are left as they are.

namespace wavereel {

/// The alarms of one submission's draws.
class LoopAlarms {
public:
    /// A word for one draw, to be bound at `loopAlarmBinding`.
    gpu::Slice add(gpu::Commands& commands, std::string_view shaderName, const SourceLocation& loop);

    /// Once the submission has run. Throws InputError.
    void throwIfRaised() const;

private:
    struct Alarm {
        const std::byte* word;
        std::string shaderName;
        SourceLocation loop;
    };

    std::vector<Alarm> alarms_;
};

class LoopGuard {
public:
    LoopGuard(const DeviceInfo& device, gpu::Pipelines& pipelines);

    /// The draws that follow add to `alarms`.
    void beginFrame(LoopAlarms& alarms) { alarms_ = &alarms; }

    /// What a draw is about to be made with. The bindings and descriptors are those of the program's own set.
    struct Draw {
        gpu::GraphicsSpec& spec;
        std::vector<gpu::Binding>& bindings;
        gpu::Descriptors& descriptors;
    };

    /// Sets those stages of the spec that need the check, and adds their alarm. A fragment stage that is set stays.
    void guard(gpu::Commands& commands, const shaderlab::Program& program, std::string_view shaderName,
               const Draw& draw);

private:
    VkShaderModule checked(const std::shared_ptr<const shaderlab::Stage>& stage, bool earlyTests);

    bool cutsLoops_;
    gpu::Pipelines& pipelines_;
    LoopAlarms* alarms_ = nullptr;
    std::map<std::pair<std::shared_ptr<const shaderlab::Stage>, bool>, VkShaderModule> modules_;
};

}  // namespace wavereel
