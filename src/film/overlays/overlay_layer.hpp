#pragma once

#include <memory>
#include <span>
#include <vector>

#include "film/drawing/widget.hpp"
#include "film/layout/occupancy.hpp"
#include "film/loading/frame_span.hpp"
#include "film/loading/reel_context.hpp"

namespace wavereel {

/// A scene's or film's overlays, each in its place.
class OverlayLayer {
public:
    /// Mistakes go to the context. The presentation and the typesetter must outlive the layer.
    OverlayLayer(const Presentation& presentation, const Typesetter& typesetter, const ReelContext& context);

    bool empty() const { return entries_.empty(); }

    /// Gives each a place clear of what is there, and claims it. One that finds none gets a warning.
    void arrange(Occupancy& occupancy, const ReelContext& context);

    /// Takes the places of the same overlays in another frame, whose pixels are `scale` of these.
    void arrangeLike(const OverlayLayer& model, glm::vec2 scale, const ReelContext& context);

    void draw(const Canvas& canvas, double time, std::span<const ShownView> views) const;

    /// Of those that show in the frames. When they show counts only while they fade or move.
    Hash hash(const FrameSpan& span) const;

private:
    struct Entry {
        const Overlay* overlay = nullptr;
        std::unique_ptr<Widget> widget;
        Box box;
        int tenths = 0;                ///< Of its full size, as the widget was made.
        std::vector<Claim> obstacles;  ///< For one that finds its own place.
    };

    void make(Entry& entry, int tenths, const ReelContext& context) const;
    std::vector<Entry*> placeAll(std::span<Entry* const> entries, std::span<const int> mostTenths, Occupancy& occupancy,
                                 const ReelContext& context) const;
    static void centerRows(std::vector<Entry*> entries, Occupancy& occupancy, Size frame);
    void findObstacles(const Occupancy& occupancy, Size frame);

    const Typesetter* typesetter_;
    std::vector<Entry> entries_;
    Hash params_;
};

}  // namespace wavereel
