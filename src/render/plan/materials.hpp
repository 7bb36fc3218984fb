#pragma once

#include "render/plan/view_plan.hpp"

namespace wavereel {

struct Cut;  // render/plan/refraction.hpp

/// Where an item's depth goes.
struct DepthTarget {
    const Tile* tile = nullptr;  ///< Null for the camera's own depth.
    bool castersOnly = false;    ///< It takes only what casts a shadow, and not whatever is solid.
    bool bothSides = false;
};

/// One kind of material, which turns a view's batches into its items. They throw InputError.
class Materials {
public:
    virtual ~Materials() = default;

    /// Adds to the plan's own items: every pass under every light, with the built-in projectors' paint.
    virtual void addColor(const DrawBatch& batch) = 0;

    /// Likewise, for the part that lies behind the cut's glass.
    virtual void addPartBehind(const DrawBatch& batch, const Cut& cut) = 0;

    /// What an INSPECT_ view shows. The last item added draws the colour.
    virtual void addInspected(const DrawBatch& batch, uint32_t inspect, std::vector<DrawItem>& items) = 0;

    /// Its depth alone, with its holes.
    virtual void addDepth(const DrawBatch& batch, const DepthTarget& target, std::vector<DrawItem>& items) = 0;

    /// Empty if it only adds to or tints what lies behind it.
    virtual std::optional<AovItems> aovItemsOf(const DrawBatch& batch) = 0;

    virtual bool takesProjectors(const DrawBatch& batch) const = 0;
};

/// A bit for each light in the plan's block that passes the batch by.
inline uint32_t darkSlotsOf(const ViewPlan& plan, const DrawBatch& batch) {
    uint32_t slots = 0;
    for (int light = 0; batch.darkLights != 0 && light < std::ssize(plan.lightSlots); ++light) {
        if (!isLitBy(batch, light)) slots |= 1u << plan.lightSlots[light];
    }
    return slots;
}

/// A bit for each built-in projector that may paint the batch.
inline uint32_t projectorsOn(const ViewPlan& plan, const DrawBatch& batch) {
    return plan.constants[CONSTANT_PROJECTORS] & ~uint32_t{batch.object->ignoredBy};
}

}  // namespace wavereel
