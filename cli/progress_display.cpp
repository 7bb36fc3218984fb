#include "progress_display.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "console.hpp"

namespace wavereel {
namespace {

constexpr double secondsBetweenBars = 0.1;
constexpr double secondsBetweenLogLines = 5;

bool canDrawBar() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

/// Fits on one row, since "\r" returns to the start of the last row only.
std::string barLine(double part, const std::string& figures) {
    winsize window{};
    const int columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
    const int width = std::min(30, columns - 4 - static_cast<int>(figures.size()));
    if (width < 5) return figures.substr(0, columns - 1);
    return fmt::format("[{:<{}}] {}", std::string(static_cast<size_t>(part * width), '='), width, figures);
}

}  // namespace

ProgressDisplay::ProgressDisplay() : terminal_(canDrawBar()) {}

void ProgressDisplay::update(const Progress& progress) {
    const int64_t done = progress.done();
    const int64_t tenths = 10 * done / progress.frames;
    const bool due = terminal_
                         ? sinceShown_.seconds() >= secondsBetweenBars
                         : sinceShown_.seconds() >= secondsBetweenLogLines && tenths > tenthsLogged_ && tenths < 10;
    if (!due) return;
    sinceShown_.lap();
    tenthsLogged_ = tenths;

    std::string figures = fmt::format("{:3}%  {}/{} frames", 100 * done / progress.frames, done, progress.frames);
    if (const std::optional<double> secondsLeft = progress.secondsLeft()) {
        const double left = std::ceil(*secondsLeft);
        figures += fmt::format("  {:.1f} frames/s  {} left", progress.framesPerSecond,
                               left < 10 ? fmt::format("{:.0f} s", left) : durationText(left));
    }
    barShown_ = terminal_;
    printMessage(terminal_ ? '\r' + barLine(static_cast<double>(done) / progress.frames, figures) + "\x1b[K"
                           : figures + '\n');
}

void ProgressDisplay::clear() {
    if (std::exchange(barShown_, false)) printMessage("\r\x1b[K");
}

}  // namespace wavereel
