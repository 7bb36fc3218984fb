#include "regression/report/markdown.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "core/text.hpp"
#include "regression/report/report_json.hpp"

namespace wavereel {
namespace {

constexpr std::array verdictsWorstFirst{Verdict::Broken, Verdict::Changed, Verdict::Missing, Verdict::Passed};

constexpr size_t longestCodeSpan = 300;  ///< Bytes of its text.
constexpr size_t mostLinesOfScene = 6;
constexpr size_t shortListBytes = 4'000;
constexpr size_t failureListBytes = 40'000;
static_assert(failureListBytes + 4 * shortListBytes + 2'000 <= longestMarkdown, "the rest is our own words");

/// Whether a UTF-8 character ends a line, is another control, or turns the text around.
bool disturbsLine(std::string_view character) {
    const auto within = [&](std::string_view first, std::string_view last) {
        return character >= first && character <= last;
    };
    return character < " " || within("\x7F", "\xC2\x9F") || within("\xE2\x80\xA8", "\xE2\x80\xAE") ||
           within("\xE2\x81\xA6", "\xE2\x81\xA9");
}

/// By CommonMark's rules, a span ends at the first run of as many backticks as opened it, and nothing in it is markup.
std::string codeSpan(std::string_view bytes) {
    const std::string valid = validUtf8(std::string(bytes.substr(0, 2 * longestCodeSpan)));
    std::string text;
    std::string_view rest = valid;
    while (!rest.empty() && text.size() < longestCodeSpan) {
        size_t length = 1;
        while (length < rest.size() && (rest[length] & 0xC0) == 0x80) ++length;
        const std::string_view character = rest.substr(0, length);
        text += disturbsLine(character) ? std::string_view("\uFFFD") : character;
        rest.remove_prefix(length);
    }
    if (!rest.empty()) text += "…";

    std::string fence = "`";
    while (text.find(fence) != std::string::npos) fence += '`';
    return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 || text.empty() ? " " : "", text);
}

/// Items, each of whole lines, for as long as they fit. The rest are counted.
class BoundedList {
public:
    explicit BoundedList(size_t bytes) : room_(bytes) {}

    void add(const std::string& item) {
        if (leftOut_ > 0 || items_.size() + item.size() > room_) {
            ++leftOut_;
        } else {
            items_ += fmt::format("- {}\n", item);
        }
    }

    /// Empty without items.
    std::string under(std::string_view title) const {
        if (items_.empty() && leftOut_ == 0) return "";
        return fmt::format("{}\n\n{}{}\n", title, items_, leftOut_ > 0 ? fmt::format("- and {} more\n", leftOut_) : "");
    }

private:
    size_t room_;
    std::string items_;
    size_t leftOut_ = 0;
};

std::string markdownHeadline(const SuiteResult& suite) {
    const size_t all = suite.scenes.size();
    const size_t failed = all - std::ranges::count(suite.scenes, Verdict::Passed, &SceneResult::verdict);
    const std::string scenes = fmt::format("{} scene{}", all, all == 1 ? "" : "s");
    const std::string shard =
        suite.shard ? fmt::format(" in shard {}/{}", suite.shard->shard.number, suite.shard->shard.count) : "";
    return failed > 0 ? fmt::format("### ❌ wavereel: {} of {} failed{}\n\n", failed, scenes, shard)
                      : fmt::format("### ✅ wavereel: {} passed{}\n\n", scenes, shard);
}

std::string markdownTotals(const SuiteResult& suite) {
    std::string scenes;
    std::string frames;
    for (const Verdict verdict : verdictsWorstFirst) {
        int64_t count = 0;
        for (const SceneResult& scene : suite.scenes) {
            count += std::ranges::count(scene.frames, verdict, &FrameResult::verdict);
        }
        scenes += fmt::format(" {} |", std::ranges::count(suite.scenes, verdict, &SceneResult::verdict));
        frames += fmt::format(" {} |", count);
    }
    return fmt::format(
        "| | Broken | Changed | Missing | Passed |\n|---|--:|--:|--:|--:|\n| Scenes |{}\n| Frames |{}\n\n", scenes,
        frames);
}

std::string markdownFailure(const SceneResult& scene) {
    std::vector<std::string> lines;
    const std::string log = scene.hasErrors() ? scene.log() : "";
    for (std::string_view rest = log; !rest.empty() && lines.size() <= mostLinesOfScene;) {
        lines.push_back("Log: " + codeSpan(takeField(rest, '\n')));
    }
    for (const FrameResult& frame : scene.frames) {
        if (frame.verdict == Verdict::Passed || lines.size() > mostLinesOfScene) continue;
        lines.push_back(fmt::format("Frame {}: {}", frame.frame, codeSpan(frame.message)));
    }
    if (lines.size() > mostLinesOfScene) lines.back() = "and more";

    std::string item = fmt::format("**{}** {}", toString(scene.verdict()), codeSpan(scene.file.native()));
    for (const std::string& line : lines) item += "\n  - " + line;
    return item;
}

std::string markdownFailures(const SuiteResult& suite) {
    BoundedList list(failureListBytes);
    for (const Verdict verdict : verdictsWorstFirst) {
        for (const SceneResult& scene : suite.scenes) {
            if (verdict != Verdict::Passed && scene.verdict() == verdict) list.add(markdownFailure(scene));
        }
    }
    return list.under("Failed scenes:");
}

template <typename Item, typename Text>
std::string shortList(std::string_view title, const std::vector<Item>& items, const Text& textOf) {
    BoundedList list(shortListBytes);
    for (const Item& item : items) list.add(codeSpan(textOf(item)));
    return list.under(title);
}

}  // namespace

std::string toMarkdown(const SuiteResult& suite) {
    const auto asIs = [](const std::string& text) { return text; };
    const auto originText = [](const Origin& origin) { return fmt::format("{}, {}", origin.device, origin.driver); };
    return markdownHeadline(suite) + markdownTotals(suite) +
           shortList("Only scenes that match these filters were tested:", suite.filters, asIs) +
           markdownFailures(suite) + shortList("Unused goldens:", suite.unusedGoldens, asIs) +
           shortList(fmt::format("Drawn in {:.1f} s on:", suite.seconds), suite.origins(), originText) +
           shortList("Compared with goldens from:", suite.otherOrigins(), originText);
}

std::string markdownWithoutVerdict(std::string_view messages) {
    BoundedList list(failureListBytes);
    while (!messages.empty()) list.add(codeSpan(takeField(messages, '\n')));
    return list.under("### ❌ wavereel: no verdict");
}

}  // namespace wavereel
