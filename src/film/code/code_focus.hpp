#pragma once

#include <span>
#include <vector>

#include "film/code/code_page.hpp"

namespace wavereel {

/// The share of a step's time in which lines slide, and the panel scrolls with them.
constexpr double slidingShare = 0.7;

/// The seconds that a step takes to arrive. It is over before the next begins.
double arrivalSeconds(std::span<const CodeStep> steps, size_t step);

/// What stands out, and what is in sight. Lengths are in rows.
struct CodeFocus {
    float top = 0;
    float bottom = 0;
    float strength = 0;
    float scroll = 0;

    bool operator==(const CodeFocus&) const = default;
};

/// Moves a panel's highlight, and scrolls to it, to what a step changes and to a pointer's token. Code that has neither
/// steps nor a highlight scrolls by itself.
class FocusTrack {
public:
    FocusTrack() = default;
    FocusTrack(const CodeOverlay& code, const Listings& listings, std::span<const CodePage> pages, int visibleRows);

    CodeFocus at(double time) const;
    bool moves() const { return !stops_.empty(); }
    Hash hash() const;

private:
    struct Stop {
        double at = 0;
        double seconds = 0;
        CodeFocus from;  ///< Where the move before it had got to.
        CodeFocus to;
    };

    void moveTo(double time, double seconds, const CodeFocus& focus);
    void turnPages(const Period& period, int rows, int visibleRows);

    std::vector<Stop> stops_;
};

}  // namespace wavereel
