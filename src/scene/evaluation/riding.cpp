#include "scene/evaluation/riding.hpp"

#include <map>
#include <set>

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "scene/evaluation/placer.hpp"
#include "scene/evaluation/shader_motion.hpp"

namespace wavereel {
namespace {

/// Each copy of a rider looks at every copy of its surface that lies under it, which may be all.
constexpr int64_t mostRidePairs = 20'000'000;

/// As `ShaderMotion::unknowns`, for all of an object's materials.
std::set<std::string> unknownsOf(const Scene& scene, const Object& object) {
    const ShaderCamera anyCamera{[] { return LensState(); }};
    std::set<std::string> all;
    std::set<int> seen;
    for (const auto& [part, material] : object.surfaces()) {
        if (material < 0 || !seen.insert(material).second) continue;
        for (const CodeStep& step : scene.materials[material].steps) {
            const std::unique_ptr<ShaderMotion> motion =
                ShaderMotion::of(scene, *step.shader, {}, object.geometry.parts[part], glm::mat4(1), anyCamera);
            if (motion) all.insert(motion->unknowns().begin(), motion->unknowns().end());
        }
    }
    return all;
}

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
    std::set<const Object*> checked;
    const auto check = [&](const Object& surface, std::string_view followers, const SourceLocation& where) {
        if (!checked.insert(&surface).second) return;
        for (const std::string& unknown : unknownsOf(scene, surface)) {
            warnings.add(
                {Severity::Warning, where,
                 fmt::format(R"(the shader moves "{}" by {}, which {} cannot read; they follow the rest of its motion)",
                             surface.name, unknown, followers)});
        }
    };
    for (const Object& rider : scene.objects) {
        if (rider.rides()) check(scene.objects[rider.placement.surface], "riders", rider.ride.where);
    }
    for (const Overlay& overlay : scene.presentation.overlays) {
        const char* followers = overlay.pointees().empty() ? "marks" : "labels";
        for (const MarkPoint* point : overlay.points()) {
            const auto object = std::ranges::find(scene.objects, point->object, &Object::name);
            if (object != scene.objects.end()) check(*object, followers, overlay.where);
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
