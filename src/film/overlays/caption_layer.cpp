#include "film/overlays/caption_layer.hpp"

#include <algorithm>
#include <cmath>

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
    for (SubtitleCue& cue : AssScript::plainCues(text, file)) {
        const Period period = periodInScene(caption, cue.from, cue.to);
        addCue(caption, {period.from, period.to, std::move(cue.text)});
    }
    if (caption.mode == CaptionMode::Track) return;
    scripts_.push_back(
        {caption.period, caption.at,
         AssScript::read(text, file, typesetter_->fonts(), caption.language, context.size, context.load.diagnostics)});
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
    const float gap = std::round(4 * unit_);
    for (const Line* line : showing) {
        float above = 0;
        float height = -gap;
        for (const Line* other : showing) {
            if (other == line) above = height + gap;
            if (other->anchor == line->anchor) height += gap + other->chip.size().y;
        }
        line->chip.draw(canvas, room_.place({line->chip.size().x, height}, line->anchor).origin + glm::vec2(0, above));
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
        hash = hash.then(line.chip.hash());
        hash =
            hash.then(hashNumbers(line.anchor, span.countBefore(line.period.from), span.countBefore(line.period.to)));
    }
    return hash;
}

}  // namespace wavereel
