#include "job/job.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

#include "core/paths.hpp"
#include "job/picture_options.hpp"

namespace wavereel {
namespace {

/// Few, so that frames appear nearly in order; enough that a worker always has one being drawn while it encodes.
constexpr int64_t framesPerSequenceChunk = 6;

void checkOptionsSuit(const RenderRequest& request, OutputKind kind) {
    const auto refuseIf = [](bool wrong, const char* message) {
        if (wrong) throw InputError(message);
    };
    const bool picture = kind == OutputKind::Picture;
    const VideoChoices& video = request.video;
    const bool isTimed = request.time || !request.reel.moment.empty();
    refuseIf(isTimed && (request.frames || request.sheet), "--time goes with neither --frames nor --sheet");
    refuseIf(isTimed && !picture, "--time makes one picture: name a file such as still.png, or use --frames");
    refuseIf(request.sheet && !picture, "--sheet makes one picture: name a file such as sheet.png");
    refuseIf(kind != OutputKind::Video &&
                 (!video.codec.empty() || video.crf || !video.preset.empty() || video.threads || request.segmentFrames),
             "--codec, --crf, --preset, --encoder-threads and --segment are for video files, which this output is not");
    refuseIf(request.prune && (picture || kind == OutputKind::Stream),
             "--prune is for sequences and video files, which this output is not");
    refuseIf(kind == OutputKind::Stream && request.shard, "a stream cannot be rendered in shards");
    refuseIf(kind == OutputKind::Stream && !request.stream, "nothing takes the stream");
    refuseIf(request.join && (picture || kind == OutputKind::Stream),
             "--join is for video files and sequences, which this output is not; shards write whole stills");
    refuseIf(request.join && request.shard, "--join takes the work of all shards, so it does not go with --shard");
    refuseIf(request.join && request.fresh,
             "--join only reuses and --fresh reuses nothing; give --fresh to the shards");
}

void checkFramesSuit(const FrameList& list, const RenderRequest& request, OutputKind kind) {
    if (kind == OutputKind::Sequence || request.sheet) return;
    if (kind == OutputKind::Picture && list.count() > 1)
        throw InputError("one picture holds one frame: name a sequence such as frames/%04d.png, or a video");
    if (list.hasGaps()) {
        throw InputError(
            "a video has no gaps, so --frames must be one range; name a sequence such as frames/%04d.png, or draw "
            "fewer frames with --fps");
    }
}

/// Those options are applied last, so every job would draw the same picture under another name.
void refuseOverriddenSweep(const RenderRequest& request) {
    const ReelOptions& reel = request.reel;
    for (const auto& [key, given] : {std::pair{"size", reel.size.has_value()},
                                     {"fps", !reel.fps.empty()},
                                     {"duration", reel.duration.has_value()},
                                     {"samples", reel.samples.has_value()}}) {
        if (given && request.sweep && request.sweep->path.starts_with(fmt::format("output.{}", key))) {
            throw InputError(fmt::format("--{} would replace every value of the sweep; leave it out", key));
        }
    }
}

void refuseSharedOutputs(std::span<const Job> jobs) {
    std::map<std::filesystem::path, const Job*> writers;
    for (const Job& job : jobs) {
        const auto [earlier, isNew] = writers.emplace(resolvedPath(job.output.path()), &job);
        if (isNew) continue;
        const std::filesystem::path& other = earlier->second->file;
        const bool sameValue = earlier->second->options.sets == job.options.sets;
        const char* remedy = other.stem() != job.file.stem() ? "put {scene} in its name"
                             : !sameValue                    ? "put {value} in its name"
                             : other == job.file             ? "give each file and value once"
                                                             : "render them in separate commands";
        throw InputError(fmt::format(R"(two jobs, from "{}" and "{}", would write "{}"; {})", other.string(),
                                     job.file.string(), job.output.path().string(), remedy));
    }
}

/// A draft has a name of its own, and so parts of its own: it can never stand in for the finished render, or harm it.
std::string outputPatternOf(const RenderRequest& request) {
    std::string pattern = request.output;
    const size_t extension = pattern.rfind('.');
    if (request.reel.draft && extension != std::string::npos) pattern.insert(extension, ".draft");
    return pattern;
}

VideoSettings videoSettingsFor(const Reel& reel, const RenderRequest& request) {
    VideoSettings settings = chooseVideoSettings(*containerFor(request.output), request.video, reel.size(), reel.fps(),
                                                 reel.transparent(), request.bits);
    if (request.reel.draft && request.video.preset.empty()) settings.preset = 0;  // The fastest.
    return settings;
}

/// Empty if they depend on the scene's length.
std::optional<FrameList> fixedFramesOf(const RenderRequest& request, OutputKind kind) {
    if (!request.frames)
        return kind == OutputKind::Picture && !request.sheet ? std::optional(FrameList()) : std::nullopt;
    return request.frames->openRuns.empty() ? std::optional(FrameList(request.frames->runs)) : std::nullopt;
}

FrameList framesOf(const Job& job, const RenderRequest& request) {
    const int64_t last = job.reel->frameCount() - 1;
    if (!request.frames) return fixedFramesOf(request, job.output.kind()).value_or(FrameList(FrameRange{0, last}));
    if (request.frames->highest() > last) {
        throw InputError({job.file}, fmt::format("there is no frame {}: the last is {}; --duration makes it longer",
                                                 request.frames->highest(), last));
    }
    return request.frames->upTo(last);
}

}  // namespace

std::vector<Job> listJobs(const RenderRequest& request) {
    std::vector<std::optional<std::string>> values(1);
    if (request.sweep) values.assign(request.sweep->values.begin(), request.sweep->values.end());

    std::vector<Job> jobs;
    for (const std::filesystem::path& file : request.files) {
        for (const std::optional<std::string>& value : values) {
            Job job{.number = jobs.size(),
                    .file = file,
                    .options = request.reel,
                    .output = OutputPath(outputPatternOf(request), {.scene = file.stem(), .value = value})};
            if (value) job.options.sets.push_back(request.sweep->path + '=' + *value);
            job.options.latestTime = request.time.value_or(0);
            jobs.push_back(std::move(job));
        }
    }
    if (jobs.empty()) throw InputError("there is nothing to render");
    checkOptionsSuit(request, jobs.front().output.kind());
    if (jobs.front().output.kind() == OutputKind::Stream && jobs.size() > 1) {
        throw InputError("a stream holds one scene, with no sweep");
    }
    checkPictureOptions(request);
    if (const std::optional<FrameList> list = fixedFramesOf(request, jobs.front().output.kind())) {
        checkFramesSuit(*list, request, jobs.front().output.kind());
        for (Job& job : jobs) job.options.lastFrame = list->span().last;
    }
    refuseOverriddenSweep(request);
    refuseSharedOutputs(jobs);
    return jobs;
}

void loadJob(Job& job, const RenderRequest& request, AssetCache& assets, InputFiles& inputs, Diagnostics& warnings) {
    job.reel = std::make_shared<const Reel>(job.file, job.options, assets, inputs, warnings);
    if (job.output.kind() == OutputKind::Video) job.video = videoSettingsFor(*job.reel, request);
    job.picture = pictureSettingsFor(*job.reel, request);
    job.list = framesOf(job, request);
    checkFramesSuit(job.list, request, job.output.kind());
    job.frames = job.list.span();
    job.chunks = chunksOf(job, request, job.list);
    job.share = shareOf(job.chunks, request.shard.value_or(Shard{}), job.number);
}

std::vector<FrameRange> chunksOf(const Job& job, const RenderRequest& request, const FrameList& list) {
    if (job.output.kind() == OutputKind::Sequence)
        return evenlySharedChunks({0, list.count() - 1}, framesPerSequenceChunk, request.shard.value_or(Shard{}).count);
    if (request.sheet) return {{0, std::min<int64_t>(request.sheet->columns * request.sheet->rows, list.count()) - 1}};
    const FrameRange frames = list.span();
    if (job.output.kind() != OutputKind::Video) return {frames};
    if (request.segmentFrames) return fixedSegments(frames, *request.segmentFrames);
    return job.reel->isFilm() ? segmentsBetweenCuts(frames, job.reel->cutPoints()) : taperedSegments(frames);
}

}  // namespace wavereel
