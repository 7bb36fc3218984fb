#include "physics/contacts.hpp"

#include <algorithm>
#include <span>

#include <btBulletDynamicsCommon.h>

#include "physics/collider.hpp"
#include "scene/description/body.hpp"
#include "scene/evaluation/tracks.hpp"

namespace wavereel {
namespace {

/// A contact of a dynamic body with a convex piece of one that is not.
struct FixedContact {
    btPersistentManifold* manifold;
    int index;
    const btCollisionObject* body;
    const btCollisionObject* other;
    btVector3 point;   ///< On the other.
    btVector3 normal;  ///< Towards the body.
    double distance;
    int part;  ///< With `triangle`, the piece of a mesh.
    int triangle;
    int bodyPart;  ///< The convex part of a body that has several.
    bool buried = false;

    std::pair<int, int> convexPart() const { return {body->getWorldArrayIndex(), bodyPart}; }
};

/// Bullet keeps one of two contacts that lie close together, which may be the one with a neighbouring triangle's edge.
void alignWithTriangle(btManifoldPoint& point, const btCollisionObject& object, int part, int index) {
    constexpr double nearlyAligned = 0.995;
    if (!object.getCollisionShape()->isConcave()) return;
    const auto [a, b, c] = triangleOf(*object.getCollisionShape(), part, index);
    const btVector3 face = object.getWorldTransform().getBasis() * (b - a).cross(c - a);
    const double along = face.dot(point.m_normalWorldOnB);
    if (std::abs(along) > nearlyAligned * face.length())
        point.m_normalWorldOnB = face / std::copysign(face.length(), along);
}

std::vector<FixedContact> fixedContacts(btDispatcher& dispatcher) {
    std::vector<FixedContact> contacts;
    for (int m = 0; m < dispatcher.getNumManifolds(); ++m) {
        btPersistentManifold* manifold = dispatcher.getManifoldByIndexInternal(m);
        const btCollisionObject* a = manifold->getBody0();
        const btCollisionObject* b = manifold->getBody1();
        if (a->isStaticOrKinematicObject() == b->isStaticOrKinematicObject()) continue;
        // Backwards, because removing a point moves the last one into its place.
        for (int i = manifold->getNumContacts() - 1; i >= 0; --i) {
            btManifoldPoint& at = manifold->getContactPoint(i);
            alignWithTriangle(at, *a, at.m_partId0, at.m_index0);
            alignWithTriangle(at, *b, at.m_partId1, at.m_index1);
            FixedContact& contact =
                contacts.emplace_back(b->isStaticOrKinematicObject()
                                          ? FixedContact{manifold, i, a, b, at.m_positionWorldOnB, at.m_normalWorldOnB,
                                                         at.m_distance1, at.m_partId1, at.m_index1, at.m_index0}
                                          : FixedContact{manifold, i, b, a, at.m_positionWorldOnA, -at.m_normalWorldOnB,
                                                         at.m_distance1, at.m_partId0, at.m_index0, at.m_index1});
            if (!contact.body->getCollisionShape()->isCompound()) contact.bodyPart = 0;
        }
    }
    std::ranges::stable_sort(contacts, {}, &FixedContact::convexPart);
    return contacts;
}

/// How far the piece that one contact touches stands out of another contact's plane.
double protrusion(const FixedContact& piece, const FixedContact& plane) {
    const btTransform& worldFromOther = piece.other->getWorldTransform();
    const btCollisionShape& shape = *piece.other->getCollisionShape();
    const btVector3 direction = plane.normal * worldFromOther.getBasis();
    const btVector3 furthest = shape.isConvex()
                                   ? static_cast<const btConvexShape&>(shape).localGetSupportingVertex(direction)
                                   : std::ranges::max(triangleOf(shape, piece.part, piece.triangle), {},
                                                      [&](const btVector3& corner) { return corner.dot(direction); });
    return plane.normal.dot(worldFromOther * furthest - plane.point);
}

/// One contact keeps the body in front of its plane, so a piece that lies wholly behind that plane is out of reach.
/// Where each of two pieces is behind the other's plane, as along a ridge, the nearer one counts.
void markBuried(std::span<FixedContact> contacts) {
    constexpr double sameDirection = 0.99999;
    const double tolerance = 0.01 * halfThickness(*contacts.front().body->getCollisionShape());
    for (FixedContact& contact : contacts) {
        contact.buried = std::ranges::any_of(contacts, [&](const FixedContact& plane) {
            const bool samePiece = plane.other == contact.other && plane.triangle == contact.triangle;
            return !plane.buried && !samePiece && plane.normal.dot(contact.normal) < sameDirection &&
                   protrusion(contact, plane) <= tolerance &&
                   (plane.distance <= contact.distance || protrusion(plane, contact) > tolerance);
        });
    }
}

double mixed(double a, double b, int ruleA, int ruleB) {
    switch (static_cast<SurfaceMix>(std::max(ruleA, ruleB))) {
        case SurfaceMix::Geometric: return std::sqrt(a * b);
        case SurfaceMix::Average: return (a + b) / 2;
        case SurfaceMix::Minimum: return std::min(a, b);
        case SurfaceMix::Multiply: return a * b;
        case SurfaceMix::Maximum: break;
    }
    return std::max(a, b);
}

btVector3 velocityAt(const btCollisionObject* object, const btVector3& point) {
    const btRigidBody* body = btRigidBody::upcast(object);
    return body->getVelocityInLocalPoint(point - body->getCenterOfMassPosition());
}

}  // namespace

void removeSeamContacts(btDispatcher& dispatcher) {
    std::vector<FixedContact> contacts = fixedContacts(dispatcher);
    for (auto first = contacts.begin(); first != contacts.end();) {
        const auto last = std::find_if(first, contacts.end(),
                                       [&](const auto& each) { return each.convexPart() != first->convexPart(); });
        markBuried({first, last});
        first = last;
    }
    for (const FixedContact& contact : contacts) {
        if (contact.buried) contact.manifold->removeContactPoint(contact.index);
    }
}

void setSurface(btCollisionObject& object, const Body& body) {
    object.setRestitution(body.bounce);
    object.setFriction(body.friction);
    object.setUserIndex(static_cast<int>(body.bounceMix));
    object.setUserIndex2(static_cast<int>(body.frictionMix));
}

void combineSurfaces(btDispatcher& dispatcher) {
    for (int m = 0; m < dispatcher.getNumManifolds(); ++m) {
        btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(m);
        const btCollisionObject* a = manifold.getBody0();
        const btCollisionObject* b = manifold.getBody1();
        const double bounce = mixed(a->getRestitution(), b->getRestitution(), a->getUserIndex(), b->getUserIndex());
        const double friction = mixed(a->getFriction(), b->getFriction(), a->getUserIndex2(), b->getUserIndex2());
        for (int i = 0; i < manifold.getNumContacts(); ++i) {
            btManifoldPoint& point = manifold.getContactPoint(i);
            point.m_combinedFriction = friction;
            point.m_combinedRestitution = bounce;
            if (bounce == 0 || point.m_distance1 <= 0) continue;

            // Bullet takes a gap out of the rebound. So a gap that this step closes counts as none, and across one
            // that stays open nothing bounces.
            const btVector3& place = point.m_positionWorldOnB;
            const double approach = point.m_normalWorldOnB.dot(velocityAt(b, place) - velocityAt(a, place));
            if (approach * Tracks::step >= point.m_distance1) {
                point.m_distance1 = 0;
            } else {
                point.m_combinedRestitution = 0;
            }
        }
    }
}

}  // namespace wavereel
