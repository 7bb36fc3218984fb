#include "render/frame/magnifiers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "render/plan/programs.hpp"
#include "shaders/post/marks.h"
#include "shaders/post/output.h"

namespace wavereel {
namespace {

static_assert(static_cast<uint32_t>(PixelValues::Decimal) == VALUES_DECIMAL &&
              static_cast<uint32_t>(PixelValues::Bytes) == VALUES_BYTES &&
              static_cast<uint32_t>(PixelValues::Linear) == VALUES_LINEAR &&
              Magnification::glyphs.size() == MAGNIFIER_GLYPHS);

gpu::PipelineSpec capturePipeline(CanvasFormat canvas) {
    return {&pictureProgram("capture.comp", VK_DESCRIPTOR_TYPE_STORAGE_IMAGE), {canvas.holdsLight}};
}

gpu::PipelineSpec magnifierPipeline(CanvasFormat canvas) {
    static const gpu::Program program({builtInStage("magnifier.vert"), builtInStage("magnifier.frag")},
                                      {{textureAt(0), textureAt(1)}});
    return {.program = &program,
            .constants = {canvas.holdsLight},
            .targets = {canvas.raw},
            .state = {.depthWrite = false, .blend = gpu::blendOver}};
}

}  // namespace

void Magnifiers::listPipelines(const FramePlan& frame, CanvasFormat canvas, gpu::PipelineList& list) {
    if (std::ranges::all_of(frame.sprites, [](const Sprite& sprite) { return !sprite.magnification; })) return;
    list.add(capturePipeline(canvas));
    list.add(magnifierPipeline(canvas));
}

void Magnifiers::capture(const Panel& panel, gpu::DeviceImage& canvas) {
    for (const Sprite& sprite : frame_.sprites) {
        if (!sprite.magnification) continue;
        const int side = sprite.magnification->pixels;
        gpu::DeviceImage*& image = captured_[sprite.magnification.get()];
        const bool isFirst = image == nullptr;
        if (isFirst) {
            image =
                &context_.scratch.image(commands_, {.name = fmt::format("the pixels of magnifier {}", captured_.size()),
                                                    .width = side,
                                                    .height = side,
                                                    .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
        }
        commands_.use(canvas, gpu::Use::Sampled);
        commands_.use(*image, gpu::Use::Storage);
        commands_.bind(context_.pipelines.get(capturePipeline(canvas_)));
        commands_.push(
            gpu::Descriptors().sampled(0, context_.fetched(canvas.rawView())).storageImage(1, image->view()));
        commands_.pushConstants(
            shader::CaptureBlock{.edge = panel.edge,
                                 .isFirst = isFirst,
                                 .low = panel.origin,
                                 .high = panel.origin + glm::ivec2(panel.size.width, panel.size.height),
                                 .source = sprite.magnification->source,
                                 .transparent = frame_.transparent});
        commands_.dispatch({side, side}, {IMAGE_GROUP, IMAGE_GROUP});
        commands_.use(*image, gpu::Use::Sampled);
    }
}

void Magnifiers::draw(const Sprite& sprite, VkImageView glyphs) {
    const Magnification& lens = *sprite.magnification;
    const auto captured = captured_.find(&lens);
    if (captured == captured_.end()) return;  // The frame has no panel.
    commands_.bind(context_.pipelines.get(magnifierPipeline(canvas_)));
    commands_.push(
        gpu::Descriptors().sampled(0, context_.fetched(captured->second->view())).sampled(1, context_.fetched(glyphs)));
    commands_.pushConstants(shader::MagnifierBlock{.accent = lens.accent,
                                                   .origin = glm::round(sprite.origin),
                                                   .size = sprite.size,
                                                   .targetSize = {frame_.size.width, frame_.size.height},
                                                   .smallGlyph = lens.smallGlyph,
                                                   .largeGlyph = lens.largeGlyph,
                                                   .cell = static_cast<int>(sprite.size.x) / lens.pixels,
                                                   .rule = lens.rule,
                                                   .values = static_cast<uint32_t>(lens.values),
                                                   .opacity = sprite.tint.a});
    commands_.draw({.triangles = 2}, {},
                   {.perPixel = 600,
                    .pixels = sprite.size.x * sprite.size.y,
                    .area = {0, 0, frame_.size.width, frame_.size.height}});
}

}  // namespace wavereel
