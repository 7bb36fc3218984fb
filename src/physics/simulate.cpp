#include "physics/simulate.hpp"

#include <algorithm>
#include <deque>

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <LinearMath/btTransformUtil.h>
#include <fmt/format.h>

#include "core/limits.hpp"
#include "physics/body_shape.hpp"
#include "physics/bullet.hpp"
#include "physics/buoyancy.hpp"
#include "physics/contacts.hpp"
#include "physics/world.hpp"
#include "scene/description/scene.hpp"
#include "scene/evaluation/placer.hpp"

namespace wavereel {
namespace {

bool hasDynamicBody(const Object& object) {
    return object.isDynamic() && object.count > 0;
}

btTransform worldFromCenter(const Pose& pose, const Collider& collider) {
    return toBullet(pose) * collider.frame;
}

/// One copy of an object, in the simulation.
struct BodyCopy {
    Collider collider;
    btRigidBody rigid;
    std::shared_ptr<const HullVolume> hull;  ///< If it floats.
};

/// An object that has a body, with all its copies. Unless it is dynamic, each of its colliders makes a group.
struct BodyGroup {
    int index;
    const Object& object;
    BodyShape colliders;
    std::deque<BodyCopy> copies;
    size_t nextInput = 0;
    std::optional<glm::vec2> heldVelocity;

    bool isDynamic() const { return object.isDynamic(); }

    /// Even a static body collides where it is drawn.
    bool isAnimated() const { return !isDynamic() && !object.fixed; }
};

/// The mean of the velocities in a step's two halves. If one dwarfs the other, the animation has jumped, as a loop
/// does at its end; to take that for motion would fling away all that lies between.
btVector3 steadyVelocity(const btVector3& first, const btVector3& second) {
    constexpr double jumpRatio = 8;
    if (first.length() > jumpRatio * second.length()) return second;
    if (second.length() > jumpRatio * first.length()) return first;
    return 0.5 * (first + second);
}

double massOf(const Object& object, const Collider& collider) {
    const Body& body = *object.body;
    if (body.mass) return *body.mass;
    if (collider.volume == 0 || (!body.density && !object.floats())) return 1;
    return collider.volume * body.density.value_or(waterDensity / 2);
}

/// Gives a dynamic body its freedoms, its gravity and its first velocities.
void launch(btRigidBody& rigid, const Body& body, const Instant& instant) {
    rigid.setLinearFactor(toBullet(glm::not_(body.lockPosition)));
    rigid.setAngularFactor(toBullet(glm::not_(body.lockRotation)));
    rigid.setLinearVelocity(toBullet(body.velocity.at(instant)) * rigid.getLinearFactor());
    rigid.setAngularVelocity(toBullet(body.spin.at(instant)) * SIMD_RADS_PER_DEG * rigid.getAngularFactor());
    // The gyroscopic term divides by the inertia, and knows of no locks.
    if (glm::any(body.lockRotation)) rigid.setFlags(0);
    if (body.colliders.empty()) rigid.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    if (!body.gravity) return;
    rigid.setFlags(rigid.getFlags() | BT_DISABLE_WORLD_GRAVITY);
    rigid.setGravity(toBullet(*body.gravity));
}

/// As in PhysX, it also takes its share of what gravity is about to add.
void applyDrag(BodyGroup& group) {
    const Body& body = *group.object.body;
    if (body.drag == 0 && body.angularDrag == 0) return;
    const auto lost = [](double drag) { return std::min(drag * Tracks::step, 1.0); };
    for (BodyCopy& copy : group.copies) {
        btRigidBody& rigid = copy.rigid;
        if (!rigid.isActive()) continue;
        const btVector3 next = rigid.getLinearVelocity() + rigid.getGravity() * rigid.getLinearFactor() * Tracks::step;
        rigid.setLinearVelocity(rigid.getLinearVelocity() - lost(body.drag) * next);
        rigid.setAngularVelocity((1 - lost(body.angularDrag)) * rigid.getAngularVelocity());
    }
}

class Simulation {
public:
    explicit Simulation(const Scene& scene) : scene_(scene) {
        Placer placer(scene, 0);
        for (int index = 0; index < static_cast<int>(scene.objects.size()); ++index) {
            const Object& object = scene.objects[index];
            if (!object.body || object.count == 0) continue;
            const std::span<const BodyCollider> colliders = object.body->colliders;
            if (object.isDynamic()) addGroup(index, colliders, placer);
            for (size_t part = 0; !object.isDynamic() && part < colliders.size(); ++part)
                addGroup(index, colliders.subspan(part, 1), placer);
        }
        for (auto& [index, group] : groups_) {
            if (group.isAnimated()) ignoreCarriers(group);
        }
    }

    Tracks run(int64_t steps) {
        for (int64_t step = 0; step < steps; ++step) advance(step);
        return std::move(tracks_);
    }

private:
    void addGroup(int index, std::span<const BodyCollider> colliders, Placer& placer) {
        const Object& object = scene_.objects[index];
        BodyGroup& group = groups_.emplace(index, BodyGroup{index, object, BodyShape(object, colliders)})->second;
        for (int copy = 0; copy < object.count; ++copy) addCopy(group, decompose(placer.worldFromObject(index)[copy]));
    }

    void addCopy(BodyGroup& group, const PoseAndScale& start) {
        const Body& body = *group.object.body;
        const Collider& collider = group.colliders.at(start.scale);
        const double mass = group.isDynamic() ? massOf(group.object, collider) : 0;
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, collider.shape.get());
        info.m_startWorldTransform = worldFromCenter(start.pose, collider);
        if (group.isDynamic() && !glm::all(body.lockRotation)) {
            collider.shape->calculateLocalInertia(mass, info.m_localInertia);
            if (collider.unitInertia) info.m_localInertia = mass * *collider.unitInertia;
        }

        const Instant instant{.copy = static_cast<int>(group.copies.size())};
        std::shared_ptr<const HullVolume> hull;
        if (group.object.floats()) {
            const bool isAsLast = !group.copies.empty() && group.copies.back().collider.shape == collider.shape;
            hull = isAsLast ? group.copies.back().hull : std::make_shared<const HullVolume>(collider);
        }
        btRigidBody& rigid = group.copies.emplace_back(collider, info, std::move(hull)).rigid;
        setSurface(rigid, body);
        if (group.isAnimated()) rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        if (group.isDynamic()) {
            launch(rigid, body, instant);
            tracks_.byObject[group.index].push_back({start.pose});
        }
        world_.add(rigid);
    }

    /// A collider that rides on a dynamic body would push that body along for ever.
    void ignoreCarriers(BodyGroup& group) {
        for (int parent = group.object.placement.parent; parent >= 0;
             parent = scene_.objects[parent].placement.parent) {
            if (!hasDynamicBody(scene_.objects[parent])) continue;
            std::deque<BodyCopy>& carriers = groups_.find(parent)->second.copies;
            for (size_t copy = 0; copy < group.copies.size(); ++copy) {
                carriers[carriers.size() == group.copies.size() ? copy : 0].rigid.setIgnoreCollisionCheck(
                    &group.copies[copy].rigid, true);
            }
        }
    }

    void floatBodies(double time) {
        Placer before(scene_, time, tracks_);
        Placer after(scene_, time + Tracks::step, tracks_, time);  // A surface that jumps has no speed for that.
        for (auto& [index, group] : groups_) {
            if (!group.object.floats()) continue;
            const int surface = group.object.placement.surface;
            const bool isStill = scene_.objects[surface].fixed && !changesShape(scene_, scene_.objects[surface]);
            const Water water{before.surfaceOf(surface), after.surfaceOf(surface)};
            for (int i = 0; i < std::ssize(group.copies); ++i) {
                BodyCopy& copy = group.copies[i];
                if (!isStill) copy.rigid.activate();
                if (copy.rigid.isActive())
                    applyWater(copy.rigid, *copy.hull, copy.collider.volume, group.object.ride, {time, i}, water);
            }
        }
    }

    void advance(int64_t step) {
        floatBodies(step * Tracks::step);
        for (auto& [index, group] : groups_) {
            if (!group.isDynamic()) continue;
            applyDrag(group);
            applyInput(group, step);
            if (group.object.isParent)
                record(group, step + 1, Tracks::step);  // A guess, for colliders that ride on it.
        }
        Placer halfway(scene_, (step + 0.5) * Tracks::step, tracks_);
        Placer next(scene_, (step + 1) * Tracks::step, tracks_);
        for (auto& [index, group] : groups_) {
            if (group.isAnimated()) aim(group, halfway.worldFromObject(index), next.worldFromObject(index));
        }
        world_.step();
        for (auto& [index, group] : groups_) {
            if (group.isAnimated()) moveTo(group, next.worldFromObject(index));
            if (group.isDynamic()) record(group, step + 1, 0);
        }
    }

    void applyInput(BodyGroup& group, int64_t step) {
        constexpr double rounding = 1e-6;
        const Body& body = *group.object.body;
        const size_t firstDue = group.nextInput;
        std::optional<float> jump;
        while (group.nextInput < body.input.size() &&
               body.input[group.nextInput].at <= step * Tracks::step + rounding) {
            const BodyInput& input = body.input[group.nextInput++];
            if (input.move) group.heldVelocity = input.move;
            if (input.jump) jump = input.jump;
        }
        if (!group.heldVelocity && group.nextInput == firstDue) return;

        const bool running = group.heldVelocity.value_or(glm::vec2(0)) != glm::vec2(0);
        for (BodyCopy& copy : group.copies) {
            btVector3 velocity = copy.rigid.getLinearVelocity();
            if (group.heldVelocity) velocity.setValue(group.heldVelocity->x, velocity.y(), group.heldVelocity->y);
            if (jump && world_.isSupported(copy.rigid)) velocity.setY(*jump);
            copy.rigid.setLinearVelocity(velocity * copy.rigid.getLinearFactor());
            // Friction would slow a runner, trip it and glue it to walls. It only makes a ball roll.
            const bool rolls =
                !glm::all(body.lockRotation) && copy.collider.shape->getShapeType() == SPHERE_SHAPE_PROXYTYPE;
            copy.rigid.setFriction(running && !rolls ? 0 : body.friction);
            if (running || group.nextInput != firstDue) copy.rigid.activate();
        }
    }

    /// Gives animated bodies the velocity that takes them to their next places.
    static void aim(BodyGroup& group, std::span<const glm::mat4> halfway, std::span<const glm::mat4> next) {
        for (size_t i = 0; i < group.copies.size(); ++i) {
            BodyCopy& copy = group.copies[i];
            const btTransform middle = worldFromCenter(decompose(halfway[i]).pose, copy.collider);
            const btTransform end = worldFromCenter(decompose(next[i]).pose, copy.collider);
            std::array<btVector3, 2> linear;
            std::array<btVector3, 2> angular;
            btTransformUtil::calculateVelocity(copy.rigid.getWorldTransform(), middle, Tracks::step / 2, linear[0],
                                               angular[0]);
            btTransformUtil::calculateVelocity(middle, end, Tracks::step / 2, linear[1], angular[1]);
            copy.rigid.setLinearVelocity(steadyVelocity(linear[0], linear[1]));
            copy.rigid.setAngularVelocity(steadyVelocity(angular[0], angular[1]));
        }
    }

    void moveTo(BodyGroup& group, std::span<const glm::mat4> places) {
        for (size_t i = 0; i < group.copies.size(); ++i) {
            BodyCopy& copy = group.copies[i];
            const PoseAndScale place = decompose(places[i]);
            if (!sameScale(place.scale, copy.collider.scale)) {
                world_.noteReshaped(copy.rigid);
                copy.collider = group.colliders.at(place.scale);
                copy.rigid.setCollisionShape(copy.collider.shape.get());
            }
            copy.rigid.setWorldTransform(worldFromCenter(place.pose, copy.collider));
            world_.noteMoved(copy.rigid);
        }
    }

    /// Sets each copy's pose at a step to where it will be in `lookAhead` seconds. A sleeping body's track stays short.
    void record(BodyGroup& group, int64_t step, double lookAhead) {
        std::vector<Track>& tracks = tracks_.byObject[group.index];
        for (size_t i = 0; i < group.copies.size(); ++i) {
            BodyCopy& copy = group.copies[i];
            Track& track = tracks[i];
            if (std::ssize(track) > step) track.pop_back();
            if (!copy.rigid.isActive()) continue;
            btTransform center = copy.rigid.getWorldTransform();
            if (lookAhead > 0) copy.rigid.predictIntegratedTransform(lookAhead, center);
            const Pose pose = poseOf(center * copy.collider.frame.inverse());
            if (!std::isfinite(pose.position.x + pose.position.y + pose.position.z + pose.rotation.w)) {
                throw InputError(
                    group.object.body->where,
                    fmt::format("\"{}\" leaves the range of numbers at {} s; check its size, mass and speed",
                                group.object.name, step * Tracks::step));
            }
            track.resize(step, Pose(track.back()));
            track.push_back(pose);
        }
    }

    const Scene& scene_;
    Tracks tracks_;
    std::multimap<int, BodyGroup> groups_;
    PhysicsWorld world_;  // Declared last, so gone before its bodies.
};

}  // namespace

Tracks simulate(const Scene& scene, double untilSeconds) {
    const auto firstDynamic = std::ranges::find_if(scene.objects, hasDynamicBody);
    if (firstDynamic == scene.objects.end()) return {};

    const double steps = std::ceil(std::max(untilSeconds, 0.0) / Tracks::step);
    if (!(steps <= limits::physicsSteps)) {
        throw InputError(firstDynamic->body->where, fmt::format("simulating {} s takes {} steps, and the limit is {}",
                                                                untilSeconds, steps, limits::physicsSteps));
    }
    int64_t bodies = 0;
    int64_t dynamic = 0;
    for (const Object& object : scene.objects) {
        if (!object.body) continue;
        const int64_t shapes = object.count * std::max<int64_t>(std::ssize(object.body->colliders), 1);
        bodies += shapes;
        dynamic += object.isDynamic() ? shapes : 0;
        if (bodies > mostBodies) {
            throw InputError(object.body->where,
                             fmt::format("this makes {} bodies, and the limit is {}", bodies, mostBodies));
        }
        if (dynamic * steps > mostBodySteps) {
            throw InputError(
                object.body->where,
                fmt::format("this makes {} dynamic bodies for {} steps, and the limit on their product is {}", dynamic,
                            steps, mostBodySteps));
        }
    }
    // One step more, so that rounding in `poseAt` never reaches past the end.
    return Simulation(scene).run(static_cast<int64_t>(steps) + 1);
}

}  // namespace wavereel
