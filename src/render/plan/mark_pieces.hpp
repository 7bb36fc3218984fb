#pragma once

#include <memory>
#include <vector>

#include "render/plan/camera.hpp"
#include "scene/state/marks_state.hpp"
#include "shaders/post/marks.h"

namespace wavereel {

/// A panel's marks as shaders/post/mark.vert takes them, in the order of drawing.
struct MarkPieces {
    std::vector<shader::MarkPiece> pieces;
    std::vector<std::shared_ptr<const Image>> images;  ///< One for each of the last pieces.
    double pixels = 0;                                 ///< About how many the others cover, each layer counted.
};

/// Whether what stands in front of any of them matters.
bool needsDepth(const Marks& marks);

/// Those that the camera sees in a picture of that size.
MarkPieces projectMarks(const Marks& marks, const ViewCamera& camera, Size size);

}  // namespace wavereel
