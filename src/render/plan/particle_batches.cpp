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

uint32_t mostParticlesOf(const Mesh& mesh) {
    constexpr size_t mostBytes = 1 << 27;
    constexpr size_t widestVertex = 22 * sizeof(float);
    const size_t each = mesh.positions.size() * widestVertex + mesh.indices.size() * sizeof(uint32_t);
    return static_cast<uint32_t>(std::max<size_t>(mostBytes / each, 1));
}

}  // namespace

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
