#include "progress_events.hpp"

#include <csignal>

#include "console.hpp"
#include "run_json.hpp"

namespace wavereel {

ProgressEvents::ProgressEvents() {
    std::signal(SIGPIPE, SIG_IGN);
}

void ProgressEvents::update(const RunSummary& run, double seconds) {
    constexpr double secondsBetweenEvents = 1;
    if (printedAt_ && seconds - *printedAt_ < secondsBetweenEvents) return;
    printedAt_ = seconds;
    print(progressJson(run, seconds));
}

void ProgressEvents::finish(const RunSummary& run, double seconds) {
    print(finalProgressJson(run, seconds));
}

void ProgressEvents::print(const std::string& line) {
    if (broken_) return;
    broken_ = true;  // Unless neither of these throws.
    printOutput(line);
    flushOutput();
    broken_ = false;
}

}  // namespace wavereel
