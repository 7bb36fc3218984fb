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

}  // namespace wavereel
