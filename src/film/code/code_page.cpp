#include "film/code/code_page.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "film/code/alignment.hpp"
#include "film/loading/frame_span.hpp"

namespace wavereel {
namespace {

constexpr int64_t mostComparedWords = 100'000;  // Pairs, in an edited line.

Color colorOfRole(SyntaxRole role) {
    // In the order of `SyntaxRole`.
    constexpr std::array<uint32_t, 9> colors{0xE2E6EE, 0xD29BF5, 0x6FD3E6, 0xFFAB70, 0xA8DC8C,
                                             0x8F9BB3, 0x86B6FF, 0xFFD479, 0xFF97A8};
    return colorFromBits(colors.at(static_cast<size_t>(role)));
}

/// A line in its rows.
struct WrappedCode : CodeLine {
    std::vector<WrappedRow> rows;
    int top = 0;        ///< Its first row in the page.
    int rowsMoved = 0;  ///< How far down the step that is being set takes it.

    int rowOf(int word) const {
        return static_cast<int>(std::ranges::upper_bound(rows, word, {}, &WrappedRow::first) - rows.begin()) - 1;
    }
    int bottom() const { return top + static_cast<int>(rows.size()); }
};

bool isSameWord(const CodeWord& first, const CodeWord& second) {
    return first.text == second.text && first.role == second.role && first.value == second.value;
}

Alignment alignWords(const std::vector<CodeWord>& earlier, const std::vector<CodeWord>& later) {
    Alignment alignment(later.size(), -1);
    if (std::ranges::equal(earlier, later, isSameWord)) {
        std::iota(alignment.begin(), alignment.end(), 0);
    } else if (std::ssize(earlier) * std::ssize(later) <= mostComparedWords) {
        alignment = bestAlignment(static_cast<int>(earlier.size()), static_cast<int>(later.size()), [&](int a, int b) {
            return isSameWord(earlier[a], later[b]) ? 1 + earlier[a].columns : 0;
        });
    }
    return alignment;
}

/// Something that comes or goes does so in its own place, which moves with the lines above it.
CodeMove passingMove(glm::vec2 place, Fate fate, int rowsMoved, float delay = 0) {
    const glm::vec2 shift(0, rowsMoved);
    return fate == Fate::Comes ? CodeMove{place - shift, place, fate, delay} : CodeMove{place, place + shift, fate};
}

class PageSetter {
public:
    PageSetter(const CodeOverlay& code, const CodeMetrics& metrics, const Typesetter& typesetter)
        : code_(code),
          metrics_(metrics),
          typesetter_(typesetter),
          gutter_(std::round(metrics.advance * static_cast<float>(metrics.gutter))) {}

    /// Takes the steps in order.
    CodePage set(const Listing& listing) {
        earlier_ = std::exchange(lines_, {});
        page_ = {.lineRows = {0}};
        for (const CodeLine& line : listing.lines) {
            WrappedCode& wrapped = lines_.emplace_back(WrappedCode{fittedTo(line, metrics_.columns)});
            wrapped.rows = wrapLine(wrapped, metrics_.columns);
            wrapped.top = page_.rows();
            page_.lineRows.push_back(wrapped.bottom());
            try {
                addStill(wrapped);
            } catch (const InputError& failure) {
                throw InputError({listing.file, line.number}, failure.diagnostics().front().message);
            }
        }
        if (last_ != nullptr) addArrival(listing);
        for (int pointer = 0; pointer < std::ssize(code_.pointers); ++pointer) addToken(listing, pointer);
        hashPage();
        last_ = &listing;
        return std::move(page_);
    }

private:
    TextLayout layOut(std::vector<TextSpan> spans) const {
        return typesetter_.layOut({.spans = std::move(spans),
                                   .size = metrics_.size,
                                   .align = TextAlign::Left,
                                   .lineHeight = metrics_.pitch / metrics_.size});
    }

    /// Words of one row. Those that start it bring its indentation, which keeps their image on whole pixels.
    static std::vector<TextSpan> spansOf(const WrappedCode& line, WordRange words) {
        const WrappedRow& row = line.rows[line.rowOf(words.first)];
        std::vector<TextSpan> spans;
        for (int index = words.first; index < words.end; ++index) {
            const CodeWord& word = line.words[index];
            const Color color = colorOfRole(word.role);
            if (spans.empty() || spans.back().color != color) spans.push_back({"", color, Typeface::Code});
            spans.back().text.append(index == row.first ? row.indent : (index > words.first ? word.space : 0), ' ');
            spans.back().text += word.text.empty() ? std::string(word.columns, ' ') : word.text;
        }
        return spans;
    }

    /// Of a word's left side, or its right.
    glm::vec2 placeOf(const WrappedCode& line, int word, bool atEnd = false) const {
        const int index = line.rowOf(word);
        const WrappedRow& row = line.rows[index];
        std::string before = textOf(spansOf(line, {row.first, word + (atEnd ? 1 : 0)}));
        if (!atEnd) before.append(word == row.first ? row.indent : line.words[word].space, ' ');
        // Spaces at its end would not count.
        return {gutter_ + metrics_.size * emsOfCode(before + '0', typesetter_) - metrics_.advance, line.top + index};
    }

    float widthOf(const WrappedCode& line, WordRange words) const {
        return placeOf(line, words.end - 1, true).x - placeOf(line, words.first).x;
    }

    CodeRun runOf(const WrappedCode& line, WordRange words) const {
        const int row = line.rowOf(words.first);
        const glm::vec2 place =
            words.first == line.rows[row].first ? glm::vec2(gutter_, line.top + row) : placeOf(line, words.first);
        return {layOut(spansOf(line, words)), {place, place}};
    }

    CodeRun numberOf(const WrappedCode& line) const {
        TextLayout text =
            layOut({{line.number > 0 ? std::to_string(line.number) : "", {1, 1, 1, 0.36f}, Typeface::Code}});
        const float end = std::round(metrics_.advance * static_cast<float>(metrics_.gutter - 2));
        const glm::vec2 place(end - static_cast<float>(text.size.x), line.top);
        return {std::move(text), {place, place}};
    }

    void addStill(const WrappedCode& line) {
        page_.still.push_back(numberOf(line));
        for (const WrappedRow& row : line.rows) {
            page_.still.push_back(runOf(line, {row.first, row.end}));
            page_.width = std::max(page_.width, gutter_ + static_cast<float>(page_.still.back().text.size.x));
        }
        for (int word = 0; word < std::ssize(line.words); ++word) {
            if (line.words[word].value < 0) continue;
            const glm::vec2 place = placeOf(line, word);
            page_.width = std::max(page_.width, std::ceil(place.x + widthOf(line, {word, word + 1})));
            if (last_ == nullptr) addValues(line, {word, word + 1}, [](glm::vec2 at) { return CodeMove{at, at}; });
        }
    }

    /// `moveAt` gives the move of something that has a place in `line`.
    template <class MoveAt>
    void addValues(const WrappedCode& line, WordRange words, const MoveAt& moveAt) {
        for (int word = words.first; word < words.end; ++word) {
            if (line.words[word].value < 0) continue;
            page_.values.push_back(
                {line.words[word].value, widthOf(line, {word, word + 1}), moveAt(placeOf(line, word))});
        }
    }

    template <class MoveAt>
    void addMoving(const WrappedCode& line, WordRange words, const MoveAt& moveAt) {
        CodeRun run = runOf(line, words);
        page_.arrival.push_back({std::move(run.text), moveAt(run.move.to)});
        addValues(line, words, moveAt);
    }

    void addNumber(const WrappedCode& line, Fate fate, int rowsMoved, float delay = 0) {
        CodeRun run = numberOf(line);
        page_.arrival.push_back({std::move(run.text), passingMove(run.move.to, fate, rowsMoved, delay)});
    }

    /// Lines that come or go whole, one after the other.
    template <class IsMarked>
    void addBlock(std::span<WrappedCode> block, Fate fate, int rowsMoved, const IsMarked& isMarked) {
        bool marking = false;
        for (WrappedCode& line : block) {
            line.rowsMoved = rowsMoved;
            const float delay = static_cast<float>(line.top - block.front().top) /
                                static_cast<float>(std::max(4, block.back().top - block.front().top));
            const auto moveAt = [&](glm::vec2 place) {
                return passingMove(place, fate, rowsMoved, std::min(delay, 1.0f));
            };
            addNumber(line, fate, rowsMoved, std::min(delay, 1.0f));
            for (const WrappedRow& row : line.rows) addMoving(line, {row.first, row.end}, moveAt);
            if (isMarked(line) && !marking) page_.marks.push_back({.rows = 0, .move = moveAt({0, line.top})});
            marking = isMarked(line);
            if (marking) page_.marks.back().rows += static_cast<int>(line.rows.size());
        }
    }

    /// A line that was there before. Its words that stay slide to their new places.
    void addEdit(WrappedCode& old, WrappedCode& line) {
        const int rowsMoved = line.top - old.top;
        old.rowsMoved = line.rowsMoved = rowsMoved;
        addNumber(line, Fate::Comes, rowsMoved);
        page_.arrival.back().move.crossFades = true;
        if (old.number == line.number) {
            page_.arrival.back().move.fate = Fate::Stays;
        } else {
            addNumber(old, Fate::Goes, rowsMoved);
            page_.arrival.back().move.crossFades = true;
        }

        const Alignment sources = alignWords(old.words, line.words);
        const auto goesWithLast = [&](int word) {
            const int source = sources[word];
            if (source < 0 || sources[word - 1] < 0) return source == sources[word - 1];
            return source == sources[word - 1] + 1 && old.rowOf(source) == old.rowOf(source - 1) &&
                   old.words[source].space == line.words[word].space;
        };
        forEachRun(line, goesWithLast, [&](WordRange words) {
            if (const int source = sources[words.first]; source >= 0) {
                const glm::vec2 back = placeOf(old, source) - placeOf(line, words.first);
                return addMoving(line, words, [&](glm::vec2 place) { return CodeMove{place + back, place}; });
            }
            const auto moveAt = [&](glm::vec2 place) { return passingMove(place, Fate::Comes, rowsMoved); };
            addMoving(line, words, moveAt);
            if (words.end > words.first + 1 || line.words[words.first].value < 0)
                page_.marks.push_back({1, widthOf(line, words), moveAt(placeOf(line, words.first))});
        });

        std::vector<bool> stays(old.words.size());
        for (const int source : sources) {
            if (source >= 0) stays[source] = true;
        }
        forEachRun(
            old, [&](int word) { return stays[word] == stays[word - 1]; },
            [&](WordRange words) {
                if (stays[words.first]) return;
                const auto moveAt = [&](glm::vec2 place) { return passingMove(place, Fate::Goes, rowsMoved); };
                addMoving(old, words, moveAt);
                if (words.end > words.first + 1 || old.words[words.first].value < 0)
                    page_.marks.push_back({1, widthOf(old, words), moveAt(placeOf(old, words.first))});
            });
    }

    /// Cuts each row before the words that do not go with the one before them.
    template <class GoesWithLast, class Take>
    static void forEachRun(const WrappedCode& line, const GoesWithLast& goesWithLast, const Take& take) {
        for (const WrappedRow& row : line.rows) {
            for (int first = row.first, end = first; first < row.end; first = end) {
                while (++end < row.end && goesWithLast(end)) {
                }
                take(WordRange{first, end});
            }
        }
    }

    void addArrival(const Listing& listing) {
        const auto wasDeleted = [&](const WrappedCode& line) {
            return std::ranges::binary_search(listing.deleted, static_cast<int>(&line - earlier_.data()));
        };
        size_t oldStart = 0;
        size_t start = 0;
        int rowsMoved = 0;  // By the end of the last line that stays.
        for (size_t index = 0; index <= lines_.size(); ++index) {
            if (index < lines_.size() && lines_[index].before < 0) continue;
            const size_t oldIndex = index < lines_.size() ? lines_[index].before : earlier_.size();
            addBlock(std::span(earlier_).subspan(oldStart, oldIndex - oldStart), Fate::Goes, rowsMoved, wasDeleted);
            addBlock(std::span(lines_).subspan(start, index - start), Fate::Comes, rowsMoved,
                     [](const WrappedCode& line) { return line.isNew; });
            if (index == lines_.size()) break;
            addEdit(earlier_[oldIndex], lines_[index]);
            rowsMoved = lines_[index].bottom() - earlier_[oldIndex].bottom();
            oldStart = oldIndex + 1;
            start = index + 1;
        }
    }

    /// As much of a pointer's token as is in its first row.
    std::optional<CodeSpot> tokenIn(const std::vector<WrappedCode>& lines, int line, int pointer) const {
        if (line < 0) return std::nullopt;
        std::optional<WordRange> words = findWords(lines[line], code_.pointers[pointer].token.text, true);
        if (!words) return std::nullopt;
        words->end = std::min(words->end, lines[line].rows[lines[line].rowOf(words->first)].end);
        const glm::vec2 place = placeOf(lines[line], words->first);
        return CodeSpot{pointer, widthOf(lines[line], *words), {place, place}};
    }

    void addToken(const Listing& listing, int pointer) {
        const int line = listing.pointerLines[pointer];
        const int oldLine = last_ != nullptr ? last_->pointerLines[pointer] : -1;
        std::optional<CodeSpot> now = tokenIn(lines_, line, pointer);
        std::optional<CodeSpot> old = tokenIn(earlier_, oldLine, pointer);
        if (now && old && lines_[line].before == oldLine) {
            now->move.from = std::exchange(old, std::nullopt)->move.to;
        } else if (now) {
            now->move = passingMove(now->move.to, Fate::Comes, lines_[line].rowsMoved);
        }
        if (old) old->move = passingMove(old->move.to, Fate::Goes, earlier_[oldLine].rowsMoved);
        if (old) page_.tokens.push_back(*old);
        if (now) page_.tokens.push_back(*now);
    }

    void hashPage() {
        Hash& hash = page_.hash;
        const auto add = [&](const CodeMove& move, float first, float second) {
            hash = hash.then(
                hashNumbers(move.from.x, move.from.y, move.to.x, move.to.y, move.fate, move.delay, first, second));
        };
        for (const auto* runs : {&page_.still, &page_.arrival}) {
            for (const CodeRun& run : *runs) {
                hash = hash.then(run.text.hash);
                add(run.move, 0, 0);
            }
        }
        for (const auto* spots : {&page_.values, &page_.tokens}) {
            for (const CodeSpot& spot : *spots) add(spot.move, spot.width, static_cast<float>(spot.index));
        }
        for (const CodeMark& mark : page_.marks) add(mark.move, mark.width.value_or(-1), static_cast<float>(mark.rows));
    }

    const CodeOverlay& code_;
    CodeMetrics metrics_;
    const Typesetter& typesetter_;
    float gutter_;
    const Listing* last_ = nullptr;
    std::vector<WrappedCode> earlier_;
    std::vector<WrappedCode> lines_;
    CodePage page_;
};

}  // namespace

std::vector<CodePage> typesetPages(const CodeOverlay& code, std::span<const Listing> steps, const CodeMetrics& metrics,
                                   const Typesetter& typesetter) {
    PageSetter setter(code, metrics, typesetter);
    std::vector<CodePage> pages;
    pages.reserve(steps.size());
    for (const Listing& listing : steps) pages.push_back(setter.set(listing));
    return pages;
}

float emsOfCode(const std::string& text, const Typesetter& typesetter) {
    constexpr float size = 1000;
    return static_cast<float>(typesetter.layOut({.spans = {{text, {}, Typeface::Code}}, .size = size}).size.x) / size;
}

}  // namespace wavereel
