#pragma once

#include "render/plan/view_plan.hpp"

// What built-in water and glass see behind them: a grab, and the depth of all that is solid.

namespace wavereel {

/// The depths that were drawn before the first item to ask, with the top row first. The first call adds their grab.
gpu::ImageSpec requestSolidDepth(ViewPlan& plan);

/// Draws what lies behind each transmissive batch before it, and the rest of its queue after it. It sets the visible
/// batches' `area`, which the functions below read.
void orderAroundTransmission(ViewPlan& plan);

/// Whether a material's part behind water can take the colour of its own depth.
inline bool takesOwnTint(const MaterialState& material) {
    return (material.blend == Blend::Alpha || material.blend == Blend::Additive) && !readsView(material) &&
           !material.splatControl.texture && !material.shader;
}

inline bool hidesBedUnderWater(const MaterialState& material) {
    return takesOwnTint(material) && material.blend == Blend::Alpha;
}

/// A transmissive batch hides what is drawn behind it later. So the parts of these batches that lie behind it are
/// drawn before it too, and its depth test leaves the rest for their own turn.
struct Cut {
    const DrawBatch* glass = nullptr;
    std::vector<const DrawBatch*> crossing;
    gpu::ImageSpec depth;  ///< Of the glass alone.

    /// The water gives the picture so far its colour before those parts are drawn that take their own.
    bool tintsFirst = false;

    /// Set if it does, and the parts hide some of the bed. See `murkOver` in refraction.glsl.
    std::optional<gpu::ImageSpec> murk;

    bool followsTint(const DrawBatch& part) const { return tintsFirst && takesOwnTint(*part.material); }
};

/// In the order of drawing, which `orderAroundTransmission` must have settled.
std::vector<Cut> findCuts(const ViewPlan& plan);

/// The picture so far, for a batch whose item comes next. It adds a grab, unless the last one will do.
gpu::ImageSpec requestBehind(ViewPlan& plan, const DrawBatch& batch);

}  // namespace wavereel
