#include "film/reel.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "film/loading/object_ids.hpp"
#include "film/loading/video_library.hpp"
#include "film/timeline/mark_checks.hpp"
#include "film/timeline/soundtrack.hpp"
#include "film/timeline/timeline.hpp"
#include "film/timeline/video_sound.hpp"

namespace wavereel {
namespace {

Override sizeOverride(Size size) {
    return makeOverride("output.size", fmt::format("[{},{}]", size.width, size.height),
                        fmt::format("--size {}x{}", size.width, size.height));
}

Override outputOverride(const std::string& key, const std::string& value) {
    return makeOverride("output." + key, value, fmt::format("--{} {}", key, value));
}

/// At most 360 pixels on the shorter side, and even if it shrinks.
Size draftSizeOf(Size full) {
    const int shorter = std::min(full.width, full.height);
    const auto shrunk = [&](int side) { return 2 * (side * 180 / shorter); };
    return shorter > 360 ? Size{shrunk(full.width), shrunk(full.height)} : full;
}

void addQualityOverrides(std::vector<Override>& overrides, const ReelOptions& options) {
    if (options.draft) {
        overrides.push_back(makeOverride("output.samples", "1", "--draft"));
        overrides.push_back(makeOverride("output.shutter", "0", "--draft"));
    }
    if (options.samples) overrides.push_back(outputOverride("samples", std::to_string(*options.samples)));
}

LoadOptions loadOptionsFor(const ReelOptions& options) {
    LoadOptions load;
    for (const std::string& assignment : options.sets) load.overrides.push_back(parseOverride(assignment));
    if (options.size) load.overrides.push_back(sizeOverride(*options.size));
    if (!options.fps.empty()) load.overrides.push_back(outputOverride("fps", options.fps));
    if (options.duration) load.overrides.push_back(outputOverride("duration", fmt::format("{}", *options.duration)));
    addQualityOverrides(load.overrides, options);
    if (!options.mesh.empty()) load.mesh = options.mesh;
    load.use = options.use;
    return load;
}

std::shared_ptr<const LoadedScene> loadMainFile(const std::filesystem::path& file, const ReelOptions& options,
                                                SceneCache& scenes) {
    const std::shared_ptr<const LoadedScene> loaded = scenes.load(file, loadOptionsFor(options));
    const std::optional<Size> testSize = loaded->scene().test.size;
    return options.testSize && testSize && !options.size ? scenes.changed(*loaded, {sizeOverride(*testSize)}) : loaded;
}

/// What holds for every shot, whatever the shot sets.
std::vector<Override> finalShotOverrides(const Scene& film, const ReelOptions& options) {
    // A scene's own test names frames and pixels that a shot of it need not have.
    std::vector<Override> overrides{sizeOverride(film.output.size), makeOverride("test", "{}", "a film")};
    addQualityOverrides(overrides, options);
    return overrides;
}

void checkFilm(const Scene& film, int64_t frames, const std::filesystem::path& file, const ReelOptions& options,
               Diagnostics& diagnostics) {
    checkMarks(film, diagnostics);
    // An option may shorten the film past its test frames, and a shot that failed to load always does.
    if (options.duration || !options.fps.empty() || !options.sets.empty() || diagnostics.hasErrors()) return;
    for (const int64_t frame : film.test.frames) {
        if (frame < frames) continue;
        diagnostics.error({file.string()},
                          fmt::format("test.frames: the film has no frame {}; its last is {}", frame, frames - 1));
    }
}

}  // namespace

Reel::Reel(const std::filesystem::path& file, const ReelOptions& options, AssetCache& assets, InputFiles& inputs,
           Diagnostics& warnings) {
    Diagnostics diagnostics;
    InputFiles files = inputs.nested();
    VideoLibrary videos(options.decodesVideos);
    const LoadContext load{assets, files, diagnostics, options.strict ? MissingFiles::Fail : MissingFiles::Warn,
                           std::bind_front(&VideoLibrary::playAsTexture, &videos)};
    SceneCache scenes(load, options.aovs.motion);
    main_ = loadMainFile(file, options, scenes);
    const Scene& scene = main_->scene();
    size_ = options.draft ? draftSizeOf(scene.output.size) : scene.output.size;
    fps_ = scene.output.fps;
    if (!options.moment.empty())
        moment_ = timeAmongMarkers(makeOverride("", options.moment, "--time " + options.moment).value, scene, load);
    const double latestTime = std::max(options.latestTime, moment_.value_or(0));
    ReelContext context{load, scenes, videos, size_, fps_, options.view};
    if (options.lastFrame && *options.lastFrame < limits::frames)
        context.lastTime = std::max(frameTime(*options.lastFrame, fps_), latestTime);

    const bool film = !scene.presentation.shots.empty();
    const auto timeline =
        film ? std::make_shared<Timeline>(scene, finalShotOverrides(scene, options), latestTime, context)
             : std::make_shared<Timeline>(main_, latestTime, context);
    const auto filmGraphics = film ? std::make_shared<Graphics>(scene.presentation, context) : nullptr;
    arrangeGraphics(filmGraphics.get(), timeline->graphicsInShots(), scene.output.size, context);
    timeline_ = timeline;
    filmGraphics_ = filmGraphics;
    frameCount_ = timeline_->frameCount();
    transparent_ = timeline_->transparent();
    tracks_ = timeline_->tracks();
    if (film) {
        const Excerpt whole{.period = {0, frameTime(frameCount_, fps_)}};
        addSounds(tracks_, scene.presentation.audio, whole, context);
        addVideoSounds(tracks_, scene.presentation, whole, context);
        addSubtitles(tracks_, filmGraphics_->subtitles(), whole);
    }
    if (scene.presentation.loudness) tracks_.loudness = {*scene.presentation.loudness, frameTime(frameCount_, fps_)};
    scenes.simulateAll();
    videoBytes_ = videos.readerBytes();
    aovs_ = options.aovs;
    if (aovs_.id) objectIds_ = std::make_shared<const ObjectIds>(assignObjectIds(scenes.objectNames()));
    aovHash_ =
        hashNumbers(aovs_.depth, aovs_.normal, aovs_.id, aovs_.motion).then(aovs_.id ? hashOfIds(*objectIds_) : Hash{});

    if (film) checkFilm(scene, frameCount_, file, options, diagnostics);
    diagnostics.throwIfErrors();
    for (const Diagnostic& diagnostic : diagnostics.all()) warnings.add(diagnostic);
}

FramePlan Reel::plan(double seconds) const {
    FramePlan plan{.size = size(), .transparent = transparent(), .aovs = aovs_, .objectIds = objectIds_};
    timeline_->addTo(plan, seconds);
    if (filmGraphics_) filmGraphics_->draw(filmGraphics_->canvasOn(plan.sprites), seconds, {});
    return plan;
}

int64_t Reel::planningBytes() const {
    constexpr int64_t aovPixelBytes = 4 * 28;  // All the planes, in the frames on their way and in the encoder.
    const int64_t planeBytes = aovs_.any() ? aovPixelBytes * static_cast<int64_t>(size_.area()) : 0;
    return timeline_->planningBytes() * (1 + aovs_.any() + aovs_.motion) + planeBytes + videoBytes_;
}

Hash Reel::contentHash(FrameRange frames) const {
    return hashNumbers(size().width, size().height, fps().numerator, fps().denominator, transparent())
        .then(aovs_.any() ? timeline_->hash(frames).then(aovHash_) : timeline_->hash(frames))
        .then(filmGraphics_ ? filmGraphics_->hash({0, frames, fps()}) : Hash{});
}

std::vector<int64_t> Reel::cutPoints() const {
    return timeline_->cutPoints();
}

const TestSettings& Reel::test() const {
    return main_->scene().test;
}

std::string Reel::describeModels() const {
    return wavereel::describeModels(main_->scene());
}

}  // namespace wavereel
