// When and where a ParticleSystem's particles are born, and how they fly.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "scene/document/scene_limits.hpp"
#include "scene/importing/json_values.hpp"
#include "scene/importing/particle_system.hpp"
#include "scene/importing/transforms.hpp"

namespace wavereel::importing {
namespace {

void putUnlessAll(Json& object, std::string key, const glm::dvec3& vector, double usual) {
    Json list = vectorJson({glm::clamp(vector, -1e6, 1e6), 0}, 3);
    const auto differs = [&](const Json& part) { return std::abs(part.number - usual) > 1e-9; };
    if (std::ranges::any_of(list.items, differs)) put(object, std::move(key), std::move(list));
}

/// Within one cycle, with the times as the system counts them.
std::vector<Sample> burstsOf(const ParticleSystem& particles, const unity::Value& emission) {
    std::vector<Sample> bursts;
    const double length = particles.duration * particles.pace;
    for (const unity::Value& burst : emission["m_Bursts"].items) {
        const double oldCount = (burst["minCount"].number() + burst["maxCount"].number()) / 2;
        const double count = ParticleNumber(burst["countCurve"], oldCount).mean() * burst["probability"].number(1);
        const int64_t cycles = burst["cycleCount"].integer(1);  // 0 is without end.
        const double interval = std::clamp(burst["repeatInterval"].number(), 1e-4, 1e6);
        double time = std::max(burst["time"].number(), 0.0);
        for (int64_t cycle = 0; (cycle < cycles || cycles == 0) && time < length && bursts.size() < limits::bursts;
             ++cycle, time += interval)
            bursts.push_back({time, count});
    }
    // Before Unity 2017, there were four at the most.
    for (int index = 0; index < std::min<int64_t>(emission["m_BurstCount"].integer(), 4); ++index) {
        const unity::Value& count = emission[fmt::format("cnt{}", index)];
        const double time = std::clamp(emission[fmt::format("time{}", index)].number(), 0.0, length);
        if (!count.isEmpty()) bursts.push_back({time, count.number()});
    }
    return bursts;
}

/// A system that is full emits no more until its first particles die.
Json rateOf(const ParticleSystem& particles, const ParticleNumber& rate, double most) {
    const double mean = rate.mean() * particles.pace;
    const double life = particles.meanLifetime();
    if (mean * life <= most) return particles.overCycle(rate, particles.pace, 0, false);
    const double full = particles.start + most / mean;
    return keysJson({{particles.start, mean}, {full, mean}, {full, 0}, {particles.start + life, 0}},
                    {.length = life, .loop = "repeat"});
}

/// A node's rotation and scale in the world, at rest.
struct RestFrame {
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
};

RestFrame restFrameOf(const Node* node) {
    RestFrame frame;
    for (; node != nullptr; node = node->parent)
        frame = {node->rotation() * frame.rotation, node->scale() * frame.scale};
    return frame;
}

glm::dvec3 reciprocalOf(const glm::dvec3& scale) {
    return glm::mix(1.0 / scale, glm::dvec3(1), glm::lessThan(glm::abs(scale), glm::dvec3(1e-6)));
}

/// In the order of Unity's numbers.
enum class UnityShape : uint8_t {
    Sphere,
    SphereShell,
    Hemisphere,
    HemisphereShell,
    Cone,
    Box,
    Mesh,
    ConeShell,
    ConeVolume,
    ConeVolumeShell,
    Circle,
    CircleEdge,
    Edge,
    MeshRenderer,
    SkinnedMeshRenderer,
    BoxShell,
    BoxEdge,
    Donut,
    Rectangle,
};

/// Since Unity 2017 a radius or an arc is a value with a way of going round it.
double shapeNumber(const unity::Value& field, double fallback, double most) {
    return std::clamp(field["value"].orElse(field).number(fallback), 0.0, most);
}

void putRoundShape(Json& keys, const unity::Value& shape, UnityShape type) {
    using enum UnityShape;
    const auto isAny = [&](std::initializer_list<UnityShape> types) { return std::ranges::count(types, type) > 0; };
    const bool isCone = isAny({Cone, ConeShell, ConeVolume, ConeVolumeShell});
    const bool isShell = isAny({SphereShell, HemisphereShell, ConeShell, ConeVolumeShell, CircleEdge, Donut});
    const char* ball = type <= SphereShell ? "sphere" : "hemisphere";
    put(keys, "type", textJson(isCone ? "cone" : (type <= HemisphereShell ? ball : "circle")));
    putUnless(keys, "radius", shapeNumber(shape["radius"], 1, 1e6), 1);
    putUnless(keys, "thickness", isShell ? 0 : shapeNumber(shape["radiusThickness"], 1, 1), 1);
    putUnless(keys, "arc", shapeNumber(shape["arc"], 360, 360), 360);
    if (isCone) putUnless(keys, "angle", shapeNumber(shape["angle"], 25, 90), 25);
    if (isAny({ConeVolume, ConeVolumeShell})) putUnless(keys, "length", shapeNumber(shape["length"], 5, 1e6), 0);
}

/// `scale` is more, for the shape alone. Returns whether its particles leave it outwards from its centre.
bool putShape(ParticleSystem& particles, const glm::dvec3& scale) {
    using enum UnityShape;
    const unity::Value& shape = particles.module("ShapeModule");
    const auto type = static_cast<UnityShape>(std::clamp<int64_t>(shape["type"].integer(), 0, 255));
    const bool isRound = !shape.isEmpty() && ((type <= CircleEdge && type != Box && type != Mesh) || type == Donut);
    const bool isBox = type == Box || type == BoxShell || type == BoxEdge;
    glm::dvec3 size = glm::dvec3(shape["m_Scale"].vector(glm::dvec4(1))) * scale;
    glm::dvec3 angles = shape["m_Rotation"].vector();

    Json keys = objectJson();
    if (isRound) {
        putRoundShape(keys, shape, type);
    } else {
        put(keys, "type", textJson("box"));
        if (isBox) {
            size *= glm::dvec3(shape["boxX"].number(1), shape["boxY"].number(1), shape["boxZ"].number(1));
        } else if (type == Edge) {  // It lies along X, and emits along Y.
            size *= glm::dvec3(2 * shapeNumber(shape["radius"], 1, 1e6), 0, 0);
            const auto turn = [&](int axis, double degrees) {
                return glm::angleAxis(glm::radians(degrees), glm::dmat3(1)[axis]);
            };
            angles = eulerAnglesOf(turn(1, angles.y) * turn(0, angles.x) * turn(2, angles.z) * turn(0, -90));
        } else {
            size *= type == Rectangle ? glm::dvec3(1, 1, 0) : glm::dvec3(0);
        }
    }
    putUnlessAll(keys, "size", glm::abs(size), 1);
    putUnlessAll(keys, "position", glm::dvec3(shape["m_Position"].vector()) * scale, 0);
    putUnlessAll(keys, "rotation", glm::round(angles * 1e4) / 1e4, 0);
    putUnless(keys, "scatter", shapeNumber(shape["randomDirectionAmount"].orElse(shape["randomDirection"]), 0, 1), 0);
    put(particles.entry, "shape", std::move(keys));

    const bool isExact =
        shape.isEmpty() || (isRound && type != Donut) || type == Box || type == Edge || type == Rectangle;
    if (!isExact || shape["sphericalDirectionAmount"].number() > 0 || shape["randomPositionAmount"].number() > 0)
        particles.leaveOut("exact shape");
    if (shape["arc"]["mode"].flag() || shape["radius"]["mode"].flag()) particles.leaveOut("order around the shape");
    if (shape["alignToDirection"].flag()) particles.leaveOut("alignment to the shape");
    return isRound && (type <= HemisphereShell || type >= Circle);
}

/// A module's x, y and z.
struct ModuleVector {
    glm::dvec3 mean{0};
    glm::dvec3 spread{0};
    bool isCurve = false;
    bool isInWorld = false;
};

ModuleVector moduleVectorOf(const unity::Value& module) {
    ModuleVector vector{.isInWorld = module["inWorldSpace"].flag()};
    for (int axis = 0; axis < 3; ++axis) {
        const ParticleNumber part(module[std::string(1, "xyz"[axis])]);
        vector.mean[axis] = part.mean();
        vector.spread[axis] = part.range().y - part.mean();
        vector.isCurve = vector.isCurve || (part.isCurve() && part.at(0) + part.at(1) + part.range() != glm::dvec2(0));
    }
    return vector;
}

/// The drag under which a particle goes as far in its life as if it lost `dampen` of its speed above a limit in each
/// frame.
double dragForLimit(double speed, double limit, double dampen, double life) {
    constexpr double framesASecond = 30;
    if (speed <= limit || dampen <= 0) return 0;
    const auto coasted = [&](double drag) { return -std::expm1(-drag * life) / drag; };
    double low = 0;
    double high = -framesASecond * std::log1p(-std::min(dampen, 0.999));
    const double distance = limit * life + (speed - limit) * coasted(high);
    for (int halving = 0; halving < 40; ++halving) {
        const double middle = (low + high) / 2;
        (speed * coasted(middle) > distance ? low : high) = middle;
    }
    return high;
}

void putDrag(ParticleSystem& particles, double speed) {
    const unity::Value& module = particles.module("ClampVelocityModule");
    const double drag = std::max(ParticleNumber(module["drag"]).mean(), 0.0);
    const double limit =
        std::max(ParticleNumber(module[module["separateAxis"].flag() ? "x" : "magnitude"]).mean(), 0.0);
    const double dampen = module["dampen"].number();
    const double standIn = dragForLimit(speed, limit, dampen, particles.meanLifetime() * particles.pace);
    putUnless(particles.entry, "drag", std::min((drag + standIn) * particles.pace, 1e6), 0);
    const bool isScaled =
        module["multiplyDragByParticleSize"].flag() || module["multiplyDragByParticleVelocity"].flag();
    if (dampen > 0 || (drag > 0 && isScaled)) particles.leaveOut("exact limit on speed");
}

void putVelocity(ParticleSystem& particles, const RestFrame& frame, bool leavesOutwards) {
    const unity::Value& module = particles.module("VelocityModule");
    const ParticleNumber modifier(module["speedModifier"], 1);
    const double factor = particles.pace * modifier.mean();
    const ParticleNumber speed(particles.initial["startSpeed"], 5);
    const ParticleNumber radial(module["radial"]);
    const bool addsRadial = leavesOutwards && !speed.isCurve();
    put(particles.entry, "speed",
        addsRadial ? rangeJson(factor * (speed.range() + radial.range()))
                   : particles.overCycle(speed, factor, -Range::largest, true));

    ModuleVector velocity = moduleVectorOf(module);
    if (velocity.isInWorld) {
        const glm::dmat3 turn = glm::mat3_cast(glm::inverse(frame.rotation));
        velocity.mean = turn * velocity.mean;
        velocity.spread = glm::dmat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * velocity.spread;
    }
    putUnlessAll(particles.entry, "velocity", factor * velocity.mean, 0);
    putUnlessAll(particles.entry, "velocity_spread", std::abs(factor) * velocity.spread, 0);
    if (velocity.isCurve || modifier.isCurve() || radial.isCurve()) particles.leaveOut("curves of velocity");
    const auto orbits = [&](const char* axis) { return !ParticleNumber(module[axis]).isZero(); };
    if (orbits("orbitalX") || orbits("orbitalY") || orbits("orbitalZ") || (!addsRadial && !radial.isZero()))
        particles.leaveOut("orbits");
    putDrag(particles, std::abs(speed.mean()) + glm::length(velocity.mean));
}

void putForces(ParticleSystem& particles, const RestFrame& frame) {
    const ParticleNumber gravity(particles.initial["gravityModifier"]);
    const ModuleVector force = moduleVectorOf(particles.module("ForceModule"));
    const glm::dvec3 pull =
        (force.isInWorld ? force.mean : frame.rotation * force.mean) + gravity.mean() * glm::dvec3(0, -9.81, 0);
    putUnlessAll(particles.entry, "gravity", pull * particles.pace * particles.pace, 0);
    if (gravity.isCurve() || gravity.isRandom() || force.isCurve || force.spread != glm::dvec3(0))
        particles.leaveOut("varying forces");

    const unity::Value& noise = particles.module("NoiseModule");
    const double strength =
        ParticleNumber(noise["strength"]).mean() * ParticleNumber(noise["positionAmount"], 1).mean();
    if (strength == 0) return;
    // The strength is a speed, and this swing has about as much.
    constexpr double swingsASecond = 0.5;
    Json& wander = put(particles.entry, "wander", objectJson());
    put(wander, "distance", numberJson(std::min(std::abs(strength) / 2, 1e6)));
    putUnless(wander, "frequency", std::max(swingsASecond * particles.pace, 1e-3), swingsASecond);
    particles.leaveOut("exact noise");
}

}  // namespace

void putEmission(ParticleSystem& particles) {
    Json& entry = particles.entry;
    const unity::Value& emission = particles.module("EmissionModule");
    const double room = std::clamp(particles.initial["maxNumParticles"].number(1000), 0.0, 1e9);
    const bool byDistance = emission["m_Type"].flag();  // Before Unity 5.5, one rate served for either.
    const ParticleNumber rate(byDistance ? unity::Value() : emission["rateOverTime"].orElse(emission["rate"]));
    put(entry, "rate", rateOf(particles, rate, room));
    if (byDistance || !ParticleNumber(emission["rateOverDistance"]).isZero()) particles.leaveOut("rate over distance");

    Json bursts = listJson();
    double total = 0;
    for (const auto& [time, written] : burstsOf(particles, emission)) {
        const double count = std::round(std::clamp(written, 0.0, room));
        if (count > 0) bursts.items.push_back(vectorJson({particles.start + time / particles.pace, count, 0, 0}, 2));
        total += count;
    }
    if (particles.loops && total > 0) {
        // Where the cycles' particles would be too many together, some cycles pass without.
        const double overlap = particles.meanLifetime() / particles.duration;
        const double listed =
            static_cast<double>(bursts.items.size()) * (particles.lifetime.y / particles.duration + 1);
        const double cycles = std::max(
            {1.0, bursts.items.size() == 1 ? overlap / std::floor(room / total) : 1, 1.01 * listed / limits::bursts});
        put(entry, "repeat", numberJson(particles.duration * std::ceil(cycles - 1e-6)));
    }
    putUnlessEmpty(entry, "bursts", std::move(bursts));
    putUnless(entry, "from", particles.start, 0);
    if (!particles.loops) put(entry, "to", numberJson(particles.start + particles.duration));
    put(entry, "lifetime", rangeJson(particles.lifetime));
    if (ParticleNumber(particles.initial["startLifetime"]).isCurve()) particles.leaveOut("curve of lifetimes");
}

void putMotion(ParticleSystem& particles) {
    enum Scaling : uint8_t { WithParents, OwnScale, ShapeAlone };
    enum Space : uint8_t { Local, World };
    const Part& system = particles.system;
    const RestFrame frame = restFrameOf(&particles.node);
    const int64_t scaling = system["scalingMode"].integer(ShapeAlone);
    if (scaling != WithParents) {
        const glm::dvec3 ignored = scaling == OwnScale ? restFrameOf(particles.node.parent).scale : frame.scale;
        putUnlessAll(particles.entry, "scale", reciprocalOf(ignored), 1);
    }

    // Before Unity 5.5, which has a custom space too, the field meant what it says.
    const int64_t space = system["moveWithTransform"].integer();
    const bool isLocal = system["moveWithCustomTransform"].isEmpty() ? space != 0 : space == Local;
    if (isLocal) put(particles.entry, "space", textJson("local"));
    if (space > World) particles.leaveOut("custom space");
    const ParticleNumber inherited(particles.module("InheritVelocityModule")["m_Curve"]);
    if (!isLocal) putUnless(particles.entry, "inherit_velocity", inherited.mean(), 0);

    const bool leavesOutwards = putShape(particles, scaling == ShapeAlone ? frame.scale : glm::dvec3(1));
    putVelocity(particles, frame, leavesOutwards);
    putForces(particles, frame);
}

}  // namespace wavereel::importing
