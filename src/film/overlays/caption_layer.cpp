#include "film/overlays/caption_layer.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "media/text/unicode.hpp"

namespace wavereel {
namespace {

/// A file's times on the scene's clock, within the caption's own.
Period periodInScene(const Caption& caption, double from, double to) {
    // Rounded to microseconds: 0.1 + 0.2 lies just past the frame that shows 0.3.
    const auto shifted = [&](double time) { return std::round((time + caption.at) * 1e6) / 1e6; };
    return {std::max(caption.period.from, shifted(from)), std::min(caption.period.to, shifted(to))};
}

}  // namespace

CaptionLayer::CaptionLayer(const std::vector<Caption>& captions, const Typesetter& typesetter,
                           const ReelContext& context)
    : typesetter_(&typesetter),
      unit_(look::unitOf(context.size)),
      room_(boxOf(context.size).grown(-look::margin * unit_)) {
    for (const Caption& caption : captions) {
        if (caption.mode != CaptionMode::Burned) subtitles_.push_back({.language = caption.language});
        context.attempt(caption.where, [&] {
            if (!caption.file.empty()) return addFile(caption, context);
            addLine(caption, {.spans = {{caption.text, caption.color}}}, caption.period);
        });
    }
}

void CaptionLayer::addFile(const Caption& caption, const ReelContext& context) {
    const std::string file = caption.file.string();
    const std::optional<CueFormat> format = cueFormatOf(caption.file);
    if (!format && !isAssFile(caption.file)) {
        throw InputError(
            fmt::format(R"("{}" is no .srt, .vtt, .ass or .ssa file; a line of text is {{"text": "..."}})", file));
    }
    const std::string text = decodeTextFile(
        context.load.inputs.read(caption.file, limits::textFileBytes, FileUse::Display), caption.encoding, file);

    if (format) {
        for (const Cue& cue : parseCues(text, *format, file, caption.color)) {
            context.attempt({file, cue.line}, [&] { addLine(caption, cue, periodInScene(caption, cue.from, cue.to)); });
        }
        return;
    }
    std::vector<SubtitleCue> dialogue;
    for (SubtitleCue& cue : AssScript::plainCues(text, file)) {
        const Period period = periodInScene(caption, cue.from, cue.to);
        if (period.from < period.to) dialogue.push_back({period.from, period.to, cue.text});
        addCue(caption, {period.from, period.to, std::move(cue.text)});
    }
    if (caption.mode == CaptionMode::Track) return;
    std::ranges::stable_sort(dialogue, {}, &SubtitleCue::from);
    scripts_.push_back(
        {caption.period, caption.at,
         AssScript::read(text, file, typesetter_->fonts(), caption.language, context.size, context.load.diagnostics),
         std::move(dialogue)});
}

void CaptionLayer::addLine(const Caption& caption, Cue line, Period period) {
    SubtitleCue cue{period.from, period.to, textOf(line.spans)};
    if (trimmed(cue.text).empty() || period.to <= period.from) return;
    addCue(caption, std::move(cue));
    if (caption.mode == CaptionMode::Track) return;

    const auto anchor = static_cast<Anchor>(3 * line.row.value_or(rowOf(caption.anchor)) +
                                            line.column.value_or(columnOf(caption.anchor)));
    TextBlock block{.spans = std::move(line.spans),
                    .size = 30 * unit_ * caption.scale,
                    .align = static_cast<TextAlign>(columnOf(anchor)),
                    .language = caption.language};
    const glm::vec2 room = room_.size * glm::vec2(0.9f, 1);
    lines_.push_back(
        {period, anchor, Chip(std::move(block), line.background.value_or(caption.background), room, *typesetter_)});
}

void CaptionLayer::addCue(const Caption& caption, SubtitleCue cue) {
    if (caption.mode != CaptionMode::Burned && cue.from < cue.to) subtitles_.back().cues.push_back(std::move(cue));
}

void CaptionLayer::giveWayTo(const Occupancy& others, Size frame) {
    for (Line& line : lines_) {
        const Box own = room_.place(line.chip.size(), line.anchor);
        const int row = rowOf(line.anchor);
        for (const Claim& other : others.during(line.period)) {
            if (ninthOf(other.box, frame).y != row || !shareColumns(own, other.box)) continue;
            const float depth = row == 2 ? room_.end().y - other.box.origin.y : other.box.end().y - room_.origin.y;
            line.inset = std::max(line.inset, std::round(depth + lineGap()));
        }
    }
}

void CaptionLayer::draw(const Canvas& canvas, double time) const {
    for (const Script& each : scripts_) {
        if (!each.period.contains(time)) continue;
        for (const PlacedImage& placed : each.script->imagesAt(time - each.at)) {
            canvas.image(placed.image, {placed.origin, boxOf(placed.image->size).size});
        }
    }

    std::vector<const Line*> showing;
    for (const Line& line : lines_) {
        if (line.period.contains(time)) showing.push_back(&line);
    }
    // Lines that share an anchor stand one under the other, in the order written.
    const float gap = lineGap();
    for (const Line* line : showing) {
        float above = 0;
        float height = -gap;
        float inset = 0;
        for (const Line* other : showing) {
            if (other == line) above = height + gap;
            if (other->anchor != line->anchor) continue;
            height += gap + other->chip.size().y;
            inset = std::max(inset, other->inset);
        }
        const Box stack = placeOfStack({line->chip.size().x, height}, line->anchor, inset);
        line->chip.draw(canvas, stack.origin + glm::vec2(0, above));
    }
}

float CaptionLayer::lineGap() const {
    return std::round(4 * unit_);
}

Box CaptionLayer::placeOfStack(glm::vec2 size, Anchor anchor, float inset) const {
    Box box = room_.place(size, anchor);
    if (inset > 0) box.origin.y = rowOf(anchor) == 2 ? box.origin.y - inset : std::round(room_.origin.y) + inset;
    return box;
}

std::vector<Claim> CaptionLayer::claims() const {
    std::vector<Claim> claims;
    for (int anchor = 0; anchor < 9; ++anchor) claimStack(static_cast<Anchor>(anchor), claims);
    for (const Script& script : scripts_) claimScript(script, claims);
    return claims;
}

/// One claim for each time in which the same lines stand at the anchor.
void CaptionLayer::claimStack(Anchor anchor, std::vector<Claim>& claims) const {
    struct Change {
        double time = 0;
        bool starts = false;
        glm::vec2 size{0};
        float inset = 0;
    };
    std::vector<Change> changes;
    for (const Line& line : lines_) {
        if (line.anchor != anchor) continue;
        changes.push_back({line.period.from, true, line.chip.size(), line.inset});
        changes.push_back({line.period.to, false, line.chip.size(), line.inset});
    }
    std::ranges::sort(changes, {}, &Change::time);

    std::multiset<float> widths;
    std::multiset<float> insets;
    double height = -lineGap();
    for (size_t index = 0; index + 1 < changes.size(); ++index) {
        const Change& change = changes[index];
        if (change.starts) {
            widths.insert(change.size.x);
            insets.insert(change.inset);
        } else {
            widths.erase(widths.find(change.size.x));
            insets.erase(insets.find(change.inset));
        }
        height += (change.starts ? 1.0 : -1.0) * (change.size.y + lineGap());
        const Period period{change.time, changes[index + 1].time};
        if (!widths.empty() && period.from < period.to)
            claims.push_back({placeOfStack({*widths.rbegin(), height}, anchor, *insets.rbegin()), period});
    }
}

/// Only drawing tells where libass puts a line. So of each run of lines the longest is drawn, and stands for them all.
void CaptionLayer::claimScript(const Script& script, std::vector<Claim>& claims) {
    constexpr size_t mostRuns = 100;
    constexpr double instant = 0.001;
    const size_t length = (script.cues.size() + mostRuns - 1) / mostRuns;
    for (size_t first = 0; first < script.cues.size(); first += length) {
        const auto run = std::span(script.cues).subspan(first, std::min(length, script.cues.size() - first));
        const Period period{run.front().from, std::ranges::max_element(run, {}, &SubtitleCue::to)->to};
        const SubtitleCue& longest =
            *std::ranges::max_element(run, {}, [](const SubtitleCue& cue) { return cue.text.size(); });
        for (const double time : {longest.from + instant, (longest.from + longest.to) / 2, longest.to - instant}) {
            for (const PlacedImage& placed : script.script->imagesAt(time - script.at))
                claims.push_back({{placed.origin, boxOf(placed.image->size).size}, period});
        }
    }
}

Hash CaptionLayer::hash(const FrameSpan& span) const {
    Hash hash;
    for (const Script& each : scripts_) {
        hash = hash.then(each.script->hash());
        hash = hash.then(hashNumbers(each.at, each.period.from, each.period.to, span.origin, span.frames.first));
    }
    for (const Line& line : lines_) {
        if (line.period.to <= span.firstTime() || line.period.from > span.lastTime()) continue;
        hash = hash.then(line.chip.hash()).then(hashNumbers(line.inset));
        hash =
            hash.then(hashNumbers(line.anchor, span.countBefore(line.period.from), span.countBefore(line.period.to)));
    }
    return hash;
}

}  // namespace wavereel
