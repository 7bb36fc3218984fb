#include "render/compute/compute_rasterizer.hpp"

#include <algorithm>

#include "gpu/image_needs.hpp"

namespace wavereel {
namespace {

static_assert(BLEND_SIDE * BLEND_SIDE == SCAN_GROUP);

constexpr size_t largeListBytes = 16 + size_t{MOST_LARGE_PRIMITIVES} * LARGE_PRIMITIVE_BYTES;
constexpr Size bin{BIN_SIDE, BIN_SIDE};

size_t groupsOf(size_t count, size_t group) {
    return (count + group - 1) / group;
}

size_t boxBytes(const DrawBatch& batch) {
    return groupsOf(totalTriangles(batch), SCAN_GROUP) * (SCAN_GROUP + 1) * sizeof(uint64_t);
}

uint32_t windingsOf(const gpu::RenderState& state) {
    if (state.cull == VK_CULL_MODE_NONE) return DRAW_CLOCKWISE | DRAW_COUNTER_CLOCKWISE;
    return (state.cull == VK_CULL_MODE_BACK_BIT) != state.mirrored ? DRAW_CLOCKWISE : DRAW_COUNTER_CLOCKWISE;
}

void listCoverage(const Kernels& kernels, std::span<const DrawItem> items, gpu::PipelineList& list) {
    for (const DrawItem& item : items) {
        list.add(kernels.scan(item));
        if (isCutout(item)) list.add(kernels.merge(&item));
    }
}

/// In the operations of gpu/splitting.hpp.
constexpr double perPixelCovered = 100;

double coverageOperations(std::span<const DrawItem> items) {
    double pixels = 0;
    for (const DrawItem& item : items) pixels += item.cost.pixels;
    return pixels * perPixelCovered;
}

double setUpOperations(const DrawItem& item) {
    return static_cast<double>(totalTriangles(*item.batch)) * item.cost.perTriangle;
}

/// Only the nearest layer is shaded, for each of a pixel's four samples at the most.
double shadingOperations(const gpu::DrawCost& cost) {
    const double area = static_cast<double>(cost.area.width) * cost.area.height;
    return (std::min(cost.pixels, area) + std::min(cost.edgePixels, 3 * area)) * cost.perPixel;
}

/// Each thread sets up and shades every triangle over its pixel, after a search through the boxes of their runs.
double blendingOperations(const DrawItem& item) {
    const gpu::DrawCost& cost = item.cost;
    const double searches = static_cast<double>(groupsOf(totalTriangles(*item.batch), size_t{SCAN_GROUP} * SCAN_GROUP));
    return (cost.pixels + cost.edgePixels) * (cost.perPixel + cost.perTriangle) +
           searches * perPixelCovered * cost.area.width * cost.area.height;
}

/// The most bytes that one binding may need.
size_t largestBuffer(const ViewPlan& plan) {
    size_t largest = std::max(plan.size.area() * 9 * sizeof(uint32_t), plan.draws.copies.size() * sizeof(glm::mat3x4));
    for (const DrawBatch& batch : plan.draws.batches) {
        const Mesh& mesh = *batch.object->mesh;
        constexpr size_t fullestVertex = 18 * sizeof(float);
        largest = std::max(largest, mesh.positions.size() * fullestVertex + mesh.indices.size() * sizeof(uint32_t));
        if (!writesDepth(*batch.material) || batch.material->queue > lastOpaqueQueue)
            largest = std::max(largest, boxBytes(batch));
    }
    return largest;
}

}  // namespace

std::string ComputeRasterizer::lacks(const gpu::PhysicalDevice& device, const ViewPlan& plan) {
    const size_t bytes = largestBuffer(plan);
    const bool storesShorts = plan.colorFormat == VK_FORMAT_R16G16B16A16_UNORM;  // Vulkan promises the other formats.
    return gpu::firstOf(
        {gpu::shortfall("maxStorageBufferRange", bytes, device.limits.maxStorageBufferRange),
         gpu::shortfall("maxBufferSize", bytes, device.v13.maxBufferSize),
         gpu::shortfall("maxMemoryAllocationSize", bytes, device.v11.maxMemoryAllocationSize),
         gpu::lacksFor(device, plan.colorFormat, storesShorts ? VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT : 0)});
}

void ComputeRasterizer::listPipelines(const ViewPlan& plan, gpu::PipelineList& list) {
    const Kernels maps;
    for (const DrawItem* item : oneItemPerBatch(plan)) {
        if (hasWaves(*item)) list.add(maps.displace(*item));
    }
    for (const Tile& tile : plan.maps.tiles) {
        list.add(maps.clear());
        list.add(maps.merge(nullptr));
        listCoverage(maps, tile.items, list);
    }
    if (plan.passes.empty()) return;

    const Kernels scene(plan);
    listCoverage(scene, plan.opaque(), list);
    list.add(scene.classify(plan));
    for (const DrawItem& item : plan.opaque()) list.add(scene.shade(item));
    if (!plan.blended().empty()) list.add(scene.measure());
    for (const DrawItem& item : plan.blended()) list.add(scene.blend(item));
    list.add(scene.resolve(plan.sumsPasses()));
    if (!plan.grabs.empty()) list.add(scene.resolve(false));
}

void ComputeRasterizer::drawMaps() {
    const std::vector<Tile>& tiles = view_.plan.maps.tiles;
    const gpu::Slice large = buffer("the maps' large triangles", largeListBytes);
    kernels_ = Kernels();
    descriptors_ = {};
    descriptors_.storage(LARGE_BINDING, large).storageImage(TARGET_BINDING, view_.atlas.rawView());
    const auto forEachTile = [&](const auto& step) {
        for (uint32_t index = 0; index < tiles.size(); ++index) {
            const Tile& tile = tiles[index];
            block_ = {.clipFromWorld = tile.clipFromWorld,
                      .size = glm::ivec2(tile.resolution),
                      .atlasOrigin = tile.origin,
                      .page = tile.page,
                      .tag = index};
            step(tile.items, index);
        }
    };

    commands_.barrier();
    commands_.overwrite(view_.atlas, gpu::Use::Storage);
    commands_.fill(large.part(0, 4), 0);
    for (const DrawItem* item : geometry_.displaced()) {
        bind(kernels_.displace(*item), item);
        const size_t vertices = item->batch->object->mesh->positions.size();
        runGroups(groupsOf(vertices, SCAN_GROUP), static_cast<double>(vertices) * item->cost.perTriangle);
    }
    forEachTile([&](std::span<const DrawItem> /*items*/, uint32_t /*tag*/) {
        bind(kernels_.clear());
        runOverTarget({32, 16});
    });
    commands_.barrier();
    commands_.mark("waves");
    forEachTile([&](std::span<const DrawItem> items, uint32_t tag) { scan(items, tag); });
    commands_.barrier();
    forEachTile([&](std::span<const DrawItem> items, uint32_t tag) {
        if (items.empty()) return;
        bind(kernels_.merge(nullptr), items.data());
        runOverTarget(bin, coverageOperations(items));
        mergeCutouts(items, tag);
    });
    commands_.use(view_.atlas, gpu::Use::Sampled);
    commands_.mark("shadows");
}

// The nearest triangle wins whatever the order, so all are scanned first and each visible one is shaded once.
void ComputeRasterizer::drawOpaque(const SamplePass& pass) {
    const ViewPlan& plan = view_.plan;
    const size_t samples = plan.size.area() * pass.samples;
    const size_t bins = groupsOf(plan.size.width, BIN_SIDE) * groupsOf(plan.size.height, BIN_SIDE);
    const gpu::Slice large = buffer("the view's large triangles", largeListBytes);
    const gpu::Slice keys = buffer("the visibility buffer", samples * sizeof(uint64_t));
    const gpu::Slice touched = buffer("the visibility buffer's bins", bins * sizeof(uint32_t));
    kernels_ = Kernels(plan);
    block_ = {.clipFromWorld = passBlockOf(plan.camera.clipFromWorld, pass, plan.size).clipFromWorld,
              .parameters = {pass.shadingShift, 0, 0},
              .size = {plan.size.width, plan.size.height}};
    descriptors_ = {};
    descriptors_.storage(LARGE_BINDING, large)
        .storage(KEYS_BINDING, keys)
        .storage(TOUCHED_BINDING, touched)
        .storage(SAMPLES_BINDING, buffer("the samples", (plan.size.area() + 2 * samples) * sizeof(uint32_t)))
        .storage(COLORS_BINDING, buffer("the samples' colours", samples * sizeof(uint64_t)));

    // Each pass leaves these as it found them.
    if (pass.index == 0) {
        for (const gpu::Slice& slice : {large.part(0, 4), keys, touched}) commands_.fill(slice, 0);
        commands_.barrier();
    }
    scan(plan.opaque(), 0);
    commands_.barrier();
    if (mergeCutouts(plan.opaque(), 0)) commands_.barrier();
    commands_.mark("triangles");

    bind(kernels_.classify(plan));
    block_.tag = 0;
    const glm::vec4 shift = std::exchange(block_.parameters, plan.clearColor);
    runOverTarget(bin, coverageOperations(plan.opaque()));
    block_.parameters = shift;
    commands_.barrier();
    commands_.mark("visibility");

    commands_.fill(large.part(0, 4), 0);
    for (const DrawItem& item : plan.opaque()) {
        bind(kernels_.shade(item), &item);
        runOverItem(item, {SHADE_GROUP_WIDTH, SHADE_GROUP_HEIGHT}, shadingOperations(item.cost));
    }
    commands_.barrier();
    commands_.mark("colour");
}

void ComputeRasterizer::drawBlended(std::span<const DrawItem> items) {
    for (const DrawItem& item : items) {
        const gpu::Slice boxes = buffer("blended triangles' boxes", boxBytes(*item.batch));
        bind(kernels_.measure(), &item);
        commands_.push(gpu::Descriptors().storage(BOXES_BINDING, boxes));
        runGroups(groupsOf(totalTriangles(*item.batch), SCAN_GROUP), setUpOperations(item));
        commands_.barrier();
        bind(kernels_.blend(item));
        runOverItem(item, {BLEND_SIDE, BLEND_SIDE}, blendingOperations(item));
        commands_.barrier();
    }
    if (!items.empty()) commands_.mark("blending");
}

gpu::DeviceImage& ComputeRasterizer::resolve() {
    const ViewPlan& plan = view_.plan;
    constexpr VkImageUsageFlags usage =
        VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    gpu::DeviceImage& picture =
        view_.scratchImage({"the colour target", plan.size.width, plan.size.height, plan.colorFormat, usage});
    commands_.overwrite(picture, gpu::Use::Storage);
    resolveInto(picture, false, {});
    return picture;
}

void ComputeRasterizer::accumulate(gpu::DeviceImage& sum, const shader::AccumulateBlock& share) {
    commands_.use(sum, gpu::Use::Storage);
    resolveInto(sum, true, share);
}

void ComputeRasterizer::resolveInto(gpu::DeviceImage& picture, bool summed, const shader::AccumulateBlock& share) {
    block_.parameters = {share.weight, share.kept, share.exposure, 0};
    block_.toneMapping = share.toneMapping;
    bind(kernels_.resolve(summed));
    commands_.push(gpu::Descriptors().storageImage(TARGET_BINDING, picture.rawView()));
    runOverTarget({32, 4});
    if (!view_.plan.grabs.empty()) commands_.barrier();  // Drawing may go on.
    commands_.mark("resolve");
}

void ComputeRasterizer::scan(std::span<const DrawItem> items, uint32_t targetTag) {
    for (const DrawItem& item : items) {
        bind(kernels_.scan(item), &item);
        block_.tag = tagOf(item, targetTag);
        runGroups(groupsOf(totalTriangles(*item.batch), trianglesPerGroup(*item.batch)),
                  setUpOperations(item) + coverageOperations({&item, 1}));
    }
}

bool ComputeRasterizer::mergeCutouts(std::span<const DrawItem> items, uint32_t targetTag) {
    for (const DrawItem& item : items) {
        if (!isCutout(item)) continue;
        bind(kernels_.merge(&item), &item);
        block_.tag = tagOf(item, targetTag);
        runOverItem(item, bin, item.cost.pixels * item.cost.perPixel);
    }
    return std::ranges::any_of(items, isCutout);
}

/// A cutout's large primitives need its material, so they get a tag of their own; all others share their target's.
uint32_t ComputeRasterizer::tagOf(const DrawItem& item, uint32_t targetTag) const {
    const auto batch = static_cast<uint32_t>(item.batch - view_.plan.draws.batches.data());
    return targetTag + (isCutout(item) ? (batch + 1) * MAX_TILES : 0);
}

gpu::Slice ComputeRasterizer::buffer(const char* name, size_t bytes) const {
    return view_.context.scratch.buffer(commands_, name, bytes);
}

void ComputeRasterizer::bind(const gpu::PipelineSpec& kernel, const DrawItem* item) {
    view_.use(kernel);
    commands_.push(descriptors_);
    if (item == nullptr) return;
    commands_.push(view_.descriptorsOf(*item));
    commands_.push(geometry_.of(*item));
    block_.windings = windingsOf(item->state);
}

void ComputeRasterizer::runOver(const Region& area, Size group, double operations) {
    constexpr double perThread = 100;
    const Size threads{area.width, area.height};
    block_.corner = {area.x, area.y};
    commands_.pushConstants(block_);
    commands_.dispatch(threads, group,
                       perThread + operations / static_cast<double>(std::max<size_t>(threads.area(), 1)));
}

void ComputeRasterizer::runOverTarget(Size group, double operations) {
    runOver({0, 0, block_.size.x, block_.size.y}, group, operations);
}

void ComputeRasterizer::runOverItem(const DrawItem& item, Size group, double operations) {
    const Region area = screenAreaOf(*item.batch, block_.clipFromWorld, {block_.size.x, block_.size.y});
    const glm::ivec2 slack(area.x % BIN_SIDE, area.y % BIN_SIDE);  // Aligned rows are read in fewer transactions.
    runOver({area.x - slack.x, area.y - slack.y, area.width + slack.x, area.height + slack.y}, group, operations);
}

void ComputeRasterizer::runGroups(size_t groups, double operations) {
    const size_t rows = groupsOf(groups, 65535);
    block_.groupsPerRow = static_cast<uint32_t>(groupsOf(groups, rows));
    runOver({0, 0, static_cast<int>(block_.groupsPerRow * SCAN_GROUP), static_cast<int>(rows)}, {SCAN_GROUP, 1},
            operations);
}

}  // namespace wavereel
