#pragma once

#include <memory>
#include <span>
#include <vector>

#include "film/overlays/caption_layer.hpp"
#include "film/overlays/overlay_layer.hpp"

namespace wavereel {

/// All that a scene or a film draws over its pictures: overlays, and over them captions.
class Graphics {
public:
    /// Mistakes go to the context. The presentation must outlive this.
    Graphics(const Presentation& presentation, ReelContext& context)
        : frame_(context.size),
          typesetter_(context.typesetterFor(presentation.fonts)),
          overlays_(presentation, *typesetter_, context),
          captions_(presentation.captions, *typesetter_, context) {}

    const Typesetter& typesetter() const { return *typesetter_; }
    const std::vector<SubtitleTrack>& subtitles() const { return captions_.subtitles(); }

    Canvas canvasOn(std::vector<Sprite>& sprites) const { return {sprites, frame_, *typesetter_}; }

    void draw(const Canvas& canvas, double time, std::span<const ShownView> views) const {
        overlays_.draw(canvas, time, views);
        captions_.draw(canvas, time);
    }

    Hash hash(const FrameSpan& span) const { return overlays_.hash(span).then(captions_.hash(span)); }

private:
    Size frame_;
    std::shared_ptr<const Typesetter> typesetter_;
    OverlayLayer overlays_;
    CaptionLayer captions_;
};

}  // namespace wavereel
