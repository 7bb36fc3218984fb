#include "physics/buoyancy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "physics/bullet.hpp"
#include "scene/evaluation/riding.hpp"

namespace wavereel {
namespace {

/// The part of the displaced water that a body has to move along with itself; a sphere's, in theory.
constexpr double addedMass = 0.5;

// Tuned, so that a crate that is dropped in bobs about three times, and one that is pushed glides a few lengths.
constexpr double viscousDrag = 0.25;
constexpr double formDrag = 0.5;
constexpr double waveDrag = 0.3;

/// The water around one body at the end of a step.
struct Flow {
    btVector3 up;
    double level = 0;  ///< Along `up`, from where the body's centre is at the step's start.
    btVector3 velocity;
    btVector3 spin;
};

/// Nothing past the surface's edge.
std::optional<Flow> flowAround(const btRigidBody& rigid, const Ride& ride, Instant instant, const Water& water) {
    btVector3 low;
    btVector3 high;
    rigid.getCollisionShape()->getAabb(btTransform::getIdentity(), low, high);
    const Pose pose = poseOf(rigid.getWorldTransform());
    glm::mat3 halfAxes = glm::mat3_cast(pose.rotation);
    for (int axis = 0; axis < 3; ++axis) halfAxes[axis] *= static_cast<float>(high[axis] - low[axis]) / 2;
    const glm::mat2 area = shadowOfEllipsoid(halfAxes);

    const glm::vec2 place = water.before.placeThatReaches(placeOf(pose.position), 1);
    if (!water.before.covers(place)) return std::nullopt;
    const SurfacePatch before = water.before.patchAt(place, area);
    const SurfacePatch after = water.after.patchAt(place, area);
    const float tilt = ride.tilt.at(instant);
    const float sway = ride.sway.at(instant);
    Flow flow{.up = toBullet(tiltedUp(after.normal, tilt)).normalized()};
    flow.level = flow.up.dot(toBullet(after.point) - rigid.getCenterOfMassPosition());
    // Waves die away with depth.
    const double size = (high - low).length();
    const double felt = std::exp(std::min(1 - flow.level / size, 0.0)) / Tracks::step;
    flow.velocity = felt * toBullet((after.point - before.point) * glm::vec3(sway, 1, sway));
    flow.spin = felt * toBullet(tiltedUp(before.normal, tilt)).cross(flow.up);
    return flow;
}

}  // namespace

// Each force is that at the end of the step. Otherwise a light or flat body, which bobs faster than the steps go,
// would leap ever higher.
void applyWater(btRigidBody& rigid, const HullVolume& hull, double volume, const Ride& ride, Instant instant,
                const Water& water) {
    constexpr double step = Tracks::step;
    const std::optional<Flow> flow = flowAround(rigid, ride, instant, water);
    if (!flow) return;
    const double mass = 1 / rigid.getInvMass();
    const double gravity = std::max(-rigid.getGravity().y(), 0.0);
    const double length = std::cbrt(volume);
    const btVector3 velocity = rigid.getLinearVelocity();
    const btVector3 fall = rigid.getGravity() * step;

    btTransform ahead;
    rigid.predictIntegratedTransform(step, ahead);
    const btVector3 ownUp = flow->up * ahead.getBasis();
    const auto immersionAt = [&](double rise) {
        return hull.under(ownUp, flow->level - step * flow->up.dot({velocity.x(), rise, velocity.z()}));
    };

    /// What a step would do if that much of the body were wet.
    struct Response {
        btVector3 velocity;
        double inertia = 0;    ///< Its mass, with the water that it takes along.
        double stiffness = 0;  ///< The square of the rate at which it bobs.
        double damping = 0;
    };
    const auto respond = [&](const Immersion& wet) {
        const double displaced = waterDensity * wet.volume;
        Response response{.inertia = mass + addedMass * displaced};
        const double wetness = displaced / response.inertia;
        const double speed = velocity.distance(flow->velocity);
        const double drag = ride.drag * wetness * (viscousDrag * std::sqrt(9.81 / length) + formDrag * speed / length);
        response.stiffness = wet.draft > 0 ? gravity * wetness / wet.draft : 0;
        const double piercing = std::clamp(4 * (1 - wet.volume / volume), 0.0, 1.0);  // A sunken body makes no waves.
        response.damping = drag + ride.drag * waveDrag * piercing * std::sqrt(response.stiffness);
        const btVector3 pushed =
            velocity + (mass * fall + btVector3(0, displaced * gravity * step, 0)) / response.inertia;
        const btVector3 kept =
            btVector3(1, 1, 1) / (btVector3(1, 1, 1) + step * btVector3(drag, response.damping, drag));
        response.velocity = flow->velocity + kept * (pushed - flow->velocity);
        return response;
    };

    // How fast it rises decides how wet it gets, and the other way round.
    double rise = velocity.y() + fall.y();
    Immersion wet = immersionAt(rise);
    if (wet.volume == 0) return;
    Response response = respond(wet);
    double low = std::min(rise, response.velocity.y());
    double high = std::max(rise, response.velocity.y());
    for (int halving = 0; halving < 30 && std::abs(response.velocity.y() - rise) * step > 1e-4 * wet.draft; ++halving) {
        rise = halving == 0 ? response.velocity.y() : std::midpoint(low, high);
        wet = immersionAt(rise);
        response = respond(wet);
        (response.velocity.y() > rise ? low : high) = rise;
    }
    rigid.setLinearVelocity((response.velocity - fall) * rigid.getLinearFactor());

    const btVector3 torque = (ahead.getBasis() * wet.moment).cross({0, waterDensity * gravity, 0});
    const btVector3 pushed =
        rigid.getAngularVelocity() + rigid.getInvInertiaTensorWorld() * torque * (step * mass / response.inertia);
    const double kept = 1 / (1 + step * (response.damping + step * response.stiffness));
    rigid.setAngularVelocity((flow->spin + kept * (pushed - flow->spin)) * rigid.getAngularFactor());
}

}  // namespace wavereel
