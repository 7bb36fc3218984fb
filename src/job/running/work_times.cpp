#include "job/running/work_times.hpp"

#include <algorithm>
#include <utility>

namespace wavereel {

WorkTimes& WorkTimes::operator+=(const WorkTimes& other) {
    planning += other.planning;
    submitting += other.submitting;
    waiting += other.waiting;
    encoding += other.encoding;
    joining += other.joining;
    return *this;
}

std::string_view limitOf(const WorkTimes& times) {
    using Activity = std::pair<double, std::string_view>;
    return std::max({Activity{times.planning, "planning"}, Activity{times.submitting + times.waiting, "drawing"},
                     Activity{times.encoding, "encoding"}, Activity{times.joining, "joining"}})
        .second;
}

double Stopwatch::lap() {
    const auto began = std::exchange(began_, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(began_ - began).count();
}

}  // namespace wavereel
