#include "scene/placer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include <glm/gtc/quaternion.hpp>

#include "scene/rotation.hpp"
#include "scene/scene.hpp"

namespace wavereel {
namespace {

/// Copies are placed this many at a time, so that expressions run over arrays which stay in the cache.
constexpr int copiesPerBlock = 256;

/// A vector's values for a block of copies.
class VectorBlock {
public:
    void fill(const AnimatedVec3& vector, Instant first, int copies) {
        for (int axis = 0; axis < 3; ++axis) vector.parts[axis].fill(first, std::span(parts_[axis]).first(copies));
    }

    glm::dvec3 operator[](int row) const { return {parts_[0][row], parts_[1][row], parts_[2][row]}; }

private:
    std::array<std::array<double, copiesPerBlock>, 3> parts_;
};

glm::mat4 compose(const glm::vec3& position, const glm::mat3& rotation, const glm::vec3& scale) {
    return {glm::vec4(rotation[0] * scale.x, 0), glm::vec4(rotation[1] * scale.y, 0),
            glm::vec4(rotation[2] * scale.z, 0), glm::vec4(position, 1)};
}

/// Copy n goes with copy n of another object that has as many, and otherwise with its first.
size_t matchingCopy(const Placed& other, int copy, int copies) {
    return other.worldFromObject.size() == static_cast<size_t>(copies) ? copy : 0;
}

/// The space that one copy is placed in.
struct ParentFrame {
    glm::mat4 worldFromParent{1};
    glm::mat3 rotation{1};
};

ParentFrame frameOf(const Placed& parent, size_t copy, bool follows) {
    if (!follows) return {parent.worldFromObject[copy], parent.worldRotation[copy]};
    ParentFrame frame;
    frame.worldFromParent[3] = parent.worldFromObject[copy][3];
    return frame;
}

glm::mat3 rotationTowards(const glm::dvec3& target, const glm::vec3& position, const ParentFrame& frame) {
    const glm::dvec3 origin(frame.worldFromParent * glm::vec4(position, 1));
    glm::dvec3 forward = target - origin;
    // Far from the world's origin, rounding alone would give a target straight below some heading.
    const double noise = 4 * std::numeric_limits<float>::epsilon() * (std::abs(origin.x) + std::abs(origin.z));
    if (std::abs(forward.x) + std::abs(forward.z) <= noise) forward.x = forward.z = 0;
    return glm::transpose(frame.rotation) * rotationLookingAlong(forward);
}

}  // namespace

Placer::Placer(const Scene& scene, double time, const Tracks& tracks) : scene_(scene), time_(time), tracks_(tracks) {}

std::span<const glm::mat4> Placer::worldFromObject(int object) {
    return placed(object).worldFromObject;
}

glm::mat4 Placer::worldFromView(const Placement& placement) {
    placeDependencies(placement);
    Placed view;
    place(placement, 1, 1, view);
    return compose(view.worldFromObject[0][3], view.worldRotation[0], glm::vec3(1));
}

const Placed& Placer::placed(int object) {
    if (const Placed* result = known(object)) return *result;
    placeWithDependencies(object);
    return placed_.at(object);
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
    for (const int other : {placement.parent, placement.aimObject}) {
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
        const Placement& placement = scene_.objects[next].placement;
        const int needed = isPending(placement.parent) ? placement.parent : placement.aimObject;
        if (isPending(needed)) {
            waiting.push_back(std::exchange(next, needed));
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

void Placer::placeObject(int object, int rotations, Placed& result) const {
    const Object& described = scene_.objects[object];
    const size_t first = result.worldFromObject.size();
    place(described.placement, std::max(1, described.count), rotations, result);
    const auto tracks = tracks_.byObject.find(object);
    if (tracks == tracks_.byObject.end()) return;

    const std::span<glm::mat4> copies = std::span(result.worldFromObject).subspan(first);
    for (size_t copy = 0; copy < std::min(tracks->second.size(), copies.size()); ++copy) {
        const Pose pose = poseAt(tracks->second[copy], time_);
        const glm::mat3 rotation = glm::mat3_cast(pose.rotation);
        copies[copy] = compose(pose.position, rotation, decompose(copies[copy]).scale);
        if (copy < result.worldRotation.size()) result.worldRotation[copy] = rotation;
    }
}

void Placer::place(const Placement& placement, int copies, int rotations, Placed& result) const {
    const Placed* parent = placement.parent >= 0 ? known(placement.parent) : nullptr;
    const Placed* target = placement.aim == Aim::Object ? known(placement.aimObject) : nullptr;
    const bool turnsByCopy = placement.aimValue.usesCopy();

    VectorBlock positions;
    VectorBlock aims;
    VectorBlock scales;
    ParentFrame frame;
    glm::mat3 rotation(1);
    for (int copy = 0; copy < copies; ++copy) {
        const int row = copy % copiesPerBlock;
        if (row == 0) {
            const int rows = std::min(copiesPerBlock, copies - copy);
            positions.fill(placement.position, {time_, copy}, rows);
            aims.fill(placement.aimValue, {time_, copy}, rows);
            scales.fill(placement.scale, {time_, copy}, rows);
        }
        if (parent != nullptr) frame = frameOf(*parent, matchingCopy(*parent, copy, copies), placement.follows);

        const glm::vec3 position(positions[row]);
        if (target != nullptr) {
            rotation =
                rotationTowards(target->worldFromObject[matchingCopy(*target, copy, copies)][3], position, frame);
        } else if (placement.aim == Aim::Point) {
            rotation = rotationTowards(aims[row], position, frame);
        } else if (copy == 0 || turnsByCopy) {
            rotation = placement.aim == Aim::Direction ? rotationLookingAlong(aims[row]) : rotationFromEuler(aims[row]);
        }

        const glm::mat4 parentFromObject = compose(position, rotation, scales[row]);
        result.worldFromObject.push_back(parent != nullptr ? frame.worldFromParent * parentFromObject
                                                           : parentFromObject);
        if (copy < rotations) result.worldRotation.push_back(frame.rotation * rotation);
    }
}

}  // namespace wavereel
