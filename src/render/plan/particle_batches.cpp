#include "render/plan/particle_batches.hpp"

#include <algorithm>

#include <glm/gtc/matrix_access.hpp>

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

uint32_t mostParticlesOf(const ObjectState& object) {
    constexpr size_t mostBytes = 1 << 27;
    return static_cast<uint32_t>(std::max<size_t>(mostBytes / DrawBatch{.object = &object}.mostMeshBytes(), 1));
}

/// About how many pixels one of an emitter's particles covers.
double coveredByOne(const EmitterState& particles, const ObjectState& object, const glm::mat4& clipFromWorld,
                    Size target) {
    // In a cloud around the camera, the mean of 1 / distance^2 is about that at a quarter of its width.
    const Bounds bounds = boundsOf(particles, object);
    const glm::vec4 depthRow = glm::row(clipFromWorld, 3);
    const float depth = std::max({glm::dot(depthRow, glm::vec4(bounds.center(), 1)),
                                  glm::length(glm::vec3(depthRow)) * glm::length(bounds.size()) / 4, 1e-6f});
    const double heightsPerMetre = glm::length(glm::vec3(glm::row(clipFromWorld, 1))) / 2 / depth;
    const double pixelsPerMetre = heightsPerMetre * target.height;

    const glm::vec3 extent = particles.largestSize * object.mesh->bounds.size() * particles.rules.proportions;
    const float width = object.isTrail ? 2 * reachOf(particles, object) : std::max({extent.x, extent.y, extent.z});
    const ParticleRules& rules = particles.rules;
    const float trail = glm::length(particles.paths.size()) * std::min(rules.trail.duration / rules.lifetime.x, 1.0f);
    const float length = object.isTrail ? trail : width + particles.longestStretch;
    return std::min(width * pixelsPerMetre * length * pixelsPerMetre, static_cast<double>(target.area()));
}

}  // namespace

bool screensParticles(const Bounds& surface, const ParticlesState& particles, const ViewCamera& camera) {
    return std::ranges::all_of(particles.emitters, [&](const EmitterState& emitter) {
        return liesBefore(surface, emitter.source, camera) && liesBefore(surface, emitter.paths.center(), camera);
    });
}

Bounds boxOverFloor(const DrawBatch& batch) {
    Bounds box = batch.bounds;
    if (!batch.object->particles) return box;
    float floor = box.high.y;
    for (const EmitterState& emitter : batch.object->particles->emitters)
        floor = std::min(floor, emitter.rules.floor.value_or(box.low.y));
    box.low.y = std::max(box.low.y, floor);
    return box;
}

void splitParticleBatches(std::vector<DrawBatch>& batches) {
    for (size_t index = 0; index < batches.size(); ++index) {
        DrawBatch& batch = batches[index];
        if (!batch.object->particles) continue;
        const uint32_t left = batch.object->particles->count - batch.firstParticle;
        batch.particleCount = std::min(left, mostParticlesOf(*batch.object));
        if (batch.particleCount == left) continue;
        DrawBatch rest = batch;
        rest.firstParticle += batch.particleCount;
        batches.insert(batches.begin() + static_cast<ptrdiff_t>(index) + 1, rest);
    }
}

ParticleOrder orderOf(const DrawBatch& batch) {
    const MaterialState& material = *batch.material;
    const bool commutes = !material.shader && material.blend != Blend::Alpha;
    const bool testsDepth = material.shader && writesDepth(material);
    return commutes || testsDepth ? ParticleOrder::None : batch.object->particles->sharedRules().order;
}

double coveredByParticles(const DrawBatch& batch, const glm::mat4& clipFromWorld, Size target) {
    const ParticlesState& particles = *batch.object->particles;
    double covered = 0;
    for (const EmitterState& emitter : particles.emitters)
        covered += emitter.count * coveredByOne(emitter, *batch.object, clipFromWorld, target);
    return covered * batch.particleCount / particles.count;
}

}  // namespace wavereel
