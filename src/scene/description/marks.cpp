#include "scene/description/overlays.hpp"

namespace wavereel {

std::vector<const MarkPoint*> pointsOfMark(const Overlay& overlay) {
    if (const auto* magnifier = std::get_if<MagnifierOverlay>(&overlay.content)) return {&magnifier->target};
    const auto* mark = std::get_if<MarkOverlay>(&overlay.content);
    if (mark == nullptr) return {};
    std::vector<const MarkPoint*> points{&mark->origin};
    for (const MarkDirection& direction : mark->directions) points.push_back(&direction.target);
    return points;
}

}  // namespace wavereel
