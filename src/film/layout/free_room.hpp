#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "film/layout/occupancy.hpp"

namespace wavereel {

/// Things shrink in tenths of their size, and no further than to half.
constexpr int fullTenths = 10;
constexpr int fewestTenths = 5;

/// The frame inside its margins.
Box roomOf(Size frame);

/// Whether a frame is so tall that overlays go above and below its subject, and not beside it.
bool isPortrait(Size frame);

/// Where the subject is likely to be.
Box middleOf(Size frame);

/// Finds a place for one thing, clear of all that is there at any time while it shows. So nothing need ever move.
class FreeRoom {
public:
    /// With `sparesMiddle`, a free place at the anchor is not enough if it lies in the middle.
    FreeRoom(Size frame, std::vector<Claim> taken, Anchor anchor, bool sparesMiddle);

    /// `sizeAt` gives its size at so many tenths, and is last called for the size that is placed. Empty if there is no
    /// room.
    std::optional<Box> fit(int mostTenths, const std::function<glm::vec2(int)>& sizeAt) const;

    /// At the anchor, past the others that have it, and inside the frame; whether or not that is free.
    Box stacked(glm::vec2 size) const;

    /// The nearest free place straight above or below, inside `bounds`.
    std::optional<Box> slid(const Box& box, const Box& bounds) const;

private:
    struct Choice {
        Box box;
        float cost = 0;
    };

    bool suits(const Box& box) const;
    std::optional<Choice> cheapest(glm::vec2 size) const;
    std::vector<float> columnsFor(const Box& wanted) const;
    std::vector<glm::vec2> freeTops(const Box& column, const Box& bounds) const;
    float costOf(const Box& box, const Box& wanted) const;

    Box frame_;
    Box room_;
    Box middle_;
    float gap_;
    Anchor anchor_;
    bool sparesMiddle_;
    std::optional<Box> sibling_;  ///< The last that has the same anchor.
    std::vector<Claim> taken_;    ///< From the top down.
};

}  // namespace wavereel
