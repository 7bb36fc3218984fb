#include "scene/evaluation/riding.hpp"

#include <map>

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "scene/evaluation/placer.hpp"

namespace wavereel {
namespace {

/// Each copy of a rider looks at the box of every copy of its surface.
constexpr int64_t mostRidePairs = 20'000'000;

}  // namespace

void indexRiddenSurfaces(Scene& scene) {
    std::map<std::vector<std::shared_ptr<const Mesh>>, std::shared_ptr<const TriangleTree>> trees;
    for (const Object& rider : scene.objects) {
        if (!rider.rides()) continue;
        Object& surface = scene.objects[rider.placement.surface];
        const std::vector<std::shared_ptr<const Mesh>>& parts = surface.geometry.parts;
        if (std::ranges::all_of(parts, [](const auto& part) { return part->indices.empty(); }))
            throw InputError(rider.ride.where, fmt::format(R"("{}" has no "mesh" to ride on)", surface.name));
        if (int64_t{rider.count} * surface.count > mostRidePairs) {
            throw InputError(rider.ride.where,
                             fmt::format("{} copies ride on {} copies, and the limit on their product is {}",
                                         rider.count, surface.count, mostRidePairs));
        }
        std::shared_ptr<const TriangleTree>& tree = trees[parts];
        if (!tree) tree = std::make_shared<const TriangleTree>(parts);
        surface.triangles = tree;
    }
}

void measureFootprints(Scene& scene, std::span<const int> order) {
    if (std::ranges::none_of(scene.objects, &Object::rides)) return;
    Placer placer(scene, 0);
    std::map<int, Bounds> footprints;
    std::vector<int> carriers(scene.objects.size(), -1);  // The rider whose footprint each object adds to.
    for (const int index : order) {
        const Object& object = scene.objects[index];
        const Placement& placement = object.placement;
        if (object.rides()) {
            const glm::vec3 origin = object.geometry.origin();
            if (object.ride.size) {
                const glm::vec3 half(object.ride.size->x / 2, 0, object.ride.size->y / 2);
                footprints[index] = {-half, half};
            } else if (!object.bounds.empty()) {
                footprints[index] = {object.bounds.low + origin, object.bounds.high + origin};
            } else {
                carriers[index] = index;
            }
        } else if (placement.parent >= 0 && !placement.follows) {
            carriers[index] = carriers[placement.parent];
        }
        if (carriers[index] < 0 || object.bounds.empty()) continue;
        const glm::dmat4 worldFromCarrier = placer.placed(carriers[index]).worldFromOwnSpace(0);
        if (glm::determinant(worldFromCarrier) == 0) continue;
        const glm::dmat4 carrierFromWorld = glm::inverse(worldFromCarrier);
        const int copies = scene.objects[carriers[index]].count == 1 ? object.count : 1;
        for (const glm::mat4& copy : placer.worldFromObject(index).first(copies))
            footprints[carriers[index]].add(object.bounds.transformed(carrierFromWorld * glm::dmat4(copy)));
    }
    for (const auto& [index, footprint] : footprints) scene.objects[index].ride.footprint = footprint;
}

void warnOfUnfollowedMotion(const Scene& scene, Diagnostics& warnings) {
    Placer placer(scene, 0);
    std::set<int> checked;
    for (const Object& rider : scene.objects) {
        const int surface = rider.placement.surface;
        if (!rider.rides() || !hasShader(scene, scene.objects[surface]) || !checked.insert(surface).second) continue;
        for (const std::string& unknown : placer.surfaceOf(surface).unknowns()) {
            warnings.add(
                {Severity::Warning, rider.ride.where,
                 fmt::format(
                     R"(the shader moves "{}" by {}, which riders cannot read; they follow the rest of its motion)",
                     scene.objects[surface].name, unknown)});
        }
    }
}

glm::dmat4 rideMotion(MovingSurface& surface, const Object& rider, Instant instant, const glm::dmat4& worldFromOwnSpace,
                      double lift) {
    const Ride& ride = rider.ride;
    // A body only starts here, and must start with the x, z and rotation that it was given.
    const float sway = rider.floats() ? 0 : ride.sway.at(instant);
    const float tilt = rider.floats() ? 0 : ride.tilt.at(instant);
    glm::dvec3 pivot = worldFromOwnSpace * glm::dvec4(ride.footprint.center(), 1);
    pivot.y = worldFromOwnSpace[3].y - lift;
    const glm::mat3 halfAxes(glm::scale(glm::mat4(worldFromOwnSpace), ride.footprint.size() / 2.0f));

    const glm::vec2 place = surface.placeThatReaches(placeOf(pivot), 1 - sway);
    const SurfacePatch patch = surface.patchAt(place, shadowOfEllipsoid(halfAxes));
    const glm::vec2 swayed = sway * (placeOf(patch.point) - place);
    const glm::dvec3 landing(pivot.x + swayed.x, patch.point.y, pivot.z + swayed.y);
    const glm::dquat turn(glm::dvec3(0, 1, 0), glm::dvec3(tiltedUp(patch.normal, tilt)));
    return glm::translate(glm::translate(glm::dmat4(1), landing) * glm::mat4_cast(turn), -pivot);
}

glm::vec3 tiltedUp(const glm::vec3& normal, float tilt) {
    return glm::normalize(glm::vec3(tilt * normal.x, normal.y, tilt * normal.z));
}

}  // namespace wavereel
