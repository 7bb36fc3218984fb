#include "render/plan/draw_list.hpp"

#include <algorithm>
#include <tuple>

#include <glm/matrix.hpp>

#include "scene/state/waves.hpp"

namespace wavereel {
namespace {

/// With two matrices each, they fill the least storage buffer that Vulkan allows.
constexpr uint32_t mostCopies = (1 << 27) / (2 * sizeof(glm::mat4));

bool drawsAlike(const ObjectState& a, const ObjectState& b) {
    const auto settings = [](const ObjectState& o) {
        return std::tie(o.mesh, o.material, o.casting, o.receivesShadows, o.ignoredBy, o.silhouetteOf, o.casterOf);
    };
    return &a == &b || settings(a) == settings(b);
}

std::optional<int> tangentUvSetOf(const MaterialState& material) {
    if (material.shader != nullptr) return 0;
    const TextureState& normalMap = material.pbr.normalMap;
    return material.shading == Shading::Pbr && normalMap.texture ? std::optional(normalMap.uvSet) : std::nullopt;
}

struct PlacedCopy {
    const ObjectState* object;
    const glm::mat4* worldFromObject;
    Bounds bounds;
};

/// Adds a copy to the last batch, or starts another.
void append(DrawList& list, const SceneState& state, const PlacedCopy& copy) {
    const bool mirrored = glm::determinant(glm::mat3(*copy.worldFromObject)) < 0;
    if (list.batches.empty() || list.batches.back().mirrored != mirrored ||
        list.batches.back().copyCount == mostCopies || !drawsAlike(*list.batches.back().object, *copy.object)) {
        const MaterialState& material = state.materials[copy.object->material];
        list.batches.push_back({.object = copy.object,
                                .material = &material,
                                .firstCopy = static_cast<uint32_t>(list.copies.size()),
                                .mirrored = mirrored,
                                .staysInBounds = material.shader == nullptr,
                                .tangentUvSet = tangentUvSetOf(material)});
    }
    list.copies.emplace_back(glm::transpose(*copy.worldFromObject));
    ++list.batches.back().copyCount;
    list.batches.back().bounds.add(copy.bounds);
}

}  // namespace

DrawList buildDrawList(const SceneState& state, const ViewCamera& camera) {
    // Objects of one material are brought together, so that one draw can take those that share a mesh too.
    std::vector<const ObjectState*> objects;
    size_t copyCount = 0;
    for (const ObjectState& object : state.objects) {
        if (object.mesh->indices.empty()) continue;
        objects.push_back(&object);
        copyCount += object.worldFromObject.size();
    }
    std::ranges::stable_sort(objects, {}, &ObjectState::material);

    DrawList list;
    list.copies.reserve(copyCount);
    std::vector<PlacedCopy> blended;
    for (const ObjectState* object : objects) {
        const MaterialState& material = state.materials[object->material];
        const Bounds local = displacedBounds(object->mesh->bounds, material.waves);
        for (const glm::mat4& worldFromObject : object->worldFromObject) {
            const PlacedCopy copy{object, &worldFromObject, local.transformed(worldFromObject)};
            if (material.queue > lastOpaqueQueue) {
                blended.push_back(copy);
            } else {
                append(list, state, copy);
            }
        }
    }

    // By the farthest corner, so that a floor comes after what stands on it.
    std::ranges::stable_sort(list.batches, {}, [&](const DrawBatch& batch) {
        const float reach = 0.5f * glm::dot(glm::abs(camera.forward()), batch.bounds.size());
        return std::pair(batch.material->queue, camera.depthOf(batch.bounds.center()) + reach);
    });
    std::ranges::stable_sort(blended, {}, [&](const PlacedCopy& copy) {
        return std::pair(state.materials[copy.object->material].queue, -camera.depthOf(copy.bounds.center()));
    });
    for (const PlacedCopy& copy : blended) append(list, state, copy);
    return list;
}

}  // namespace wavereel
