#include "render/frame/mark_drawing.hpp"

#include "render/plan/programs.hpp"
#include "render/resources/bound_view.hpp"

namespace wavereel {
namespace {

gpu::PipelineSpec markPipeline(CanvasFormat canvas, bool drawsImages) {
    static const gpu::Program program({builtInStage("mark.vert"), builtInStage("mark.frag")},
                                      {{{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}, textureAt(1), textureAt(2)}});
    return {.program = &program,
            .constants = {canvas.holdsLight, drawsImages},
            .targets = {canvas.raw},
            .state = {.depthWrite = false, .blend = gpu::blendOver}};
}

}  // namespace

void listMarkPipelines(const MarkPieces& marks, CanvasFormat canvas, gpu::PipelineList& list) {
    if (marks.pieces.size() > marks.images.size()) list.add(markPipeline(canvas, false));
    if (!marks.images.empty()) list.add(markPipeline(canvas, true));
}

void drawMarks(RenderContext& context, gpu::Commands& commands, const PanelPlan& plan, gpu::DeviceImage& canvas,
               CanvasFormat format) {
    const Panel& panel = *plan.panel;
    const MarkPieces& marks = plan.marks;
    const std::optional<gpu::ImageSpec>& solid = plan.middle->solidDepth;
    VkImageView white = context.assets.texture(commands, SolidTexture{}).view();
    VkImageView depths = solid ? context.scratch.image(commands, drawnForm(*plan.middle, *solid)).view() : white;
    std::vector<VkImageView> images;
    images.reserve(marks.images.size());
    for (const auto& image : marks.images) images.push_back(context.assets.sprite(commands, image).view());
    const gpu::Slice pieces = commands.stream(std::as_bytes(std::span(marks.pieces)));

    commands.beginDrawing({.color = &canvas, .rawColor = true});
    commands.setViewport(panel.origin.x, panel.origin.y, panel.size);
    const size_t shapes = marks.pieces.size() - images.size();
    const auto draw = [&](size_t first, size_t count, VkImageView image, double pixels) {
        commands.bind(context.pipelines.get(markPipeline(format, first >= shapes)));
        commands.pushConstants(shader::MarksBlock{.edge = panel.edge,
                                                  .opacity = panel.opacity,
                                                  .origin = panel.origin,
                                                  .size = {panel.size.width, panel.size.height}});
        commands.push(gpu::Descriptors()
                          .storage(0, pieces)
                          .sampled(1, context.fetched(depths))
                          .sampled(2, {image, context.pipelines.sampler({})}));
        commands.draw(
            {.firstTriangle = static_cast<uint32_t>(2 * first), .triangles = static_cast<uint32_t>(2 * count)}, {},
            {.perTriangle = 300,
             .perPixel = 1000,
             .pixels = pixels,
             .area = {0, 0, panel.size.width, panel.size.height}});
    };
    if (shapes > 0) draw(0, shapes, white, marks.pixels);
    for (size_t index = 0; index < images.size(); ++index)
        draw(shapes + index, 1, images[index], static_cast<double>(marks.images[index]->size.area()));
    commands.endDrawing();
    commands.mark("marks");
}

}  // namespace wavereel
