#include "regression/report/report_json.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

namespace wavereel {
namespace {

using Document = nlohmann::ordered_json;

constexpr int regressionJsonVersion = 1;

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
    if (!comparison.seen.empty()) json["seen"] = comparison.seen;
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
              {"heat_map", textOrNull(frame.pictures.heatMap)},
              {"exr", textOrNull(frame.pictures.renderedLight)},
              {"golden_exr", textOrNull(frame.pictures.goldenLight)}}}};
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
                  {"origin", jsonOf(scene.origin)},
                  {"tolerance", scene.options.tolerance},
                  {"ignore", arrayOf(scene.options.ignore)},
                  {"seconds", rounded(scene.seconds)},
                  {"frames", arrayOf(scene.frames)}};
    if (validUtf8(file) != file) json["file_bytes"] = std::vector<uint8_t>(file.begin(), file.end());
    return json;
}

Document jsonOf(const SuiteShard& part) {
    return {{"number", part.shard.number}, {"count", part.shard.count}, {"suite", part.suite}};
}

}  // namespace

std::string toJson(const SuiteResult& suite) {
    Document json{{"version", regressionJsonVersion},
                  {"format", reportFormat},
                  {"verdict", toString(suite.verdict())},
                  {"origin", jsonOf(suite.origin)},
                  {"origins", arrayOf(suite.origins())},
                  {"other_origins", arrayOf(suite.otherOrigins())},
                  {"seconds", rounded(suite.seconds)},
                  {"shard", suite.shard ? jsonOf(*suite.shard) : Document()},
                  {"filters", suite.filters},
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
    return dumped({{"version", regressionJsonVersion},
                   {"passed", diff.passed()},
                   {"frames", {diff.framesA, diff.framesB}},
                   {"failed_frames", diff.failedFrames},
                   {"first", diff.firstFailed ? jsonOf(*diff.firstFailed) : Document()},
                   {"worst", jsonOf(diff.worst)}});
}

std::string validUtf8(const std::string& bytes) {
    return Document::parse(dumped(bytes)).get<std::string>();
}

}  // namespace wavereel
