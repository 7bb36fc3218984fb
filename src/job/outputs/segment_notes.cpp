#include "job/outputs/segment_notes.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "job/outputs/device_record.hpp"
#include "job/outputs/shortfall.hpp"
#include "media/container/segment.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

/// What a parts folder holds.
struct SegmentSurvey {
    std::set<fs::path> sound;         ///< The job's own that are whole.
    std::set<int> shardCounts;        ///< That those were drawn with.
    std::vector<SegmentNote> others;  ///< Encoded as the job's are, but of no use to it.
    size_t unreadable = 0;            ///< Not the job's, and encoded in another way or damaged.
};

SegmentSurvey surveySegments(const DestinationContext& run, const PartsFolder& parts, const std::set<fs::path>& own) {
    SegmentSurvey survey;
    for (const auto& [path, bytes] : parts.segments()) {
        run.checkpoint();
        const std::optional<SegmentInfo> info = inspectSegment(path, *run.job.video);
        const std::optional<SegmentNote> note = info ? parseSegmentNote(info->note) : std::nullopt;
        if (own.contains(path)) {
            if (!note) continue;
            survey.sound.insert(path);
            survey.shardCounts.insert(note->shards);
        } else if (note) {
            survey.others.push_back(*note);
        } else {
            ++survey.unreadable;
        }
    }
    return survey;
}

const char* flawOfSegment(const Job& job, FrameRange segment, const fs::path& path, const SegmentSurvey& survey) {
    std::error_code error;
    if (exists(path, error)) return survey.sound.contains(path) ? flaw::otherDevice : flaw::damaged;

    const std::string content = job.reel->contentHash(segment).hex();
    const auto anyOther = [&](const auto& test) { return std::ranges::any_of(survey.others, test); };
    if (anyOther([&](const SegmentNote& other) { return other.content == content; })) return flaw::otherProgram;
    if (anyOther([&](const SegmentNote& other) { return other.frames == segment; })) return flaw::otherContent;
    const auto cutsIt = [&](const SegmentNote& other) {
        return other.frames.first <= segment.last && segment.first <= other.frames.last;
    };
    return anyOther(cutsIt) ? "in segments with other bounds: the length, --frames or --segment differs"
                            : flaw::missing;
}

std::string shardsToRunAgain(const Job& job, std::span<const FrameRange> lacking, int shards) {
    const std::vector<int> dealt = shardsOf(job.chunks, shards, job.number);
    std::set<int> numbers;
    for (size_t index = 0; index < dealt.size(); ++index) {
        if (std::ranges::binary_search(lacking, job.chunks[index].first, {}, &FrameRange::first))
            numbers.insert(dealt[index]);
    }
    return fmt::format("these frames fall to shard{} {} of {}", numbers.size() == 1 ? "" : "s", fmt::join(numbers, ","),
                       shards);
}

}  // namespace

std::string segmentNoteText(const DestinationContext& run, FrameRange frames, const DeviceInfo& device) {
    return fmt::format("{}{} {} {} {}", recordOf(device), frames.first, frames.last,
                       run.request.shard.value_or(Shard{}).count, run.job.reel->contentHash(frames).hex());
}

std::optional<SegmentNote> parseSegmentNote(const std::string& text) {
    std::istringstream line(text.substr(text.rfind('\n') + 1));
    SegmentNote note;
    line >> note.frames.first >> note.frames.last >> note.shards >> note.content;
    return line && note.shards > 0 ? std::optional(note) : std::nullopt;
}

void refuseIncompleteVideo(const DestinationContext& run, std::span<const FrameRange> lacking, const PartsFolder& parts,
                           const std::function<fs::path(FrameRange)>& pathOf) {
    const Job& job = run.job;
    std::set<fs::path> own;
    for (const FrameRange segment : job.chunks) own.insert(pathOf(segment));
    const SegmentSurvey survey = surveySegments(run, parts, own);

    Shortfall shortfall;
    for (const FrameRange segment : lacking)
        shortfall.add(segment, flawOfSegment(job, segment, pathOf(segment), survey));

    std::vector<std::string> notes;
    if (survey.shardCounts.size() == 1 && *survey.shardCounts.begin() > 1)
        notes.push_back(shardsToRunAgain(job, lacking, *survey.shardCounts.begin()));
    if (survey.unreadable > 0) {
        notes.push_back(
            fmt::format("\"{}\" holds segments of another size, rate or encoding; give --join the same "
                        "options as the shards",
                        parts.path().string()));
    }
    if (std::error_code error; survey.sound.empty() && exists(job.output.path(), error))
        notes.emplace_back("a file of this name is there, but not as a --join of this very job left it");
    throw shortfall.error(job.output.path(), notes);
}

}  // namespace wavereel
