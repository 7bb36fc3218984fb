#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/bounds.hpp"
#include "film/drawing/canvas.hpp"

namespace wavereel {

/// Room that something takes for a time.
struct Claim {
    Box box;
    Period period;
    std::optional<Anchor> anchor;  ///< What comes later with this anchor stacks past it.
};

/// The column and row, each from 0 to 2, of the ninth of the frame that holds the box's centre.
glm::ivec2 ninthOf(const Box& box, Size frame);

bool shareColumns(const Box& a, const Box& b);

/// A time in which two clocks run together: a shot.
struct SharedTime {
    Period period;     ///< On this clock.
    double shift = 0;  ///< Added to its times, it gives the other's.

    SharedTime reversed() const { return {{period.from + shift, period.to + shift}, -shift}; }
};

/// Finds the box around all the claims of a period, in logarithmic time if few show at once.
class ClaimTree {
public:
    explicit ClaimTree(std::vector<Claim> claims = {});

    void addTo(Bounds& bounds, const Period& period) const;

private:
    /// Of a run of claims in order of their starts.
    struct Node {
        Period any;  ///< From the first start to the last end.
        Period all;  ///< From the last start to the first end, which may come before it.
        Bounds bounds;
    };

    void build(size_t node, std::span<const Claim> claims);
    void visit(size_t node, size_t count, const Period& period, Bounds& bounds) const;

    std::vector<Node> nodes_;  ///< Depth first.
    size_t count_ = 0;
};

/// Which parts of the frame are taken when, on the clock of one scene or film.
class Occupancy {
public:
    Occupancy(const std::vector<Claim>& captions, Size frame);

    /// What the other holds counts here too, in those times. It must outlive this. If it has more than captions, the
    /// times must be in the order of its clock.
    void share(const Occupancy& other, std::vector<SharedTime> times);

    void add(const Claim& claim) { claims_.push_back(claim); }

    size_t count() const { return claims_.size(); }
    void keepFirst(size_t count) { claims_.resize(count); }

    /// All that is there at some time of the period. The captions in each ninth of the frame are one lasting claim.
    std::vector<Claim> during(const Period& period) const;

private:
    struct Sharer {
        const Occupancy* other = nullptr;
        std::vector<SharedTime> times;
    };

    std::array<ClaimTree, 9> captions_;
    std::vector<Claim> claims_;
    std::vector<Sharer> sharers_;
};

}  // namespace wavereel
