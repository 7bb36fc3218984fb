#include "job/outputs/shortfall.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "job/segments.hpp"

namespace wavereel {
namespace {

/// "frames 0-9,20 are". The list is as `--frames` takes it.
std::string framesAsSubject(std::span<const FrameRange> ranges) {
    constexpr size_t mostNamed = 20;
    const size_t named = std::min(ranges.size(), mostNamed);
    std::string list;
    for (const FrameRange& range : ranges.first(named)) {
        list += fmt::format("{}{}", list.empty() ? "" : ",", range.first);
        if (range.count() > 1) list += fmt::format("-{}", range.last);
    }
    if (named < ranges.size()) list += fmt::format(" and {} more", countFrames(ranges.subspan(named)));
    return countFrames(ranges) == 1 ? fmt::format("frame {} is", list) : fmt::format("frames {} are", list);
}

}  // namespace

void Shortfall::add(FrameRange frames, const std::string& flaw) {
    const auto known = std::ranges::find_if(byFlaw_, [&](const auto& each) { return each.first == flaw; });
    if (known == byFlaw_.end()) {
        byFlaw_.emplace_back(flaw, std::vector{frames});
    } else if (known->second.back().last + 1 == frames.first) {
        known->second.back().last = frames.last;
    } else {
        known->second.push_back(frames);
    }
}

InputError Shortfall::error(const std::filesystem::path& output, const std::vector<std::string>& notes) const {
    Diagnostics diagnostics;
    for (const auto& [flaw, ranges] : byFlaw_)
        diagnostics.error({output}, fmt::format("{} {}", framesAsSubject(ranges), flaw));
    for (const std::string& note : notes) diagnostics.note({output}, note);
    diagnostics.note({output}, "--join draws nothing; the same command without it draws what is needed");
    return InputError(diagnostics.all());
}

}  // namespace wavereel
