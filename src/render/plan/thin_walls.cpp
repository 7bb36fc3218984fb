#include "render/plan/thin_walls.hpp"

#include <algorithm>

namespace wavereel {

uint32_t wallFlagOf(const ViewPlan& plan, const DrawBatch& batch) {
    if ((plan.constants[CONSTANT_FLAGS] & FLAG_MULTISAMPLED) == 0) return 0;
    constexpr size_t mostCompared = 256;  // Each batch is compared with every other.
    const glm::vec3 size = batch.object->mesh->bounds.size();
    const bool isOneSheet = batch.copyCount == 1 && std::min({size.x, size.y, size.z}) == 0;
    if (!isOneSheet || plan.draws.batches.size() > mostCompared) return FLAG_WALLS;

    const float rounding = 1e-4f * glm::length(batch.bounds.size());
    const auto touches = [&](const DrawBatch& other) {
        const glm::vec3 gaps = glm::max(other.bounds.low - batch.bounds.high, batch.bounds.low - other.bounds.high);
        return &other != &batch && casts(other) && std::max({gaps.x, gaps.y, gaps.z}) <= rounding;
    };
    return std::ranges::any_of(plan.draws.batches, touches) ? FLAG_WALLS : 0;
}

}  // namespace wavereel
