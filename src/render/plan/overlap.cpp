#include "render/plan/overlap.hpp"

#include <algorithm>
#include <deque>
#include <limits>

#include <glm/matrix.hpp>

#include "assets/mesh/convexity.hpp"
#include "core/regions.hpp"
#include "core/weak_memo.hpp"
#include "render/plan/particle_batches.hpp"
#include "render/plan/screen_area.hpp"
#include "scene/state/waves.hpp"

namespace wavereel {
namespace {

/// Asked once for each mesh, for as long as that lives.
bool isKnownConvex(const std::shared_ptr<const Mesh>& mesh) {
    static WeakMemo<Mesh, bool> known;
    return known.get(mesh, isConvex);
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

/// One copy, with the depths that its box spans.
struct SortedCopy {
    size_t item;
    const Bounds* box;
    const glm::mat3x4* rows;
    float nearest;
    float farthest;
};

/// One copy, as a box in its own space.
struct CopyBox {
    CopyBox(const SortedCopy& copy, const ViewPlan& plan)
        : CopyBox(*copy.box, glm::mat4(glm::transpose(*copy.rows)), plan) {}

    CopyBox(const Bounds& ownBox, const glm::mat4& placement, const ViewPlan& plan)
        : box(ownBox),
          worldFromOwn(placement),
          ownFromWorld(glm::inverse(worldFromOwn)),
          eye(ownFromWorld * plan.camera.source()),
          area(screenAreaOf({.bounds = box.transformed(worldFromOwn)}, plan.camera.clipFromWorld, plan.size)) {}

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
        return pixelsIn(sharedPart(area, other.area)) > 0 && !isPartedFrom(other, true) &&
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

    Bounds box;
    glm::mat4 worldFromOwn;
    glm::mat4 ownFromWorld;
    glm::vec4 eye;
    Region area;
};

/// Whether some ray may meet one of a batch's copies at two depths.
bool mayHideItself(const DrawBatch& batch, std::span<const SortedCopy> copies, const ViewPlan& plan) {
    if (batch.object->particles) return false;  // They are sorted.
    if (copies.empty() || thinAxisOf(*copies[0].box) >= 0) return false;
    const MaterialState& material = *batch.material;
    if (material.waves.empty())
        return material.cull == Cull::None || batch.object->posed || !isKnownConvex(batch.object->mesh);
    // A sheet's waves hide nothing from an eye that looks down more steeply than they rise. The halves of a grid's cell
    // can be steeper than the waves that they follow, by the square root of 2.
    const int axis = thinAxisOf(batch.object->mesh->bounds);
    const float steepness = 1.42f * steepnessOf(material.waves);
    const auto isClear = [&](const SortedCopy& copy) { return CopyBox(copy, plan).leastElevation(axis) > steepness; };
    return axis < 0 || !std::ranges::all_of(copies, isClear);
}

/// Trails go under their own particles, and the batches of one sort follow on from each other.
bool shareParticles(const DrawItem& a, const DrawItem& b) {
    return a.batch->object->particles && a.batch->object->particles == b.batch->object->particles;
}

}  // namespace

std::vector<size_t> findTangles(std::span<const DrawItem> items, const ViewPlan& plan) {
    std::vector<size_t> reach(items.size());
    std::vector<Bounds> boxes(items.size());
    std::vector<SortedCopy> copies;
    const glm::vec4 depthPlane = plan.camera.depthPlane();
    for (size_t index = 0; index < items.size(); ++index) {
        const DrawItem& item = items[index];
        if (item.order != BlendOrder::PerPixel) continue;
        const DrawBatch& batch = *item.batch;
        const Bounds& box = boxes[index] = batch.object->particles
                                               ? boxOverFloor(batch)
                                               : displacedBounds(batch.object->mesh->bounds, batch.material->waves);
        for (const glm::mat3x4& rows :
             std::span(plan.draws.copies).subspan(batch.firstCopy + item.firstCopy, item.copyCount)) {
            const glm::vec2 depths = box.rangeAlong(rows * glm::vec3(depthPlane)) + depthPlane.w;
            copies.push_back({index, &box, &rows, depths.x, depths.y});
        }
        if (mayHideItself(batch, std::span(copies).last(item.copyCount), plan)) reach[index] = index + 1;
    }

    // Copies come far before near, so most soon lie behind all that are left.
    std::vector<float> farthestLeft(copies.size() + 1, std::numeric_limits<float>::lowest());
    for (size_t index = copies.size(); index-- > 0;)
        farthestLeft[index] = std::max(farthestLeft[index + 1], copies[index].farthest);

    std::deque<CopyBox> ahead;  // From `index` on, as far as they have been needed.
    size_t testsLeft = (1 << 18) + 64 * copies.size();
    for (size_t index = 0; index < copies.size(); ++index) {
        const SortedCopy& copy = copies[index];
        if (!ahead.empty()) ahead.pop_front();
        size_t& end = reach[copy.item];
        for (size_t later = index + 1; later < copies.size() && copy.nearest < farthestLeft[later]; ++later) {
            if (end > copies.back().item) break;
            if (testsLeft-- == 0) {
                end = copies.back().item + 1;
                return reach;
            }
            if (copies[later].item < end || copy.nearest >= copies[later].farthest) continue;
            if (shareParticles(items[copy.item], items[copies[later].item])) continue;
            while (ahead.size() <= later - index) ahead.emplace_back(copies[index + ahead.size()], plan);
            if (ahead.front().mayHide(ahead[later - index])) end = copies[later].item + 1;
        }
    }
    return reach;
}

bool moveHiddenAhead(std::span<DrawItem> items, const ViewPlan& plan) {
    std::vector<CopyBox> boxes;
    bool anyMoved = false;
    ptrdiff_t testsLeft = 1 << 16;
    for (ptrdiff_t index = 0; index < std::ssize(items) && testsLeft > 0; ++index) {
        const CopyBox own(items[index].batch->bounds, glm::mat4(1), plan);
        ptrdiff_t place = index;
        for (ptrdiff_t earlier = items[index].order == BlendOrder::PerPixel ? index : 0; earlier-- > 0; --testsLeft) {
            const CopyBox& other = boxes[earlier];
            if (pixelsIn(sharedPart(own.area, other.area)) == 0) continue;
            // Sheets in one plane hide each other neither way, and must keep their order.
            if (own.mayHide(other) || !other.mayHide(own)) break;
            place = earlier;
        }
        boxes.insert(boxes.begin() + place, own);
        std::rotate(items.begin() + place, items.begin() + index, items.begin() + index + 1);
        anyMoved |= place < index;
    }
    return anyMoved;
}

}  // namespace wavereel
