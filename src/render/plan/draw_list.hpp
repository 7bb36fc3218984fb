#pragma once

#include <optional>
#include <vector>

#include <glm/mat3x4.hpp>

#include "core/image.hpp"
#include "render/plan/camera.hpp"

namespace wavereel {

/// Copies that one instanced draw can take: the same mesh, material and settings.
struct DrawBatch {
    const ObjectState* object = nullptr;  ///< The first of those that it joins.
    const MaterialState* material = nullptr;
    uint32_t firstCopy = 0;
    uint32_t copyCount = 0;
    bool mirrored = false;            ///< Its matrices turn the mesh inside out.
    Bounds bounds;                    ///< In the world, waves included.
    bool staysInBounds = true;        ///< Otherwise a vertex function may move the mesh anywhere.
    std::optional<int> tangentUvSet;  ///< The set that tangents follow, if its material needs any.
    uint32_t darkLights = 0;          ///< A bit for each of the state's lights that leaves its layer out.
    int probe = -1;                   ///< The one of the state's that it reflects.

    // Set only for a mirror, transmission or foam.
    glm::vec4 plane{0, 1, 0, 0};  ///< As `MeshPlane` finds it.
    bool isSheet = false;
    float scale = 1;  ///< Of its thickness.

    Region area;  ///< The pixels that it may reach. Set only if it is in a view that has transmission.

    uint32_t firstParticle = 0;  ///< Among its object's, in the order of drawing.
    uint32_t particleCount = 1;  ///< How often each copy holds the mesh: once, unless it has particles.

    /// Of each copy.
    size_t vertexCount() const { return object->mesh->positions.size() * particleCount; }
    size_t triangleCount() const { return object->mesh->triangleCount() * particleCount; }

    /// Of its mesh on the device, with every attribute.
    size_t mostMeshBytes() const {
        constexpr size_t fullestVertex = 22 * sizeof(float);
        return vertexCount() * fullestVertex + triangleCount() * 3 * sizeof(uint32_t);
    }

    bool mayTouch(const Frustum& frustum) const { return !staysInBounds || frustum.touches(bounds); }
};

/// Every object in a camera's layers, in the order in which it draws them. It points into the scene's state.
struct DrawList {
    std::vector<glm::mat3x4> copies;  ///< The first three rows of each worldFromObject.
    std::vector<DrawBatch> batches;
    std::vector<uint32_t> numbers;  ///< Only if objects are kept apart: each copy's among its object's.
};

/// By queue; then near before far up to `lastOpaqueQueue`, and past it far before near, copy by copy. Blended
/// particles follow the other surfaces of their queue, but for those that hide them.
/// With `keepsObjectsApart`, no batch joins several.
DrawList buildDrawList(const SceneState& state, const ViewCamera& camera, bool keepsObjectsApart = false);

/// The same batches and copies as in such a list of `earlier`, for a state that has the same objects. Their bounds and
/// surfaces stay as they were.
DrawList followDrawList(DrawList list, const SceneState& earlier, const SceneState& state);

inline bool writesDepth(const MaterialState& material) {
    if (material.shader != nullptr) return material.queue <= lastOpaqueQueue;
    return material.blend <= Blend::Cutout && !material.shadowCatcher;
}

/// Whether it belongs in a depth texture.
inline bool isSolid(const MaterialState& material) {
    return writesDepth(material) && !transmits(material);
}

/// Whether a built-in material reads pictures of its view, or a shader may: for a mirror, transmission or foam.
inline bool readsView(const MaterialState& material) {
    return material.reflection == Reflection::Planar || transmits(material) || hasFoam(material);
}

/// Whether most light passes through all of it.
inline bool isClear(const MaterialState& material) {
    const PbrState& pbr = material.pbr;
    return pbr.transmission.share * (1 - pbr.metallic) > 0.5f && !pbr.transmission.shareMap.texture;
}

/// Whether it has an outline to cast. A ShaderLab material's passes decide that later.
inline bool canCast(const MaterialState& material) {
    return material.shader != nullptr ||
           (material.blend <= Blend::Alpha && !material.shadowCatcher && !isClear(material));
}

inline bool casts(const DrawBatch& batch) {
    return batch.object->casting != Casting::Off && canCast(*batch.material);
}

inline bool isLitBy(const DrawBatch& batch, int light) {
    return (batch.darkLights >> light & 1) == 0;
}

/// Whether a shadow would change how it looks.
inline bool showsShadows(const DrawBatch& batch) {
    const MaterialState& material = *batch.material;
    const bool indifferent = material.shader == nullptr && material.shading == Shading::Unlit &&
                             material.shadowScale == 1 && !material.shadowCatcher;
    return batch.object->receivesShadows && !indifferent;
}

}  // namespace wavereel
