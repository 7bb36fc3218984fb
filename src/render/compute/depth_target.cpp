#include "render/compute/depth_target.hpp"

#include <algorithm>

#include "core/regions.hpp"

namespace wavereel {
namespace {

struct AreaDraw {
    Dispatcher run;
    std::vector<PlacedItem> items;
    size_t unorderedCount;
    Region window;

    PlacedItems unordered() const { return std::span(items).first(unorderedCount); }
    PlacedItems ordered() const { return std::span(items).subspan(unorderedCount); }
};

}  // namespace

void listDepthPipelines(std::span<const DrawItem> items, gpu::PipelineList& list) {
    const Kernels kernels;
    list.add(kernels.clear());
    list.add(kernels.merge(nullptr));
    Dispatcher::listPipelines(kernels, ItemOrder::ofDepth(items), list);
}

void drawDepths(const BoundView& view, ItemGeometry& geometry, gpu::DeviceImage& image,
                std::span<const DepthArea> areas) {
    gpu::Commands& commands = view.commands;
    commands.barrier();
    if (areas.empty()) return;
    const gpu::Slice large = view.context.scratch.buffer(commands, "the maps' large triangles", largeListBytes);
    std::vector<AreaDraw> draws;
    draws.reserve(areas.size());
    for (const DepthArea& area : areas) {
        const ItemOrder order = ItemOrder::ofDepth(area.items);
        Dispatcher& run =
            draws
                .emplace_back(Dispatcher(view, {}, area.size), geometry.place(order), order.unorderedCount, area.window)
                .run;
        run.descriptors.storage(LARGE_BINDING, large).storageImage(TARGET_BINDING, image.bitsView());
        run.beginPass(area.pass);
        run.block.atlasOrigin = area.origin;
        run.block.page = area.layer;
        run.block.tag = static_cast<uint32_t>(draws.size() - 1);
    }

    commands.overwrite(image, gpu::Use::Storage);
    commands.fill(large.part(0, largeIndexBytes), 0);
    for (AreaDraw& draw : draws) {
        draw.run.shape(draw.items);
        draw.run.bind(draw.run.kernels.clear());
        draw.run.runOver(draw.window, {32, 16});
    }
    commands.barrier();
    commands.mark("vertices");
    for (AreaDraw& draw : draws) {
        draw.run.scan(draw.unordered());
        draw.run.measure(draw.ordered());
    }
    commands.barrier();
    for (AreaDraw& draw : draws) {
        draw.run.findExtents(draw.ordered());
        if (draw.unordered().empty()) continue;
        draw.run.bind(draw.run.kernels.merge(nullptr));
        draw.run.runOver(fromGridCorner(draw.window, BIN_SIDE), {BIN_SIDE, BIN_SIDE},
                         Dispatcher::coverageOperations(draw.unordered()));
        draw.run.mergeCutouts(draw.unordered());
    }
    if (std::ranges::all_of(draws, [](const AreaDraw& draw) { return draw.ordered().empty(); })) return;
    commands.barrier();
    for (AreaDraw& draw : draws) {
        for (const PlacedItem& placed : draw.ordered()) draw.run.drawInOrder(placed);
    }
}

}  // namespace wavereel
