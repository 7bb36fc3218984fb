#include "film/layout/occupancy.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace wavereel {
namespace {

/// The parts of a period that another clock shares, as that clock sees them.
std::vector<SharedTime> sharedPartsOf(const Period& period, std::span<const SharedTime> times) {
    constexpr double rounding = 1e-6;  // What only touches must not overlap after the shift.
    std::vector<SharedTime> parts;
    for (const SharedTime& time : times) {
        const Period part{std::max(period.from, time.period.from) + rounding,
                          std::min(period.to, time.period.to) - rounding};
        if (part.from < part.to) parts.push_back(SharedTime{part, time.shift}.reversed());
    }
    return parts;
}

/// Another clock's claim on this one, if it falls in one of the parts. One that falls in several lasts throughout.
std::optional<Claim> claimSeenThrough(Claim claim, std::span<const SharedTime> parts) {
    const auto first = std::ranges::partition_point(
        parts, [&](const SharedTime& part) { return part.period.to <= claim.period.from; });
    if (first == parts.end() || !first->period.overlaps(claim.period)) return std::nullopt;
    const bool several = first + 1 != parts.end() && first[1].period.overlaps(claim.period);
    claim.period = several ? Period{} : SharedTime{claim.period, first->shift}.reversed().period;
    return claim;
}

}  // namespace

glm::ivec2 ninthOf(const Box& box, Size frame) {
    return glm::clamp(3.0f * box.center() / boxOf(frame).size, 0.0f, 2.0f);
}

bool shareColumns(const Box& a, const Box& b) {
    return a.origin.x < b.end().x && b.origin.x < a.end().x;
}

ClaimTree::ClaimTree(std::vector<Claim> claims) : nodes_(2 * claims.size()), count_(claims.size()) {
    std::ranges::sort(claims, {}, [](const Claim& claim) { return claim.period.from; });
    if (count_ > 0) build(0, claims);
}

void ClaimTree::build(size_t node, std::span<const Claim> claims) {
    if (claims.size() == 1) {
        const Claim& claim = claims.front();
        nodes_[node] = {claim.period, claim.period, {{claim.box.origin, 0}, {claim.box.end(), 0}}};
        return;
    }
    const size_t half = claims.size() / 2;
    build(node + 1, claims.first(half));
    build(node + 2 * half, claims.subspan(half));
    const Node& early = nodes_[node + 1];
    const Node& late = nodes_[node + 2 * half];
    nodes_[node] = {.any = {early.any.from, std::max(early.any.to, late.any.to)},
                    .all = {late.all.from, std::min(early.all.to, late.all.to)},
                    .bounds = early.bounds};
    nodes_[node].bounds.add(late.bounds);
}

void ClaimTree::addTo(Bounds& bounds, const Period& period) const {
    if (count_ > 0) visit(0, count_, period, bounds);
}

void ClaimTree::visit(size_t node, size_t count, const Period& period, Bounds& bounds) const {
    if (!nodes_[node].any.overlaps(period)) return;
    if (nodes_[node].all.overlaps(period)) return bounds.add(nodes_[node].bounds);
    const size_t half = count / 2;
    visit(node + 1, half, period, bounds);
    visit(node + 2 * half, count - half, period, bounds);
}

Occupancy::Occupancy(const std::vector<Claim>& captions, Size frame) {
    std::array<std::vector<Claim>, 9> ninths;
    for (const Claim& caption : captions) {
        const glm::ivec2 cell = ninthOf(caption.box, frame);
        ninths[3 * cell.y + cell.x].push_back(caption);
    }
    for (size_t ninth = 0; ninth < ninths.size(); ++ninth) captions_[ninth] = ClaimTree(std::move(ninths[ninth]));
}

void Occupancy::share(const Occupancy& other, std::vector<SharedTime> times) {
    sharers_.push_back({&other, std::move(times)});
}

std::vector<Claim> Occupancy::during(const Period& period) const {
    std::vector<Claim> found;
    std::array<Bounds, 9> ninths;
    const auto addCaptions = [&](const Occupancy& owner, const Period& when) {
        for (size_t ninth = 0; ninth < ninths.size(); ++ninth) owner.captions_[ninth].addTo(ninths[ninth], when);
    };
    for (const Sharer& sharer : sharers_) {
        const std::vector<SharedTime> parts = sharedPartsOf(period, sharer.times);
        for (const SharedTime& part : parts) addCaptions(*sharer.other, part.period);
        for (const Claim& claim : sharer.other->claims_) {
            if (const std::optional<Claim> seen = claimSeenThrough(claim, parts)) found.push_back(*seen);
        }
    }
    addCaptions(*this, period);
    std::ranges::copy_if(claims_, std::back_inserter(found),
                         [&](const Claim& claim) { return claim.period.overlaps(period); });
    for (const Bounds& bounds : ninths) {
        if (!bounds.empty()) found.push_back({.box = {glm::vec2(bounds.low), glm::vec2(bounds.size())}});
    }
    return found;
}

}  // namespace wavereel
