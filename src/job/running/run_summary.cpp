#include "job/running/run_summary.hpp"

#include <fmt/format.h>

namespace wavereel {

std::optional<double> Progress::secondsLeft() const {
    if (framesPerSecond <= 0) return std::nullopt;
    return static_cast<double>(frames - done() - dropped) / framesPerSecond;
}

std::string_view toString(JobStage stage) {
    switch (stage) {
        case JobStage::Queued: return "queued";
        case JobStage::Loading: return "loading";
        case JobStage::Waiting: return "waiting";
        case JobStage::Drawing: return "drawing";
        case JobStage::Finishing: return "finishing";
        case JobStage::Ended: break;
    }
    return "ended";
}

std::string timeoutMessage(double seconds, JobStage stage) {
    return fmt::format("timed out after {} s, while {}", seconds, toString(stage));
}

}  // namespace wavereel
