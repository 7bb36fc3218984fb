#include "render/compute/choice.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "core/error.hpp"
#include "gpu/image_needs.hpp"
#include "render/compute/sample_target.hpp"
#include "render/resources/loop_alarms.hpp"

namespace wavereel {
namespace {

/// Each draw costs compute a pass over its part of the screen, and the hardware only a draw call.
constexpr size_t mostDrawsForCompute = 256;

/// A vertex stage's outputs are kept for every vertex of every copy, where the hardware keeps none.
constexpr size_t mostBytesForVertices = size_t{4} << 30;

/// Each pixel searches the items that are drawn in order. Past this many boxes, the hardware is the quicker.
constexpr double mostSearches = 1024;

/// lavapipe ends a thread's loops after 65535 rounds in all. These could all lie over one pixel, and take three each.
constexpr size_t mostParticleTriangles = 16384;

/// Counted so that it stays the same as things move: sorting may part any two blended copies of different objects.
size_t mostDraws(const ViewPlan& plan) {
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
    // A material with several passes has more items than that.
    return std::max(solid + (sortedKinds.size() > 1 ? sortedCopies : sortedKinds.size()), plan.items.size());
}

double searchesAmong(const ItemOrder& items) {
    double searches = 0;
    for (const DrawItem* item : items.ordered()) searches += searchesOf(*item);
    return searches;
}

double mostSearchesOf(const ViewPlan& plan) {
    double most = searchesAmong(ItemOrder::ofColor(plan.items, plan.opaqueCount));
    for (const Tile& tile : plan.maps.tiles) most = std::max(most, searchesAmong(ItemOrder::ofDepth(tile.items)));
    return most;
}

template <class Visit>
void forEachItem(const ViewPlan& plan, const Visit& visit) {
    for (const Tile& tile : plan.maps.tiles) std::ranges::for_each(tile.items, visit);
    for (const DrawPass* pass : plan.drawPasses()) std::ranges::for_each(pass->items, visit);
    std::ranges::for_each(plan.items, visit);
}

std::string nameOf(const DrawProgram& program) {
    return fmt::format("{}:{}: the pass of \"{}\"", program.pass->file, program.pass->line,
                       program.code.stages[0].shaderName);
}

/// Returns whether there are any.
bool findObstacles(const ViewPlan& plan, const gpu::PhysicalDevice& device, std::set<std::string>& reasons) {
    std::set<std::string> found;
    if (plan.mode == ViewMode::Wireframe) found.insert("the view is a wireframe");
    for (const DrawProgram& program : plan.programs) {
        for (const gpu::ShaderStage& stage : program.code.stages) {
            const std::string& obstacle = functionOf(stage).obstacle;
            if (!obstacle.empty()) found.insert(fmt::format("{} uses {}", nameOf(program), obstacle));
        }
        const std::string lacks = Kernels::lacks(device, program.code);
        if (!lacks.empty()) found.insert(fmt::format("{} needs {}", nameOf(program), lacks));
    }
    reasons.insert(found.begin(), found.end());
    return !found.empty();
}

bool hasCrowdsOfParticles(const ViewPlan& plan) {
    const auto isCrowd = [](const DrawItem& item) {
        return item.batch != nullptr && item.batch->object->particles && (!item.isOpaque() || isLinked(item)) &&
               trianglesOf(item) > mostParticleTriangles;
    };
    bool found = false;
    forEachItem(plan, [&](const DrawItem& item) { found = found || isCrowd(item); });
    return found;
}

struct BufferNeeds {
    size_t largestBinding = 0;
    size_t vertices = 0;  ///< In all targets together.
};

BufferNeeds bufferNeedsOf(const ViewPlan& plan) {
    BufferNeeds needs{std::max(plan.size.area() * SampleTarget::bytesPerPixel(plan.colorFormat),
                               plan.draws.copies.size() * sizeof(glm::mat3x4))};
    for (const DrawBatch& batch : plan.draws.batches)
        needs.largestBinding = std::max(needs.largestBinding, batch.mostMeshBytes());
    forEachItem(plan, [&](const DrawItem& item) {
        const size_t shape = ItemGeometry::shapeBytes(item);
        const size_t boxes = ItemGeometry::boxBytes(item);
        needs.largestBinding = std::max({needs.largestBinding, shape, boxes});
        needs.vertices += shape + boxes;
    });
    return needs;
}

std::string lacksFor(const gpu::PhysicalDevice& device, const ViewPlan& plan, const BufferNeeds& needs) {
    const size_t largestBuffer = std::max(needs.largestBinding, needs.vertices);
    const bool storesShorts = plan.colorFormat == VK_FORMAT_R16G16B16A16_UNORM;  // Vulkan promises the other formats.
    return gpu::firstOf(
        {gpu::shortfall("maxStorageBufferRange", needs.largestBinding, device.limits.maxStorageBufferRange),
         gpu::shortfall("maxBufferSize", largestBuffer, device.v13.maxBufferSize),
         gpu::shortfall("maxMemoryAllocationSize", largestBuffer, device.v11.maxMemoryAllocationSize),
         gpu::lacksFor(device, plan.colorFormat, storesShorts ? VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT : 0)});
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

bool RasterChoice::drawsInCompute(const ViewPlan& plan, std::set<std::string>& reasons) const {
    if (wanted_ == Raster::Hardware) return false;
    const auto passOver = [&](std::string reason) {
        reasons.insert(std::move(reason));
        return false;
    };
    if (wanted_ == Raster::Auto && mostDraws(plan) > mostDrawsForCompute)
        return passOver(fmt::format("a view has more than {} draws", mostDrawsForCompute));
    if (kernelsLack_.empty() && findObstacles(plan, device_.physical(), reasons)) return false;
    if (wanted_ == Raster::Auto && mostSearchesOf(plan) > mostSearches)
        return passOver("a view has too many triangles that must be drawn in order");

    if (cutsLoopsShort(device_.info()) && hasCrowdsOfParticles(plan))
        return passOver(fmt::format("an emitter has more than {} triangles, for which lavapipe's loops are too short",
                                    mostParticleTriangles));

    const BufferNeeds needs = bufferNeedsOf(plan);
    if (wanted_ == Raster::Auto && needs.vertices > mostBytesForVertices)
        return passOver(fmt::format("a view's vertices would take more than {} GiB", mostBytesForVertices >> 30));
    const std::string lacks = gpu::firstOf({kernelsLack_, lacksFor(device_.physical(), plan, needs)});
    if (lacks.empty()) return true;
    if (wanted_ == Raster::Auto) return passOver("the device lacks " + lacks);
    throw MachineError(fmt::format("\"{}\" cannot draw this in compute, since it lacks {}; leave --raster out",
                                   device_.info().name, lacks));
}

}  // namespace wavereel
