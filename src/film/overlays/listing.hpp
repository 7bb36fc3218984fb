#pragma once

#include <optional>
#include <vector>

#include "core/files.hpp"
#include "film/overlays/syntax.hpp"
#include "scene/description/overlays.hpp"

namespace wavereel {

/// Rows `first` to `last` of a listing, both included.
struct RowRange {
    int first = 0;
    int last = 0;
};

/// The lines that a code panel shows, with tabs as spaces and without the indentation that all of them share.
struct Listing {
    int firstLine = 1;  ///< The file's number for row 0.
    std::vector<std::vector<SyntaxToken>> rows;
    std::vector<std::optional<RowRange>> highlights;  ///< One for each of the overlay's.
};

/// Throws InputError for a file that is no text, and for lines that it does not have.
Listing readListing(const CodeOverlay& code, InputFiles& inputs);

}  // namespace wavereel
