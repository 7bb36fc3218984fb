#include "physics/hull_volume.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <LinearMath/btConvexHullComputer.h>
#include <btBulletCollisionCommon.h>

namespace wavereel {
namespace {

/// A round shape's lie in rings about its axis, so that a log has no side that it would rather float on.
std::vector<btVector3> cornersOf(const btConvexShape& shape) {
    constexpr int around = 24;
    std::vector<btVector3> corners;
    if (shape.isPolyhedral()) {
        const auto& polyhedron = static_cast<const btPolyhedralConvexShape&>(shape);
        corners.resize(polyhedron.getNumVertices());
        for (int index = 0; index < std::ssize(corners); ++index) polyhedron.getVertex(index, corners[index]);
        return corners;
    }
    for (const double slope : {-4.0, -0.8, -0.01, 0.01, 0.8, 4.0}) {
        for (int index = 0; index < around; ++index) {
            const double angle = 2 * std::numbers::pi * index / around;
            corners.push_back(shape.localGetSupportingVertex({std::cos(angle), slope, std::sin(angle)}));
        }
    }
    return corners;
}

}  // namespace

HullVolume::HullVolume(const Collider& collider) {
    if (collider.shape->isCompound()) {
        const auto& compound = static_cast<const btCompoundShape&>(*collider.shape);
        for (int part = 0; part < compound.getNumChildShapes(); ++part)
            add(*compound.getChildShape(part), compound.getChildTransform(part));
    } else {
        add(*collider.shape, btTransform::getIdentity());
    }
    const double whole = under({0, 1, 0}, 2 * collider.shape->getAngularMotionDisc()).volume;
    correction_ = whole != 0 ? collider.volume / whole : 0;
}

void HullVolume::add(const btCollisionShape& convex, const btTransform& frame) {
    if (convex.getShapeType() == SPHERE_SHAPE_PROXYTYPE)
        return balls_.push_back({frame.getOrigin(), static_cast<const btSphereShape&>(convex).getRadius()});
    btConvexHullComputer hull;
    for (const auto& [a, b, c] : trianglesOf(computeHull(hull, cornersOf(static_cast<const btConvexShape&>(convex)))))
        triangles_.push_back({frame * a, frame * b, frame * c});
}

Immersion HullVolume::under(const btVector3& up, double level) const {
    Immersion wet;
    for (const auto& [center, radius] : balls_) {
        const double draft = level - up.dot(center) + radius;
        const double cap = std::clamp(draft, 0.0, 2 * radius);
        const double volume = std::numbers::pi * cap * cap * (radius - cap / 3);
        wet.volume += volume;
        wet.moment += volume * (center - up * 0.75 * (2 * radius - cap) * (2 * radius - cap) / (3 * radius - cap));
        wet.draft = std::max(wet.draft, draft);
    }
    // Tetrahedra from a point in the plane, so that the cut face adds nothing.
    const btVector3 apex = level * up;
    for (const std::array<btVector3, 3>& triangle : triangles_) {
        std::array<btVector3, 4> clipped;
        size_t count = 0;
        for (size_t corner = 0; corner < 3; ++corner) {
            const btVector3 from = triangle[corner] - apex;
            const btVector3 to = triangle[(corner + 1) % 3] - apex;
            const double height = up.dot(from);
            const double nextHeight = up.dot(to);
            if (height < 0) clipped[count++] = from;
            if ((height < 0) != (nextHeight < 0)) clipped[count++] = from.lerp(to, height / (height - nextHeight));
            wet.draft = std::max(wet.draft, -height);
        }
        for (size_t last = 2; last < count; ++last) {
            const double volume = clipped[0].triple(clipped[last - 1], clipped[last]) / 6;
            wet.volume += volume;
            wet.moment += volume * (apex + (clipped[0] + clipped[last - 1] + clipped[last]) / 4);
        }
    }
    return {std::max(correction_ * wet.volume, 0.0), correction_ * wet.moment, wet.draft};
}

}  // namespace wavereel
