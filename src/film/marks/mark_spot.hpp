#pragma once

#include <optional>

#include "film/drawing/widget.hpp"
#include "scene/description/marks.hpp"
#include "scene/evaluation/moving_surface.hpp"
#include "scene/evaluation/placer.hpp"

namespace wavereel {

/// A point of a view's scene in one frame, and the directions from it. For one thread.
class MarkSpot {
public:
    /// The point and the view must outlive it.
    MarkSpot(const MarkPoint& point, const ShownView& view, double frameTime);
    MarkSpot(const MarkSpot&) = delete;
    MarkSpot& operator=(const MarkSpot&) = delete;

    /// False if this view's scene has no such object or copy, or hides it. Then ask nothing else.
    bool exists() const { return point_.object.empty() || object_ != nullptr; }

    Instant instant() const { return placer_.instant(point_.copy); }

    /// Null for a point of the world.
    const Object* object() const { return object_; }

    /// Takes the object's own space to the world. Without an object it only moves.
    glm::mat4 worldFromOwnSpace();

    glm::vec3 position();

    /// Of the surface nearest to a point of the object's own space; nothing if it has none.
    std::optional<SurfaceFrame> frameNear(const glm::dvec3& ownPoint);
    SurfaceFrame frameAt(const TriangleTree::Hit& hit);

    /// As long as the vector that was given or the way to the target, and otherwise 1. Nothing if the scene lacks what
    /// it needs.
    std::optional<glm::vec3> towards(const MarkDirection& direction);

    /// Null if the scene has none of that name; with no name, its first.
    const LightState* light(const std::string& name) const;

private:
    MovingSurface& surface();
    glm::vec3 meshPoint() const;
    std::optional<glm::vec3> towardsLight(const std::string& name);
    glm::vec3 towardsCamera();

    const MarkPoint& point_;
    const ShownView& view_;
    double frameTime_;
    Placer placer_;
    const Object* object_ = nullptr;
    int index_ = -1;
    std::optional<MovingSurface> surface_;
};

glm::vec3 vectorOf(const SurfaceFrame& frame, Bearing bearing);

}  // namespace wavereel
