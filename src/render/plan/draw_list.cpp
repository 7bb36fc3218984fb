#include "render/plan/draw_list.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include <glm/matrix.hpp>

#include "render/plan/particle_batches.hpp"
#include "scene/state/mirror.hpp"
#include "scene/state/waves.hpp"

namespace wavereel {
namespace {

/// With two matrices each, they fill the least storage buffer that Vulkan allows.
constexpr uint32_t mostCopies = (1 << 27) / (2 * sizeof(glm::mat4));

bool drawsAlike(const ObjectState& a, const ObjectState& b) {
    const auto settings = [](const ObjectState& o) {
        return std::tie(o.mesh, o.material, o.casting, o.receivesShadows, o.ignoredBy, o.silhouetteOf, o.casterOf,
                        o.particles);
    };
    return &a == &b || settings(a) == settings(b);
}

std::optional<int> tangentUvSetOf(const MaterialState& material) {
    if (material.shader != nullptr) return 0;
    const TextureState& normalMap = material.pbr.normalMap;
    return material.shading == Shading::Pbr && normalMap.texture ? std::optional(normalMap.uvSet) : std::nullopt;
}

uint32_t darkLightsOf(const ObjectState& object, const SceneState& state) {
    uint32_t dark = 0;
    for (size_t index = 0; index < state.lights.size(); ++index) {
        if (!state.lights[index].layers.has(object.layer)) dark |= 1u << index;
    }
    return dark;
}

/// Of those whose boxes it touches; -1 if there is none.
int probeAround(const Bounds& bounds, std::span<const ProbeState> probes) {
    // A flat thing is given a little depth, so that it has a volume to share.
    const auto volumeOf = [](const glm::vec3& size) { return (size.x + 1e-3f) * (size.y + 1e-3f) * (size.z + 1e-3f); };
    int chosen = -1;
    std::tuple<int, float, float> best;
    for (int index = 0; index < std::ssize(probes); ++index) {
        const Bounds& box = probes[index].box;
        const glm::vec3 shared = glm::min(bounds.high, box.high) - glm::max(bounds.low, box.low);
        if (std::min({shared.x, shared.y, shared.z}) < 0) continue;
        const std::tuple rank(probes[index].importance, volumeOf(shared), -volumeOf(box.size()));
        if (chosen >= 0 && rank <= best) continue;
        chosen = index;
        best = rank;
    }
    return chosen;
}

struct PlacedCopy {
    const ObjectState* object;
    const glm::mat4* worldFromObject;
    Bounds bounds;
    uint32_t darkLights;
    int surface = -1;  ///< Among those of the copies that read the view.
};

struct CopySurface {
    glm::vec4 plane{0, 1, 0, 0};
    bool isSheet = false;
    float scale = 1;
};

CopySurface surfaceOf(const MeshPlane& mesh, const glm::mat4& worldFromObject, const MaterialState& material,
                      const ViewCamera& camera) {
    CopySurface surface{.isSheet = mesh.isSheet()};
    if (mesh.isSheet() || material.reflection == Reflection::Planar)
        surface.plane = mesh.placed(worldFromObject, camera.lens);
    if (material.pbr.transmission.thickness > 0)
        surface.scale = std::cbrt(std::abs(glm::determinant(glm::mat3(worldFromObject))));
    return surface;
}

bool sharesSurface(const DrawBatch& batch, const CopySurface& surface) {
    return areOnePlane(batch.plane, surface.plane) && std::abs(batch.scale - surface.scale) <= 1e-4f * surface.scale;
}

/// Adds a copy to the last batch, or starts another.
void append(DrawList& list, const SceneState& state, const PlacedCopy& copy, std::span<const CopySurface> surfaces,
            bool keepsObjectsApart) {
    const bool mirrored = glm::determinant(glm::mat3(*copy.worldFromObject)) < 0;
    const int probe = probeAround(copy.bounds, state.probes);
    if (list.batches.empty() || list.batches.back().mirrored != mirrored || list.batches.back().probe != probe ||
        list.batches.back().darkLights != copy.darkLights || list.batches.back().copyCount == mostCopies ||
        (keepsObjectsApart && list.batches.back().object != copy.object) ||
        !drawsAlike(*list.batches.back().object, *copy.object) ||
        (copy.surface >= 0 && !sharesSurface(list.batches.back(), surfaces[copy.surface]))) {
        const CopySurface surface = copy.surface >= 0 ? surfaces[copy.surface] : CopySurface();
        const MaterialState& material = state.materials[copy.object->material];
        list.batches.push_back({.object = copy.object,
                                .material = &material,
                                .firstCopy = static_cast<uint32_t>(list.copies.size()),
                                .mirrored = mirrored,
                                .staysInBounds = material.shader == nullptr,
                                .tangentUvSet = tangentUvSetOf(material),
                                .darkLights = copy.darkLights,
                                .probe = probe,
                                .plane = surface.plane,
                                .isSheet = surface.isSheet,
                                .scale = surface.scale});
    }
    list.copies.emplace_back(glm::transpose(*copy.worldFromObject));
    if (keepsObjectsApart)
        list.numbers.push_back(static_cast<uint32_t>(copy.worldFromObject - copy.object->worldFromObject.data()));
    ++list.batches.back().copyCount;
    list.batches.back().bounds.add(copy.bounds);
}

/// Moves each emitter to the end of its queue, or to before the first surface there that hides it.
void placeEmitters(std::vector<PlacedCopy>& sorted, const SceneState& state, const ViewCamera& camera) {
    const auto isSurface = [](const PlacedCopy& copy) { return copy.object->particles == nullptr; };
    const auto queueOf = [&](const PlacedCopy& copy) { return state.materials[copy.object->material].queue; };
    if (std::ranges::all_of(sorted, isSurface)) return;
    const auto rest = std::ranges::stable_partition(sorted, isSurface);
    std::vector<PlacedCopy> emitters(rest.begin(), rest.end());
    sorted.erase(rest.begin(), rest.end());
    // An emitter's parts keep their order, so that its trails go under its particles.
    std::ranges::sort(emitters, {}, [&](const PlacedCopy& copy) {
        return std::pair(-camera.depthOf(copy.object->particles->paths.center()), copy.object);
    });
    for (const PlacedCopy& emitter : emitters) {
        const auto follows = [&](const PlacedCopy& other) {
            if (queueOf(other) != queueOf(emitter)) return queueOf(other) > queueOf(emitter);
            return isSurface(other) && screensParticles(other.bounds, *emitter.object->particles, camera);
        };
        sorted.insert(std::ranges::find_if(sorted, follows), emitter);
    }
}

}  // namespace

DrawList buildDrawList(const SceneState& state, const ViewCamera& camera, bool keepsObjectsApart) {
    // Objects of one material are brought together, so that one draw can take those that share a mesh too.
    std::vector<const ObjectState*> objects;
    size_t copyCount = 0;
    for (const ObjectState& object : state.objects) {
        if (object.mesh->indices.empty() || !state.cameraLayers.has(object.layer)) continue;
        objects.push_back(&object);
        copyCount += object.worldFromObject.size();
    }
    std::ranges::stable_sort(objects, {}, &ObjectState::material);

    DrawList list;
    list.copies.reserve(copyCount);
    std::vector<PlacedCopy> blended;
    std::vector<CopySurface> surfaces;
    for (const ObjectState* object : objects) {
        const MaterialState& material = state.materials[object->material];
        const Bounds local = displacedBounds(
            object->particles ? boundsOf(*object->particles, *object) : object->mesh->bounds, material.waves);
        const uint32_t darkLights = darkLightsOf(*object, state);
        const auto plane =
            readsView(material) && !object->particles ? std::optional(MeshPlane::of(object->mesh)) : std::nullopt;
        for (const glm::mat4& worldFromObject : object->worldFromObject) {
            PlacedCopy copy{object, &worldFromObject, local.transformed(worldFromObject), darkLights};
            if (plane) {
                copy.surface = static_cast<int>(surfaces.size());
                surfaces.push_back(surfaceOf(*plane, worldFromObject, material, camera));
            }
            if (material.queue > lastOpaqueQueue) {
                blended.push_back(copy);
            } else {
                append(list, state, copy, surfaces, keepsObjectsApart);
            }
        }
    }

    // By the farthest corner, so that a floor comes after what stands on it.
    std::ranges::stable_sort(list.batches, {}, [&](const DrawBatch& batch) {
        return std::pair(batch.material->queue, batch.bounds.rangeAlong(camera.depthPlane()).y);
    });
    std::ranges::stable_sort(blended, {}, [&](const PlacedCopy& copy) {
        return std::pair(state.materials[copy.object->material].queue, -camera.depthOf(copy.bounds.center()));
    });
    placeEmitters(blended, state, camera);
    for (const PlacedCopy& copy : blended) append(list, state, copy, surfaces, keepsObjectsApart);
    splitParticleBatches(list.batches);
    return list;
}

DrawList followDrawList(DrawList list, const SceneState& earlier, const SceneState& state) {
    for (DrawBatch& batch : list.batches) {
        batch.object = &state.objects.at(batch.object - earlier.objects.data());
        batch.material = &state.materials[batch.object->material];
        for (uint32_t copy = batch.firstCopy; copy < batch.firstCopy + batch.copyCount; ++copy)
            list.copies[copy] = glm::mat3x4(glm::transpose(batch.object->worldFromObject.at(list.numbers[copy])));
    }
    return list;
}

}  // namespace wavereel
