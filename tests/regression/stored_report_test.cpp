// Reports as data: what is read back, and the Markdown. Nothing here needs a device.

#include <gmock/gmock.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "regression/commands/scene_choice.hpp"
#include "regression/report/markdown.hpp"
#include "regression/report/report_json.hpp"
#include "regression/report/report_reader.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

SuiteResult suiteOfOneChange(const std::string& text) {
    const Origin origin{.device = "GPU" + text, .driver = "1.0"};
    const FrameResult frame{.frame = 12,
                            .time = 0.4,
                            .size = {8, 6},
                            .verdict = Verdict::Changed,
                            .message = "off" + text,
                            .comparison = Comparison{.sizeA = {8, 6},
                                                     .sizeB = {8, 6},
                                                     .differingPixels = 3,
                                                     .psnr = 20.5,
                                                     .score = 2.25,
                                                     .worstWindow = {0, 1, 4, 4},
                                                     .worstMean = 7,
                                                     .worstPixel = {2, 3, {1, 2, 3, 4}, {5, 6, 7, 8}}},
                            .goldenOrigin = origin,
                            .pictures = {"new", "golden", ""}};
    return {
        .origin = origin,
        .scenes = {{.file = "a" + text, .origin = origin, .options = {.ignore = {{1, 2, 3, 4}}}, .frames = {frame}}},
        .seconds = 1.5};
}

/// A text that has, in some order, all that Markdown or JSON could take for more than text.
rc::Gen<std::string> awkwardText() {
    const auto piece = rc::gen::element<std::string>("`", "```", "\n", "\r", "\n/close", "|", "\\", "\"", "<img src=x>",
                                                     "@all", "[a](b)", " ", "\xff", "水", "\xE2\x80\xAE", "\x1b");
    return rc::gen::map(rc::gen::container<std::vector<std::string>>(piece),
                        [](const auto& pieces) { return fmt::to_string(fmt::join(pieces, "")); });
}

/// What CommonMark leaves of the lines once their code spans are taken out.
std::string outsideCodeSpans(std::string_view markdown) {
    std::string outside;
    while (!markdown.empty()) {
        std::string_view line = takeField(markdown, '\n');
        for (size_t open = 0; !line.empty();) {
            const size_t run = std::min(line.find_first_not_of('`'), line.size());
            if (run == 0 && open == 0) outside += line.front();
            if (run > 0) open = open == 0 ? run : open == run ? 0 : open;
            line.remove_prefix(std::max<size_t>(run, 1));
            if (line.empty() && open > 0) outside += "(unclosed)";
        }
        outside += '\n';
    }
    return outside;
}

TEST(StoredReport, IsReadBackAsItWasWritten) {
    EXPECT_TRUE(holdsForSeededCases([] {
        const std::string text = *awkwardText();
        SuiteResult suite = suiteOfOneChange(text);
        suite.shard = SuiteShard{.shard = {2, 3}, .suite = text};
        suite.filters = {text};
        suite.scenes[0].diagnostics.push_back({*rc::gen::element(Severity::Warning, Severity::Error), {text}, text});
        suite.skipped.push_back({text, text});
        suite.unusedGoldens.emplace_back(text);
        const SuiteResult read = parseReport(toJson(suite), "report.json");
        RC_ASSERT(toJson(read) == toJson(suite));
        RC_ASSERT(read.scenes[0].file.native() == "a" + text);
    }));
}

TEST(StoredReport, RefusesValuesThatNoRunWrites) {
    const std::string honest = toJson(suiteOfOneChange(""));
    for (const auto& [from, to] : {std::pair(R"("frame": 12)", R"("frame": 1.5)"),
                                   {R"("frame": 12)", R"("frame": 100000000)"},
                                   {R"("score": 2.25)", R"("score": "2.25")"},
                                   {R"("time": 0.4)", R"("time": 1e300)"},
                                   {R"("shard": null)", R"("shard": {"number": 3, "count": 2, "suite": ""})"},
                                   {R"("frames": [)", R"("frames": [], "were": [)"},
                                   {R"("scenes": [)", R"("scenes": [], "were": [)"},
                                   {R"("file": "a")", R"("file": "a\u0000")"}}) {
        std::string json = honest;
        json.replace(json.find(from), std::string_view(from).size(), to);
        EXPECT_THROW(parseReport(json, "report.json"), InputError) << to;
    }
}

TEST(SceneChoice, ShardsAreDisjointWholeAndEven) {
    EXPECT_TRUE(holdsForSeededCases([] {
        std::vector<std::filesystem::path> scenes;
        for (const int name : *rc::gen::unique<std::vector<int>>(rc::gen::arbitrary<int>())) {
            scenes.emplace_back(std::to_string(name));
        }
        const int count = *rc::gen::inRange(1, 12);
        std::set<size_t> all;
        for (int number = 1; number <= count; ++number) {
            const std::set<size_t> own = SceneChoice{.shard = Shard{number, count}}.among(scenes).indices;
            RC_ASSERT(own.size() - scenes.size() / count <= 1U);
            for (const size_t index : own) RC_ASSERT(all.insert(index).second);
        }
        RC_ASSERT(all.size() == scenes.size());
    }));
}

TEST(Markdown, CountsScenesAndFramesAndListsTheWorstFirst) {
    SuiteResult suite = suiteOfOneChange("");
    suite.scenes.push_back({.file = "`b`", .diagnostics = {{.message = "bad"}}, .origin = suite.origin});
    suite.scenes.push_back({.file = "c", .origin = suite.origin, .frames = {2, {.verdict = Verdict::Passed}}});
    EXPECT_EQ(toMarkdown(suite), R"(### ❌ wavereel: 2 of 3 scenes failed

| | Broken | Changed | Missing | Passed |
|---|--:|--:|--:|--:|
| Scenes | 1 | 1 | 0 | 1 |
| Frames | 0 | 1 | 0 | 2 |

Failed scenes:

- **broken** `` `b` ``
  - Log: `error: bad`
- **changed** `a`
  - Frame 12: `off`

Drawn in 1.5 s on:

- `GPU, 1.0`

)");
}

TEST(Markdown, UsersTextStaysInCodeSpans) {
    const auto markdownWith = [](const std::string& text) {
        SuiteResult suite = suiteOfOneChange(text);
        suite.filters = {text};
        suite.unusedGoldens = {text};
        return toMarkdown(suite);
    };
    EXPECT_TRUE(holdsForSeededCases([&] {
        const std::string markdown = markdownWith(*awkwardText());
        RC_ASSERT(outsideCodeSpans(markdown) == outsideCodeSpans(markdownWith("plain")));
        RC_ASSERT(markdown == validUtf8(markdown));
        RC_ASSERT(markdown.find_first_of("\r\x1b") == std::string::npos);
        RC_ASSERT(markdown.find("\xE2\x80\xAE") == std::string::npos);
    }));
}

TEST(Markdown, IsBoundedAndSaysHowMuchItLeavesOut) {
    SuiteResult suite = suiteOfOneChange(std::string(5000, '`'));
    suite.scenes[0].frames.resize(50, suite.scenes[0].frames[0]);
    suite.scenes.resize(100, suite.scenes[0]);
    suite.unusedGoldens.resize(1000, "golden/gone/0000.png");
    const std::string markdown = toMarkdown(suite);
    EXPECT_LE(markdown.size(), longestMarkdown);
    int listed = 0;
    for (size_t at = 0; (at = markdown.find("**changed**", at + 1)) != std::string::npos;) ++listed;
    EXPECT_GT(listed, 0);
    EXPECT_THAT(markdown, HasSubstr(fmt::format("\n- and {} more\n", 100 - listed)));
}

}  // namespace
}  // namespace wavereel::test
