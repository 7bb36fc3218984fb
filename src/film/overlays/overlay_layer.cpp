#include "film/overlays/overlay_layer.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "film/layout/clearance.hpp"
#include "film/layout/free_room.hpp"

namespace wavereel {
namespace {

Anchor anchorOfOverlay(const Overlay& overlay) {
    const auto byType = [](const auto& content) { return content.defaultAnchor; };
    return overlay.place.anchor.value_or(std::visit(byType, overlay.content));
}

/// It is meant to fill the frame, and the rest to lie over it.
bool isBackdrop(glm::vec2 size, Size frame) {
    return size.x > roomOf(frame).size.x + 1 || size.y == static_cast<float>(frame.height);
}

/// For each of some overlays in a portrait frame, the tenths at which all that show with it fit above and below the
/// middle. Shrinking all a little looks better than shrinking the last a lot.
std::vector<int> tenthsToSpareMiddle(std::span<const Claim> overlays, Size frame) {
    constexpr float usablePart = 0.68f;  // Captions and the gaps between boxes take the rest.
    constexpr int readableTenths = 7;
    const float capacity = usablePart * (roomOf(frame).area() - roomOf(frame).sharedArea(middleOf(frame)));
    std::vector<int> tenths(overlays.size(), fullTenths);
    for (const Claim& starting : overlays) {
        const auto shows = [&](const Claim& each) {
            return each.anchor != Anchor::Center && each.period.contains(starting.period.from);
        };
        float area = 0;
        for (const Claim& each : overlays) area += shows(each) ? each.box.area() : 0;
        if (area <= capacity) continue;
        const int most = std::max(readableTenths, static_cast<int>(fullTenths * std::sqrt(capacity / area)));
        for (size_t index = 0; index < overlays.size(); ++index) {
            if (shows(overlays[index])) tenths[index] = std::min(tenths[index], most);
        }
    }
    return tenths;
}

}  // namespace

OverlayLayer::OverlayLayer(const Presentation& presentation, const Typesetter& typesetter, const ReelContext& context)
    : typesetter_(&typesetter), params_(presentation.params) {
    for (const Overlay& overlay : presentation.overlays) {
        Entry entry{.overlay = &overlay};
        if (!context.attempt(overlay.where, [&] { make(entry, fullTenths, context); })) continue;
        entry.box = FreeRoom(context.size, {}, anchorOfOverlay(overlay), false).stacked(entry.widget->size());
        entries_.push_back(std::move(entry));
    }
}

void OverlayLayer::make(Entry& entry, int tenths, const ReelContext& context) const {
    if (entry.tenths == tenths) return;
    const Overlay& overlay = *entry.overlay;
    const float scale = static_cast<float>(tenths) / fullTenths;
    const float unit = look::unitOf(context.size) * scale;
    Box room = roomOf(context.size);
    room.size *= scale;
    const WidgetSetting setting{*typesetter_, context.load.inputs,        context.videos,          room,
                                context.size, unit * overlay.place.scale, anchorOfOverlay(overlay)};
    std::visit([&](const auto& content) { entry.widget = makeWidget(content, setting); }, overlay.content);
    entry.tenths = tenths;
}

void OverlayLayer::arrange(Occupancy& occupancy, const ReelContext& context) {
    std::vector<Entry*> movable;
    for (Entry& entry : entries_) {
        const glm::vec2 size = entry.widget->size();
        if (!entry.overlay->place.offset && size.y > 0 && !isBackdrop(size, context.size)) movable.push_back(&entry);
    }
    std::vector<int> tenths(movable.size(), fullTenths);
    if (isPortrait(context.size)) {
        // The tallest choose first, since the rest can fill in around them.
        std::ranges::stable_sort(movable, std::greater(), [](const Entry* entry) { return entry->box.size.y; });
        std::vector<Claim> wanted;
        wanted.reserve(movable.size());
        for (const Entry* entry : movable)
            wanted.push_back({entry->box, entry->overlay->showing.period, anchorOfOverlay(*entry->overlay)});
        tenths = tenthsToSpareMiddle(wanted, context.size);
    }

    // While some find no room, all that show with them shrink. If that does not help, the larger sizes come back.
    const size_t before = occupancy.count();
    const auto placeAgain = [&](std::span<const int> most) {
        occupancy.keepFirst(before);
        return placeAll(movable, most, occupancy, context);
    };
    std::vector<Entry*> homeless = placeAgain(tenths);
    std::vector<int> best = tenths;
    size_t fewest = homeless.size();
    for (const int most : {8, 6, fewestTenths}) {
        if (homeless.empty()) break;
        for (size_t index = 0; index < movable.size(); ++index) {
            const auto showsWith = [&](const Entry* entry) {
                return entry->overlay->showing.period.overlaps(movable[index]->overlay->showing.period);
            };
            if (std::ranges::any_of(homeless, showsWith)) tenths[index] = std::min(tenths[index], most);
        }
        homeless = placeAgain(tenths);
        if (homeless.size() >= fewest) continue;
        fewest = homeless.size();
        best = tenths;
    }
    if (best != tenths) homeless = placeAgain(best);
    if (isPortrait(context.size) && homeless.empty()) {
        occupancy.keepFirst(before);
        centerRows(movable, occupancy, context.size);
    }

    for (const Entry* entry : homeless) {
        context.load.diagnostics.warning(entry->overlay->where,
                                         "this overlay finds no free room, even at half its size, and covers "
                                         R"(something; show less at once, or place it with "offset")");
    }
    findObstacles(occupancy, context.size);
}

void OverlayLayer::arrangeLike(const OverlayLayer& model, glm::vec2 scale, const ReelContext& context) {
    for (size_t index = 0; index < entries_.size(); ++index) {
        Entry& entry = entries_[index];
        const Entry& other = model.entries_[index];
        context.attempt(entry.overlay->where, [&] { make(entry, other.tenths, context); });
        entry.box = other.box.scaled(scale).place(entry.widget->size(), anchorOfOverlay(*entry.overlay));
        entry.obstacles = other.obstacles;
        for (Claim& claim : entry.obstacles) claim.box = claim.box.scaled(scale);
    }
}

/// Returns those that found no room.
std::vector<OverlayLayer::Entry*> OverlayLayer::placeAll(std::span<Entry* const> entries,
                                                         std::span<const int> mostTenths, Occupancy& occupancy,
                                                         const ReelContext& context) const {
    std::vector<Entry*> homeless;
    for (size_t index = 0; index < entries.size(); ++index) {
        Entry& entry = *entries[index];
        const Overlay& overlay = *entry.overlay;
        const Anchor anchor = anchorOfOverlay(overlay);
        const FreeRoom room(context.size, occupancy.during(overlay.showing.period), anchor, isPortrait(context.size));
        const std::optional<Box> box = room.fit(mostTenths[index], [&](int tenths) {
            context.attempt(overlay.where, [&] { make(entry, tenths, context); });
            return entry.widget->size();
        });
        entry.box = box ? *box : room.stacked(entry.widget->size());
        if (box) {
            occupancy.add({*box, overlay.showing.period, anchor});
        } else {
            homeless.push_back(&entry);
        }
    }
    return homeless;
}

/// Wide overlays at opposite sides look ragged in a narrow frame. So each row that fills half of it is centred, with
/// all that ever shows in it, if nothing else is in the way. Then their room is claimed.
void OverlayLayer::centerRows(std::vector<Entry*> entries, Occupancy& occupancy, Size frame) {
    const Box room = roomOf(frame);
    for (auto first = entries.begin(); first != entries.end();) {
        auto last = first + 1;
        glm::vec2 sides((*first)->box.origin.x, (*first)->box.end().x);
        for (auto member = first; member != last; ++member) {
            const Entry& entry = **member;
            sides = {std::min(sides.x, entry.box.origin.x), std::max(sides.y, entry.box.end().x)};
            last = std::partition(last, entries.end(), [&](const Entry* other) {
                return other->box.origin.y < entry.box.end().y && entry.box.origin.y < other->box.end().y &&
                       other->overlay->showing.period.overlaps(entry.overlay->showing.period);
            });
        }
        const std::span row(first, last);
        const glm::vec2 shift(std::round(room.center().x - (sides.x + sides.y) / 2), 0);
        const auto canShift = [&](const Entry* entry) {
            const Box box{entry->box.origin + shift, entry->box.size};
            return std::ranges::none_of(occupancy.during(entry->overlay->showing.period),
                                        [&](const Claim& claim) { return claim.box.sharedArea(box) > 0; });
        };
        const bool shifts = sides.y - sides.x >= room.size.x / 2 && std::ranges::all_of(row, canShift);
        for (Entry* entry : row) {
            if (shifts) entry->box.origin += shift;
            occupancy.add({entry->box, entry->overlay->showing.period, anchorOfOverlay(*entry->overlay)});
        }
        first = last;
    }
}

void OverlayLayer::findObstacles(const Occupancy& occupancy, Size frame) {
    for (Entry& entry : entries_) {
        if (entry.widget->size().y > 0 || entry.overlay->place.offset) continue;
        const Period& period = entry.overlay->showing.period;
        entry.obstacles = occupancy.during(period);
        for (const Entry& other : entries_) {
            const auto& offset = other.overlay->place.offset;
            const Period& when = other.overlay->showing.period;
            if (!offset || offset->usesTime() || other.box.size.y <= 0 || !when.overlaps(period)) continue;
            entry.obstacles.push_back({{other.box.origin + offset->at({}) * boxOf(frame).size, other.box.size}, when});
        }
    }
}

void OverlayLayer::draw(const Canvas& canvas, double time, std::span<const ShownView> views) const {
    Clearance clearance(canvas.frame(), time);
    for (const Entry& entry : entries_) {
        const Overlay& overlay = *entry.overlay;
        Moment moment{.time = time, .presence = presenceAt(overlay.showing, time), .views = views};
        if (moment.presence <= 0) continue;
        moment.opacity = moment.presence * overlay.showing.opacity.at({time});
        if (const auto& offset = overlay.place.offset) {
            moment.offset = offset->at({time}) * canvas.frame().size;
            if (!offset->usesTime()) moment.offset = glm::round(moment.offset);
        }
        moment.keepClear = [&](const Box& wanted, glm::vec2 target, const Box& view) {
            const Box box = overlay.place.offset ? wanted : clearance.cleared(wanted, target, view, entry.obstacles);
            clearance.add(box, target, view, overlay.showing.period);
            return box;
        };
        entry.widget->draw(canvas.faded(moment.opacity), entry.box.origin + moment.offset, moment);
    }
}

Hash OverlayLayer::hash(const FrameSpan& span) const {
    Hash hash;
    for (const Entry& entry : entries_) {
        const Overlay& overlay = *entry.overlay;
        const Period& period = overlay.showing.period;
        if (span.countBefore(period.from) == span.countBefore(period.to)) continue;
        hash = hash.then(overlay.source).then(params_).then(entry.widget->hash());
        hash = hash.then(entry.box.hash()).then(hashNumbers(entry.tenths));
        const Period near{span.firstTime() - Clearance::seconds, span.lastTime() + Clearance::seconds};
        for (const Claim& claim : entry.obstacles) {
            if (claim.period.overlaps(near))
                hash = hash.then(claim.box.hash()).then(hashNumbers(claim.period.from, claim.period.to));
        }

        const bool whole =
            presenceAt(overlay.showing, span.firstTime()) == 1 && presenceAt(overlay.showing, span.lastTime()) == 1;
        const bool moves = entry.widget->changesWithTime() || overlay.showing.opacity.usesTime() ||
                           (overlay.place.offset && overlay.place.offset->usesTime());
        // Labels give way to one another for longer than they fade.
        if (!whole || entry.box.size.y <= 0) hash = hash.then(hashNumbers(period.from, period.to));
        if (!whole || moves) hash = hash.then(hashNumbers(span.origin, span.frames.first));
    }
    return hash;
}

}  // namespace wavereel
