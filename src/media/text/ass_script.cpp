#include "media/text/ass_script.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "core/text.hpp"
#include "media/text/ass_markup.hpp"
#include "media/text/recent_cache.hpp"
#include "media/text/unicode.hpp"

namespace wavereel {
namespace {

constexpr size_t cachedAssFrames = 64;
constexpr size_t cachedAssBytes = size_t{64} << 20;

std::span<ASS_Event> eventsOf(const ASS_Track& track) {
    return {track.events, static_cast<size_t>(track.n_events)};
}

AssTrack readScript(AssRenderer& renderer, const std::string& script, const std::string& file) {
    AssTrack track = renderer.readTrack(script);
    if (!track) throw InputError({file}, "this is no ASS or SSA script: it has no [V4+ Styles] or [V4 Styles] section");
    for (ASS_Event& event : eventsOf(*track)) {
        if (!event.Text) setAssString(event.Text, "");
    }
    return track;
}

/// The line that holds an event's text.
int lineOfText(const std::string& script, std::string_view text) {
    const size_t offset = script.find(text);
    return offset == std::string::npos ? 0 : 1 + static_cast<int>(std::count(script.data(), &script[offset], '\n'));
}

/// One image for each band of rows that the masks touch, so that lines at the top and bottom do not fill the frame.
std::vector<PlacedImage> paintInBands(const std::vector<const ASS_Image*>& masks, const EmojiBoxes& emoji) {
    std::vector<const ASS_Image*> fromTop = masks;
    std::ranges::sort(fromTop, {}, &ASS_Image::dst_y);
    std::vector<PlacedImage> images;
    for (size_t next = 0; next < fromTop.size();) {
        glm::ivec2 low(fromTop[next]->dst_x, fromTop[next]->dst_y);
        glm::ivec2 high = low;
        for (; next < fromTop.size() && fromTop[next]->dst_y <= high.y; ++next) {
            const glm::ivec2 corner(fromTop[next]->dst_x, fromTop[next]->dst_y);
            low = glm::min(low, corner);
            high = glm::max(high, corner + glm::ivec2(fromTop[next]->w, fromTop[next]->h));
        }
        std::vector<const ASS_Image*> band = masks;
        std::erase_if(band, [&](const ASS_Image* mask) { return mask->dst_y < low.y || mask->dst_y >= high.y; });
        images.push_back(
            {std::make_shared<Image>(paintMasks(band, emoji, low, {high.x - low.x, high.y - low.y})), low});
    }
    return images;
}

class AssPlayer final : public AssScript {
public:
    AssPlayer(const std::string& script, const std::string& file, const FontSet& fonts, std::string_view language,
              Size frame, Diagnostics& notes)
        : track_(readScript(renderer_, script, file)), frame_(frame), hash_(hashOf(script).then(language)) {
        AssAdapter adapter(*track_, fonts, hanFormsFor(language, toCodePoints(script)), emoji_);
        for (ASS_Event& event : eventsOf(*track_)) {
            animated_.push_back(isAnimatedEvent(event));
            try {
                setAssString(event.Text, adapter.adapt(event));
            } catch (const InputError& failure) {
                throw InputError({file, lineOfText(script, event.Text)}, failure.diagnostics().front().message);
            }
        }
        hash_ = hash_.then(emoji_.hash());
        for (const Font* font : adapter.fontsUsed()) {
            renderer_.addFont(*font);
            hash_ = hash_.then(font->data().hash);
        }
        // libass skips an event whose style names a font that it lacks, even if no character uses that font.
        for (ASS_Style& style : std::span(track_->styles, track_->n_styles)) {
            if (!adapter.fontsUsed().empty()) setAssString(style.FontName, adapter.fontsUsed().front()->family());
        }
        for (const std::string& family : adapter.missingFamilies()) {
            notes.note({file},
                       fmt::format(R"(the default font stands in for "{}", which "fonts" does not list)", family));
        }
    }

    std::vector<PlacedImage> imagesAt(double seconds) override {
        const auto now = static_cast<int64_t>(std::floor(std::clamp(seconds, -1.0, 1e12) * 1000 + 1e-6));
        std::string showing;
        for (int index = 0; index < track_->n_events; ++index) {
            const ASS_Event& event = track_->events[index];
            if (now < event.Start || now >= event.Start + event.Duration) continue;
            showing += fmt::format("{}@{} ", index, animated_[index] ? now : 0);
        }
        if (showing.empty()) return {};
        return frames_.get(hashOf(showing), [&] { return draw(now); });
    }

    const Hash& hash() const override { return hash_; }

private:
    std::pair<std::vector<PlacedImage>, size_t> draw(int64_t milliseconds) {
        // libass keeps a line where an earlier frame pushed it out of another's way. It forgets that when the frame's
        // size changes, and a frame must not depend on which were drawn before it.
        renderer_.render(*track_, {frame_.width + 1, frame_.height}, -1);
        std::vector<PlacedImage> images = paintInBands(renderer_.render(*track_, frame_, milliseconds), emoji_);
        size_t bytes = 0;
        for (const PlacedImage& placed : images) bytes += placed.image->rgba.size();
        return {std::move(images), bytes};
    }

    AssRenderer renderer_;
    AssTrack track_;
    Size frame_;
    Hash hash_;
    EmojiBoxes emoji_;
    std::vector<bool> animated_;
    RecentCache<std::vector<PlacedImage>> frames_{cachedAssFrames, cachedAssBytes};
};

}  // namespace

std::vector<SubtitleCue> AssScript::plainCues(const std::string& script, const std::string& file) {
    AssRenderer renderer;
    const AssTrack track = readScript(renderer, script, file);
    std::vector<SubtitleCue> cues;
    for (const ASS_Event& event : eventsOf(*track)) {
        const std::string text(trimmed(plainTextOfEvent(event.Text)));
        if (text.empty() || event.Duration <= 0) continue;
        cues.push_back(
            {static_cast<double>(event.Start) / 1000, static_cast<double>(event.Start + event.Duration) / 1000, text});
    }
    return cues;
}

std::unique_ptr<AssScript> AssScript::read(const std::string& script, const std::string& file, const FontSet& fonts,
                                           std::string_view language, Size frame, Diagnostics& notes) {
    return std::make_unique<AssPlayer>(script, file, fonts, language, frame, notes);
}

}  // namespace wavereel
