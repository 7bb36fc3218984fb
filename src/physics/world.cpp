#include "physics/world.hpp"

#include <algorithm>
#include <optional>

#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <btBulletDynamicsCommon.h>

#include "physics/collider.hpp"
#include "physics/contacts.hpp"
#include "scene/evaluation/tracks.hpp"

namespace wavereel {
namespace {

struct SweepHit {
    double fraction = 1;
    btVector3 normal{0, 0, 0};
    double overshoot = 0;  ///< How much deeper the rest of the motion would go.
    const btRigidBody* obstacle = nullptr;
};

/// A sweep ends this deep inside what it hits, so that the next step is sure to find the contact.
/// Bullet's sweeps stop up to 1 mm short, whatever the size.
double sweepDepth(const btRigidBody& body) {
    return 0.01 * halfThickness(*body.getCollisionShape()) + 0.001;
}

/// Where `body`, moving from `start` by `motion` without turning, first hits `obstacle`.
std::optional<SweepHit> sweepAgainst(const btRigidBody& body, const btTransform& start, const btVector3& motion,
                                     btRigidBody& obstacle) {
    struct Earliest : btCollisionWorld::ConvexResultCallback {
        btVector3 motion;
        double leastOvershoot = 0;
        std::optional<SweepHit> hit;

        btScalar addSingleResult(btCollisionWorld::LocalConvexResult& result, bool) override {
            const double overshoot = -result.m_hitNormalLocal.dot(motion) * (1 - result.m_hitFraction);
            if (overshoot > leastOvershoot) {
                hit = {result.m_hitFraction, result.m_hitNormalLocal, overshoot};
                m_closestHitFraction = result.m_hitFraction;
            }
            return m_closestHitFraction;
        }
    } earliest;
    earliest.motion = motion;
    const double depth = sweepDepth(body);
    earliest.leastOvershoot = 0.5 * depth;
    const auto sweep = [&](const btCollisionShape* convex, const btTransform& from) {
        btCollisionWorld::objectQuerySingle(
            static_cast<const btConvexShape*>(convex), from, btTransform(from.getBasis(), from.getOrigin() + motion),
            &obstacle, obstacle.getCollisionShape(), obstacle.getWorldTransform(), earliest, depth);
    };
    if (body.getCollisionShape()->isCompound()) {
        const auto& compound = static_cast<const btCompoundShape&>(*body.getCollisionShape());
        for (int part = 0; part < compound.getNumChildShapes(); ++part)
            sweep(compound.getChildShape(part), start * compound.getChildTransform(part));
    } else {
        sweep(body.getCollisionShape(), start);
    }
    if (earliest.hit) earliest.hit->obstacle = &obstacle;
    return earliest.hit;
}

/// Bullet finds contacts only between steps, and in 0.02 s a falling body can cross a floor. Here each fast body's
/// motion is swept, and ends where it first touches. Its velocity stays, for the next step's contact to act on.
class SweptWorld : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    /// Other bodies whose boxes come within `reach` of the body's as it moves.
    std::vector<btRigidBody*> bodiesNear(const btRigidBody& body, const btTransform& start, const btVector3& motion,
                                         double reach) {
        struct Collector : btBroadphaseAabbCallback {
            std::vector<btRigidBody*> bodies;

            bool process(const btBroadphaseProxy* proxy) override {
                bodies.push_back(btRigidBody::upcast(static_cast<btCollisionObject*>(proxy->m_clientObject)));
                return true;
            }
        } collector;
        btVector3 low;
        btVector3 high;
        body.getCollisionShape()->getAabb(start, low, high);
        low.setMin(low + motion);
        high.setMax(high + motion);
        const btVector3 margin(reach, reach, reach);
        getBroadphase()->aabbTest(low - margin, high + margin, collector);
        std::erase_if(collector.bodies, [&](const btRigidBody* other) {
            return other == &body || !body.checkCollideWith(other) || !body.hasContactResponse() ||
                   !other->hasContactResponse();
        });
        return std::move(collector.bodies);
    }

private:
    /// A dynamic body's motion in this step.
    struct Move {
        btTransform end;
        bool settled = true;  ///< Until then, others do not sweep against the body: it will against them.
    };

    void saveKinematicState(btScalar) override {}

    void solveConstraints(btContactSolverInfo& info) override {
        removeSeamContacts(*getDispatcher());
        combineSurfaces(*getDispatcher());
        btDiscreteDynamicsWorld::solveConstraints(info);
    }

    void integrateTransforms(btScalar seconds) override {
        const double reach = furthestKinematicMotion();
        std::vector<btRigidBody*> dynamic;
        std::vector<btRigidBody*> fast;
        moves_.resize(getNumCollisionObjects());
        for (int i = 0; i < m_nonStaticRigidBodies.size(); ++i) {
            btRigidBody* body = m_nonStaticRigidBodies[i];
            if (body->isKinematicObject()) continue;
            Move& move = moveOf(*body);
            body->predictIntegratedTransform(seconds, move.end);
            move.settled = body->getLinearVelocity().length() * seconds + reach < longestUnswept(*body);
            dynamic.push_back(body);
            if (!move.settled) fast.push_back(body);
        }
        // From the bottom up, so that a falling stack stops as a whole.
        std::ranges::stable_sort(fast, {}, [](const btRigidBody* body) { return body->getCenterOfMassPosition().y(); });
        for (btRigidBody* body : fast) settle(*body, reach);
        for (btRigidBody* body : dynamic) {
            if (body->isActive()) body->proceedToTransform(moveOf(*body).end);
        }
    }

    static double longestUnswept(const btRigidBody& body) { return 0.1 * halfThickness(*body.getCollisionShape()); }

    Move& moveOf(const btRigidBody& body) { return moves_[body.getWorldArrayIndex()]; }

    double furthestKinematicMotion() const {
        double speed = 0;
        for (int i = 0; i < m_nonStaticRigidBodies.size(); ++i) {
            const btRigidBody& body = *m_nonStaticRigidBodies[i];
            if (!body.isKinematicObject()) continue;
            const double rim = body.getAngularVelocity().length() * body.getCollisionShape()->getAngularMotionDisc();
            speed = std::max(speed, body.getLinearVelocity().length() + rim);
        }
        return speed * Tracks::step;
    }

    btVector3 motionAt(const btRigidBody& obstacle, const btVector3& point) {
        const btVector3& center = obstacle.getCenterOfMassPosition();
        if (obstacle.isStaticOrKinematicObject())
            return obstacle.getVelocityInLocalPoint(point - center) * Tracks::step;
        return moveOf(obstacle).end.getOrigin() - center;
    }

    /// Takes the motion into each surface out of the body's move, and keeps the motion along it.
    void settle(btRigidBody& body, double reach) {
        constexpr int mostSurfaces = 4;
        Move& move = moveOf(body);
        // With the final rotation, or a toppling body would seem to be driven into the floor.
        const btTransform start(move.end.getBasis(), body.getCenterOfMassPosition());
        for (int surface = 0; surface < mostSurfaces; ++surface) {
            const btVector3 motion = move.end.getOrigin() - start.getOrigin();
            SweepHit first;
            for (btRigidBody* other : bodiesNear(body, start, motion, reach)) {
                const btVector3 relative = motion - motionAt(*other, start.getOrigin());
                if (!moveOf(*other).settled || relative.length() < longestUnswept(body)) continue;
                const std::optional<SweepHit> hit = sweepAgainst(body, start, relative, *other);
                if (hit && hit->fraction < first.fraction) first = *hit;
            }
            if (first.obstacle == nullptr) break;
            move.end.getOrigin() += first.overshoot * first.normal * body.getLinearFactor();
            if (!body.isActive()) body.activate();
            if (first.obstacle->isStaticObject()) undoFall(body, first);
        }
        move.settled = true;
    }

    /// The body has the speed of a whole step's fall but fell less, and would climb higher with every bounce.
    static void undoFall(btRigidBody& body, const SweepHit& hit) {
        const double approach = -hit.normal.dot(body.getLinearVelocity());
        const double pull = -hit.normal.dot(body.getGravity());
        if (approach <= 0) return;
        const double slower = std::sqrt(std::max(approach * approach - 2 * pull * hit.overshoot, 0.0));
        body.setLinearVelocity(body.getLinearVelocity() + (approach - slower) * hit.normal * body.getLinearFactor());
    }

    std::vector<Move> moves_;  ///< By index in the world.
};

}  // namespace

struct PhysicsWorld::Parts {
    btDefaultCollisionConfiguration configuration;
    btGjkEpaPenetrationDepthSolver depthSolver;
    btConvexConvexAlgorithm::CreateFunc manyPoints{&depthSolver};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    SweptWorld world{&dispatcher, &broadphase, &solver, &configuration};
    int dynamicBodies = 0;
};

PhysicsWorld::PhysicsWorld() : parts_(std::make_unique<Parts>()) {
    parts_->world.setGravity({0, -9.81, 0});
    parts_->world.setForceUpdateAllAabbs(false);
    btContactSolverInfo& solving = parts_->world.getSolverInfo();
    solving.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    solving.m_warmstartingFactor = 0.95;
    solving.m_splitImpulsePenetrationThreshold = 0;  // Leaving an overlap never adds speed.
    solving.m_linearSlop = 0.0005;  // Boxes at rest overlap by this much, or their contact would come and go.
    solving.m_restitutionVelocityThreshold = 0.5;  // Gravity adds 0.2 m/s a step, and bouncing has to end.

    // A cylinder gains one contact point a step unless more are sought, and so would tip when it lands flat.
    // Three more are all kept, and surround the first.
    parts_->manyPoints.m_numPerturbationIterations = 3;
    parts_->manyPoints.m_minimumPointsPerturbationThreshold = 4;
    for (const int other :
         {BOX_SHAPE_PROXYTYPE, TRIANGLE_SHAPE_PROXYTYPE, CONVEX_HULL_SHAPE_PROXYTYPE, CYLINDER_SHAPE_PROXYTYPE}) {
        parts_->dispatcher.registerCollisionCreateFunc(CYLINDER_SHAPE_PROXYTYPE, other, &parts_->manyPoints);
        parts_->dispatcher.registerCollisionCreateFunc(other, CYLINDER_SHAPE_PROXYTYPE, &parts_->manyPoints);
    }
}

PhysicsWorld::~PhysicsWorld() = default;

void PhysicsWorld::add(btRigidBody& body) {
    if (!body.isStaticOrKinematicObject()) {
        ++parts_->dynamicBodies;
        const double hair = 0.01 * halfThickness(*body.getCollisionShape());
        // By default Bullet stops a body that has been slower than 0.8 m/s for two seconds.
        body.setSleepingThresholds(std::min(2 * hair, 0.01), 0.02);
        double& slop = parts_->world.getSolverInfo().m_linearSlop;
        slop = std::min(slop, hair);
    }
    if (body.isKinematicObject()) body.setActivationState(DISABLE_DEACTIVATION);
    body.hasContactResponse() ? parts_->world.addRigidBody(&body) : parts_->world.addRigidBody(&body, 0, 0);
}

void PhysicsWorld::step() {
    // A tower needs many iterations to stand still, and in a large heap nobody would see what they buy.
    parts_->world.getSolverInfo().m_numIterations = std::clamp(20'000 / std::max(parts_->dynamicBodies, 1), 20, 100);
    parts_->world.stepSimulation(Tracks::step, 0);
}

void PhysicsWorld::noteMoved(btRigidBody& body) {
    parts_->world.updateSingleAabb(&body);
}

void PhysicsWorld::noteReshaped(btRigidBody& body) {
    parts_->world.getPairCache()->cleanProxyFromPairs(body.getBroadphaseHandle(), &parts_->dispatcher);
}

bool PhysicsWorld::isSupported(const btRigidBody& body) {
    const btTransform& start = body.getWorldTransform();
    const btVector3 down(0, -5 * sweepDepth(body), 0);
    return std::ranges::any_of(parts_->world.bodiesNear(body, start, down, 0), [&](btRigidBody* other) {
        const std::optional<SweepHit> hit = sweepAgainst(body, start, down, *other);
        return hit && hit->normal.y() >= 0.5;
    });
}

}  // namespace wavereel
