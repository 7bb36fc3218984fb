#include "render/plan/receivers.hpp"

#include <algorithm>

namespace wavereel {
namespace {

bool mayTouchCaster(const DrawBatch& batch, const DrawList& draws) {
    constexpr size_t mostCompared = 256;  // Each batch may be compared with every other.
    if (batch.copyCount > 1 || draws.batches.size() > mostCompared) return true;
    const float rounding = 1e-4f * glm::length(batch.bounds.size());
    return std::ranges::any_of(draws.batches, [&](const DrawBatch& other) {
        const glm::vec3 gaps = glm::max(other.bounds.low - batch.bounds.high, batch.bounds.low - other.bounds.high);
        return &other != &batch && casts(other) && std::max({gaps.x, gaps.y, gaps.z}) <= rounding;
    });
}

}  // namespace

uint32_t receiverFlagsOf(const ViewPlan& plan, const DrawBatch& batch) {
    const glm::vec3 size = batch.object->mesh->bounds.size();
    const bool restsFlat = std::min({size.x, size.y, size.z}) == 0;
    const bool staysFlat = restsFlat && batch.staysInBounds && batch.material->waves.empty();
    const bool multisampled = (plan.constants[CONSTANT_FLAGS] & FLAG_MULTISAMPLED) != 0;
    const bool meetsWalls = multisampled && (!restsFlat || mayTouchCaster(batch, plan.draws));
    return (staysFlat ? FLAG_SHEET : 0) | (meetsWalls ? FLAG_WALLS : 0);
}

}  // namespace wavereel
