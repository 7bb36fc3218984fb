#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "job/running/run_summary.hpp"
#include "job/running/ticker.hpp"
#include "regression/report/results.hpp"

namespace wavereel {

/// What a suite has found, for the process that carries on after a timeout.
struct SuiteMemory {
    std::vector<SceneResult> tested;
    std::vector<SceneResult> timedOut;              ///< With the frames that they got to.
    std::vector<std::filesystem::path> unopenable;  ///< Those of them that were still loading.
    double seconds = 0;
};

struct SceneTimeout {
    std::optional<double> seconds;

    /// Called on another thread when a scene has had its seconds, and may never come back. It should end the process,
    /// and have a new one run the same request with this as `earlier`.
    std::function<void(const SuiteMemory&)> expired;
    SuiteMemory earlier;
};

/// Times one scene after another. With no timeout it only does the work that it is given.
class SceneClock {
public:
    /// For the work to call once the scene is open, and after each frame that it adds.
    using Advance = std::function<void(const SceneResult& soFar)>;

    explicit SceneClock(const SceneTimeout& timeout);

    /// Does nothing for a file that has timed out while it was loading.
    void open(const std::filesystem::path& file, const std::function<void()>& work);

    SceneResult test(const std::filesystem::path& file, const std::function<SceneResult(const Advance&)>& work);

    void remember(const SceneResult& tested);

private:
    void run(const std::filesystem::path& file, const std::function<void()>& work);
    void tick(double seconds);

    const SceneTimeout& timeout_;
    std::mutex mutex_;
    SuiteMemory memory_;
    Stopwatch sinceStart_;
    SceneResult scene_;
    JobStage stage_ = JobStage::Ended;
    double seconds_ = 0;
    std::optional<Ticker> ticker_;  // Last, so that its thread ends before the rest does.
};

}  // namespace wavereel
