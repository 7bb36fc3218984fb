#include "render/frame/canvas.hpp"

#include <algorithm>

#include "render/frame/mark_drawing.hpp"
#include "render/plan/programs.hpp"
#include "shaders/post/output.h"

namespace wavereel {
namespace {

constexpr VkFormat canvasFormat = VK_FORMAT_R16G16B16A16_SFLOAT;

bool coversFrame(const Panel& panel, const FramePlan& frame) {
    return panel.origin == glm::ivec2(0) && panel.size == frame.size;
}

/// The usual frame is one opaque view in bytes, which is then the canvas as it stands.
bool isOneFinishedPicture(const FramePlan& frame, const std::vector<PanelPlan>& panels) {
    if (panels.size() != 1 || frame.transparent) return false;
    const Panel& panel = *panels[0].panel;
    const ViewPlan& last = panels[0].views.back();
    const bool inBytes = last.colorFormat == VK_FORMAT_R8G8B8A8_SRGB || last.colorFormat == VK_FORMAT_R8G8B8A8_UNORM;
    const bool finished =
        last.showsMap() || (inBytes && (!last.effects.empty() || (!last.passes.empty() && !last.sumsPasses())));
    const bool showsAll = panel.opacity == 1 && glm::vec2(panel.edge) == glm::vec2(0) && panel.edge.z >= 0;
    return finished && showsAll && coversFrame(panel, frame);
}

VkFormat rawFormatOf(const FramePlan& frame, const std::vector<PanelPlan>& panels) {
    return isOneFinishedPicture(frame, panels) ? VK_FORMAT_R8G8B8A8_UNORM : canvasFormat;
}

gpu::PipelineSpec composePipeline(const PanelPlan& panel) {
    return {&pictureProgram("compose.comp", VK_DESCRIPTOR_TYPE_STORAGE_IMAGE), {panel.middle->transparent}};
}

gpu::PipelineSpec spritePipeline(const FramePlan& frame, const std::vector<PanelPlan>& panels) {
    static const gpu::Program program({builtInStage("sprite.vert"), builtInStage("sprite.frag")}, {{textureAt(0)}});
    return {.program = &program,
            .targets = {rawFormatOf(frame, panels)},
            .state = {.depthWrite = false, .blend = gpu::blendOver}};
}

gpu::DrawCost costOf(const Sprite& sprite, Size frame) {
    return {.perPixel = 300,
            .pixels = std::min<double>(sprite.size.x * sprite.size.y, static_cast<double>(frame.area())),
            .area = {0, 0, frame.width, frame.height}};
}

uint32_t channelsOf(PixelFormat format) {
    return format == PixelFormat::Rgb ? 3 : 4;
}

gpu::PipelineSpec packPipeline(const FramePlan& frame, const std::vector<PanelPlan>& panels, PixelFormat format) {
    const bool yuv = format == PixelFormat::Yuv420;
    const gpu::Program& program =
        pictureProgram(yuv ? "pack_yuv.comp" : "pack_rgb.comp", VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    const bool dither = std::ranges::any_of(panels, [](const PanelPlan& panel) { return panel.middle->state->dither; });
    if (yuv) return {&program, {0, dither, evenSize(frame.size).width % 8 == 0}};
    return {&program, {frame.transparent && format == PixelFormat::Rgba, dither, channelsOf(format)}};
}

}  // namespace

void FrameCanvas::listPipelines(const FramePlan& frame, const std::vector<PanelPlan>& panels, PixelFormat format,
                                gpu::PipelineList& list) {
    for (const PanelPlan& panel : panels) {
        if (!isOneFinishedPicture(frame, panels)) list.add(composePipeline(panel));
        listMarkPipelines(panel.marks, rawFormatOf(frame, panels), list);
    }
    Magnifiers::listPipelines(frame, rawFormatOf(frame, panels), list);
    if (!frame.sprites.empty()) list.add(spritePipeline(frame, panels));
    list.add(packPipeline(frame, panels, format));
}

gpu::DeviceImage& FrameCanvas::blankImage() {
    return context_.scratch.image(commands_,
                                  {.name = "the frame",
                                   .width = frame_.size.width,
                                   .height = frame_.size.height,
                                   .format = canvasFormat,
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
    if (!plan.marks.pieces.empty()) drawMarks(context_, commands_, plan, *image_, rawFormatOf(frame_, panels_));
}

void FrameCanvas::compose(const PanelPlan& plan, gpu::DeviceImage& picture) {
    const Panel& panel = *plan.panel;
    const bool startsAll = image_ == nullptr && coversFrame(panel, frame_);
    if (startsAll) image_ = &blankImage();
    commands_.use(image(), gpu::Use::Storage);
    commands_.use(picture, gpu::Use::Sampled);
    commands_.bind(context_.pipelines.get(composePipeline(plan)));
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
    commands_.bind(context_.pipelines.get(spritePipeline(frame_, panels_)));
    for (size_t index = 0; index < sprites.size(); ++index) {
        const Sprite& sprite = sprites[index];
        const glm::vec2 half = sprite.size / 2.0f;
        if (half.x <= 0 || half.y <= 0) continue;
        if (sprite.magnification) {
            magnifiers_.draw(sprite, views[index], rawFormatOf(frame_, panels_));
            commands_.bind(context_.pipelines.get(spritePipeline(frame_, panels_)));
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
    return frameBytes(size, format) + 16;  // The last thread writes four pixels, however few are left.
}

void FrameCanvas::pack(PixelFormat format, const gpu::Slice& target) {
    if (context_.tunedForSoftware) {
        convert(format, target);
    } else {
        // A shader's scattered writes cross the bus ten times slower than one copy does.
        const gpu::Slice packed = context_.scratch.buffer(commands_, "the packed frame", target.size);
        commands_.barrier();
        convert(format, packed);
        commands_.barrier();
        commands_.copy(packed, target);
    }
    commands_.mark("readback");
}

void FrameCanvas::convert(PixelFormat format, const gpu::Slice& target) {
    commands_.use(image(), gpu::Use::Sampled);
    commands_.bind(context_.pipelines.get(packPipeline(frame_, panels_, format)));
    const gpu::SampledImage source = context_.fetched(image_->rawView());
    const glm::ivec2 size(frame_.size.width, frame_.size.height);

    if (format == PixelFormat::Yuv420) {
        commands_.push(gpu::Descriptors().sampled(0, source).storage(1, target));
        commands_.pushConstants(shader::PackBlock{.size = size});
        commands_.dispatch(evenSize(frame_.size), {8 * 32, 2 * 2});
    } else {
        const uint32_t channels = channelsOf(format);
        // In runs that fit the least that Vulkan promises of a storage buffer's range and of a dispatch's width.
        constexpr size_t run = 1 << 23;
        for (size_t first = 0; first < frame_.size.area(); first += run) {
            const size_t count = std::min(run, frame_.size.area() - first);
            commands_.push(gpu::Descriptors().sampled(0, source).storage(
                1, target.part(first * channels, (count + 3) / 4 * 4 * channels)));
            commands_.pushConstants(
                shader::PackBlock{size, static_cast<uint32_t>(first), static_cast<uint32_t>(count)});
            commands_.dispatch({static_cast<int>(count), 1}, {4 * PACK_GROUP, 1});
        }
    }
}

}  // namespace wavereel
