#include "job/running/ticker.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "job/running/work_times.hpp"

namespace wavereel {

Ticker::Ticker(std::function<void(double seconds)> tick)
    : thread_(std::async(std::launch::async, [stop = stop_.get_future(), tick = std::move(tick)] {
          constexpr std::chrono::milliseconds interval(50);
          constexpr double longestSeconds = 0.25;  // More than a busy machine keeps a thread waiting.
          Stopwatch watch;
          while (stop.wait_for(interval) == std::future_status::timeout) tick(std::min(watch.lap(), longestSeconds));
      })) {}

Ticker::~Ticker() {
    stop_.set_value();
}

}  // namespace wavereel
