#include "scene/state/particles_state.hpp"

#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

namespace wavereel {
namespace {

/// How far a velocity and an acceleration of 1 have taken a particle: the host's twin of `travel` in
/// shaders/particles/flight.glsl. Both grow with age.
glm::vec2 travelAt(double age, double drag) {
    if (drag * age < 1e-6) return {age, age * age / 2};
    const double coasted = -std::expm1(-drag * age) / drag;
    return {coasted, (age - coasted) / drag};
}

/// Around every sum of a point of each.
Bounds boxSum(const Bounds& a, const Bounds& b) {
    return {a.low + b.low, a.high + b.high};
}

/// Around the box's points, times any number between two.
Bounds boxTimes(const Bounds& box, float from, float to) {
    Bounds result;
    for (const glm::vec3& corner : {box.low * from, box.low * to, box.high * from, box.high * to}) result.add(corner);
    return result;
}

/// In the shape's own space.
Bounds directionsOf(const EmitterShape& shape) {
    const float angle = glm::radians(shape.angleDegrees);
    const float wide = shape.angleDegrees < 90 ? std::sin(angle) : 1;
    switch (shape.form) {
        case EmitterForm::Hemisphere: return {{-1, -1, 0}, glm::vec3(1)};
        case EmitterForm::Circle: return {{-1, -1, 0}, {1, 1, 0}};
        case EmitterForm::Cone: return {{-wide, -wide, std::cos(angle)}, {wide, wide, 1}};
        case EmitterForm::Box: return {{0, 0, 1}, {0, 0, 1}};
        default: return {glm::vec3(-1), glm::vec3(1)};
    }
}

/// In the emitter's space.
Bounds startsOf(const EmitterShape& shape) {
    Bounds box = boxTimes(directionsOf(shape), 0, shape.form == EmitterForm::Point ? 0 : shape.radius);
    if (shape.form == EmitterForm::Box) box = {glm::vec3(-0.5f), glm::vec3(0.5f)};
    if (shape.form == EmitterForm::Cone) {
        const glm::vec3 rim(shape.radius, shape.radius, 0);
        box = boxSum({-rim, rim}, boxTimes(directionsOf(shape), 0, shape.length));
    }
    return Bounds{box.low * shape.size, box.high * shape.size}.transformed(shape.emitterFromShape());
}

/// In the world.
Bounds velocitiesOf(const ParticleRules& rules, const Birth& birth) {
    const Bounds directions = rules.shape.scatter > 0 ? Bounds{glm::vec3(-1), glm::vec3(1)} : directionsOf(rules.shape);
    const Bounds own =
        boxSum(boxTimes(directions.transformed(glm::mat4(rules.shape.rotation)), birth.speed.x, birth.speed.y),
               {-rules.velocitySpread, rules.velocitySpread});
    return boxSum(own.transformed(glm::mat4(glm::mat3(birth.worldFromEmitter))), {birth.velocity, birth.velocity});
}

float largestOf(const Ramp& ramp) {
    return std::ranges::max(ramp.keys, {}, [](const RampKey& key) { return key.value.x; }).value.x;
}

float farthestIn(const Bounds& box) {
    return glm::length(glm::max(glm::abs(box.low), glm::abs(box.high)));
}

}  // namespace

void ParticlesState::add(EmitterState emitter) {
    count += emitter.count;
    paths.add(emitter.paths);
    emitters.push_back(std::move(emitter));
}

void measureParticles(EmitterState& particles, float trailSeconds) {
    const ParticleRules& rules = particles.rules;
    const Bounds shape = startsOf(rules.shape);
    // An arc is measured in parts, since one box would take its rise and its fall to happen together.
    const int parts = particles.cohorts.size() < 16 ? 8 : 1;
    for (const Cohort& cohort : particles.cohorts) {
        Bounds starts;
        Bounds velocities;
        for (const Birth* birth : {&cohort.first, &cohort.last}) {
            starts.add(shape.transformed(birth->worldFromEmitter));
            velocities.add(velocitiesOf(rules, *birth));
            particles.largestSize = std::max({particles.largestSize, birth->size.x, birth->size.y});
        }
        const float youngest = std::max(cohort.lastAge - trailSeconds, 0.0f);
        const float oldest = std::min(cohort.firstAge, rules.lifetime.y);
        for (int part = 0; part < parts; ++part) {
            const glm::vec2 from = travelAt(std::lerp(youngest, oldest, 1.0 * part / parts), rules.drag);
            const glm::vec2 to = travelAt(std::lerp(youngest, oldest, (part + 1.0) / parts), rules.drag);
            particles.paths.add(boxSum(boxSum(starts, boxTimes(velocities, from.x, to.x)),
                                       boxTimes({rules.gravity, rules.gravity}, from.y, to.y)));
        }
        constexpr float wanderSpeed = 20;  // The most, for a distance and a frequency of 1.
        const float fastest = farthestIn(velocities) + glm::length(rules.gravity) * travelAt(oldest, rules.drag).x +
                              wanderSpeed * rules.wander.distance * rules.wander.frequency;
        particles.longestStretch = std::max(particles.longestStretch, fastest * rules.stretch);
    }
    particles.largestSize *= largestOf(rules.sizeOverLife);
    Bounds& paths = particles.paths;
    paths = boxSum(paths, {glm::vec3(-rules.wander.distance), glm::vec3(rules.wander.distance)});
    if (rules.floor && trailSeconds == 0) paths.low.y = std::clamp(*rules.floor, paths.low.y, paths.high.y);
}

float reachOf(const EmitterState& particles, const ObjectState& part) {
    const ParticleRules& rules = particles.rules;
    const Bounds mesh{part.mesh->bounds.low - rules.pivot, part.mesh->bounds.high - rules.pivot};
    if (part.isTrail) return particles.largestSize * largestOf(rules.trail.width) / 2;
    return particles.largestSize * farthestIn({mesh.low * rules.proportions, mesh.high * rules.proportions}) +
           particles.longestStretch * (0.5f + farthestIn(part.mesh->bounds));
}

Bounds boundsOf(const EmitterState& particles, const ObjectState& part) {
    const glm::vec3 reach(reachOf(particles, part));
    return boxSum(particles.paths, {-reach, reach});
}

Bounds boundsOf(const ParticlesState& particles, const ObjectState& part) {
    Bounds bounds;
    for (const EmitterState& emitter : particles.emitters) bounds.add(boundsOf(emitter, part));
    return bounds;
}

}  // namespace wavereel
