#include "film/graphics/overlay_layer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>

namespace wavereel {
namespace {

Anchor anchorOfOverlay(const Overlay& overlay) {
    // In the order of `Overlay::content`: title, label, value, code, image.
    constexpr std::array defaults{Anchor::Center, Anchor::TopLeft, Anchor::TopLeft, Anchor::TopRight, Anchor::TopRight};
    static_assert(defaults.size() == std::variant_size_v<decltype(overlay.content)>);
    return overlay.place.anchor.value_or(defaults.at(overlay.content.index()));
}

}  // namespace

OverlayLayer::OverlayLayer(const Presentation& presentation, const Typesetter& typesetter, const Studio& studio)
    : params_(presentation.params) {
    const float unit = look::unitOf(studio.size());
    const Box frame = boxOf(studio.size());
    const Box room = frame.grown(-look::margin * unit);
    for (const Overlay& overlay : presentation.overlays) {
        Entry entry{.overlay = &overlay, .anchor = anchorOfOverlay(overlay)};
        const WidgetSetting setting{typesetter, studio.load().inputs, room, studio.size(), unit * overlay.place.scale, entry.anchor};
        const auto make = [&](const auto& content) { entry.widget = makeWidget(content, setting); };
        if (!studio.attempt(overlay.where, [&] { std::visit(make, overlay.content); })) continue;

        // What is too large for the margins gives them up before it leaves the frame.
        entry.box = room.place(entry.widget->size(), entry.anchor);
        const glm::vec2 slack = frame.size - entry.box.size;
        entry.box.origin = glm::clamp(entry.box.origin, glm::min(slack, 0.0f), glm::max(slack, 0.0f));
        stack(entry, std::round(look::gap * unit));
        entries_.push_back(std::move(entry));
    }
}

/// Moves an entry past the earlier ones that share its anchor and some of its time, for all of its time: nothing jumps.
void OverlayLayer::stack(Entry& entry, float gap) const {
    const auto stacks = [](const Entry& each) { return !each.overlay->place.offset && each.box.size.y > 0; };
    if (!stacks(entry)) return;
    const bool upwards = entry.anchor >= Anchor::BottomLeft;
    for (const Entry& earlier : entries_) {
        const bool together = earlier.overlay->showing.period.overlaps(entry.overlay->showing.period);
        if (earlier.anchor != entry.anchor || !stacks(earlier) || !together) continue;
        float& top = entry.box.origin.y;
        top = upwards ? std::min(top, earlier.box.origin.y - gap - entry.box.size.y) : std::max(top, earlier.box.end().y + gap);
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

        const bool whole = presenceAt(overlay.showing, span.firstTime()) == 1 && presenceAt(overlay.showing, span.lastTime()) == 1;
        const bool moves = entry.widget->changesWithTime() || overlay.showing.opacity.usesTime() ||
                           (overlay.place.offset && overlay.place.offset->usesTime());
        if (!whole) hash = hash.then(hashNumbers(period.from, period.to));
        if (!whole || moves) hash = hash.then(hashNumbers(span.origin, span.frames.first));
    }
    return hash;
}

}  // namespace wavereel
