#include "render/plan/overlap.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <mutex>

#include <glm/matrix.hpp>

#include "assets/mesh/convexity.hpp"
#include "core/regions.hpp"
#include "render/plan/screen_area.hpp"
#include "scene/state/waves.hpp"

namespace wavereel {
namespace {

/// Asked once for each mesh, for as long as that lives.
bool isKnownConvex(const std::shared_ptr<const Mesh>& mesh) {
    static std::mutex mutex;
    static std::map<std::weak_ptr<const Mesh>, bool, std::owner_less<>> known;
    {
        const std::lock_guard lock(mutex);
        if (const auto found = known.find(mesh); found != known.end()) return found->second;
    }
    const bool convex = isConvex(*mesh);
    const std::lock_guard lock(mutex);
    std::erase_if(known, [](const auto& entry) { return entry.first.expired(); });
    return known[mesh] = convex;
}

/// The axis along which a box has no thickness, or -1.
int thinAxisOf(const Bounds& box) {
    const glm::vec3 size = box.size();
    return size.y == 0 ? 1 : size.z == 0 ? 2 : size.x == 0 ? 0 : -1;
}

/// The most that waves move two points apart, for each unit between them.
float steepnessOf(std::span<const WaveState> waves) {
    float steepness = 0;
    for (const WaveState& wave : waves) {
        const float rate = wave.frequency * (wave.type == WaveType::Radial ? 1 : glm::length(wave.direction));
        const float sway = wave.type == WaveType::Gerstner ? std::abs(wave.steepness) : 0;
        steepness += std::abs(wave.amplitude * rate) * (glm::length(wave.axis) + sway);
    }
    return steepness;
}

/// One copy, as a box in its own space.
struct CopyBox {
    CopyBox(size_t itemIndex, const Bounds& ownBox, const glm::mat3x4& rows, const ViewPlan& plan)
        : item(itemIndex),
          box(ownBox),
          worldFromOwn(glm::transpose(rows)),
          ownFromWorld(glm::inverse(worldFromOwn)),
          eye(ownFromWorld * plan.camera.source()),
          area(screenAreaOf({.bounds = box.transformed(worldFromOwn)}, plan.camera.clipFromWorld, plan.size)) {
        const Bounds seen = box.transformed(plan.camera.viewFromWorld * worldFromOwn);
        nearest = seen.low.z;
        farthest = seen.high.z;
    }

    /// Whether the plane of one of its faces parts it from another box, with the eye on that box's side, or else on its
    /// own. Boxes may touch. Anything that is not a number, as with a scale of 0, gives no.
    bool isPartedFrom(const CopyBox& other, bool eyeIsWithOther) const {
        const Bounds theirs = other.box.transformed(ownFromWorld * other.worldFromOwn);
        const float rounding = 2e-6f * glm::length(box.size());
        const float side = eyeIsWithOther ? 1 : -1;
        for (int axis = 0; axis < 3; ++axis) {
            if (theirs.low[axis] >= box.high[axis] - rounding && side * (eye[axis] - eye.w * box.high[axis]) >= 0)
                return true;
            if (theirs.high[axis] <= box.low[axis] + rounding && side * (eye.w * box.low[axis] - eye[axis]) >= 0)
                return true;
        }
        return false;
    }

    bool mayHide(const CopyBox& other) const {
        return nearest < other.farthest && pixelsIn(sharedPart(area, other.area)) > 0 && !isPartedFrom(other, true) &&
               !other.isPartedFrom(*this, false);
    }

    /// The sine of the lowest angle at which the eye sees it, against the plane across an axis.
    float leastElevation(int axis) const {
        float least = 1;
        for (int index = 0; index < 8; ++index) {
            const glm::vec3 toEye = glm::vec3(eye) - eye.w * box.corner(index);
            least = std::min(std::abs(toEye[axis]) / glm::length(toEye), least);
        }
        const bool isLevel = eye[axis] >= eye.w * box.low[axis] && eye[axis] <= eye.w * box.high[axis];
        return isLevel ? 0 : least;
    }

    size_t item;
    Bounds box;
    glm::mat4 worldFromOwn;
    glm::mat4 ownFromWorld;
    glm::vec4 eye;
    Region area;
    float nearest = 0;
    float farthest = 0;
};

/// Whether some ray may meet a copy at two depths.
bool mayHideItself(const DrawBatch& batch, const CopyBox& copy) {
    if (thinAxisOf(copy.box) >= 0) return false;
    const MaterialState& material = *batch.material;
    if (material.waves.empty()) return material.cull == Cull::None || !isKnownConvex(batch.object->mesh);
    // A sheet's waves hide nothing from an eye that looks down more steeply than they rise. The halves of a grid's cell
    // can be steeper than the waves that they follow, by the square root of 2.
    const int axis = thinAxisOf(batch.object->mesh->bounds);
    return axis < 0 || !(copy.leastElevation(axis) > 1.42f * steepnessOf(material.waves));
}

}  // namespace

std::vector<size_t> findTangles(std::span<const DrawItem> items, const ViewPlan& plan) {
    std::vector<size_t> reach(items.size());
    std::vector<CopyBox> copies;
    for (size_t index = 0; index < items.size(); ++index) {
        const DrawItem& item = items[index];
        if (item.order != BlendOrder::PerPixel) continue;
        const DrawBatch& batch = *item.batch;
        const Bounds box = displacedBounds(batch.object->mesh->bounds, batch.material->waves);
        for (const glm::mat3x4& rows :
             std::span(plan.draws.copies).subspan(batch.firstCopy + item.firstCopy, item.copyCount)) {
            if (mayHideItself(batch, copies.emplace_back(index, box, rows, plan))) reach[index] = index + 1;
        }
    }

    // Copies come far before near, so most soon lie behind all that are left.
    std::vector<float> farthestLeft(copies.size() + 1, std::numeric_limits<float>::lowest());
    for (size_t index = copies.size(); index-- > 0;)
        farthestLeft[index] = std::max(farthestLeft[index + 1], copies[index].farthest);

    size_t testsLeft = (1 << 18) + 64 * copies.size();
    for (size_t index = 0; index < copies.size(); ++index) {
        const CopyBox& copy = copies[index];
        size_t& end = reach[copy.item];
        for (size_t later = index + 1; later < copies.size() && copy.nearest < farthestLeft[later]; ++later) {
            if (end > copies.back().item) break;
            if (testsLeft-- == 0) {
                end = copies.back().item + 1;
                return reach;
            }
            if (copies[later].item >= end && copy.mayHide(copies[later])) end = copies[later].item + 1;
        }
    }
    return reach;
}

}  // namespace wavereel
