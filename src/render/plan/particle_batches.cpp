#include "render/plan/particle_batches.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <glm/gtc/matrix_access.hpp>

#include "scene/state/mirror.hpp"
#include "scene/state/waves.hpp"

namespace wavereel {
namespace {

/// Whether the box lies across the camera's ray to a point that is outside it.
bool liesBefore(const Bounds& box, const glm::vec3& point, const ViewCamera& camera) {
    if (point == glm::clamp(point, box.low, box.high)) return false;
    const glm::vec3 back = camera.parallel() ? -camera.forward() * camera.depthOf(point) : camera.position() - point;
    float enters = 1e-3f;  // A point on a surface is not behind it.
    float leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const float step = back[axis] != 0 ? back[axis] : 1e-20f;
        const float low = (box.low[axis] - point[axis]) / step;
        const float high = (box.high[axis] - point[axis]) / step;
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves;
}

uint32_t mostParticlesOf(const Mesh& mesh) {
    constexpr size_t mostBytes = 1 << 27;
    constexpr size_t widestVertex = 22 * sizeof(float);
    const size_t each = mesh.positions.size() * widestVertex + mesh.indices.size() * sizeof(uint32_t);
    return static_cast<uint32_t>(std::max<size_t>(mostBytes / each, 1));
}

/// A batch of a built-in blended material whose copies lie in one plane.
struct BlendedSheet {
    size_t index = 0;
    const DrawBatch* batch = nullptr;
    glm::vec4 plane{0};  ///< It faces the camera.
    float trough = 0;    ///< How far its waves may sink under that.
};

std::vector<BlendedSheet> blendedSheetsIn(const DrawList& list, const ViewCamera& camera) {
    std::vector<BlendedSheet> sheets;
    std::map<const Mesh*, MeshPlane> planes;
    for (size_t index = 0; index < list.batches.size(); ++index) {
        const DrawBatch& batch = list.batches[index];
        if (batch.object->particles || batch.material->shader || batch.material->queue <= lastOpaqueQueue) continue;
        const Mesh& mesh = *batch.object->mesh;
        const MeshPlane& own = planes.try_emplace(&mesh, mesh).first->second;
        if (!own.isSheet()) continue;
        const auto planeOf = [&](const glm::mat3x4& rows) {
            return facing(own.placed(glm::transpose(glm::mat4(rows)), camera.lens), camera.lens);
        };
        const std::span copies = std::span(list.copies).subspan(batch.firstCopy, batch.copyCount);
        const glm::vec4 plane = planeOf(copies.front());
        const auto isInPlane = [&](const glm::vec4& other) { return areOnePlane(plane, other); };
        if (!std::ranges::all_of(copies, isInPlane, planeOf)) continue;
        if (camera.lens.mirror && isInPlane(*camera.lens.mirror)) continue;  // It shows only one side.
        const glm::vec3 sway = (displacedBounds(mesh.bounds, batch.material->waves).size() - mesh.bounds.size()) / 2.0f;
        const glm::vec3 ownNormal(copies.front() * glm::vec3(plane));
        sheets.push_back({index, &batch, plane, glm::dot(glm::abs(ownNormal), sway)});
    }
    return sheets;
}

/// The largest of those in its queue whose boxes touch its own; null if there is none.
const BlendedSheet* sheetMeeting(const DrawBatch& batch, std::span<const BlendedSheet> sheets) {
    const auto sizeOf = [](const BlendedSheet* sheet) { return glm::length(sheet->batch->bounds.size()); };
    const BlendedSheet* largest = nullptr;
    for (const BlendedSheet& sheet : sheets) {
        const Bounds& box = sheet.batch->bounds;
        const glm::vec3 shared = glm::min(box.high, batch.bounds.high) - glm::max(box.low, batch.bounds.low);
        if (sheet.batch->material->queue != batch.material->queue || std::min({shared.x, shared.y, shared.z}) < 0)
            continue;
        if (largest == nullptr || sizeOf(&sheet) > sizeOf(largest)) largest = &sheet;
    }
    return largest;
}

/// The least and the greatest.
glm::vec2 heightsOfBox(const Bounds& box, const glm::vec4& plane) {
    const float reach = 0.5f * glm::dot(glm::abs(glm::vec3(plane)), box.size());
    return glm::dot(plane, glm::vec4(box.center(), 1)) + glm::vec2(-reach, reach);
}

/// Draws in the sides of a box that reach over a plane, until it lies under that. Some of it must already.
Bounds shrunkUnder(Bounds box, const glm::vec4& plane) {
    const glm::vec2 heights = heightsOfBox(box, plane);
    if (heights.y <= 0) return box;
    const glm::vec3 excess = box.size() * heights.y / (heights.y - heights.x);
    for (int axis = 0; axis < 3; ++axis) {
        if (plane[axis] > 0) box.high[axis] -= excess[axis];
        if (plane[axis] < 0) box.low[axis] += excess[axis];
    }
    return box;
}

/// A batch, and where it goes among the indices that the batches had.
using RankedBatch = std::pair<double, DrawBatch>;

void addSidesOf(RankedBatch whole, const BlendedSheet& met, std::span<const BlendedSheet> sheets,
                std::vector<RankedBatch>& ranked) {
    const ParticlesState& particles = *whole.second.object->particles;
    Bounds centers = particles.paths;
    if (particles.rules.floor) centers.low.y = std::clamp(*particles.rules.floor, centers.low.y, centers.high.y);
    // What lies on the sheet, or in one of its troughs, is over it.
    const float rounding = 1e-4f * (1 + std::abs(met.plane.w));
    const glm::vec4 divide = met.plane + glm::vec4(0, 0, 0, met.trough + rounding);
    const glm::vec2 heights = heightsOfBox(centers, divide);
    if (heights.x < 0 && heights.y >= 0) whole.second.divide = divide;

    RankedBatch under = whole;
    for (const BlendedSheet& sheet : sheets) {
        if (sheet.batch->material->queue != met.batch->material->queue || !areOnePlane(sheet.plane, met.plane))
            continue;
        under.first = std::min(under.first, static_cast<double>(sheet.index) - 0.5);
        whole.first = std::max(whole.first, static_cast<double>(sheet.index) + 0.5);
    }
    if (heights.y >= 0) ranked.push_back(whole);
    if (heights.x >= 0) return;
    DrawBatch& batch = under.second;
    batch.isUnderDivide = heights.y >= 0;
    if (transmits(*met.batch->material)) {
        // It shows only what has its whole box behind it. The particles' corners may reach out of this one.
        batch.bounds = shrunkUnder(batch.bounds, divide);
        batch.staysInBounds = false;
    }
    ranked.push_back(under);
}

}  // namespace

void divideParticlesAtSheets(DrawList& list, const ViewCamera& camera) {
    const auto isEmitter = [](const DrawBatch& batch) {
        return batch.object->particles && batch.material->queue > lastOpaqueQueue;
    };
    if (std::ranges::none_of(list.batches, isEmitter)) return;
    const std::vector<BlendedSheet> sheets = blendedSheetsIn(list, camera);
    if (sheets.empty()) return;
    std::vector<RankedBatch> ranked;
    for (size_t index = 0; index < list.batches.size(); ++index) {
        const RankedBatch whole(static_cast<double>(index), list.batches[index]);
        if (const BlendedSheet* met = isEmitter(whole.second) ? sheetMeeting(whole.second, sheets) : nullptr) {
            addSidesOf(whole, *met, sheets, ranked);
        } else {
            ranked.push_back(whole);
        }
    }
    std::ranges::stable_sort(ranked, {}, &RankedBatch::first);
    list.batches.clear();
    for (const auto& [rank, batch] : ranked) list.batches.push_back(batch);
}

bool screensParticles(const Bounds& surface, const ParticlesState& particles, const ViewCamera& camera) {
    return liesBefore(surface, particles.source, camera) && liesBefore(surface, particles.paths.center(), camera);
}

void splitParticleBatches(std::vector<DrawBatch>& batches) {
    for (size_t index = 0; index < batches.size(); ++index) {
        DrawBatch& batch = batches[index];
        if (!batch.object->particles) continue;
        const uint32_t left = batch.object->particles->count - batch.firstParticle;
        batch.particleCount = std::min(left, mostParticlesOf(*batch.object->mesh));
        if (batch.particleCount == left) continue;
        DrawBatch rest = batch;
        rest.firstParticle += batch.particleCount;
        batches.insert(batches.begin() + static_cast<ptrdiff_t>(index) + 1, rest);
    }
}

ParticleOrder orderOf(const DrawBatch& batch) {
    const MaterialState& material = *batch.material;
    const bool commutes = !material.shader && material.blend != Blend::Alpha;
    const bool isSolid = material.shader && material.queue <= lastOpaqueQueue;
    return commutes || isSolid ? ParticleOrder::None : batch.object->particles->rules.order;
}

double coveredByParticles(const DrawBatch& batch, const glm::mat4& clipFromWorld, Size target) {
    const ObjectState& object = *batch.object;
    const ParticlesState& particles = *object.particles;
    // In a cloud around the camera, the mean of 1 / distance^2 is about that at a quarter of its width.
    const glm::vec4 depthRow = glm::row(clipFromWorld, 3);
    const float depth = std::max({glm::dot(depthRow, glm::vec4(batch.bounds.center(), 1)),
                                  glm::length(glm::vec3(depthRow)) * glm::length(batch.bounds.size()) / 4, 1e-6f});
    const double heightsPerMetre = glm::length(glm::vec3(glm::row(clipFromWorld, 1))) / 2 / depth;
    const double pixelsPerMetre = heightsPerMetre * target.height;

    const glm::vec3 extent = particles.largestSize * object.mesh->bounds.size() * particles.rules.proportions;
    const float width = object.isTrail ? 2 * reachOf(particles, object) : std::max({extent.x, extent.y, extent.z});
    const ParticleRules& rules = particles.rules;
    const float trail = glm::length(particles.paths.size()) * std::min(rules.trail.duration / rules.lifetime.x, 1.0f);
    const float length = object.isTrail ? trail : width + particles.longestStretch;
    const double each = width * pixelsPerMetre * length * pixelsPerMetre;
    return batch.particleCount * std::min(each, static_cast<double>(target.area()));
}

}  // namespace wavereel
