#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>

#include "film/loading/frame_span.hpp"
#include "film/overlays/listing.hpp"
#include "film/overlays/widget.hpp"
#include "media/text/unicode.hpp"

namespace wavereel {
namespace {

constexpr float codeLineHeight = 1.5f;
constexpr double highlightSeconds = 0.4;  // To move from one place to the next.

Color colorOfRole(SyntaxRole role) {
    // In the order of `SyntaxRole`.
    constexpr std::array<uint32_t, 9> colors{0xE2E6EE, 0xD29BF5, 0x6FD3E6, 0xFFAB70, 0xA8DC8C,
                                             0x8F9BB3, 0x86B6FF, 0xFFD479, 0xFF97A8};
    const uint32_t rgb = colors.at(static_cast<size_t>(role));
    return Color(rgb >> 16, (rgb >> 8) & 255, rgb & 255, 255) / 255.0f;
}

int columnsOf(std::u32string_view grapheme) {
    if (isInvisible(grapheme.front())) return 0;
    return isWide(grapheme.front()) || emojiStyleOf(grapheme) == EmojiStyle::Picture ? 2 : 1;
}

int columnsOf(const std::vector<SyntaxToken>& row) {
    int columns = 0;
    for (const SyntaxToken& token : row) {
        const std::u32string text = toCodePoints(token.text);
        for (const std::u32string_view grapheme : graphemesOf(text)) columns += columnsOf(grapheme);
    }
    return columns;
}

/// A row in its colours. One that passes `columns` ends in an ellipsis.
std::vector<TextSpan> spansOfRow(const std::vector<SyntaxToken>& row, int columns) {
    if (columnsOf(row) > columns) --columns;
    std::vector<TextSpan> spans;
    for (const SyntaxToken& token : row) {
        spans.push_back({"", colorOfRole(token.role), Typeface::Code});
        const std::u32string text = toCodePoints(token.text);
        for (const std::u32string_view grapheme : graphemesOf(text)) {
            columns -= columnsOf(grapheme);
            for (const char32_t character : columns < 0 ? U"…" : grapheme) appendUtf8(spans.back().text, character);
            if (columns < 0) return spans;
        }
    }
    return spans;
}

/// What stands out, and what is in sight. Lengths are in rows.
struct CodeFocus {
    float top = 0;
    float bottom = 0;
    float strength = 0;
    float scroll = 0;
};

CodeFocus mixFocus(const CodeFocus& from, const CodeFocus& to, float progress) {
    // A highlight that appears does so in its place.
    const float moved = from.strength > 0 ? progress : 1;
    return {glm::mix(from.top, to.top, moved), glm::mix(from.bottom, to.bottom, moved),
            glm::mix(from.strength, to.strength, progress), glm::mix(from.scroll, to.scroll, progress)};
}

class CodeWidget final : public Widget {
public:
    CodeWidget(const CodeOverlay& code, const WidgetSetting& setting)
        : accent_(code.accent), unit_(setting.unit), padding_(std::round(14 * unit_)) {
        const Listing listing = readListing(code, setting.inputs);
        const int count = static_cast<int>(listing.rows.size());
        visibleRows_ = code.highlight.empty() ? count : std::min(count, code.rows);
        const float widest = setting.widthOf(code.width);
        const glm::vec2 room(std::min(widest, setting.room.size.x), 0.82f * setting.room.size.y);  // Clear of captions.

        layOutTitle(code.title.value_or(code.file.filename().string()), room, setting.typesetter);
        layOutRows(listing, code.file.string(), room - glm::vec2(2 * padding_, header_ + 2 * padding_),
                   setting.typesetter);
        for (size_t index = 0; index < code.highlight.size(); ++index) {
            addStop(code.highlight[index].at, listing.highlights[index]);
        }
    }

    glm::vec2 size() const override {
        return glm::vec2(std::max(gutter_ + codeWidth_, static_cast<float>(title_.size.x)),
                         header_ + pitch_ * static_cast<float>(visibleRows_)) +
               2 * padding_;
    }

    Hash hash() const override { return hash_; }
    bool changesWithTime() const override { return !stops_.empty(); }

    void draw(const Canvas& canvas, glm::vec2 origin, const Moment& moment) const override {
        canvas.card({origin, size()}, unit_);
        if (header_ > 0) {
            canvas.text(title_,
                        origin + glm::vec2(padding_, std::round((header_ - static_cast<float>(title_.size.y)) / 2)));
            canvas.fill({origin + glm::vec2(0, header_), {size().x, std::ceil(unit_)}}, {1, 1, 1, 0.12f});
        }
        const CodeFocus focus = focusAt(moment.time);
        const glm::vec2 body = origin + glm::vec2(0, header_ + padding_);
        drawHighlight(canvas.faded(focus.strength), body, focus);
        const int first = static_cast<int>(focus.scroll);
        for (int row = first; row <= first + visibleRows_ && row < static_cast<int>(rows_.size()); ++row) {
            drawRow(canvas, body, row, focus);
        }
    }

private:
    struct Row {
        TextLayout number;
        TextLayout code;
    };

    struct Stop {
        double at = 0;
        CodeFocus from;  ///< Where the move before it had got to.
        CodeFocus to;
    };

    void layOutTitle(const std::string& title, glm::vec2 room, const Typesetter& typesetter) {
        if (title.empty()) return;
        TextBlock block{.spans = {{title, look::mutedText}}, .size = 18 * unit_, .align = TextAlign::Left};
        title_ = layOutToFit(block, {room.x - 2 * padding_, 50 * unit_}, typesetter);
        header_ = static_cast<float>(title_.size.y) + std::round(18 * unit_);
        hash_ = title_.hash;
    }

    /// The code shrinks to fit, but for a long line only so far; then the line is cut.
    void layOutRows(const Listing& listing, const std::string& file, glm::vec2 room, const Typesetter& typesetter) {
        const float advance =
            static_cast<float>(typesetter.layOut({.spans = {{"0", {}, Typeface::Code}}, .size = 1000}).size.x) / 1000;
        const int gutterColumns =
            2 + static_cast<int>(std::to_string(listing.firstLine + listing.rows.size() - 1).size());
        int columns = 1;
        for (const auto& row : listing.rows) columns = std::max(columns, columnsOf(row));
        const float byWidth = room.x / (advance * static_cast<float>(gutterColumns + columns));
        const float byHeight = room.y / (codeLineHeight * static_cast<float>(visibleRows_));
        const float size = std::max(0.1f, std::min({22 * unit_, std::max(byWidth, 13 * unit_), byHeight}));
        if (size > byWidth) columns = std::max(2, static_cast<int>(room.x / (advance * size)) - gutterColumns);
        gutter_ = std::round(advance * size * static_cast<float>(gutterColumns));
        numberEnd_ = std::round(advance * size * static_cast<float>(gutterColumns - 2));

        for (const auto& tokens : listing.rows) {
            const int line = listing.firstLine + static_cast<int>(rows_.size());
            TextBlock block{.size = size, .align = TextAlign::Left, .lineHeight = codeLineHeight};
            Row& row = rows_.emplace_back();
            block.spans = {{std::to_string(line), {1, 1, 1, 0.36f}, Typeface::Code}};
            row.number = typesetter.layOut(block);
            block.spans = spansOfRow(tokens, columns);
            try {
                row.code = typesetter.layOut(block);
            } catch (const InputError& failure) {
                throw InputError({file, line}, failure.diagnostics().front().message);
            }
            codeWidth_ = std::max(codeWidth_, static_cast<float>(row.code.size.x));
            pitch_ = static_cast<float>(row.number.size.y);
            hash_ = hash_.then(row.number.hash).then(row.code.hash);
        }
    }

    void addStop(double at, const std::optional<RowRange>& rows) {
        Stop stop{.at = at, .from = focusAt(at), .to = stops_.empty() ? CodeFocus{} : stops_.back().to};
        stop.to.strength = rows ? 1 : 0;
        if (rows) {
            stop.to.top = static_cast<float>(rows->first);
            stop.to.bottom = static_cast<float>(rows->last + 1);
            // It scrolls only when the highlight nears an edge, and then brings it to the middle.
            const auto visible = static_cast<float>(visibleRows_);
            if (stop.to.top - 1 < stop.to.scroll || stop.to.bottom + 1 > stop.to.scroll + visible) {
                const float centred = std::min(stop.to.top, std::round((stop.to.top + stop.to.bottom - visible) / 2));
                stop.to.scroll = std::clamp(centred, 0.0f, static_cast<float>(rows_.size()) - visible);
            }
        }
        if (stops_.empty() && at <= 0) stop.from = stop.to;
        stops_.push_back(stop);
        hash_ = hash_.then(hashNumbers(stop.to.top, stop.to.bottom));
    }

    CodeFocus focusAt(double time) const {
        const auto next = std::ranges::upper_bound(stops_, time, {}, &Stop::at);
        if (next == stops_.begin()) return stops_.empty() ? CodeFocus{} : next->from;
        const Stop& stop = *std::prev(next);
        return mixFocus(stop.from, stop.to, eased((time - stop.at) / highlightSeconds));
    }

    void drawHighlight(const Canvas& canvas, glm::vec2 body, const CodeFocus& focus) const {
        const glm::vec2 rows =
            glm::clamp(glm::vec2(focus.top, focus.bottom) - focus.scroll, 0.0f, static_cast<float>(visibleRows_));
        const Box bar{body + glm::vec2(0, rows.x * pitch_), {size().x, (rows.y - rows.x) * pitch_}};
        canvas.fill(bar, accent_ * Color(1, 1, 1, 0.15f));
        canvas.fill({bar.origin, {std::ceil(4 * unit_), bar.size.y}}, accent_);
    }

    void drawRow(const Canvas& canvas, glm::vec2 body, int index, const CodeFocus& focus) const {
        const auto top = static_cast<float>(index);
        const float place = top - focus.scroll;
        const float outside = std::max(-place, place + 1 - static_cast<float>(visibleRows_));
        const float lit = std::clamp(std::min(top + 1, focus.bottom) - std::max(top, focus.top), 0.0f, 1.0f);
        const Canvas faded = canvas.faded(eased(1 - 2 * outside) * (1 - 0.25f * focus.strength * (1 - lit)));
        const Row& row = rows_[index];
        const glm::vec2 origin = body + glm::vec2(padding_, place * pitch_);
        faded.text(row.number, origin + glm::vec2(numberEnd_ - static_cast<float>(row.number.size.x), 0));
        faded.text(row.code, origin + glm::vec2(gutter_, 0));
    }

    Color accent_;
    float unit_;
    float padding_;
    float header_ = 0;
    float gutter_ = 0;
    float numberEnd_ = 0;
    float codeWidth_ = 0;
    float pitch_ = 0;
    int visibleRows_ = 0;
    TextLayout title_;
    std::vector<Row> rows_;
    std::vector<Stop> stops_;
    Hash hash_;
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const CodeOverlay& code, const WidgetSetting& setting) {
    return std::make_unique<CodeWidget>(code, setting);
}

}  // namespace wavereel
