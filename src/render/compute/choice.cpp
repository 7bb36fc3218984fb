#include "render/compute/choice.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "core/error.hpp"
#include "render/compute/compute_rasterizer.hpp"

namespace wavereel {
namespace {

/// Each batch costs compute a pass over its part of the screen, and the hardware only a draw call.
constexpr size_t mostBatchesForCompute = 256;

/// Counted so that it stays the same as things move: sorting may part any two blended copies of different objects.
size_t mostBatches(const ViewPlan& plan) {
    size_t solid = 0;
    size_t sortedCopies = 0;
    std::set<std::pair<const Mesh*, const MaterialState*>> sortedKinds;
    for (const DrawBatch& batch : plan.draws.batches) {
        if (batch.material->queue <= lastOpaqueQueue) {
            ++solid;
        } else {
            sortedCopies += batch.copyCount;
            sortedKinds.emplace(batch.object->mesh.get(), batch.material);
        }
    }
    return solid + (sortedKinds.size() > 1 ? sortedCopies : sortedKinds.size());
}

bool computeCanDraw(const ViewPlan& plan) {
    const auto canDraw = [](const std::vector<DrawItem>& items) {
        return std::ranges::all_of(
            items, [](const DrawItem& item) { return item.program->runsInCompute && !item.state.wireframe; });
    };
    // A projector's items come and go as things move, and the choice must not.
    const auto hasMaterial = [](const ProjectorState& projector) { return projector.material >= 0; };
    return std::ranges::none_of(plan.state->projectors, hasMaterial) && canDraw(plan.items) &&
           std::ranges::all_of(plan.maps.tiles, canDraw, &Tile::items);
}

}  // namespace

bool favorsCompute(std::string_view deviceName) {
    // Vulkan does not report the number of raster units. These are NVIDIA's compute chips since Ampere.
    constexpr std::array<std::string_view, 13> cards{"A30",   "A100", "A800", "H20",  "H100",  "H200", "H800",
                                                     "GH200", "B100", "B200", "B300", "GB200", "GB300"};
    constexpr std::string_view maker = "NVIDIA ";
    if (!deviceName.starts_with(maker)) return false;
    deviceName.remove_prefix(maker.size());
    return std::ranges::find(cards, deviceName.substr(0, deviceName.find_first_of(" -"))) != cards.end();
}

RasterChoice::RasterChoice(Raster wanted, const gpu::Device& device)
    : wanted_(wanted == Raster::Auto && !favorsCompute(device.info().name) ? Raster::Hardware : wanted),
      device_(device),
      kernelsLack_(wanted_ == Raster::Hardware ? "" : Kernels::lacks(device.physical())) {}

bool RasterChoice::drawsInCompute(const ViewPlan& plan) const {
    if (wanted_ == Raster::Hardware || !computeCanDraw(plan)) return false;
    if (wanted_ == Raster::Auto && mostBatches(plan) > mostBatchesForCompute) return false;

    const std::string lacks = gpu::firstOf({kernelsLack_, ComputeRasterizer::lacks(device_.physical(), plan)});
    if (!lacks.empty() && wanted_ == Raster::Compute) {
        throw MachineError(fmt::format("\"{}\" cannot draw this in compute, since it lacks {}; leave --raster out",
                                       device_.info().name, lacks));
    }
    return lacks.empty();
}

}  // namespace wavereel
