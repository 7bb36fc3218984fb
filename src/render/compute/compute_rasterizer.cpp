#include "render/compute/compute_rasterizer.hpp"

#include <algorithm>

#include "render/accumulation.hpp"

namespace wavereel {
namespace {

static_assert(CONSTANT_SAMPLES == CONSTANT_COUNT && BLEND_SIDE * BLEND_SIDE == SCAN_GROUP);

constexpr size_t largeListBytes = 16 + size_t{MOST_LARGE_PIECES} * LARGE_PIECE_BYTES;
constexpr Size bin{BIN_SIDE, BIN_SIDE};

std::vector<gpu::Binding> kernelBindings() {
    std::vector<gpu::Binding> bindings = materialBindings();
    bindings.push_back({BATCH_BINDING});
    for (uint32_t index = MESH_BINDING; index < TARGET_BINDING; ++index) {
        bindings.push_back({index, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
    }
    bindings.push_back({TARGET_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE});
    // Mesa 22.3's lavapipe hands a compute push to any graphics stages named too, and counts set 0's samplers twice
    // for them. That overruns its 32 slots, and the next draw crashes.
    for (gpu::Binding& binding : bindings) binding.stages = VK_SHADER_STAGE_COMPUTE_BIT;
    return bindings;
}

size_t groupsOf(size_t count, size_t group) {
    return (count + group - 1) / group;
}

size_t boxBytes(const DrawBatch& batch) {
    return groupsOf(totalTriangles(batch), SCAN_GROUP) * (SCAN_GROUP + 1) * sizeof(uint64_t);
}

uint32_t windingsOf(Cull cull, bool mirrored) {
    if (cull == Cull::None) return DRAW_CLOCKWISE | DRAW_COUNTER_CLOCKWISE;
    return (cull == Cull::Back) != mirrored ? DRAW_CLOCKWISE : DRAW_COUNTER_CLOCKWISE;
}

uint32_t targetFormatOf(const ViewPlan& plan) {
    switch (colorFormatOf(plan)) {
        case VK_FORMAT_R8G8B8A8_UNORM: return TARGET_BYTES;
        case VK_FORMAT_R8G8B8A8_SRGB: return TARGET_SRGB_BYTES;
        case VK_FORMAT_R16G16B16A16_UNORM: return TARGET_SHORTS;
        default: return TARGET_HALVES;
    }
}

/// A cutout's large pieces need its material, so they get a tag of their own; all others share their target's.
uint32_t cutoutTag(uint32_t firstTag, uint32_t batch) {
    return firstTag + (batch + 1) * MAX_TILES;
}

/// Finding what is visible needs a material only for its holes.
Variant coverageVariant(const DrawState& state) {
    Variant variant{};
    if (state.blend() != BLEND_CUTOUT) return variant;
    for (const int id : {CONSTANT_BLEND, CONSTANT_FLAGS, CONSTANT_TEXTURES, CONSTANT_SECOND_UVS, CONSTANT_PREMULTIPLIED,
                         CONSTANT_COMBINES}) {
        variant[id] = state.variant[id];
    }
    return variant;
}

Variant withoutWaves(Variant variant) {
    variant[CONSTANT_WAVE_COUNT] = variant[CONSTANT_WAVE_TYPES] = 0;
    return variant;
}

}  // namespace

ComputeRasterizer::ComputeRasterizer(RenderContext& context) : context_(context) {}

size_t ComputeRasterizer::largestBuffer(const ViewPlan& plan) {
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

void ComputeRasterizer::rehearse(gpu::Commands& commands, const ViewPlan& plan, const SamplePass& pass,
                                 PassOrder order) {
    if (layout_ != nullptr && !rehearsing_) return;  // A rehearsal that threw is held again.
    layout_ = &context_.pipelines.layout({viewBindings(), kernelBindings()});
    rehearsing_ = true;
    drawColor(commands, drawMaps(commands, plan), pass, order);
    rehearsing_ = false;
}

BoundView ComputeRasterizer::drawMaps(gpu::Commands& commands, const ViewPlan& plan) {
    gpu::DeviceImage& atlas =
        context_.scratch.image(commands, atlasSpec(plan, VK_FORMAT_R32_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT));
    BoundView view(context_, commands, plan, atlas);
    geometry_.emplace(context_, commands, view);
    const gpu::Slice large = context_.scratch.buffer(commands, "the maps' large triangles", largeListBytes);
    Stage stage{.commands = commands, .view = view, .depthOnly = true};
    stage.descriptors.storage(LARGE_BINDING, large).storageImage(TARGET_BINDING, atlas.rawView());

    std::vector<std::vector<Draw>> casters;
    for (const Tile& tile : plan.maps.tiles) {
        std::vector<Draw>& draws = casters.emplace_back();
        for (const uint32_t index : tile.batches) {
            draws.push_back({index, &plan.draws.batches[index], depthDrawState(plan.draws.batches[index])});
        }
    }
    const auto forEachTile = [&](const auto& step) {
        for (uint32_t index = 0; index < casters.size(); ++index) {
            const Tile& tile = plan.maps.tiles[index];
            stage.block = {.clipFromWorld = tile.clipFromWorld,
                           .size = glm::ivec2(tile.resolution),
                           .atlasOrigin = tile.origin,
                           .page = tile.page};
            step(index);
        }
    };

    commands.barrier();
    commands.overwrite(atlas, gpu::Use::Storage);
    commands.fill(large.part(0, 4), 0);
    applyWaves(stage);
    forEachTile([&](uint32_t /*tile*/) {
        bind(stage, "clear.comp", {});
        runOver(stage, {.size = stage.size()}, {32, 16});
    });
    commands.barrier();
    commands.mark("waves");
    forEachTile([&](uint32_t tile) { scan(stage, casters[tile], tile); });
    commands.barrier();
    forEachTile([&](uint32_t tile) {
        if (casters[tile].empty()) return;
        bind(stage, "merge_depth.comp", {});
        bindDraw(stage, casters[tile][0]);
        stage.block.tag = tile;
        runOver(stage, {.size = stage.size()}, bin);
        mergeCutouts(stage, casters[tile], tile);
    });
    commands.use(atlas, gpu::Use::Sampled);
    commands.mark("shadows");
    return view;
}

gpu::DeviceImage& ComputeRasterizer::drawColor(gpu::Commands& commands, const BoundView& view, const SamplePass& pass,
                                               PassOrder order) {
    const ViewPlan& plan = view.plan;
    std::vector<Draw> draws;
    draws.reserve(plan.visible.size());
    for (const uint32_t index : plan.visible) {
        draws.push_back({index, &plan.draws.batches[index], colorDrawState(plan, plan.draws.batches[index], pass)});
    }
    // Until something blends, the nearest triangle wins whatever the order. From there on, order is kept.
    const auto firstBlended = std::ranges::find_if(draws, [](const Draw& draw) { return draw.state.blends(); });
    const std::span<const Draw> solid(draws.begin(), firstBlended);
    const std::span<const Draw> ordered(firstBlended, draws.end());

    const size_t samples = plan.size.area() * pass.samples;
    const size_t bins = groupsOf(plan.size.width, BIN_SIDE) * groupsOf(plan.size.height, BIN_SIDE);
    const auto buffer = [&](const char* name, size_t bytes) { return context_.scratch.buffer(commands, name, bytes); };
    const gpu::Slice large = buffer("the view's large triangles", largeListBytes);
    const gpu::Slice keys = buffer("the visibility buffer", samples * sizeof(uint64_t));
    const gpu::Slice touched = buffer("the visibility buffer's bins", bins * sizeof(uint32_t));
    Stage stage{.commands = commands,
                .view = view,
                .block = {.clipFromWorld = jittered(plan.camera.clipFromWorld, pass, plan.size),
                          .parameters = {pass.shadingShift, 0, 0},
                          .size = {plan.size.width, plan.size.height}},
                .samples = static_cast<uint32_t>(pass.samples),
                .targetFormat = targetFormatOf(plan)};
    stage.descriptors.storage(LARGE_BINDING, large)
        .storage(KEYS_BINDING, keys)
        .storage(TOUCHED_BINDING, touched)
        .storage(SAMPLES_BINDING, buffer("the samples", (plan.size.area() + 2 * samples) * sizeof(uint32_t)))
        .storage(COLORS_BINDING, buffer("the samples' colours", samples * sizeof(uint64_t)));

    // Each pass leaves these as it found them.
    if (order.index == 0) {
        for (const gpu::Slice& slice : {large.part(0, 4), keys, touched}) commands.fill(slice, 0);
        commands.barrier();
    }
    scan(stage, solid, 0);
    commands.barrier();
    if (mergeCutouts(stage, solid, 0)) commands.barrier();
    commands.mark("triangles");
    classify(stage, !ordered.empty());
    commands.barrier();
    commands.mark("visibility");
    commands.fill(large.part(0, 4), 0);
    shade(stage, solid);
    commands.barrier();
    commands.mark("colour");
    if (!ordered.empty()) blend(stage, ordered);
    return resolve(stage, order);
}

void ComputeRasterizer::bind(const Stage& stage, std::string_view kernel, const Variant& variant, bool usesDepths) {
    std::vector<uint32_t> constants(variant.begin(), variant.end());
    constants.insert(constants.end(), {stage.samples, usesDepths, stage.targetFormat});
    if (rehearsing_)
        return context_.pipelines.prepare({layout_->handle, context_.shader(kernel), std::move(constants)});
    context_.bindKernel(stage.commands, kernel, *layout_, std::move(constants));
    stage.commands.bindSet(0, stage.view.viewSet);
    stage.commands.push(stage.descriptors);
}

void ComputeRasterizer::bindDraw(Stage& stage, const Draw& draw) {
    if (rehearsing_) return;
    stage.commands.push(stage.view.materialOf(*draw.batch));
    stage.commands.push(geometry_->of(draw.index));
    stage.block.windings = windingsOf(draw.state.cull, draw.batch->mirrored);
}

void ComputeRasterizer::runOver(Stage& stage, const ScreenArea& area, Size group) const {
    if (rehearsing_) return;
    stage.block.corner = area.corner;
    stage.commands.pushConstants(stage.block);
    stage.commands.dispatch(area.size, group);
}

void ComputeRasterizer::runGroups(Stage& stage, size_t groups) const {
    const size_t rows = groupsOf(groups, 65535);
    runOver(stage, {.size = {static_cast<int>(groupsOf(groups, rows)), static_cast<int>(rows)}}, {1, 1});
}

void ComputeRasterizer::applyWaves(Stage& stage) {
    for (const auto& [index, vertexCount] : geometry_->displacements()) {
        const DrawBatch& batch = stage.view.plan.draws.batches[index];
        const Draw draw{index, &batch, depthDrawState(batch)};
        bind(stage, "displace.comp", draw.state.variant);
        bindDraw(stage, draw);
        runGroups(stage, groupsOf(vertexCount, SCAN_GROUP));
    }
}

void ComputeRasterizer::scan(Stage& stage, std::span<const Draw> draws, uint32_t firstTag) {
    for (const Draw& draw : draws) {
        bind(stage, stage.depthOnly ? "scan_depth.comp" : "scan.comp", coverageVariant(draw.state));
        bindDraw(stage, draw);
        stage.block.tag = draw.state.blend() == BLEND_CUTOUT ? cutoutTag(firstTag, draw.index) : firstTag;
        runGroups(stage, groupsOf(totalTriangles(*draw.batch), trianglesPerGroup(*draw.batch)));
    }
}

bool ComputeRasterizer::mergeCutouts(Stage& stage, std::span<const Draw> draws, uint32_t firstTag) {
    bool any = false;
    for (const Draw& draw : draws) {
        if (draw.state.blend() != BLEND_CUTOUT) continue;
        bind(stage, stage.depthOnly ? "merge_depth.comp" : "merge.comp", coverageVariant(draw.state));
        bindDraw(stage, draw);
        stage.block.tag = cutoutTag(firstTag, draw.index);
        runOver(stage, screenAreaOf(*draw.batch, stage.block.clipFromWorld, stage.size()), bin);
        any = true;
    }
    return any;
}

void ComputeRasterizer::classify(Stage& stage, bool keepsDepths) {
    const ViewPlan& plan = stage.view.plan;
    Variant variant{};
    if (plan.showsSky()) {
        for (const int id : {CONSTANT_SKY, CONSTANT_FLAGS}) variant[id] = plan.variant[id];
    }
    bind(stage, "classify.comp", variant, keepsDepths);
    stage.block.tag = 0;
    const glm::vec4 shift = std::exchange(stage.block.parameters, plan.clearColor);
    runOver(stage, {.size = plan.size}, bin);
    stage.block.parameters = shift;
}

void ComputeRasterizer::shade(Stage& stage, std::span<const Draw> draws) {
    for (const Draw& draw : draws) {
        bind(stage, "shade.comp", withoutWaves(draw.state.variant));
        bindDraw(stage, draw);
        runOver(stage, screenAreaOf(*draw.batch, stage.block.clipFromWorld, stage.size()),
                {SHADE_GROUP_WIDTH, SHADE_GROUP_HEIGHT});
    }
}

void ComputeRasterizer::blend(Stage& stage, std::span<const Draw> draws) {
    for (const Draw& draw : draws) {
        const gpu::Slice boxes =
            context_.scratch.buffer(stage.commands, "blended triangles' boxes", boxBytes(*draw.batch));
        bind(stage, "measure.comp", {});
        bindDraw(stage, draw);
        if (!rehearsing_) stage.commands.push(gpu::Descriptors().storage(BOXES_BINDING, boxes));
        runGroups(stage, groupsOf(totalTriangles(*draw.batch), SCAN_GROUP));
        stage.commands.barrier();
        bind(stage, "blend.comp", withoutWaves(draw.state.variant), draw.state.writesDepth);
        runOver(stage, screenAreaOf(*draw.batch, stage.block.clipFromWorld, stage.size()), {BLEND_SIDE, BLEND_SIDE});
        stage.commands.barrier();
    }
    stage.commands.mark("blending");
}

gpu::DeviceImage& ComputeRasterizer::resolve(Stage& stage, PassOrder order) {
    const ViewPlan& plan = stage.view.plan;
    const bool summed = needsSum(plan, order);
    constexpr VkImageUsageFlags usage =
        VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    gpu::DeviceImage& picture =
        summed ? openSum(context_, stage.commands, plan, order)
               : context_.scratch.image(stage.commands, {"the colour target", plan.size.width, plan.size.height,
                                                         colorFormatOf(plan), usage});
    if (!summed) stage.commands.overwrite(picture, gpu::Use::Storage);

    const shader::AccumulateBlock share = accumulateBlockOf(plan, order);
    stage.block.parameters = {share.weight, share.kept, share.exposure, 0};
    stage.block.toneMapping = share.toneMapping;
    stage.descriptors.storageImage(TARGET_BINDING, picture.rawView());
    bind(stage, summed ? "resolve_sum.comp" : "resolve.comp", {});
    runOver(stage, {.size = plan.size}, {32, 4});
    stage.commands.mark("resolve");
    return picture;
}

}  // namespace wavereel
