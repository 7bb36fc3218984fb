#include "render/plan/screen_area.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "render/plan/particle_batches.hpp"

namespace wavereel {
namespace {

/// The share of the target that a triangle covers, roughly.
float shareOfTarget(const std::array<glm::vec4, 3>& corners) {
    Bounds box;
    glm::bvec4 allOutside(true);
    bool allTooNear = true;
    bool passesEye = false;
    for (const glm::vec4& clip : corners) {
        allOutside = allOutside && glm::greaterThan(glm::vec4(clip.x, clip.y, -clip.x, -clip.y), glm::vec4(clip.w));
        allTooNear = allTooNear && (clip.z >= clip.w || clip.w <= 0);
        if (clip.w > 0) {
            box.add({glm::clamp(glm::vec2(clip) / clip.w, -1.0f, 1.0f), 0});
        } else {
            passesEye = true;
        }
    }
    if (glm::any(allOutside) || allTooNear) return 0;
    const float share = passesEye ? 1 : box.size().x * box.size().y / 8;  // Half of its box.
    return std::isfinite(share) ? share : 0;
}

}  // namespace

Region screenAreaOf(const DrawBatch& batch, const glm::mat4& clipFromWorld, Size target) {
    const glm::vec2 size(target.width, target.height);
    Bounds pixels;
    for (int index = 0; index < 8; ++index) {
        const glm::vec4 clip = clipFromWorld * glm::vec4(batch.bounds.corner(index), 1);
        if (!(clip.w > 0)) return {0, 0, target.width, target.height};
        pixels.add({(0.5f + glm::vec2(0.5f, -0.5f) * glm::vec2(clip) / clip.w) * size, 0});
    }
    constexpr float slack = 2;
    const glm::ivec2 first = glm::clamp(glm::vec2(pixels.low) - slack, glm::vec2(0), size);
    const glm::ivec2 end = glm::clamp(glm::vec2(pixels.high) + slack + 1.0f, glm::vec2(0), size);
    return {first.x, first.y, std::max(end.x - first.x, 0), std::max(end.y - first.y, 0)};
}

double coveredPixels(const DrawBatch& batch, const DrawList& draws, const glm::mat4& clipFromWorld, Size target) {
    if (batch.object->particles) return coveredByParticles(batch, clipFromWorld, target);
    const Mesh& mesh = *batch.object->mesh;
    const size_t total = totalTriangles(batch);
    std::array<float, 32> shares{};
    const size_t count = std::min(total, shares.size());
    for (size_t sample = 0; sample < count; ++sample) {
        // One from each equal part, at a place in it that falls in step with no mesh's pattern.
        const double within = count == total ? 0 : std::fmod(0.618034 * static_cast<double>(sample + 1), 1);
        const size_t number = (sample * total + static_cast<size_t>(within * static_cast<double>(total))) / count;
        const glm::mat3x4& rows = draws.copies[batch.firstCopy + number / mesh.triangleCount()];
        std::array<glm::vec4, 3> corners{};
        for (size_t corner = 0; corner < corners.size(); ++corner) {
            const glm::vec3& position = mesh.positions[mesh.indices[number % mesh.triangleCount() * 3 + corner]];
            corners[corner] = clipFromWorld * glm::vec4(glm::vec4(position, 1) * rows, 1);
        }
        shares[sample] = shareOfTarget(corners);
    }
    // One triangle that happens to lie by the camera must not stand for thousands.
    const double largest = std::exchange(*std::ranges::max_element(shares), 0.0f);
    const double others = std::accumulate(shares.begin(), shares.end(), 0.0);
    const double scale = count > 1 ? static_cast<double>(total - 1) / static_cast<double>(count - 1) : 0;
    return (largest + others * scale) * static_cast<double>(target.area());
}

}  // namespace wavereel
