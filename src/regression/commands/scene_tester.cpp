#include "regression/commands/scene_tester.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include <fmt/format.h>

#include "assets/image/image_header.hpp"
#include "core/limits.hpp"
#include "film/reel.hpp"
#include "media/picture/png.hpp"
#include "regression/comparison/full_picture.hpp"
#include "regression/comparison/heat_map.hpp"
#include "regression/report/report.hpp"
#include "render/frame_plan.hpp"
#include "scene/description/scene.hpp"
#include "scene/importing/import.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

/// Unity's files have no `test` key to keep their goldens small.
std::optional<Size> defaultTestSize(const fs::path& file) {
    if (!importing::isUnityFile(file)) return std::nullopt;
    return importing::unityFileKind(file) == importing::UnityFile::Scene ? Size{640, 360} : Size{320, 180};
}

Reel openForTest(const fs::path& file, AssetCache& assets, InputFiles& inputs, Diagnostics& warnings) {
    return {file, {.size = defaultTestSize(file), .strict = true, .testSize = true}, assets, inputs, warnings};
}

std::vector<int64_t> framesToTest(const Reel& reel) {
    const std::vector<int64_t>& named = reel.test().frames;
    std::set<int64_t> frames(named.begin(), named.end());
    if (frames.empty()) frames = {0, reel.frameCount() / 2, reel.frameCount() - 1};
    return {frames.begin(), frames.end()};
}

CompareOptions compareOptionsOf(const TestSettings& settings, bool exact) {
    CompareOptions options{.tolerance = exact ? 0 : settings.tolerance};
    for (const auto& [x, y, width, height] : settings.ignore) options.ignore.push_back({x, y, width, height});
    return options;
}

Image imageOf(const FrameView& frame) {
    Image image(frame.size);
    std::ranges::copy(frame.bytes, image.rgba.begin());
    return image;
}

}  // namespace

SceneTester::SceneTester(const RendererOptions& renderer, bool exact, ReportWriter* report)
    : renderer_(renderer),
      origin_{.device = renderer_.device().name, .driver = renderer_.device().driver},
      exact_(exact),
      report_(report) {}

SceneResult SceneTester::test(const fs::path& file, InputFiles& inputs, const SceneClock::Advance& advance) {
    const auto start = std::chrono::steady_clock::now();
    SceneResult scene{.file = file};
    Diagnostics diagnostics;
    try {
        testFrames(openForTest(file, assets_, inputs, diagnostics), inputs.scope(), scene, advance);
    } catch (const InputError& failure) {
        diagnostics.add(failure, {file.string()});
    }
    scene.diagnostics = diagnostics.all();
    scene.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return scene;
}

InputFiles SceneTester::inputsOf(const fs::path& file, InputFiles inputs) {
    try {
        Diagnostics unheard;
        openForTest(file, assets_, inputs, unheard);
    } catch (const InputError&) {
        // A part need not stand on its own, and a scene will fail again when it is tested.
    }
    return inputs;
}

void SceneTester::testFrames(const Reel& reel, const ReadScope& scope, SceneResult& scene,
                             const SceneClock::Advance& advance) {
    scene.options = compareOptionsOf(reel.test(), exact_);
    advance(scene);
    const std::vector<int64_t> frames = framesToTest(reel);
    const PictureFormat format = reel.test().format == GoldenFormat::Exr ? PictureFormat::Exr : PictureFormat::Png;
    const PixelFormat pixelFormat = pixelFormatFor(choosePictureSettings(format, {}, true));
    const auto submit = [&](int64_t frame) {
        return renderer_.submit(reel.plan(frameTime(frame, reel.fps())), pixelFormat);
    };
    std::unique_ptr<PendingFrame> pending = submit(frames.front());
    std::vector<uint8_t> firstPixels;
    for (size_t i = 0; i < frames.size(); ++i) {
        const std::span<const uint8_t> drawn = pending->wait().bytes;
        const std::vector<uint8_t> pixels(drawn.begin(), drawn.end());
        pending = i + 1 < frames.size() ? submit(frames[i + 1]) : nullptr;  // Drawn while this one is judged.
        const fs::path golden = findGolden(scene.file, frames[i], format, scope);
        // A still scene needs one golden. If it starts to move, the others are missing; if it stops, they differ.
        if (pixels == firstPixels && !mayExist(golden, scope)) continue;
        if (i == 0 && importing::isUnityFile(scene.file)) firstPixels = pixels;
        FrameResult result = judge({reel.size(), pixelFormat, pixels}, golden, scope, scene.options);
        result.frame = frames[i];
        result.time = frameTime(frames[i], reel.fps());
        scene.frames.push_back(std::move(result));
        advance(scene);
    }
}

FrameResult SceneTester::judge(const FrameView& frame, const fs::path& golden, const ReadScope& scope,
                               const CompareOptions& options) {
    FrameResult result{.size = frame.size, .golden = golden};
    const BitDepth depth = bitDepthFor(options);
    const std::string light = holdsLight(frame.format) ? encodeLightGolden(frame, origin_) : "";
    FullPicture rendered = light.empty() ? FullPicture{imageOf(frame)} : decodeFullPicture(light, "a frame", depth);
    if (report_ != nullptr && !light.empty()) result.pictures.renderedLight = report_->addPicture(light);
    const auto show = [&](const Image& image, const Origin& origin) {
        return report_ == nullptr ? "" : report_->addPicture(encodeGolden(image, origin));
    };
    const auto unjudged = [&](Verdict verdict, std::string message) {
        result.verdict = verdict;
        result.message = std::move(message);
        result.pictures.rendered = show(rendered.image, origin_);
        return result;
    };

    if (!mayExist(golden, scope)) {
        return unjudged(Verdict::Missing, fmt::format("there is no golden \"{}\"", golden.string()));
    }
    std::string bytes;
    FullPicture expected;
    try {
        bytes = readFile(golden, limits::assetFileBytes, scope);
        expected = decodeFullPicture(bytes, golden.string(), depth);
        result.goldenOrigin = originOf(bytes);
    } catch (const InputError& failure) {
        return unjudged(Verdict::Broken, failure.diagnostics().front().message);
    }
    // A golden that `render` made may have passes, which a test does not draw.
    std::erase_if(expected.channels, [&](const auto& channel) { return !rendered.channels.contains(channel.first); });

    const ComparedViews views = comparePictures(expected, rendered, options);
    const Comparison& comparison = result.comparison.emplace(views.comparison);
    result.verdict = comparison.passed ? Verdict::Passed : Verdict::Changed;
    result.message = describe(comparison);
    if (report_ == nullptr) return result;

    // A change in light shows only as dark as it was found. A PNG's new frame is also what is approved.
    const bool showsViews = !light.empty() && !comparison.passed && depth == BitDepth::Eight;
    result.pictures.rendered = show(showsViews ? views.b : rendered.image, origin_);
    if (imageFormatOf(bytes) == ImageFormat::Exr) {
        result.pictures.golden = show(showsViews ? views.a : expected.image, result.goldenOrigin);
        result.pictures.goldenLight = report_->addPicture(bytes);
    } else {
        result.pictures.golden = report_->addPicture(bytes);
    }
    if (!comparison.identical()) {
        result.pictures.heatMap = report_->addPicture(encodePng(drawHeatMap(views.a, views.b, options).view()));
    }
    return result;
}

}  // namespace wavereel
