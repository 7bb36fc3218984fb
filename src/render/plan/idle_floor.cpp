#include "render/plan/idle_floor.hpp"

#include <algorithm>

#include <glm/matrix.hpp>

namespace wavereel {
namespace {

/// The axis of its own along which a batch has no thickness, or -1.
int flatAxisOf(const DrawBatch& batch) {
    if (!batch.staysInBounds || batch.copyCount != 1 || !batch.material->waves.empty()) return -1;
    if (batch.object->particles) return -1;
    const glm::vec3 size = batch.object->mesh->bounds.size();
    return size.y == 0 ? 1 : size.z == 0 ? 2 : size.x == 0 ? 0 : -1;
}

/// A flat batch in its own space, as a sun and a camera see it.
class Floor {
public:
    /// With a ShaderLab material in view it is not trusted to hide anything, since that may do as it likes with depth.
    Floor(const DrawBatch& batch, const DrawList& draws, const ViewCamera& camera, const glm::vec3& travel,
          bool withShaders)
        : axis_(flatAxisOf(batch)),
          box_(batch.object->mesh->bounds),
          camera_(camera),
          worldFromOwn_(glm::transpose(draws.copies[batch.firstCopy])),
          ownFromWorld_(glm::inverse(worldFromOwn_)),
          eye_(ownFromWorld_ * camera.source()),
          sunSide_(-glm::sign((ownFromWorld_ * glm::vec4(travel, 0))[axis_])),
          isScreen_(!withShaders && heightOf(eye_) > 0 && hidesItsBox(batch)) {}

    /// Says yes if anything is not a number, as with a scale of 0.
    bool mayShadow(const DrawBatch& receiver) const {
        if (!receiver.staysInBounds || sunSide_ == 0) return true;
        const Bounds box = receiver.bounds.transformed(ownFromWorld_);
        const float rounding = 1e-6f * glm::length(box_.size());
        bool isAbove = true;
        bool isHidden = isScreen_;
        for (int index = 0; index < 8; ++index) {
            glm::vec4 corner(box.corner(index), 1);
            isAbove = isAbove && heightOf(corner) >= -rounding;
            if (heightOf(corner) > 0) corner[axis_] = box_.low[axis_];
            isHidden = isHidden && hides(corner);
        }
        return !isAbove && !isHidden;
    }

private:
    /// Of a point or a direction, towards the sun.
    float heightOf(const glm::vec4& point) const { return sunSide_ * (point[axis_] - point.w * box_.low[axis_]); }

    /// Whether it is opaque, faces the camera and has no holes.
    bool hidesItsBox(const DrawBatch& batch) const {
        constexpr size_t mostTriangles = 4096;  // These are counted in every frame.
        const MaterialState& material = *batch.material;
        const Mesh& mesh = *batch.object->mesh;
        if (material.blend != Blend::Opaque || material.shadowCatcher || transmits(material) ||
            material.queue > lastOpaqueQueue || mesh.triangleCount() > mostTriangles) {
            return false;
        }
        double area = 0;  // Positive if its front is to the sun.
        for (size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto corner = [&](size_t index) { return glm::dvec3(mesh.positions[mesh.indices[first + index]]); };
            area += sunSide_ * glm::cross(corner(1) - corner(0), corner(2) - corner(0))[axis_] / 2;
        }
        const glm::dvec3 size = box_.size();
        const bool isCulled = material.cull == (area > 0 ? Cull::Front : Cull::Back);
        return !isCulled && std::abs(std::abs(area) / (size[(axis_ + 1) % 3] * size[(axis_ + 2) % 3]) - 1) < 1e-6;
    }

    /// Whether the camera's ray to a point behind its plane meets it.
    bool hides(const glm::vec4& point) const {
        glm::vec4 met = point * heightOf(eye_) - eye_ * heightOf(point);
        met /= met.w;
        met[axis_] = box_.low[axis_];
        return glm::vec3(met) == glm::clamp(glm::vec3(met), box_.low, box_.high) &&
               camera_.depthOf(worldFromOwn_ * met) > camera_.lens.near;
    }

    int axis_;
    Bounds box_;
    const ViewCamera& camera_;
    glm::mat4 worldFromOwn_;
    glm::mat4 ownFromWorld_;
    glm::vec4 eye_;
    float sunSide_;
    bool isScreen_;  ///< It hides from the camera whatever lies behind its box.
};

}  // namespace

const DrawBatch* idleFloor(const DrawList& draws, std::span<const uint32_t> visible, const ViewCamera& camera,
                           const glm::vec3& travel) {
    const auto flatSize = [&](uint32_t index) {
        const DrawBatch& batch = draws.batches[index];
        return flatAxisOf(batch) < 0 || !casts(batch) ? 0 : glm::length(batch.bounds.size());
    };
    const auto largest = std::ranges::max_element(visible, {}, flatSize);
    if (largest == visible.end() || flatSize(*largest) == 0) return nullptr;

    const bool withShaders =
        std::ranges::any_of(visible, [&](uint32_t index) { return draws.batches[index].material->shader != nullptr; });
    const Floor floor(draws.batches[*largest], draws, camera, travel, withShaders);
    const bool shadows = std::ranges::any_of(visible, [&](uint32_t index) {
        return index != *largest && showsShadows(draws.batches[index]) && floor.mayShadow(draws.batches[index]);
    });
    return shadows ? nullptr : &draws.batches[*largest];
}

}  // namespace wavereel
