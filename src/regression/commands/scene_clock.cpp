#include "regression/commands/scene_clock.hpp"

#include <algorithm>

namespace wavereel {

SceneClock::SceneClock(const SceneTimeout& timeout) : timeout_(timeout), memory_(timeout.earlier) {
    if (timeout.seconds) ticker_.emplace([this](double seconds) { tick(seconds); });
}

void SceneClock::open(const std::filesystem::path& file, const std::function<void()>& work) {
    if (std::ranges::count(timeout_.earlier.unopenable, file) == 0) run(file, work);
}

SceneResult SceneClock::test(const std::filesystem::path& file,
                             const std::function<SceneResult(const Advance&)>& work) {
    SceneResult result;
    run(file, [&] {
        result = work([this](const SceneResult& soFar) {
            const std::lock_guard lock(mutex_);
            scene_.options = soFar.options;
            scene_.frames.insert(scene_.frames.end(), soFar.frames.begin() + std::ssize(scene_.frames),
                                 soFar.frames.end());
            stage_ = JobStage::Drawing;
        });
    });
    return result;
}

void SceneClock::remember(const SceneResult& tested) {
    const std::lock_guard lock(mutex_);
    if (ticker_) memory_.tested.push_back(tested);
}

void SceneClock::run(const std::filesystem::path& file, const std::function<void()>& work) {
    const auto enter = [&](JobStage stage) {
        const std::lock_guard lock(mutex_);
        scene_ = {.file = file};
        stage_ = stage;
        seconds_ = 0;
    };
    enter(JobStage::Loading);
    work();
    enter(JobStage::Ended);
}

void SceneClock::tick(double seconds) {
    const std::lock_guard lock(mutex_);
    seconds_ += seconds;
    if (stage_ == JobStage::Ended || seconds_ <= *timeout_.seconds) return;
    scene_.diagnostics.push_back({.where = {scene_.file}, .message = timeoutMessage(*timeout_.seconds, stage_)});
    scene_.seconds = seconds_;
    memory_.timedOut.push_back(scene_);
    if (stage_ == JobStage::Loading) memory_.unopenable.push_back(scene_.file);
    stage_ = JobStage::Ended;
    memory_.seconds += sinceStart_.lap();
    timeout_.expired(memory_);
}

}  // namespace wavereel
