#include "regression/report/report_json.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "core/limits.hpp"

namespace wavereel {
namespace {

using Document = nlohmann::ordered_json;

std::string dumped(const Document& json) {
    return json.dump(1, ' ', false, Document::error_handler_t::replace) + '\n';
}

/// To three decimals. Infinity is written as null.
double rounded(double value) {
    return std::round(value * 1000) / 1000;
}

Document textOrNull(const std::string& text) {
    return text.empty() ? Document() : Document(text);
}

Document jsonOf(Size size) {
    return {size.width, size.height};
}

Document jsonOf(const Region& region) {
    return {region.x, region.y, region.width, region.height};
}

Document jsonOf(const Origin& origin) {
    return origin.known() ? Document{{"device", origin.device}, {"driver", origin.driver}} : Document();
}

Document jsonOf(const Comparison& comparison) {
    Document json{{"passed", comparison.passed}, {"sizes", {jsonOf(comparison.sizeA), jsonOf(comparison.sizeB)}}};
    if (!comparison.sameSize()) return json;
    json["score"] = rounded(comparison.score);
    json["psnr"] = rounded(comparison.psnr);
    json["differing_pixels"] = comparison.differingPixels;
    if (comparison.identical()) return json;
    const Comparison::Pixel& pixel = comparison.worstPixel;
    json["worst"] = {{"window", jsonOf(comparison.worstWindow)},
                     {"mean_difference", rounded(comparison.worstMean)},
                     {"pixel", {pixel.x, pixel.y}},
                     {"colors", {pixel.a, pixel.b}}};
    return json;
}

Document jsonOf(const FrameDifference& difference) {
    return {{"frame", difference.frame},
            {"files", Document::array({textOrNull(difference.fileA), textOrNull(difference.fileB)})},
            {"comparison", jsonOf(difference.comparison)}};
}

Document jsonOf(const FrameResult& frame) {
    return {{"frame", frame.frame},
            {"time", rounded(frame.time)},
            {"size", jsonOf(frame.size)},
            {"verdict", toString(frame.verdict)},
            {"message", frame.message},
            {"comparison", frame.comparison ? jsonOf(*frame.comparison) : Document()},
            {"golden_origin", jsonOf(frame.goldenOrigin)},
            {"pictures",
             {{"new", textOrNull(frame.pictures.rendered)},
              {"golden", textOrNull(frame.pictures.golden)},
              {"heat_map", textOrNull(frame.pictures.heatMap)}}}};
}

template <typename Item>
Document arrayOf(const std::vector<Item>& items) {
    Document array = Document::array();
    for (const Item& item : items) array.push_back(jsonOf(item));
    return array;
}

Document jsonOf(const SceneResult& scene) {
    const std::string& file = scene.file.native();
    Document json{{"file", file},
                  {"verdict", toString(scene.verdict())},
                  {"has_errors", scene.hasErrors()},
                  {"log", scene.log()},
                  {"tolerance", scene.options.tolerance},
                  {"ignore", arrayOf(scene.options.ignore)},
                  {"seconds", rounded(scene.seconds)},
                  {"frames", arrayOf(scene.frames)}};
    if (validUtf8(file) != file) json["file_bytes"] = std::vector<uint8_t>(file.begin(), file.end());
    return json;
}

ReportedScene reportedScene(const Document& json) {
    std::string file = json.at("file").get<std::string>();
    if (json.contains("file_bytes")) {
        const auto bytes = json.at("file_bytes").get<std::vector<uint8_t>>();
        // Only where the name that people are shown stands for these bytes.
        if (std::string exact(bytes.begin(), bytes.end()); validUtf8(exact) == file) file = std::move(exact);
    }
    ReportedScene scene{.file = file, .broken = json.at("has_errors").get<bool>()};
    for (const Document& frame : json.at("frames")) {
        const Document& number = frame.at("frame");
        if (!number.is_number_unsigned() || number.get<uint64_t>() >= limits::frames) {
            throw InputError(fmt::format("the report has a bad frame number for \"{}\"", scene.file.string()));
        }
        for (const Document& picture : frame.at("pictures")) {
            if (picture.is_string()) scene.pictures.push_back(picture.get<std::string>());
        }
        scene.frames.push_back({.frame = number.get<int64_t>(),
                                .passed = frame.at("verdict").get<std::string>() == toString(Verdict::Passed),
                                .picture = frame.at("pictures").at("new").get<std::string>()});
    }
    return scene;
}

}  // namespace

std::string toJson(const SuiteResult& suite) {
    Document json{{"format", reportFormat},
                  {"verdict", toString(suite.verdict())},
                  {"origin", jsonOf(suite.origin)},
                  {"other_origins", arrayOf(suite.otherOrigins())},
                  {"seconds", rounded(suite.seconds)},
                  {"counts", Document::object()},
                  {"scenes", Document::array()},
                  {"unused_goldens", Document::array()},
                  {"skipped", Document::array()}};
    for (const Verdict verdict : {Verdict::Broken, Verdict::Changed, Verdict::Missing, Verdict::Passed}) {
        json["counts"][std::string(toString(verdict))] = suite.count(verdict);
        for (const SceneResult& scene : suite.scenes) {
            if (scene.verdict() == verdict) json["scenes"].push_back(jsonOf(scene));
        }
    }
    for (const auto& golden : suite.unusedGoldens) json["unused_goldens"].push_back(golden.string());
    for (const auto& [file, reason] : suite.skipped) {
        json["skipped"].push_back({{"file", file.string()}, {"reason", reason}});
    }
    return dumped(json);
}

std::string toJson(const DiffResult& diff) {
    return dumped({{"passed", diff.passed()},
                   {"frames", {diff.framesA, diff.framesB}},
                   {"failed_frames", diff.failedFrames},
                   {"first", diff.firstFailed ? jsonOf(*diff.firstFailed) : Document()},
                   {"worst", jsonOf(diff.worst)}});
}

std::string validUtf8(const std::string& bytes) {
    return Document::parse(dumped(bytes)).get<std::string>();
}

std::vector<ReportedScene> readReportedScenes(const std::filesystem::path& file) {
    const auto notAReport = [&] {
        return InputError({file.string()}, "this is not a report of `wavereel test`, or it is damaged");
    };
    const auto withinNestingLimit = [&](int depth, Document::parse_event_t, const Document&) {
        if (depth > limits::nesting) throw notAReport();
        return true;
    };
    try {
        const Document json = Document::parse(readFile(file, limits::textFileBytes), withinNestingLimit);
        if (json.at("format").get<std::string>() != reportFormat) throw notAReport();
        std::vector<ReportedScene> scenes;
        for (const Document& scene : json.at("scenes")) scenes.push_back(reportedScene(scene));
        return scenes;
    } catch (const Document::exception&) {
        throw notAReport();
    }
}

}  // namespace wavereel
