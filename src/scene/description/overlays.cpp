#include "scene/description/overlays.hpp"

namespace wavereel {

std::vector<const Pointee*> Overlay::pointees() const {
    std::vector<const Pointee*> targets;
    if (const auto* label = std::get_if<LabelOverlay>(&content)) targets.push_back(&label->target);
    if (const auto* code = std::get_if<CodeOverlay>(&content)) {
        for (const CodePointer& pointer : code->pointers) targets.push_back(&pointer.target);
    }
    return targets;
}

std::vector<const MarkPoint*> Overlay::points() const {
    const std::vector<const Pointee*> targets = pointees();
    std::vector<const MarkPoint*> all(targets.begin(), targets.end());
    if (const auto* magnifier = std::get_if<MagnifierOverlay>(&content)) all.push_back(&magnifier->target);
    if (const auto* mark = std::get_if<MarkOverlay>(&content)) {
        all.push_back(&mark->origin);
        for (const MarkDirection& direction : mark->directions) all.push_back(&direction.target);
    }
    return all;
}

}  // namespace wavereel
