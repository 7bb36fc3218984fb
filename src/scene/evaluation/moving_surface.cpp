#include "scene/evaluation/moving_surface.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "assets/mesh/geometry.hpp"
#include "assets/mesh/tangents.hpp"
#include "scene/description/shader_settings.hpp"
#include "scene/evaluation/clips.hpp"
#include "scene/evaluation/materials.hpp"
#include "scene/evaluation/shader_motion.hpp"
#include "scene/state/waves.hpp"

namespace wavereel {
namespace {

/// The lower triangular matrix whose product with its transpose is `square`.
glm::mat2 choleskyFactor(const glm::mat2& square) {
    const float first = std::sqrt(square[0][0]);
    const float shear = first > 0 ? square[0][1] / first : 0;
    return {first, shear, 0, std::sqrt(std::max(square[1][1] - shear * shear, 0.0f))};
}

/// Of the two edges from a triangle's first corner, seen from above.
glm::mat2 edgesFromAbove(const glm::mat3& corners) {
    return {placeOf(corners[1] - corners[0]), placeOf(corners[2] - corners[0])};
}

/// In `Scene::materials`; -1 for none of them.
int materialOfPart(const Object& object, size_t part) {
    const std::vector<Surface> surfaces = object.surfaces();
    const auto found = std::ranges::find(surfaces, part, &Surface::part);
    return found == surfaces.end() ? -1 : found->material;
}

}  // namespace

MovingSurface::MovingSurface(const Scene& scene, const Object& object, const TriangleTree& triangles,
                             std::span<const glm::mat4> copies, Instant instant, ShaderCamera camera)
    : scene_(scene),
      object_(object),
      triangles_(triangles),
      copies_(copies),
      instant_(instant),
      camera_(std::move(camera)) {
    const glm::mat2 stretch = shadowOfEllipsoid(copies.front());
    cellSize_ = std::max(triangles.cellSize() * std::max(glm::length(stretch[0]), glm::length(stretch[1])), 1e-6f);
    const auto addsDetail = [&](int material) {
        const Material& surface = scene.materials[material];
        return surface.shader &&
               std::ranges::any_of(surface.shaderAt(instant).shader->drawn().passes, &shaderlab::Pass::addsTriangles);
    };
    if (std::ranges::any_of(object.materials, addsDetail)) cellSize_ /= 16;
}

SurfacePatch MovingSurface::patchAt(const glm::vec2& place, const glm::mat2& axes) {
    constexpr int mostRings = 4;
    const float radius = std::max(glm::length(axes[0]), glm::length(axes[1]));
    // However small the area, it needs some width for a slope, and to go smoothly from one triangle to the next.
    const float least = std::max(std::min(0.5f * cellSize_, radius > 0 ? radius : 0.1f), 100 * slackAt(place));
    const glm::mat2 ellipse = choleskyFactor(axes * glm::transpose(axes) + glm::mat2(least * least));
    // The mesh has no detail finer than its cells.
    const int rings = 1 + static_cast<int>(std::min<float>(mostRings - 1, 0.5f * radius / cellSize_));
    const int spokes = rings == 1 ? 3 : 6;

    // The samples are symmetric, so a fit by least squares needs only their moments.
    const glm::vec3 center(place.x, 0, place.y);
    glm::dvec3 sum(0);
    glm::dvec3 alongFirst(0);
    glm::dvec3 alongSecond(0);
    for (int ring = 0; ring < rings; ++ring) {
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const double angle = 2 * std::numbers::pi * (spoke + 0.5 * ring) / spokes;
            const glm::dvec2 offset = (ring + 0.5) / rings * glm::dvec2(std::cos(angle), std::sin(angle));
            const glm::dvec3 point = carried(place + ellipse * glm::vec2(offset)) - center;
            sum += point;
            alongFirst += offset.x * point;
            alongSecond += offset.y * point;
        }
    }
    const glm::dvec3 normal = glm::cross(alongSecond, alongFirst);
    return {center + glm::vec3(sum / static_cast<double>(rings * spokes)),
            normal.y > 0 ? glm::vec3(glm::normalize(normal)) : glm::vec3(0, 1, 0)};
}

glm::vec2 MovingSurface::placeThatReaches(const glm::vec2& target, float share) {
    constexpr int mostSteps = 24;
    constexpr float mostCrowding = 8;  // At a sharp crest, points have all but met.
    glm::vec2 best = target;
    glm::vec2 step(0);
    float leastMiss = std::numeric_limits<float>::infinity();
    // Newton's method, which is exact once it is in the right triangle. A step that does not help is halved.
    for (int attempt = 0; share > 0 && attempt < mostSteps && leastMiss > slackAt(target); ++attempt) {
        const glm::vec2 place = best + step;
        const Spot spot = find(place);
        const glm::vec2 miss = target - place - share * placeOf(shiftOf(spot, spot.hit.weights));
        if (!(glm::length(miss) < leastMiss)) {
            step /= 2;
            continue;
        }
        best = place;
        leastMiss = glm::length(miss);
        const glm::mat3 rest = restCorners(spot);
        const glm::mat3 shifts(shiftOf(spot, {1, 0, 0}), shiftOf(spot, {0, 1, 0}), shiftOf(spot, {0, 0, 1}));
        const glm::mat2 before = edgesFromAbove(rest);
        const glm::mat2 after = edgesFromAbove(rest + share * shifts);
        const bool isRegular =
            spot.hit.nearness.distance <= slackAt(place) && glm::determinant(before) * glm::determinant(after) > 0;
        step = isRegular ? before * (glm::inverse(after) * miss) : miss;
        if (glm::length(step) > mostCrowding * leastMiss) step *= mostCrowding * leastMiss / glm::length(step);
    }
    return best;
}

bool MovingSurface::covers(const glm::vec2& place) {
    return object_.count > 0 && find(place).hit.nearness.distance <= slackAt(place);
}

glm::vec3 MovingSurface::carried(int copy, const glm::vec3& meshPoint) {
    const glm::vec3 point = copies_[copy] * glm::vec4(meshPoint, 1);
    const std::optional<TriangleTree::Hit> hit = triangles_.nearestTo(meshPoint);
    return hit ? point + shiftOf({copy, *hit}, hit->weights) : point;
}

glm::vec3 MovingSurface::carriedMiddle(int copy, const glm::vec3& meshPoint) {
    const glm::vec3 half = object_.bounds.size() / 2.0f;
    const bool isFlat = std::min({half.x, half.y, half.z}) < 0.1f * glm::length(half);
    if (isFlat) return carried(copy, meshPoint);
    // The mean of the ends of its three axes.
    const glm::mat3 axes(glm::scale(glm::mat4(1), half));
    glm::vec3 sum(0);
    for (int axis = 0; axis < 3; ++axis)
        sum += carried(copy, meshPoint + axes[axis]) + carried(copy, meshPoint - axes[axis]);
    return sum / 6.0f;
}

SurfaceFrame MovingSurface::frameAt(int copy, const TriangleTree::Hit& hit) {
    const std::shared_ptr<const Mesh>& mesh = object_.geometry.parts[hit.triangle.part];
    const glm::uvec3 indices = triangles_.cornersOf(hit.triangle);
    const auto atCorners = [&](const auto& values) {
        return glm::mat3(glm::vec3(values[indices.x]), glm::vec3(values[indices.y]), glm::vec3(values[indices.z]));
    };
    const std::shared_ptr<const std::vector<glm::vec4>> tangents = sharedTangentsOf(mesh);
    const glm::mat3 corners = atCorners(mesh->positions);
    const glm::vec3 normal = unitOr(atCorners(mesh->normals) * hit.weights, mesh->normals[indices.x]);
    const glm::vec3 tangent = unitAcross(normal, atCorners(*tangents) * hit.weights);
    const glm::mat2x3 axes(tangent, glm::cross(normal, tangent));
    const glm::mat3 worldFromMesh(copies_[copy]);

    // Central differences of the motion. At the mesh's edge a step ends early, so they are taken over what it covers.
    const float reach =
        0.5f * std::max(std::min({glm::distance(corners[0], corners[1]), glm::distance(corners[1], corners[2]),
                                  glm::distance(corners[2], corners[0])}),
                        0.01f * triangles_.cellSize());
    glm::mat2 steps(0);
    glm::mat2x3 shifts(0);
    for (int axis = 0; axis < 2 && reach > 0 && changesShape(scene_, object_); ++axis) {
        for (const float side : {-1.0f, 1.0f}) {
            const glm::vec3 start = corners * hit.weights;
            const TriangleTree::Hit end = triangles_.nearestTo(start + side * reach * axes[axis]).value_or(hit);
            steps[axis] += side / reach * ((triangles_.pointOf(end) - start) * axes);
            shifts[axis] += side / reach * shiftOf({copy, end}, end.weights);
        }
    }
    glm::mat2x3 moved = worldFromMesh * axes;
    if (std::abs(glm::determinant(steps)) > 1e-3f) moved += shifts * glm::inverse(steps);

    const float handedness = glm::determinant(worldFromMesh) < 0 ? -1 : 1;
    const Spot spot{copy, hit};
    SurfaceFrame frame{restCorners(spot) * hit.weights + shiftOf(spot, hit.weights)};
    frame.normal = unitOr(handedness * glm::cross(moved[0], moved[1]), normal);
    frame.tangent = unitAcross(frame.normal, moved[0]);
    frame.bitangent = glm::cross(frame.normal, frame.tangent) * handedness * (*tangents)[indices.x].w;
    return frame;
}

float MovingSurface::slackAt(const glm::vec2& place) const {
    return 1e-5f * cellSize_ + 1e-6f * (std::abs(place.x) + std::abs(place.y));
}

MovingSurface::Spot MovingSurface::find(const glm::vec2& place) {
    if (!copyBoxes_) {
        std::vector<Bounds> boxes;
        boxes.reserve(copies_.size());
        for (const glm::mat4& copy : copies_) boxes.push_back(triangles_.bounds().transformed(copy));
        copyBoxes_.emplace(boxes);
    }
    const auto searchIn = [&](const glm::mat4& worldFromItems) {
        BoxTree::Search search{worldFromItems, true, slackAt(place)};
        search.spaceFromItems[3] -= glm::vec4(place.x, 0, place.y, 0);
        return search;
    };
    // Most places are on the surface, and a search that looks no further passes over most boxes at once.
    for (const float reach : {0.0f, std::numeric_limits<float>::infinity()}) {
        Spot best{.copy = -1, .hit = {.nearness = {.distance = reach}}};
        copyBoxes_->visit(searchIn(glm::mat4(1)), best.hit.nearness, [&](uint32_t copy) {
            if (triangles_.improve(searchIn(copies_[copy]), best.hit)) best.copy = static_cast<int>(copy);
        });
        if (best.copy >= 0) return best;
    }
    return {.hit = {triangles_.first()}};  // The place is not finite.
}

MovingSurface::Part& MovingSurface::partOf(int copy, uint32_t part) {
    const auto [known, isNew] = parts_.try_emplace({copy, part});
    Part& result = known->second;
    if (!isNew) return result;
    const Instant instant = instant_.forCopy(copy);
    if (!object_.clips.empty() && !poses_.contains(copy)) poses_[copy] = posedParts(object_, instant);
    result.mesh = (object_.clips.empty() ? object_.geometry.parts : poses_[copy])[part];
    const int index = materialOfPart(object_, part);
    if (index < 0) return result;
    const Material& material = scene_.materials[index];
    result.waves = evaluateWaves(material, instant, object_.geometry.origin());
    if (material.shader)
        result.shader =
            ShaderMotion::of(scene_, material.shaderAt(instant), instant, result.mesh, copies_[copy], camera_);
    return result;
}

glm::mat3 MovingSurface::restCorners(const Spot& spot) const {
    const Mesh& mesh = *object_.geometry.parts[spot.hit.triangle.part];
    const glm::uvec3 indices = triangles_.cornersOf(spot.hit.triangle);
    glm::mat3 corners;
    for (int corner = 0; corner < 3; ++corner)
        corners[corner] = copies_[spot.copy] * glm::vec4(mesh.positions[indices[corner]], 1);
    return corners;
}

glm::vec3 MovingSurface::shiftOf(const Spot& spot, const glm::vec3& weights) {
    Part& part = partOf(spot.copy, spot.hit.triangle.part);
    const glm::uvec3 indices = triangles_.cornersOf(spot.hit.triangle);
    const glm::mat3 rest = restCorners(spot);
    if (part.shader) return part.shader->pointOf(indices, weights).value_or(rest * weights) - rest * weights;
    glm::mat3 corners;
    for (int corner = 0; corner < 3; ++corner) {
        const auto [known, isNew] = part.waved.try_emplace(indices[corner]);
        if (isNew)
            known->second = copies_[spot.copy] * glm::vec4(displace(part.mesh->positions[known->first], part.waves), 1);
        corners[corner] = known->second;
    }
    return (corners - rest) * weights;
}

glm::vec3 MovingSurface::carried(const glm::vec2& place) {
    const Spot spot = find(place);
    return glm::vec3(place.x, spot.hit.nearness.height, place.y) + shiftOf(spot, spot.hit.weights);
}

bool hasShader(const Scene& scene, const Object& object) {
    return std::ranges::any_of(object.materials, [&](int each) { return scene.materials[each].shader != nullptr; });
}

bool changesShape(const Scene& scene, const Object& object) {
    return !object.clips.empty() || hasShader(scene, object) ||
           std::ranges::any_of(object.materials, [&](int each) { return !scene.materials[each].waves.empty(); });
}

glm::mat2 shadowOfEllipsoid(const glm::mat3& halfAxes) {
    glm::mat2 square(0);
    for (int axis = 0; axis < 3; ++axis) square += glm::outerProduct(placeOf(halfAxes[axis]), placeOf(halfAxes[axis]));
    return choleskyFactor(square);
}

}  // namespace wavereel
