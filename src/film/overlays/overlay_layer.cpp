#include "film/overlays/overlay_layer.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "film/overlays/view_trim.hpp"

namespace wavereel {
namespace {

Anchor anchorOfOverlay(const Overlay& overlay) {
    const auto byType = [](const auto& content) { return content.defaultAnchor; };
    return overlay.place.anchor.value_or(std::visit(byType, overlay.content));
}

/// Moves a box past the claims that share its anchor and some of its time, for all of its time: nothing jumps.
Box stackedPast(Claim claim, std::span<const Claim> claims, float gap) {
    float& top = claim.box.origin.y;
    for (const Claim& earlier : claims) {
        if (earlier.anchor != claim.anchor || !earlier.period.overlaps(claim.period)) continue;
        top = claim.anchor >= Anchor::BottomLeft ? std::min(top, earlier.box.origin.y - gap - claim.box.size.y)
                                                 : std::max(top, earlier.box.end().y + gap);
    }
    return claim.box;
}

}  // namespace

OverlayLayer::OverlayLayer(const Presentation& presentation, const Typesetter& typesetter, const ReelContext& context)
    : params_(presentation.params) {
    const float unit = look::unitOf(context.size);
    const Box frame = boxOf(context.size);
    const Box room = frame.grown(-look::margin * unit);
    std::vector<Claim> claims = claimsOfViews(presentation.views, context.size);
    for (const Overlay& overlay : presentation.overlays) {
        Claim claim{anchorOfOverlay(overlay), overlay.showing.period};
        const WidgetSetting setting{typesetter,   context.load.inputs,        context.videos, room,
                                    context.size, unit * overlay.place.scale, claim.anchor};
        std::unique_ptr<Widget> widget;
        const auto make = [&](const auto& content) { widget = makeWidget(content, setting); };
        if (!context.attempt(overlay.where, [&] { std::visit(make, overlay.content); })) continue;

        const bool stacks = !overlay.place.offset && widget->size().y > 0;
        claim.box = room.place(widget->size(), claim.anchor);
        if (stacks) claim.box = stackedPast(claim, claims, std::round(look::gap * unit));
        // What finds no room covers a margin or a neighbour before it leaves the frame.
        const glm::vec2 slack = frame.size - claim.box.size;
        claim.box.origin = glm::clamp(claim.box.origin, glm::min(slack, 0.0f), glm::max(slack, 0.0f));
        if (stacks) claims.push_back(claim);
        entries_.push_back({&overlay, std::move(widget), claim.box});
    }
}

void OverlayLayer::draw(const Canvas& canvas, double time, std::span<const ShownView> views) const {
    for (const Entry& entry : entries_) {
        const Overlay& overlay = *entry.overlay;
        Moment moment{.time = time, .presence = presenceAt(overlay.showing, time), .views = views};
        if (moment.presence <= 0) continue;
        if (const auto& offset = overlay.place.offset) {
            moment.offset = offset->at({time}) * canvas.frame().size;
            if (!offset->usesTime()) moment.offset = glm::round(moment.offset);
        }
        const Canvas faded = canvas.faded(moment.presence * overlay.showing.opacity.at({time}));
        entry.widget->draw(faded, entry.box.origin + moment.offset, moment);
    }
}

Hash OverlayLayer::hash(const FrameSpan& span) const {
    Hash hash;
    for (const Entry& entry : entries_) {
        const Overlay& overlay = *entry.overlay;
        const Period& period = overlay.showing.period;
        if (span.countBefore(period.from) == span.countBefore(period.to)) continue;
        hash = hash.then(overlay.source).then(params_).then(entry.widget->hash());
        hash = hash.then(hashNumbers(entry.box.origin.x, entry.box.origin.y, entry.box.size.x, entry.box.size.y));

        const bool whole =
            presenceAt(overlay.showing, span.firstTime()) == 1 && presenceAt(overlay.showing, span.lastTime()) == 1;
        const bool moves = entry.widget->changesWithTime() || overlay.showing.opacity.usesTime() ||
                           (overlay.place.offset && overlay.place.offset->usesTime());
        if (!whole) hash = hash.then(hashNumbers(period.from, period.to));
        if (!whole || moves) hash = hash.then(hashNumbers(span.origin, span.frames.first));
    }
    return hash;
}

}  // namespace wavereel
