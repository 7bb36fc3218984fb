#include "render/frame/canvas.hpp"

#include <algorithm>

#include "render/frame/mark_drawing.hpp"
#include "render/plan/programs.hpp"
#include "shaders/post/output.h"

namespace wavereel {
namespace {

bool coversFrame(const Panel& panel, const FramePlan& frame) {
    return panel.origin == glm::ivec2(0) && panel.size == frame.size;
}

/// The usual frame is one opaque view in bytes, which is then the canvas as it stands.
bool isOneFinishedPicture(const FramePlan& frame, const std::vector<PanelPlan>& panels) {
    if (panels.size() != 1 || frame.transparent || panels[0].middle->isDeep) return false;
    const Panel& panel = *panels[0].panel;
    const ViewPlan& last = panels[0].views.back();
    const bool inBytes = last.colorFormat == VK_FORMAT_R8G8B8A8_SRGB || last.colorFormat == VK_FORMAT_R8G8B8A8_UNORM;
    const bool finished =
        last.showsMap() || (inBytes && (!last.effects.empty() || (!last.passes.empty() && !last.sumsPasses())));
    const bool showsAll = panel.opacity == 1 && glm::vec2(panel.edge) == glm::vec2(0) && panel.edge.z >= 0;
    return finished && showsAll && coversFrame(panel, frame);
}

CanvasFormat canvasFormatOf(const FramePlan& frame, const std::vector<PanelPlan>& panels, PixelFormat format) {
    if (sampleBytes(format) > 1) return {VK_FORMAT_R32G32B32A32_SFLOAT, holdsLight(format)};
    return {isOneFinishedPicture(frame, panels) ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R16G16B16A16_SFLOAT, false};
}

gpu::PipelineSpec composePipeline(const PanelPlan& panel, CanvasFormat canvas) {
    const char* name = panel.middle->isDeep ? "compose_deep.comp" : "compose.comp";
    return {&pictureProgram(name, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE), {panel.middle->transparent, canvas.holdsLight}};
}

gpu::PipelineSpec spritePipeline(CanvasFormat canvas) {
    static const gpu::Program program({builtInStage("sprite.vert"), builtInStage("sprite.frag")}, {{textureAt(0)}});
    return {.program = &program,
            .constants = {canvas.holdsLight},
            .targets = {canvas.raw},
            .state = {.depthWrite = false, .blend = gpu::blendOver}};
}

gpu::DrawCost costOf(const Sprite& sprite, Size frame) {
    return {.perPixel = 300,
            .pixels = std::min<double>(sprite.size.x * sprite.size.y, static_cast<double>(frame.area())),
            .area = {0, 0, frame.width, frame.height}};
}

gpu::PipelineSpec packPipeline(const FramePlan& frame, const std::vector<PanelPlan>& panels, PixelFormat format) {
    const auto channels = static_cast<uint32_t>(channelCount(format));
    const auto bytes = static_cast<uint32_t>(sampleBytes(format));
    const char* name = isYuv(format) ? "pack_yuv.comp" : (bytes > 1 ? "pack_deep.comp" : "pack_rgb.comp");
    const gpu::Program& program = pictureProgram(name, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    const bool dither = std::ranges::any_of(panels, [](const PanelPlan& panel) { return panel.middle->state->dither; });
    // BT.709's levels in 10 bits are four times those in 8.
    const uint32_t levels = bytes == 1 ? 255 : (isYuv(format) ? 4 * 255 : 65535);
    if (isYuv(format)) return {&program, {0, dither, levels, evenSize(frame.size).width % 8 == 0}};
    return {&program, {frame.transparent && channels == 4, dither, levels, channels, bytes, holdsLight(format)}};
}

}  // namespace

void FrameCanvas::listPipelines(const FramePlan& frame, const std::vector<PanelPlan>& panels, PixelFormat format,
                                gpu::PipelineList& list) {
    const CanvasFormat canvas = canvasFormatOf(frame, panels, format);
    for (const PanelPlan& panel : panels) {
        if (!isOneFinishedPicture(frame, panels)) list.add(composePipeline(panel, canvas));
        listMarkPipelines(panel.marks, canvas, list);
    }
    Magnifiers::listPipelines(frame, canvas, list);
    if (!frame.sprites.empty()) list.add(spritePipeline(canvas));
    list.add(packPipeline(frame, panels, format));
}

FrameCanvas::FrameCanvas(RenderContext& context, gpu::Commands& commands, const FramePlan& frame,
                         const std::vector<PanelPlan>& panels, PixelFormat format)
    : context_(context),
      commands_(commands),
      frame_(frame),
      panels_(panels),
      format_(format),
      canvas_(canvasFormatOf(frame, panels, format)),
      magnifiers_(context, commands, frame, canvas_) {}

gpu::DeviceImage& FrameCanvas::blankImage() {
    return context_.scratch.image(commands_,
                                  {.name = "the frame",
                                   .width = frame_.size.width,
                                   .height = frame_.size.height,
                                   .format = canvas_.raw,
                                   .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                            VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
}

gpu::DeviceImage& FrameCanvas::image() {
    if (image_ == nullptr) {
        image_ = &blankImage();
        commands_.clear(*image_, {});
    }
    return *image_;
}

void FrameCanvas::place(const PanelPlan& plan, gpu::DeviceImage& picture) {
    if (isOneFinishedPicture(frame_, panels_)) {
        image_ = &picture;
    } else {
        compose(plan, picture);
    }
    magnifiers_.capture(*plan.panel, *image_);
    if (!plan.marks.pieces.empty()) drawMarks(context_, commands_, plan, *image_, canvas_);
}

void FrameCanvas::compose(const PanelPlan& plan, gpu::DeviceImage& picture) {
    const Panel& panel = *plan.panel;
    const bool startsAll = image_ == nullptr && coversFrame(panel, frame_);
    if (startsAll) image_ = &blankImage();
    commands_.use(image(), gpu::Use::Storage);
    commands_.use(picture, gpu::Use::Sampled);
    commands_.bind(context_.pipelines.get(composePipeline(plan, canvas_)));
    commands_.push(gpu::Descriptors().sampled(0, context_.fetched(picture.view())).storageImage(1, image_->view()));
    commands_.pushConstants(shader::ComposeBlock{.edge = panel.edge,
                                                 .opacity = panel.opacity,
                                                 .origin = panel.origin,
                                                 .isLinear = plan.middle->space == ColorSpace::Linear,
                                                 .isFirst = startsAll});
    commands_.dispatch(panel.size, {IMAGE_GROUP, IMAGE_GROUP});
    commands_.mark("compose");
}

void FrameCanvas::draw(std::span<const Sprite> sprites) {
    if (sprites.empty()) return;
    std::vector<VkImageView> views;
    for (const Sprite& sprite : sprites) {
        views.push_back((sprite.image ? context_.assets.sprite(commands_, sprite.image, sprite.size)
                                      : context_.assets.texture(commands_, SolidTexture{}))
                            .view());
    }
    commands_.beginDrawing({.color = &image(), .rawColor = true});
    commands_.bind(context_.pipelines.get(spritePipeline(canvas_)));
    for (size_t index = 0; index < sprites.size(); ++index) {
        const Sprite& sprite = sprites[index];
        const glm::vec2 half = sprite.size / 2.0f;
        if (half.x <= 0 || half.y <= 0) continue;
        if (sprite.magnification) {
            magnifiers_.draw(sprite, views[index]);
            commands_.bind(context_.pipelines.get(spritePipeline(canvas_)));
            continue;
        }
        commands_.push(gpu::Descriptors().sampled(0, {views[index], context_.pipelines.sampler({})}));
        commands_.pushConstants(shader::SpriteBlock{.tint = glm::vec4(glm::vec3(sprite.tint), 1) * sprite.tint.a,
                                                    .center = sprite.origin + half,
                                                    .halfSize = half,
                                                    .turn = {std::cos(sprite.rotation), std::sin(sprite.rotation)},
                                                    .targetSize = {frame_.size.width, frame_.size.height},
                                                    .cornerRadius = std::min({sprite.cornerRadius, half.x, half.y})});
        commands_.draw({.triangles = 2}, {}, costOf(sprite, frame_.size));
    }
    commands_.endDrawing();
    commands_.mark("overlays");
}

size_t FrameCanvas::packedBytes(Size size, PixelFormat format) {
    return frameBytes(size, format) +
           16 * static_cast<size_t>(sampleBytes(format));  // The last thread writes four pixels, however few are left.
}

void FrameCanvas::pack(const gpu::Slice& target) {
    if (context_.tunedForSoftware) {
        convert(target);
    } else {
        // A shader's scattered writes cross the bus ten times slower than one copy does.
        const gpu::Slice packed = context_.scratch.buffer(commands_, "the packed frame", target.size);
        commands_.barrier();
        convert(packed);
        commands_.barrier();
        commands_.copy(packed, target);
    }
    commands_.mark("readback");
}

void FrameCanvas::convert(const gpu::Slice& target) {
    commands_.use(image(), gpu::Use::Sampled);
    commands_.bind(context_.pipelines.get(packPipeline(frame_, panels_, format_)));
    const gpu::SampledImage source = context_.fetched(image_->rawView());
    const glm::ivec2 size(frame_.size.width, frame_.size.height);

    if (isYuv(format_)) {
        commands_.push(gpu::Descriptors().sampled(0, source).storage(1, target));
        commands_.pushConstants(shader::PackBlock{.size = size});
        commands_.dispatch(evenSize(frame_.size), {8 * 32, 2 * 2});
    } else {
        const size_t pixelBytes = frameBytes({1, 1}, format_);
        // In runs that fit the least that Vulkan promises of a storage buffer's range and of a dispatch's width.
        constexpr size_t run = 1 << 23;
        for (size_t first = 0; first < frame_.size.area(); first += run) {
            const size_t count = std::min(run, frame_.size.area() - first);
            commands_.push(gpu::Descriptors().sampled(0, source).storage(
                1, target.part(first * pixelBytes, (count + 3) / 4 * 4 * pixelBytes)));
            commands_.pushConstants(
                shader::PackBlock{size, static_cast<uint32_t>(first), static_cast<uint32_t>(count)});
            commands_.dispatch({static_cast<int>(count), 1}, {4 * PACK_GROUP, 1});
        }
    }
}

}  // namespace wavereel
