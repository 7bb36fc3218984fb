#pragma once

#include <memory>
#include <span>
#include <vector>

#include "film/overlays/caption_layer.hpp"
#include "film/overlays/overlay_layer.hpp"
#include "film/overlays/view_layer.hpp"

namespace wavereel {

/// All that a scene or a film draws over its pictures: the trim of its views, overlays, and over them captions.
class Graphics {
public:
    /// Mistakes go to the context. The presentation must outlive this. Nothing has a place until `arrangeGraphics`.
    Graphics(const Presentation& presentation, ReelContext& context)
        : presentation_(presentation),
          frame_(context.size),
          typesetter_(context.typesetterFor(presentation.fonts)),
          views_(presentation.views, *typesetter_, context),
          overlays_(presentation, *typesetter_, context),
          captions_(presentation.captions, *typesetter_, context) {}

    const Presentation& presentation() const { return presentation_; }
    const ViewLayer& views() const { return views_; }
    const std::vector<SubtitleTrack>& subtitles() const { return captions_.subtitles(); }

    bool hasAnythingToArrange() const { return !views_.empty() || !overlays_.empty(); }
    bool hasCaptions() const { return !captions_.empty(); }
    Occupancy occupancyOfCaptions() const { return {captions_.claims(), frame_}; }

    void stackCaptionsPast(const Occupancy& others) { captions_.giveWayTo(others, frame_); }

    void arrange(Occupancy& occupancy, const ReelContext& context) {
        views_.arrange(occupancy, context.load.diagnostics);
        overlays_.arrange(occupancy, context);
    }

    /// In place of `arrange`: takes the places that the same graphics have in a frame of another size.
    void arrangeLike(const Graphics& model, const ReelContext& context) {
        const glm::vec2 scale = boxOf(frame_).size / boxOf(model.frame_).size;
        views_.arrangeLike(model.views_, scale);
        overlays_.arrangeLike(model.overlays_, scale, context);
    }

    Canvas canvasOn(std::vector<Sprite>& sprites) const { return {sprites, frame_, *typesetter_}; }

    void draw(const Canvas& canvas, double time, std::span<const ShownView> views) const {
        overlays_.draw(canvas, time, views);
        captions_.draw(canvas, time);
    }

    Hash hash(const FrameSpan& span) const {
        return overlays_.hash(span).then(captions_.hash(span)).then(views_.hash());
    }

private:
    const Presentation& presentation_;
    Size frame_;
    std::shared_ptr<const Typesetter> typesetter_;
    ViewLayer views_;
    OverlayLayer overlays_;
    CaptionLayer captions_;
};

/// A scene's graphics, and the shots that show them, on its clock and in the film's order.
struct GraphicsInShots {
    Graphics* graphics = nullptr;
    std::vector<SharedTime> shots;
};

/// Gives every inset, label and overlay of a reel its place. Captions choose first. A film's captions and overlays,
/// which last through many shots, choose before the shots' own. `film` is null for a plain scene. Warnings go to the
/// context. The places are chosen for a frame of `fullSize`, so that no rounding in a smaller draft can change them.
void arrangeGraphics(Graphics* film, std::span<const GraphicsInShots> scenes, Size fullSize,
                     const ReelContext& context);

}  // namespace wavereel
