#include "regression/report/report_reader.hpp"

#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "core/limits.hpp"
#include "core/paths.hpp"
#include "regression/report/report.hpp"
#include "regression/report/report_json.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

using Stored = nlohmann::json;

/// Thrown for a value that no report has. The library throws for a missing key or a wrong type.
struct DamagedReport : std::exception {};

void requireOfReport(bool truth) {
    if (!truth) throw DamagedReport();
}

double storedNumber(const Stored& json, double least = 0, double most = largestReportedNumber) {
    const auto value = json.get<double>();
    requireOfReport(json.is_number() && value >= least && value <= most);
    return value;
}

int storedInteger(const Stored& json, int64_t least = 0, int64_t most = std::numeric_limits<int>::max()) {
    requireOfReport(json.is_number_integer());
    return static_cast<int>(storedNumber(json, static_cast<double>(least), static_cast<double>(most)));
}

const Stored::array_t& storedList(const Stored& json) {
    return json.get_ref<const Stored::array_t&>();
}

std::string storedText(const Stored& json) {
    return json.get<std::string>();
}

std::string storedTextOrNull(const Stored& json) {
    return json.is_null() ? "" : storedText(json);
}

Size storedSize(const Stored& json) {
    return {storedInteger(json.at(0), 1), storedInteger(json.at(1), 1)};
}

Region storedRegion(const Stored& json) {
    const auto at = [&](size_t i) { return storedInteger(json.at(i), std::numeric_limits<int>::min()); };
    return {at(0), at(1), at(2), at(3)};
}

std::array<uint8_t, 4> storedColor(const Stored& json) {
    const auto at = [&](size_t i) { return static_cast<uint8_t>(storedInteger(json.at(i), 0, 255)); };
    return {at(0), at(1), at(2), at(3)};
}

Origin storedOrigin(const Stored& json) {
    if (json.is_null()) return {};
    Origin origin{.device = storedText(json.at("device")), .driver = storedText(json.at("driver"))};
    requireOfReport(origin.known());
    return origin;
}

Verdict storedVerdict(const Stored& json) {
    for (const Verdict verdict : {Verdict::Passed, Verdict::Missing, Verdict::Changed, Verdict::Broken}) {
        if (storedText(json) == toString(verdict)) return verdict;
    }
    throw DamagedReport();
}

Comparison storedComparison(const Stored& json) {
    Comparison comparison{.passed = json.at("passed").get<bool>(),
                          .sizeA = storedSize(json.at("sizes").at(0)),
                          .sizeB = storedSize(json.at("sizes").at(1))};
    if (!comparison.sameSize()) return comparison;
    comparison.score = storedNumber(json.at("score"));
    const Stored& psnr = json.at("psnr");
    comparison.psnr =
        psnr.is_null() ? std::numeric_limits<double>::infinity() : storedNumber(psnr, -largestReportedNumber);
    comparison.differingPixels = storedInteger(json.at("differing_pixels"));
    if (comparison.identical()) return comparison;
    if (json.contains("seen")) comparison.seen = storedText(json.at("seen"));
    const Stored& worst = json.at("worst");
    comparison.worstWindow = storedRegion(worst.at("window"));
    comparison.worstMean = storedNumber(worst.at("mean_difference"));
    comparison.worstPixel = {.x = storedInteger(worst.at("pixel").at(0)),
                             .y = storedInteger(worst.at("pixel").at(1)),
                             .a = storedColor(worst.at("colors").at(0)),
                             .b = storedColor(worst.at("colors").at(1))};
    return comparison;
}

FrameResult storedFrame(const Stored& json) {
    const Stored& pictures = json.at("pictures");
    FrameResult frame{.frame = storedInteger(json.at("frame"), 0, limits::frames - 1),
                      .time = storedNumber(json.at("time")),
                      .size = storedSize(json.at("size")),
                      .verdict = storedVerdict(json.at("verdict")),
                      .message = storedText(json.at("message")),
                      .goldenOrigin = storedOrigin(json.at("golden_origin")),
                      .pictures = {.rendered = storedText(pictures.at("new")),
                                   .golden = storedTextOrNull(pictures.at("golden")),
                                   .heatMap = storedTextOrNull(pictures.at("heat_map"))}};
    requireOfReport(!frame.pictures.rendered.empty());
    if (pictures.contains("exr")) frame.pictures.renderedLight = storedTextOrNull(pictures.at("exr"));
    if (pictures.contains("golden_exr")) frame.pictures.goldenLight = storedTextOrNull(pictures.at("golden_exr"));
    if (const Stored& comparison = json.at("comparison"); !comparison.is_null()) {
        frame.comparison = storedComparison(comparison);
    }
    return frame;
}

fs::path storedSceneFile(const Stored& scene) {
    std::string file = storedText(scene.at("file"));
    requireOfReport(!file.empty() && file.find('\0') == std::string::npos);
    if (!scene.contains("file_bytes")) return file;
    std::string exact;
    for (const Stored& byte : storedList(scene.at("file_bytes")))
        exact += static_cast<char>(storedInteger(byte, 0, 255));
    // Only where the name that people are shown stands for these bytes.
    return validUtf8(exact) == file ? exact : file;
}

/// A report of version 0.1.0 names only one origin, for all its scenes.
SceneResult storedScene(const Stored& json, const Origin& ofReport) {
    SceneResult scene{.file = storedSceneFile(json),
                      .reported = {.text = storedText(json.at("log")), .hasErrors = json.at("has_errors").get<bool>()},
                      .origin = json.contains("origin") ? storedOrigin(json.at("origin")) : ofReport,
                      .options = {.tolerance = storedNumber(json.at("tolerance"))},
                      .seconds = storedNumber(json.at("seconds"))};
    for (const Stored& region : storedList(json.at("ignore"))) scene.options.ignore.push_back(storedRegion(region));
    for (const Stored& frame : storedList(json.at("frames"))) scene.frames.push_back(storedFrame(frame));
    requireOfReport(scene.origin.known() && (scene.hasErrors() || !scene.frames.empty()));
    return scene;
}

SuiteShard storedShard(const Stored& json) {
    const int count = storedInteger(json.at("count"), 1);
    return {.shard = {.number = storedInteger(json.at("number"), 1, count), .count = count},
            .suite = storedText(json.at("suite"))};
}

SuiteResult storedSuite(const Stored& json) {
    requireOfReport(storedText(json.at("format")) == reportFormat);
    SuiteResult suite{.origin = storedOrigin(json.at("origin")), .seconds = storedNumber(json.at("seconds"))};
    requireOfReport(suite.origin.known());
    if (json.contains("shard") && !json.at("shard").is_null()) suite.shard = storedShard(json.at("shard"));
    if (json.contains("filters")) suite.filters = json.at("filters").get<std::vector<std::string>>();
    for (const Stored& scene : storedList(json.at("scenes"))) suite.scenes.push_back(storedScene(scene, suite.origin));
    for (const Stored& golden : storedList(json.at("unused_goldens"))) {
        suite.unusedGoldens.emplace_back(storedText(golden));
    }
    for (const Stored& each : storedList(json.at("skipped"))) {
        suite.skipped.push_back({storedText(each.at("file")), storedText(each.at("reason"))});
    }
    return suite;
}

}  // namespace

fs::path reportFolderOf(const fs::path& named) {
    std::error_code unknown;
    const bool isPage = named.filename() == reportPageName || named.filename() == reportDataName;
    fs::path folder = isPage && !fs::is_directory(named, unknown) ? named.parent_path() : named;
    if (fs::is_regular_file(folder, unknown)) {
        throw InputError(fmt::format("\"{}\" is a file; name a report's folder, unpacked", named.string()));
    }
    if (!fs::exists(folder / reportDataName, unknown)) {
        throw InputError(
            fmt::format("there is no report in \"{}\"; `wavereel test --report DIR` writes one", named.string()));
    }
    return folder;
}

SuiteResult parseReport(std::string_view json, const std::string& name) {
    const std::string notAReport = "this is not a report of `wavereel test`, or it is damaged";
    const auto withinNestingLimit = [](int depth, Stored::parse_event_t, const Stored&) {
        requireOfReport(depth <= limits::nesting);
        return true;
    };
    try {
        SuiteResult suite = storedSuite(Stored::parse(json, withinNestingLimit));
        // Only a shard can have had nothing to test.
        requireOfReport(suite.shard || !suite.scenes.empty());
        return suite;
    } catch (const Stored::exception&) {
        throw InputError({name}, notAReport);
    } catch (const DamagedReport&) {
        throw InputError({name}, notAReport);
    }
}

SuiteResult readReportData(const fs::path& file) {
    if (!liesWithin(file, file.parent_path())) throw InputError({file.string()}, "this leads out of its report");
    return parseReport(readFile(file, limits::textFileBytes), file.string());
}

std::string readReportPicture(const fs::path& folder, const std::string& name) {
    const fs::path file = folder / name;
    if (!liesWithin(file, folder)) {
        throw InputError(fmt::format("the report's picture \"{}\" lies outside of it", name));
    }
    std::string bytes = readFile(file, limits::assetFileBytes);
    if (reportPictureName(bytes) != name) {
        throw InputError(
            fmt::format("\"{}\" is not the picture that the test drew; fetch the report again", file.string()));
    }
    return bytes;
}

}  // namespace wavereel
