#pragma once

#include <span>
#include <vector>

#include "film/layout/occupancy.hpp"

namespace wavereel {

/// Keeps the labels that follow points clear of the rest, in one frame. A label's place is a continuous function of its
/// point and of time, so it slides around what is in its way, and no frame depends on another.
class Clearance {
public:
    /// A label starts to give way so long before something shows, and takes as long to come back.
    static constexpr double seconds = 0.4;

    Clearance(const Box& frame, double time);

    /// Moves a label, which shows in `view` and points at `target`, past the claims and the labels added so far.
    Box cleared(Box label, glm::vec2 target, const Box& view, std::span<const Claim> claims) const;

    /// Later labels keep clear of this one, as far as it shows.
    void add(const Box& label, glm::vec2 target, const Box& view, const Period& period);

private:
    struct Label {
        Box box;
        float weight = 0;
    };

    Box pastClaims(Box label, const Box& view, std::span<const Claim> claims) const;
    Box pastClaim(Box label, const Claim& claim, bool withIslands) const;
    Box pastIsland(Box label, const Box& island, float weight, float blocked) const;

    Box frame_;
    float unit_;
    double time_;
    std::vector<Label> labels_;
};

}  // namespace wavereel
