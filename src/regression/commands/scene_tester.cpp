#include "regression/commands/scene_tester.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include <fmt/format.h>

#include "assets/image/image_file.hpp"
#include "core/limits.hpp"
#include "film/reel.hpp"
#include "media/picture/png.hpp"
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

SceneResult SceneTester::test(const fs::path& file, InputFiles& inputs) {
    const auto start = std::chrono::steady_clock::now();
    SceneResult scene{.file = file};
    Diagnostics diagnostics;
    try {
        testFrames(openForTest(file, assets_, inputs, diagnostics), inputs.scope(), scene);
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

void SceneTester::testFrames(const Reel& reel, const ReadScope& scope, SceneResult& scene) {
    scene.options = compareOptionsOf(reel.test(), exact_);
    const std::vector<int64_t> frames = framesToTest(reel);
    const auto submit = [&](int64_t frame) {
        return renderer_.submit(reel.plan(frameTime(frame, reel.fps())), PixelFormat::Rgba);
    };
    std::unique_ptr<PendingFrame> pending = submit(frames.front());
    std::vector<uint8_t> firstPixels;
    for (size_t i = 0; i < frames.size(); ++i) {
        const Image rendered = imageOf(pending->wait());
        pending = i + 1 < frames.size() ? submit(frames[i + 1]) : nullptr;  // Drawn while this one is judged.
        const fs::path golden = findGolden(scene.file, frames[i], scope);
        // A still scene needs one golden. If it starts to move, the others are missing; if it stops, they differ.
        if (rendered.rgba == firstPixels && !mayExist(golden, scope)) continue;
        if (i == 0 && importing::isUnityFile(scene.file)) firstPixels = rendered.rgba;
        FrameResult result = judge(rendered, golden, scope, scene.options);
        result.frame = frames[i];
        result.time = frameTime(frames[i], reel.fps());
        scene.frames.push_back(std::move(result));
    }
}

FrameResult SceneTester::judge(const Image& rendered, const fs::path& golden, const ReadScope& scope,
                               const CompareOptions& options) {
    FrameResult result{.size = rendered.size};
    if (report_ != nullptr) result.pictures.rendered = report_->addPicture(encodeGolden(rendered, origin_));

    if (!mayExist(golden, scope)) {
        result.verdict = Verdict::Missing;
        result.message = fmt::format("there is no golden \"{}\"", golden.string());
        return result;
    }
    std::string bytes;
    Image expected;
    try {
        bytes = readFile(golden, limits::assetFileBytes, scope);
        expected = decodeImage(bytes, golden.string());
    } catch (const InputError& failure) {
        result.verdict = Verdict::Broken;
        result.message = failure.diagnostics().front().message;
        return result;
    }

    const Comparison& comparison = result.comparison.emplace(compare(expected, rendered, options));
    result.verdict = comparison.passed ? Verdict::Passed : Verdict::Changed;
    result.message = describe(comparison);
    result.goldenOrigin = originOf(bytes);
    if (report_ != nullptr) {
        result.pictures.golden = report_->addPicture(bytes);
        if (!comparison.identical()) {
            result.pictures.heatMap = report_->addPicture(encodePng(drawHeatMap(expected, rendered, options).view()));
        }
    }
    return result;
}

}  // namespace wavereel
