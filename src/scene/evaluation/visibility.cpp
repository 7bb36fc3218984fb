#include "scene/evaluation/visibility.hpp"

#include "scene/description/scene.hpp"

namespace wavereel {
namespace {

/// Whether `test` holds for any of the objects that may hide this one, itself included.
template <class Test>
bool anyHider(const Scene& scene, int object, Test test) {
    while (object >= 0 && scene.objects[object].hider >= 0) {
        const Object& hider = scene.objects[scene.objects[object].hider];
        if (test(hider)) return true;
        object = hider.placement.parent;
    }
    return false;
}

}  // namespace

void prepareVisibility(Scene& scene, std::span<const int> order) {
    for (const int index : order) {
        Object& object = scene.objects[index];
        if (object.placement.parent >= 0) {
            object.hider = scene.objects[object.placement.parent].hider;
            object.isNeverVisible = scene.objects[object.placement.parent].isNeverVisible;
        }
        if (!object.visible.isConstant() || object.visible.exact({}) <= 0) {
            object.hider = index;
            object.isNeverVisible = object.isNeverVisible || object.visible.isConstant();
        }
        if (object.isNeverVisible) object.framed = false;
    }
}

bool isVisible(const Scene& scene, int object, Instant instant) {
    return !anyHider(scene, object, [&](const Object& hider) {
        const int copy = hider.count > 1 ? instant.copy : 0;
        return hider.visible.exact({instant.frameTime.value_or(instant.time), copy}) <= 0;
    });
}

bool visibilityUsesCopy(const Scene& scene, int object) {
    return anyHider(scene, object, [](const Object& hider) { return hider.count > 1 && hider.visible.usesCopy(); });
}

}  // namespace wavereel
