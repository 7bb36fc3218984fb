#include "scene/evaluation/placer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "scene/description/scene.hpp"
#include "scene/evaluation/evaluate.hpp"
#include "scene/evaluation/moving_surface.hpp"
#include "scene/evaluation/riding.hpp"
#include "scene/evaluation/rotation.hpp"

namespace wavereel {
namespace {

/// Copies are placed this many at a time, so that expressions run over arrays which stay in the cache.
constexpr int copiesPerBlock = 256;

/// A vector's values for a block of copies.
class VectorBlock {
public:
    void fill(const AnimatedVec3& vector, Instant first, int copies, double period = 0) {
        for (int axis = 0; axis < 3; ++axis)
            vector.parts[axis].fill(first, std::span(parts_[axis]).first(copies), period);
    }

    glm::dvec3 operator[](int row) const { return {parts_[0][row], parts_[1][row], parts_[2][row]}; }

private:
    std::array<std::array<double, copiesPerBlock>, 3> parts_;
};

template <class Real>
glm::mat<4, 4, Real> compose(const glm::vec<3, Real>& position, const glm::mat<3, 3, Real>& rotation,
                             const glm::vec<3, Real>& scale) {
    using Column = glm::vec<4, Real>;
    return {Column(rotation[0] * scale.x, 0), Column(rotation[1] * scale.y, 0), Column(rotation[2] * scale.z, 0),
            Column(position, 1)};
}

/// Copy n goes with copy n of another object that has as many, and otherwise with its first.
size_t matchingCopy(const Placed& other, int copy, int copies) {
    return other.worldFromObject.size() == static_cast<size_t>(copies) ? copy : 0;
}

/// The space that one copy is placed in.
template <class Real>
struct ParentFrame {
    glm::mat<4, 4, Real> worldFromParent{1};
    glm::mat<3, 3, Real> rotation{1};
};

template <class Real>
ParentFrame<Real> frameOf(const Placed& parent, size_t copy, bool follows) {
    if (!follows) return {parent.worldFromOwnSpace(copy), parent.worldRotation[copy]};
    ParentFrame<Real> frame;
    frame.worldFromParent[3] = parent.worldFromOwnSpace(copy)[3];
    return frame;
}

template <class Real>
glm::mat<3, 3, Real> rotationTowards(const glm::dvec3& target, const glm::vec<3, Real>& position,
                                     const ParentFrame<Real>& frame) {
    const glm::dvec3 origin(frame.worldFromParent * glm::vec<4, Real>(position, 1));
    glm::dvec3 forward = target - origin;
    // Far from the world's origin, rounding alone would give a target straight below some heading.
    const double noise = 4 * std::numeric_limits<float>::epsilon() * (std::abs(origin.x) + std::abs(origin.z));
    if (std::abs(forward.x) + std::abs(forward.z) <= noise) forward.x = forward.z = 0;
    return glm::transpose(frame.rotation) * glm::mat<3, 3, Real>(rotationLookingAlong(forward));
}

}  // namespace

Placer::Placer(const Scene& scene, double time, const Tracks& tracks, std::optional<double> frameTime)
    : scene_(scene), instant_{time, 0, frameTime}, tracks_(tracks) {}

std::span<const glm::mat4> Placer::worldFromObject(int object) {
    return placed(object).worldFromObject;
}

glm::vec3 Placer::positionOf(int object) {
    return placed(object).worldFromOwnSpace(0)[3];
}

glm::vec3 Placer::measured(const glm::dvec3& point) const {
    return point - glm::dvec3(scene_.origin);
}

glm::mat4 Placer::worldFromView(const Placement& placement) {
    placeDependencies(placement);
    Placed view;
    place(placement, nullptr, glm::vec3(0), 1, 1, view);
    return compose(glm::vec3(view.worldFromObject[0][3]), view.worldRotation[0], glm::vec3(1));
}

std::vector<glm::mat4> Placer::worldFromPlaced(const Placement& placement, int copies) {
    placeDependencies(placement);
    Placed result;
    place(placement, nullptr, glm::vec3(0), copies, 0, result);
    return std::move(result.worldFromObject);
}

const Placed& Placer::placed(int object) {
    if (const Placed* result = known(object)) return *result;
    placeWithDependencies(object);
    return placed_.at(object);
}

MovingSurface& Placer::surfaceOf(int object) {
    if (const auto found = surfaces_.find(object); found != surfaces_.end()) return *found->second;
    const Object& described = scene_.objects[object];
    const auto camera = [this] {
        // The camera may itself hang on a rider, so it is placed as if it saw that surface from the origin.
        if (findsCamera_) return LensState();
        Placer inner(scene_, instant_.time, tracks_, instant_.frameTime);
        inner.findsCamera_ = true;
        return evaluateCamera(scene_.camera, inner);
    };
    auto surface = std::make_shared<MovingSurface>(scene_, described, *described.triangles, worldFromObject(object),
                                                   instant_, ShaderCamera{camera});
    return *surfaces_.emplace(object, std::move(surface)).first->second;
}

void Placer::append(int object, std::vector<glm::mat4>& matrices) {
    const Object& described = scene_.objects[object];
    if (described.fixed || described.isParent) {
        const std::span<const glm::mat4> copies = worldFromObject(object);
        matrices.insert(matrices.end(), copies.begin(), copies.end());
        return;
    }
    placeDependencies(described.placement);
    Placed result{std::move(matrices)};
    placeObject(object, 0, result);
    matrices = std::move(result.worldFromObject);
}

void Placer::placeDependencies(const Placement& placement) {
    for (const int other : placement.dependencies()) {
        if (other >= 0) placed(other);
    }
}

const Placed* Placer::known(int object) const {
    if (const auto& fixed = scene_.objects[object].fixed) return fixed.get();
    const auto found = placed_.find(object);
    return found == placed_.end() ? nullptr : &found->second;
}

void Placer::placeWithDependencies(int object) {
    const auto isPending = [&](int other) { return other >= 0 && known(other) == nullptr; };
    std::vector<int> waiting;  // A chain of parents may be too long for the call stack.
    for (int next = object;;) {
        const std::array dependencies = scene_.objects[next].placement.dependencies();
        if (const auto* needed = std::ranges::find_if(dependencies, isPending); needed != dependencies.end()) {
            waiting.push_back(std::exchange(next, *needed));
            continue;
        }
        const int copies = std::max(1, scene_.objects[next].count);
        Placed result;
        result.worldFromObject.reserve(copies);
        placeObject(next, scene_.objects[next].isParent ? copies : 1, result);
        placed_.emplace(next, std::move(result));
        if (waiting.empty()) return;
        next = waiting.back();
        waiting.pop_back();
    }
}

void Placer::placeObject(int object, int rotations, Placed& result) {
    const Object& described = scene_.objects[object];
    const size_t first = result.worldFromObject.size();
    const glm::vec3 meshOrigin = described.geometry.origin();
    const auto tracks = tracks_.byObject.find(object);
    const Object* rider = described.rides() && tracks == tracks_.byObject.end() ? &described : nullptr;
    place(described.placement, rider, meshOrigin, std::max(1, described.count), rotations, result);
    if (tracks == tracks_.byObject.end()) return;

    const std::span<glm::mat4> copies = std::span(result.worldFromObject).subspan(first);
    for (size_t copy = 0; copy < std::min(tracks->second.size(), copies.size()); ++copy) {
        const Pose pose = poseAt(tracks->second[copy], instant_.time);
        const glm::mat3 rotation = glm::mat3_cast(pose.rotation);
        copies[copy] = compose(pose.position, rotation, decompose(copies[copy]).scale);
        if (copy < result.worldRotation.size()) result.worldRotation[copy] = rotation;
        if (copy < result.exact.size())
            result.exact[copy] = glm::translate(glm::dmat4(copies[copy]), -glm::dvec3(meshOrigin));
    }
}

void Placer::place(const Placement& placement, const Object* rider, const glm::vec3& meshOrigin, int copies,
                   int rotations, Placed& result) {
    if (scene_.hasFarModels) return placeIn<double>(placement, rider, meshOrigin, copies, rotations, result);
    placeIn<float>(placement, rider, meshOrigin, copies, rotations, result);
}

template <class Real>
void Placer::placeIn(const Placement& placement, const Object* rider, const glm::vec3& meshOrigin, int copies,
                     int rotations, Placed& result) {
    using Vector = glm::vec<3, Real>;
    using Rotation = glm::mat<3, 3, Real>;
    constexpr bool isExact = std::is_same_v<Real, double>;
    const Placed* parent = placement.parent >= 0 ? known(placement.parent) : nullptr;
    const Placed* target = placement.aim == Aim::Object ? known(placement.aimObject) : nullptr;
    const bool turnsByCopy = placement.aimValue.usesCopy();

    VectorBlock positions;
    VectorBlock aims;
    VectorBlock scales;
    ParentFrame<Real> frame{glm::translate(glm::mat<4, 4, Real>(1), -Vector(scene_.origin))};
    Rotation rotation(1);
    Rotation tilt(1);
    for (int copy = 0; copy < copies; ++copy) {
        const int row = copy % copiesPerBlock;
        if (row == 0) {
            const int rows = std::min(copiesPerBlock, copies - copy);
            positions.fill(placement.position, instant(copy), rows);
            aims.fill(placement.aimValue, instant(copy), rows, placement.aim == Aim::Rotation ? 360 : 0);
            scales.fill(placement.scale, instant(copy), rows);
        }
        if (parent != nullptr) frame = frameOf<Real>(*parent, matchingCopy(*parent, copy, copies), placement.follows);

        const Vector position(positions[row]);
        std::optional<glm::dvec3> lookedAt;
        if (target != nullptr) lookedAt = target->worldFromOwnSpace(matchingCopy(*target, copy, copies))[3];
        if (placement.aim == Aim::Point) lookedAt = aims[row] - glm::dvec3(scene_.origin);
        if (lookedAt) {
            // It gives a rider only its heading.
            if (rider != nullptr) lookedAt->y = (frame.worldFromParent * glm::vec<4, Real>(position, 1)).y;
            rotation = rotationTowards(*lookedAt, position, frame);
        } else if (copy == 0 || turnsByCopy) {
            rotation = placement.aim == Aim::Direction ? Rotation(rotationLookingAlong(aims[row]))
                                                       : rotationFromEuler<Real>(aims[row]);
        }

        glm::mat<4, 4, Real> placed = compose(position, rotation, Vector(scales[row]));
        if (parent != nullptr || isExact) placed = frame.worldFromParent * placed;
        if (rider != nullptr) {
            const double lift = frame.worldFromParent[1].y * position.y;
            const glm::mat<4, 4, Real> motion(
                rideMotion(surfaceOf(placement.surface), *rider, instant(copy), placed, lift));
            placed = motion * placed;
            tilt = Rotation(motion);
        }
        if constexpr (isExact) {
            if (copy < rotations || meshOrigin != glm::vec3(0)) result.exact.push_back(placed);
            placed = glm::translate(placed, Vector(meshOrigin));
        }
        result.worldFromObject.emplace_back(placed);
        if (copy < rotations)
            result.worldRotation.emplace_back(rider != nullptr ? tilt * frame.rotation * rotation
                                                               : frame.rotation * rotation);
    }
}

}  // namespace wavereel
