#include "render/compute/screen_target.hpp"

#include <fmt/format.h>

namespace wavereel {

void listScreenPipelines(const DrawPass& pass, gpu::PipelineList& list) {
    for (const DrawItem& item : pass.items) {
        if (hasVertexStage(item)) list.add(Kernels::shape(item));
        list.add(Kernels(pass.color->format, 1).screen(item));
    }
}

// Not every device can load from a storage image of any format. So each item samples what the one before it drew, and
// writes a whole picture of its own.
void drawScreenPass(const BoundView& view, ItemGeometry& geometry, const DrawPass& pass) {
    gpu::Commands& commands = view.commands;
    const std::vector<PlacedItem> items = geometry.place(ItemOrder::ofScreen(pass.items));
    Dispatcher run(view, {pass.color->format, 1}, pass.size());
    run.beginPass({.clipFromWorld = pass.clipFromWorld});
    run.block.up = pass.bottomRowFirst ? -1 : 1;
    if (run.shape(items)) commands.barrier();

    gpu::DeviceImage* under = &view.context.assets.texture(commands, SolidTexture{glm::vec4(0)});
    for (const PlacedItem& placed : items) {
        gpu::ImageSpec spec = *pass.color;
        if (&placed != &items.back()) spec.name = fmt::format("a pass's layer {}", (&placed - items.data()) % 2);
        gpu::DeviceImage& picture = view.scratchImage(spec);
        commands.use(*under, gpu::Use::Sampled);
        commands.overwrite(picture, gpu::Use::Storage);
        run.bindShading(run.kernels.screen(*placed.item), placed);
        commands.push(gpu::Descriptors()
                          .storageImage(TARGET_BINDING, picture.rawView())
                          .sampled(UNDER_BINDING, view.context.fetched(under->view())));
        run.runOverTarget({SHADE_GROUP_WIDTH, SHADE_GROUP_HEIGHT}, placed.item->cost.total(0));
        under = &picture;
    }
}

}  // namespace wavereel
