#pragma once

#include <optional>
#include <vector>

#include "film/code/code_metrics.hpp"
#include "media/text/typesetter.hpp"

// A step of a code panel, typeset, with the way in which the step before becomes it.

namespace wavereel {

enum class Fate { Stays, Comes, Goes };

/// Where something is as a step starts and once it has arrived: pixels from the gutter's left, and rows from the top.
struct CodeMove {
    glm::vec2 from{0};
    glm::vec2 to{0};
    Fate fate = Fate::Stays;
    float delay = 0;          ///< Of what comes, from 0 for the first rows of a block to 1 for its last.
    bool crossFades = false;  ///< It takes the very place of another, or gives up its own.
};

/// Words of one row that move together, or a line's number.
struct CodeRun {
    TextLayout text;
    CodeMove move;
};

/// A stretch of one row: the room for a value, or the token of a pointer.
struct CodeSpot {
    int index = 0;  ///< In the overlay's `values` or `pointers`.
    float width = 0;
    CodeMove move;
};

/// What the file has gained or lost: whole rows, or with a width some words of one.
struct CodeMark {
    int rows = 1;
    std::optional<float> width;
    CodeMove move;
};

struct CodePage {
    std::vector<CodeRun> still;    ///< Each row whole, for when the step has arrived.
    std::vector<CodeRun> arrival;  ///< Until then.
    std::vector<CodeSpot> values;
    std::vector<CodeSpot> tokens;
    std::vector<CodeMark> marks;
    std::vector<int> lineRows;  ///< The first row of each line, and then the number of rows.
    float width = 0;            ///< With the gutter.
    Hash hash;

    int rows() const { return lineRows.back(); }
};

/// One for each step. Throws InputError for a character that no font has.
std::vector<CodePage> typesetPages(const CodeOverlay& code, std::span<const Listing> steps, const CodeMetrics& metrics,
                                   const Typesetter& typesetter);

/// The width of some code, in ems and to a thousandth of one.
float emsOfCode(const std::string& text, const Typesetter& typesetter);

}  // namespace wavereel
