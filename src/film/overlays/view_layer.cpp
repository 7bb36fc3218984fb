#include "film/overlays/view_layer.hpp"

#include <cmath>
#include <set>

#include <glm/common.hpp>

#include "film/layout/free_room.hpp"
#include "film/loading/frame_span.hpp"

namespace wavereel {

ViewLayer::ViewLayer(std::span<const SceneView> views, const Typesetter& typesetter, const ReelContext& context)
    : views_(views), frame_(context.size) {
    for (const SceneView& view : views) {
        insets_.push_back(view.inset ? insetBox(view, frame_) : Box{});
        ViewLabel& label = labels_.emplace_back(ViewLabel{labelOfView({}, frame_, typesetter)});
        context.attempt(view.where, [&] { label.chip = labelOfView(view, frame_, typesetter); });
    }
}

void ViewLayer::arrange(Occupancy& occupancy, Diagnostics& warnings) {
    // Labels do not give way to one another: those of wipes take turns in one corner.
    std::vector<Claim> labels;
    for (size_t index = 0; index < views_.size(); ++index) {
        if (views_[index].inset || views_[index].label.empty()) continue;
        for (const Claim& claim : arrangeLabel(index, occupancy)) labels.push_back(claim);
    }
    for (const Claim& label : labels) occupancy.add({label.box, label.period});
    for (size_t index = 0; index < views_.size(); ++index) {
        if (views_[index].inset) arrangeInset(index, occupancy, warnings);
    }
    // A split screen's labels are headings, and overlays stay out of their row.
    for (const Claim& label : labels) {
        if (label.anchor != Anchor::Top) continue;
        occupancy.add({{{0, label.box.origin.y}, {frame_.width, label.box.size.y}}, label.period});
    }
}

void ViewLayer::arrangeLike(const ViewLayer& model, glm::vec2 scale) {
    for (size_t index = 0; index < views_.size(); ++index) {
        labels_[index].shift = std::round(scale.y * model.labels_[index].shift);
        const Box inset = model.insets_[index].scaled(scale);
        if (views_[index].inset) insets_[index] = {glm::floor(inset.origin), glm::max(glm::round(inset.size), 1.0f)};
    }
}

/// A part of a split screen moves whenever another comes or goes, so its label has a claim for each time between.
std::vector<Claim> ViewLayer::arrangeLabel(size_t index, const Occupancy& occupancy) {
    const Period& whole = views_[index].showing.period;
    std::set<double> starts{whole.from};
    for (const SceneView& other : views_) {
        for (const double time : {other.showing.period.from, other.showing.period.to}) {
            if (other.isSplit() && whole.contains(time)) starts.insert(time);
        }
    }
    ViewLabel& label = labels_[index];
    const Anchor anchor = anchorOfLabel(views_[index], views_);
    std::vector<Claim> claims;
    for (auto start = starts.begin(); start != starts.end(); ++start) {
        const Period period{*start, std::next(start) == starts.end() ? whole.to : *std::next(start)};
        const Box room = roomOfLabel(views_[index], boxOfView(views_, index, insets_, frame_, *start), frame_);
        const Box box = room.place(label.chip.size(), anchor);
        const std::optional<Box> free = FreeRoom(frame_, occupancy.during(period), anchor, false).slid(box, room);
        if (free && std::abs(free->origin.y - box.origin.y) > std::abs(label.shift))
            label.shift = free->origin.y - box.origin.y;
        claims.push_back({box, period, anchor});
    }
    for (Claim& claim : claims) claim.box.origin.y += label.shift;
    return claims;
}

void ViewLayer::arrangeInset(size_t index, Occupancy& occupancy, Diagnostics& warnings) {
    const SceneView& view = views_[index];
    const glm::vec2 full = insets_[index].size;
    if (glm::any(glm::greaterThan(full, roomOf(frame_).size))) return;  // It is meant to fill the frame.

    const FreeRoom room(frame_, occupancy.during(view.showing.period), *view.inset, false);
    const std::optional<Box> box = room.fit(fullTenths, [&](int tenths) {
        return glm::max(glm::round(full * static_cast<float>(tenths) / static_cast<float>(fullTenths)), 1.0f);
    });
    if (!box) {
        return warnings.warning(view.where, R"(this inset finds no free room, even at half its size, and covers )"
                                            R"(something; show less at once, or place it with "rect")");
    }
    insets_[index] = *box;
    occupancy.add({*box, view.showing.period, view.inset});
}

Hash ViewLayer::hash() const {
    Hash hash;
    for (size_t index = 0; index < views_.size(); ++index) {
        hash =
            hash.then(labels_[index].chip.hash()).then(hashNumbers(labels_[index].shift)).then(insets_[index].hash());
    }
    return hash;
}

}  // namespace wavereel
