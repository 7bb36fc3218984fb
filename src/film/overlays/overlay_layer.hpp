#pragma once

#include <memory>
#include <span>
#include <vector>

#include "film/loading/frame_span.hpp"
#include "film/loading/reel_context.hpp"
#include "film/overlays/widget.hpp"

namespace wavereel {

/// A scene's or film's overlays, each in its place.
class OverlayLayer {
public:
    /// Mistakes go to the context. The presentation and the typesetter must outlive the layer.
    OverlayLayer(const Presentation& presentation, const Typesetter& typesetter, const ReelContext& context);

    void draw(const Canvas& canvas, double time, std::span<const ShownView> views) const;

    /// Of those that show in the frames. When they show counts only while they fade or move.
    Hash hash(const FrameSpan& span) const;

private:
    struct Entry {
        const Overlay* overlay = nullptr;
        std::unique_ptr<Widget> widget;
        Box box;
    };

    std::vector<Entry> entries_;
    Hash params_;
};

}  // namespace wavereel
