#include "film/layout/free_room.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace wavereel {
namespace {

// Costs are in moves along the frame's longer side. A move to the side leaves a stack, and so costs more.
constexpr float costOfMovingAcross = 1.5f;
constexpr float costOfLyingInMiddle = 1.5f;
constexpr float costOfHidingMiddle = 6;

/// Below seven tenths text gets hard to read, and nearly any place is better.
float costOfShrinkingTo(int tenths) {
    return 0.5f * static_cast<float>(fullTenths - tenths) + 4 * static_cast<float>(std::max(0, 7 - tenths));
}

}  // namespace

Box roomOf(Size frame) {
    return boxOf(frame).grown(-look::margin * look::unitOf(frame));
}

bool isPortrait(Size frame) {
    return 5 * frame.height >= 6 * frame.width;
}

Box middleOf(Size frame) {
    // At 9:16, it is what a picture of 16:9 would fill.
    const glm::vec2 part = isPortrait(frame) ? glm::vec2(1, 0.32f) : glm::vec2(0.3f, 0.5f);
    return boxOf(frame).place(glm::ceil(part * boxOf(frame).size), Anchor::Center);
}

FreeRoom::FreeRoom(Size frame, std::vector<Claim> taken, Anchor anchor, bool sparesMiddle)
    : frame_(boxOf(frame)),
      room_(roomOf(frame)),
      middle_(middleOf(frame)),
      gap_(std::round(look::gap * look::unitOf(frame))),
      anchor_(anchor),
      sparesMiddle_(sparesMiddle && anchor != Anchor::Center),
      taken_(std::move(taken)) {
    for (const Claim& claim : taken_) {
        if (claim.anchor == anchor) sibling_ = claim.box;
    }
    std::ranges::sort(taken_, {}, [](const Claim& claim) { return claim.box.origin.y; });
}

std::optional<Box> FreeRoom::fit(int mostTenths, const std::function<glm::vec2(int)>& sizeAt) const {
    for (int tenths = mostTenths;;) {
        const glm::vec2 size = sizeAt(tenths);
        if (const Box box = stacked(size); suits(box)) return box;

        // Smaller sizes are guessed, and only the best of them is made.
        std::optional<Choice> best;
        int bestTenths = tenths;
        for (int each = tenths; each >= fewestTenths && !(best && best->cost <= costOfShrinkingTo(each)); --each) {
            std::optional<Choice> choice = cheapest(size * static_cast<float>(each) / static_cast<float>(tenths));
            if (!choice) continue;
            choice->cost += costOfShrinkingTo(each);
            if (best && best->cost <= choice->cost) continue;
            best = choice;
            bestTenths = each;
        }
        if (!best) return std::nullopt;
        if (bestTenths == tenths) return Box{best->box.origin, size};
        tenths = bestTenths;
    }
}

Box FreeRoom::stacked(glm::vec2 size) const {
    Box box = room_.place(size, anchor_);
    float& top = box.origin.y;
    for (const Claim& claim : taken_) {
        if (claim.anchor != anchor_ || !shareColumns(box, claim.box)) continue;
        top = rowOf(anchor_) == 2 ? std::min(top, claim.box.origin.y - gap_ - size.y)
                                  : std::max(top, claim.box.end().y + gap_);
    }
    const glm::vec2 slack = frame_.size - size;
    box.origin = glm::clamp(box.origin, glm::min(slack, 0.0f), glm::max(slack, 0.0f));
    return box;
}

std::optional<Box> FreeRoom::slid(const Box& box, const Box& bounds) const {
    std::optional<Box> best;
    for (const glm::vec2 tops : freeTops(box, bounds)) {
        const float top = std::clamp(box.origin.y, tops.x, tops.y);
        if (!best || std::abs(top - box.origin.y) < std::abs(best->origin.y - box.origin.y))
            best = {{box.origin.x, top}, box.size};
    }
    return best;
}

bool FreeRoom::suits(const Box& box) const {
    const Box room = room_.grown(1);  // Boxes lie on whole pixels, and margins need not.
    if (box.origin.y < room.origin.y || box.end().y > room.end().y) return false;
    if (sparesMiddle_ && box.sharedArea(middle_) > 0) return false;
    const Box near = box.grown(std::floor(gap_ / 3));
    return std::ranges::none_of(taken_, [&](const Claim& claim) { return near.sharedArea(claim.box) > 0; });
}

std::optional<FreeRoom::Choice> FreeRoom::cheapest(glm::vec2 size) const {
    // One that is driven from its anchor in a portrait frame stays with the last of its stack.
    const Box wanted = (sparesMiddle_ && sibling_ ? *sibling_ : room_).place(size, anchor_);
    std::optional<Choice> best;
    for (const float left : columnsFor(wanted)) {
        for (const glm::vec2 tops : freeTops({{left, 0}, size}, room_)) {
            for (const float top : {wanted.origin.y, middle_.end().y, middle_.origin.y - size.y}) {
                const Box box{{left, std::clamp(std::floor(top), tops.x, tops.y)}, size};
                const float cost = costOf(box, wanted);
                if (!best || cost < best->cost) best = {box, cost};
            }
        }
    }
    return best;
}

/// The left edges that are worth a try: at the margins, and beside what is there.
std::vector<float> FreeRoom::columnsFor(const Box& wanted) const {
    const float first = room_.place(wanted.size, Anchor::Left).origin.x;
    const float last = room_.place(wanted.size, Anchor::Right).origin.x;
    if (last < first) return {wanted.origin.x};

    std::vector<float> beside;
    for (const Claim& claim : taken_) {
        for (const float left :
             {std::ceil(claim.box.end().x + gap_), std::floor(claim.box.origin.x - gap_ - wanted.size.x)}) {
            if (left > first && left < last) beside.push_back(left);
        }
    }
    std::ranges::sort(beside);
    beside.erase(std::unique(beside.begin(), beside.end()), beside.end());

    constexpr size_t mostColumns = 24;  // So that a crowd costs in proportion to its number.
    std::vector<float> lefts{std::clamp(wanted.origin.x, first, last), first, last};
    for (size_t index = 0; index < beside.size(); index += 1 + beside.size() / mostColumns)
        lefts.push_back(beside[index]);
    return lefts;
}

/// Each range in which the top of a box may lie, if it keeps its columns.
std::vector<glm::vec2> FreeRoom::freeTops(const Box& column, const Box& bounds) const {
    std::vector<glm::vec2> ranges;
    const float lowest = std::round(bounds.end().y - column.size.y);
    float top = std::round(bounds.origin.y);
    const Box near = column.grown(gap_);
    for (const Claim& claim : taken_) {
        if (!shareColumns(near, claim.box)) continue;
        const float above = std::min(lowest, std::floor(claim.box.origin.y - gap_ - column.size.y));
        if (top <= above) ranges.emplace_back(top, above);
        top = std::max(top, std::ceil(claim.box.end().y + gap_));
    }
    if (top <= lowest) ranges.emplace_back(top, lowest);
    return ranges;
}

float FreeRoom::costOf(const Box& box, const Box& wanted) const {
    const glm::vec2 moved = (box.origin - wanted.origin) / std::max(frame_.size.x, frame_.size.y);
    // Of two places that are as near, the one that goes on with a stack.
    const float against = (moved.y < 0) == (rowOf(anchor_) == 2) ? 1 : 1.05f;
    const float distance = costOfMovingAcross * std::abs(moved.x) + against * std::abs(moved.y);
    if (anchor_ == Anchor::Center) return distance;
    const float hidden = box.sharedArea(middle_);
    const float harm =
        costOfLyingInMiddle * hidden / std::max(1.0f, box.area()) + costOfHidingMiddle * hidden / middle_.area();
    return distance + (sparesMiddle_ ? harm : harm / 5);
}

}  // namespace wavereel
