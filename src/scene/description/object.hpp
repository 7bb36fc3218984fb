#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "scene/description/body.hpp"
#include "scene/description/placement.hpp"
#include "scene/description/ride.hpp"
#include "scene/state/state.hpp"

namespace wavereel {

class TriangleTree;  // scene/evaluation/triangle_tree.hpp

/// One drawing of one of an object's parts.
struct Surface {
    size_t part = 0;    ///< In `Geometry::parts`.
    int material = -1;  ///< In `Scene::materials`; -1 for the model's own, or else white.
};

struct Object {
    std::string name;
    Placement placement;
    Geometry geometry;
    std::vector<int> materials;   ///< In `Scene::materials`; none for the model's own, or else white.
    bool listsMaterials = false;  ///< They are one for each of the mesh's, and not one for all.
    std::string layer;
    Casting casting = Casting::On;
    bool receivesShadows = true;
    bool framed = true;  ///< Automatic framing keeps it in view.
    int count = 1;
    AnimatedNumber visible = 1;  ///< It shows while this is above 0.
    std::optional<Body> body;    ///< Only with a mesh.
    Ride ride;                   ///< Idle unless its placement names a surface.

    std::vector<int> clips;  ///< Of the model's; they play together.
    AnimatedNumber clipSpeed = 1;
    AnimatedNumber clipOffset;
    bool clipLoops = true;
    double clipFrom = 0;  ///< Seconds into the clip.
    std::optional<double> clipTo;

    // What follows from the rest of the scene.
    bool isParent = false;  ///< Of another object.
    int hider = -1;         ///< The nearest of it and its parents whose `visible` may hide it.
    bool isNeverVisible = false;
    Bounds bounds;  ///< Measured as its parts are, over its clips, without waves.
    /// Where it is at all times; null if animation or a dynamic body moves it, or something that it depends on.
    std::shared_ptr<const Placed> fixed;
    bool goesWithBody = false;                      ///< It is a dynamic body, or hangs on one.
    std::shared_ptr<const TriangleTree> triangles;  ///< Null unless something rides it.

    bool isDynamic() const { return body && body->type == BodyType::Dynamic; }
    bool rides() const { return placement.surface >= 0; }
    bool floats() const { return rides() && isDynamic(); }

    /// What is drawn, once its mesh is loaded.
    std::vector<Surface> surfaces() const;

    /// Its copies play their clip out of step.
    bool posesDiffer() const { return clipSpeed.usesCopy() || clipOffset.usesCopy(); }
};

}  // namespace wavereel
