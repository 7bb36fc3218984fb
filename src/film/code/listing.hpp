#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "film/code/code_line.hpp"
#include "scene/description/overlays.hpp"

namespace wavereel {

/// Lines or rows `first` to `last`, both included.
struct RowRange {
    int first = 0;
    int last = 0;
};

/// The lines that a code panel shows in one step, each run of them without the indentation that it shares.
struct Listing {
    std::string file;
    std::vector<CodeLine> lines;
    std::vector<int> deleted;       ///< The lines of the step before that the file no longer has.
    std::vector<int> pointerLines;  ///< For each of the overlay's pointers; -1 where its token is not shown.
};

struct Listings {
    std::vector<Listing> steps;
    /// For each of the overlay's highlights, its lines in the step of its moment.
    std::vector<std::optional<RowRange>> highlights;
};

/// For an overlay whose scene has been read. Throws InputError for a file that is no text, and for lines, names and
/// tokens that it does not have.
Listings readListings(const CodeOverlay& code, InputFiles& inputs);

}  // namespace wavereel
