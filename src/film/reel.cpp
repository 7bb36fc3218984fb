#include "film/reel.hpp"

#include <fmt/core.h>

#include "film/timeline/soundtrack.hpp"
#include "film/timeline/timeline.hpp"

namespace wavereel {
namespace {

Override sizeOverride(Size size) {
    return makeOverride("output.size", fmt::format("[{},{}]", size.width, size.height),
                        fmt::format("--size {}x{}", size.width, size.height));
}

Override outputOverride(const std::string& key, const std::string& value) {
    return makeOverride("output." + key, value, fmt::format("--{} {}", key, value));
}

LoadOptions loadOptionsFor(const ReelOptions& options) {
    LoadOptions load;
    for (const std::string& assignment : options.sets) load.overrides.push_back(parseOverride(assignment));
    if (options.size) load.overrides.push_back(sizeOverride(*options.size));
    if (!options.fps.empty()) load.overrides.push_back(outputOverride("fps", options.fps));
    if (options.duration) load.overrides.push_back(outputOverride("duration", fmt::format("{}", *options.duration)));
    if (options.samples) load.overrides.push_back(outputOverride("samples", std::to_string(*options.samples)));
    if (!options.mesh.empty()) load.mesh = options.mesh;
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
    if (options.samples) overrides.push_back(outputOverride("samples", std::to_string(*options.samples)));
    return overrides;
}

void checkFilm(const Scene& film, int64_t frames, const std::filesystem::path& file, const ReelOptions& options,
               Diagnostics& diagnostics) {
    for (const Overlay& overlay : film.presentation.overlays) {
        const auto* label = std::get_if<LabelOverlay>(&overlay.content);
        if (label && label->follows()) {
            diagnostics.error(overlay.where, R"(a label that points into a scene belongs in its shot's "overlays")");
        }
    }
    // An option may shorten the film past its test frames, and a shot that failed to load always does.
    if (options.duration || !options.fps.empty() || !options.sets.empty() || diagnostics.hasErrors()) return;
    for (const int64_t frame : film.test.frames) {
        if (frame < frames) continue;
        diagnostics.error({file.string()},
                          fmt::format("test.frames: the film has no frame {}; its last is {}", frame, frames - 1));
    }
}

}  // namespace

struct Reel::Content {
    Content(std::shared_ptr<const LoadedScene> file, const ReelOptions& options, ReelContext& context)
        : main(std::move(file)),
          timeline(isFilm() ? Timeline(main->scene(), finalShotOverrides(main->scene(), options), options.latestTime,
                                       context)
                            : Timeline(main, options.latestTime, context)),
          transparent(timeline.transparent()),
          tracks(timeline.tracks()) {
        if (!isFilm()) return;
        const Excerpt whole{.period = {0, frameTime(timeline.frameCount(), context.fps)}};
        filmGraphics.emplace(main->scene().presentation, context);
        addSounds(tracks, main->scene().presentation.audio, whole, context);
        addSubtitles(tracks, filmGraphics->subtitles(), whole);
    }

    bool isFilm() const { return !main->scene().presentation.shots.empty(); }

    std::shared_ptr<const LoadedScene> main;
    Timeline timeline;
    bool transparent;
    VideoTracks tracks;
    std::optional<Graphics> filmGraphics;  ///< Over every shot, on the film's clock.
};

Reel::Reel(const std::filesystem::path& file, const ReelOptions& options, AssetCache& assets, InputFiles& inputs,
           Diagnostics& warnings) {
    Diagnostics diagnostics;
    InputFiles files = inputs.nested();
    const LoadContext load{assets, files, diagnostics, options.strict ? MissingFiles::Fail : MissingFiles::Warn};
    SceneCache scenes(load);
    const std::shared_ptr<const LoadedScene> main = loadMainFile(file, options, scenes);
    ReelContext context{load, scenes, main->scene().output.size, main->scene().output.fps, options.view};
    content_ = std::make_shared<Content>(main, options, context);
    scenes.simulateAll();
    if (isFilm()) checkFilm(main->scene(), frameCount(), file, options, diagnostics);
    diagnostics.throwIfErrors();
    for (const Diagnostic& diagnostic : diagnostics.all()) warnings.add(diagnostic);
}

bool Reel::isFilm() const {
    return content_->isFilm();
}

Size Reel::size() const {
    return content_->main->scene().output.size;
}

Rational Reel::fps() const {
    return content_->main->scene().output.fps;
}

int64_t Reel::frameCount() const {
    return content_->timeline.frameCount();
}

bool Reel::transparent() const {
    return content_->transparent;
}

FramePlan Reel::plan(double seconds) const {
    FramePlan plan{.size = size(), .transparent = transparent()};
    content_->timeline.addTo(plan, seconds);
    if (const auto& graphics = content_->filmGraphics) graphics->draw(graphics->canvasOn(plan.sprites), seconds, {});
    return plan;
}

int64_t Reel::planningBytes() const {
    return content_->timeline.planningBytes();
}

Hash Reel::contentHash(FrameRange frames) const {
    const auto& graphics = content_->filmGraphics;
    return hashNumbers(size().width, size().height, fps().numerator, fps().denominator, transparent())
        .then(content_->timeline.hash(frames))
        .then(graphics ? graphics->hash({0, frames, fps()}) : Hash{});
}

std::vector<int64_t> Reel::cutPoints() const {
    return content_->timeline.cutPoints();
}

const VideoTracks& Reel::tracks() const {
    return content_->tracks;
}

const TestSettings& Reel::test() const {
    return content_->main->scene().test;
}

}  // namespace wavereel
