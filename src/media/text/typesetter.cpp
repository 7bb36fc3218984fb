#include "media/text/typesetter.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "media/text/ass_renderer.hpp"

namespace wavereel {
namespace {

// Room for what a few dozen threads show at once. Each image also holds a texture on the device.
constexpr size_t cachedTexts = 512;
constexpr size_t cachedTextBytes = size_t{64} << 20;

/// A script whose units are the image's pixels.
AssTrack trackForLayout(AssRenderer& renderer, const TextLayout& layout, Size size) {
    constexpr int noWrapping = 2;
    constexpr int directionFromText = -1;
    AssTrack track = renderer.newTrack();
    track->track_type = ASS_Track::TRACK_TYPE_ASS;
    track->PlayResX = size.width;
    track->PlayResY = size.height;
    track->ScaledBorderAndShadow = 1;
    track->Kerning = 1;
    track->WrapStyle = noWrapping;

    ASS_Style& style = track->styles[0];  // libass starts every track with one.
    style.Outline = 0;
    style.Shadow = 0;
    style.OutlineColour = 0;
    style.Encoding = directionFromText;
    if (!layout.fonts.empty()) setAssString(style.FontName, layout.fonts.front()->uniqueName());

    for (const std::string& markup : layout.events) {
        const int index = ass_alloc_event(track.get());
        if (index < 0) throw std::bad_alloc();
        track->events[index].Duration = 1;
        track->events[index].ReadOrder = index;
        setAssString(track->events[index].Text, markup);
    }
    return track;
}

}  // namespace

Typesetter::Typesetter(FontSet fonts) : fonts_(std::move(fonts)), images_(cachedTexts, cachedTextBytes) {}

Typesetter::~Typesetter() = default;

std::shared_ptr<const Image> Typesetter::draw(const TextLayout& layout) const {
    return images_.get(layout.hash, [&] {
        if (!renderer_) renderer_ = std::make_unique<AssRenderer>();
        for (const Font* font : layout.fonts) renderer_->addFont(*font);
        const Size size{std::min(layout.size.x + 2 * layout.margin, limits::textureSide),
                        std::min(layout.size.y + 2 * layout.margin, limits::textureSide)};
        const AssTrack track = trackForLayout(*renderer_, layout, size);
        auto image =
            std::make_shared<const Image>(paintMasks(renderer_->render(*track, size, 0), layout.emoji, {0, 0}, size));
        return std::pair(image, image->rgba.size());
    });
}

}  // namespace wavereel
