#include "render/plan/draw_costs.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "gpu/shader_cost.hpp"
#include "render/plan/screen_area.hpp"

namespace wavereel {
namespace {

// The fixed costs are an H200's times in docs/performance.md, at an operation a picosecond.
constexpr double triangleOperations = 1000;
constexpr double colorOperations = 600;  ///< A pixel's, with four samples.
constexpr double depthOperations = 100;

/// Our own fragment code is a sum of parts, which the constants switch on.
double builtInPixelOperations(const gpu::Constants& constants) {
    constexpr double forFilter[] = {0, 150, 300, 12000};
    double operations = 60.0 * std::popcount(constants[CONSTANT_TEXTURES]) +
                        200.0 * std::popcount(constants[CONSTANT_ANISOTROPIC]) +
                        400.0 * std::popcount(constants[CONSTANT_PROJECTORS]) +
                        (constants[CONSTANT_SHADING] == SHADING_PBR ? 200.0 : 50.0) * constants[CONSTANT_LIGHT_COUNT];
    for (const uint32_t lookup : {FLAG_BENDS, FLAG_TRANSMITS, FLAG_FOAM}) {
        if ((constants[CONSTANT_FLAGS] & lookup) != 0) operations += 2000;
    }
    for (uint32_t kinds = constants[CONSTANT_SHADOW_KINDS]; kinds != 0; kinds >>= 4)
        operations += forFilter[kinds & FILTER_MASK];
    return operations;
}

double stageOperations(const DrawItem& item, const gpu::ShaderStage& stage) {
    if (stage.shaderName.empty()) {
        return stage.kind == VK_SHADER_STAGE_FRAGMENT_BIT ? builtInPixelOperations(item.constants)
                                                          : 50.0 * item.constants[CONSTANT_WAVE_COUNT];
    }
    const auto uniformsAt = [&](uint32_t binding) {
        const auto found = std::ranges::find(item.resources->buffers, binding, &BufferBinding::binding);
        return found == item.resources->buffers.end() ? std::span<const std::byte>() : std::span(*found->bytes);
    };
    return gpu::operationsOf(stage, {item.constants, uniformsAt});
}

double runsForTriangle(const DrawProgram& program, const gpu::ShaderStage& stage) {
    const bool isEarly =
        stage.kind == VK_SHADER_STAGE_VERTEX_BIT || stage.kind == VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT;
    return isEarly ? 3 : program.primitivesEach;
}

/// Estimates the items that go into one target.
class TargetCosts {
public:
    TargetCosts(const DrawList& draws, const glm::mat4& clipFromWorld, Size size, bool hasColor)
        : draws_(draws), clipFromWorld_(clipFromWorld), size_(size), hasColor_(hasColor) {}

    void estimate(std::span<DrawItem> items) const {
        std::unordered_map<const DrawProgram*, double> roaming;
        for (const DrawItem& item : items) {
            if (item.batch != nullptr && !item.batch->staysInBounds) ++roaming[item.program];
        }
        for (DrawItem& item : items) {
            gpu::DrawCost& cost = item.cost;
            cost = {.perTriangle = triangleOperations * item.program->primitivesEach,
                    .perPixel = hasColor_ ? colorOperations : depthOperations,
                    .pixels = static_cast<double>(size_.area()),
                    .area = {0, 0, size_.width, size_.height},
                    .primitivesEach = item.program->primitivesEach};
            const DrawProgram* single = item.program->atOneInstant;
            for (const gpu::ShaderStage& stage : (single != nullptr ? single : item.program)->code.stages) {
                if (stage.kind == VK_SHADER_STAGE_FRAGMENT_BIT) {
                    cost.perPixel += stageOperations(item, stage);
                } else {
                    cost.perTriangle += (single != nullptr ? 2 : 1) * runsForTriangle(*item.program, stage) *
                                        stageOperations(item, stage);
                }
            }
            // An effect's quad has no place, and covers the target.
            if (item.batch == nullptr || item.batch->object->worldFromObject.empty()) continue;
            const gpu::DrawCost whole = cost;
            measure(copiesOf(item), cost);
            if (item.batch->staysInBounds) continue;
            // Between them, a vertex function's meshes may fill the target wherever they rest.
            cost.pixels = std::max(cost.pixels, whole.pixels / roaming[item.program]);
            cost.area = whole.area;
        }
    }

private:
    /// The copies that an item draws, as a batch.
    DrawBatch copiesOf(const DrawItem& item) const {
        DrawBatch batch = *item.batch;
        if (item.copyCount == batch.copyCount) return batch;
        batch.firstCopy += item.firstCopy;
        batch.copyCount = item.copyCount;
        batch.bounds = {};
        for (const glm::mat3x4& rows : std::span(draws_.copies).subspan(batch.firstCopy, batch.copyCount))
            batch.bounds.add(batch.object->mesh->bounds.transformed(glm::transpose(glm::mat4(rows))));
        return batch;
    }

    void measure(const DrawBatch& batch, gpu::DrawCost& cost) const {
        cost.area = screenAreaOf(batch, clipFromWorld_, size_);
        const double area = static_cast<double>(cost.area.width) * cost.area.height;
        const auto triangles = static_cast<double>(totalTriangles(batch));
        constexpr double worthALook = 1 << 22;  // Pixels, if every triangle covered the area.
        const double covered = triangles * area < worthALook ? area * std::min(triangles / 2, 2.0)
                                                             : coveredPixels(batch, draws_, clipFromWorld_, size_);
        // The area is a floor, since a sample may miss a mesh's few large triangles.
        cost.pixels = area == 0 ? 0 : std::max(covered, area);
        cost.edgePixels = std::min(3 * triangles, 15 * cost.pixels);
    }

    const DrawList& draws_;
    glm::mat4 clipFromWorld_;
    Size size_;
    bool hasColor_;
};

}  // namespace

void estimateCosts(ViewPlan& plan) {
    const auto estimatePass = [&](DrawPass& pass) {
        TargetCosts(plan.draws, pass.clipFromWorld, pass.size(), pass.color.has_value()).estimate(pass.items);
    };
    for (Tile& tile : plan.maps.tiles)
        TargetCosts(plan.draws, tile.clipFromWorld, {tile.resolution, tile.resolution}, false).estimate(tile.items);
    for (DrawPass& pass : plan.skyLight ? std::span(plan.skyLight->faces) : std::span<DrawPass>()) estimatePass(pass);
    for (DrawPass& pass : plan.depthTextures) estimatePass(pass);
    const TargetCosts scene(plan.draws, plan.camera.clipFromWorld, plan.size, true);
    scene.estimate(plan.items);
    if (plan.sky) scene.estimate({&*plan.sky, 1});
    for (Grab& grab : plan.grabs) estimatePass(grab.copy);
    for (DrawPass& pass : plan.effects) estimatePass(pass);
}

double operationsOf(std::span<const DrawItem> items) {
    double operations = 0;
    for (const DrawItem& item : items) operations += item.cost.total(rangeOf(item).count());
    return operations;
}

gpu::DrawRange rangeOf(const DrawItem& item) {
    if (item.batch == nullptr) return {};
    return {0, static_cast<uint32_t>(item.batch->triangleCount()), item.firstCopy, item.copyCount};
}

}  // namespace wavereel
