#include "render/canvas.hpp"

#include <algorithm>

#include "shaders/output.h"

namespace wavereel {
namespace {

constexpr gpu::Binding sampledInput{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER};

bool isFinished(const gpu::DeviceImage& picture) {
    return picture.spec().format == VK_FORMAT_R8G8B8A8_SRGB || picture.spec().format == VK_FORMAT_R8G8B8A8_UNORM;
}

}  // namespace

gpu::DeviceImage& FrameCanvas::blankImage() {
    return context_.scratch.image(commands_,
                                  {.name = "the frame",
                                   .width = frame_.size.width,
                                   .height = frame_.size.height,
                                   .format = VK_FORMAT_R16G16B16A16_SFLOAT,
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

void FrameCanvas::place(const Panel& panel, const ViewPlan& plan, gpu::DeviceImage& picture) {
    dither_ = dither_ || plan.state->dither;
    const bool startsAll = image_ == nullptr && panel.origin == glm::ivec2(0) && panel.size == frame_.size;
    const bool showsAll = panel.opacity == 1 && glm::vec2(panel.edge) == glm::vec2(0) && panel.edge.z >= 0;
    // The usual frame is one opaque view, which is then the canvas as it stands.
    if (frame_.panels.size() == 1 && startsAll && showsAll && !frame_.transparent && isFinished(picture)) {
        image_ = &picture;
        return;
    }
    if (startsAll) image_ = &blankImage();
    commands_.use(image(), gpu::Use::Storage);
    commands_.use(picture, gpu::Use::Sampled);
    context_.bindKernel(commands_, "compose.comp",
                        context_.pipelines.layout({{sampledInput, {1, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}}}),
                        {plan.transparent});
    commands_.push(gpu::Descriptors().sampled(0, context_.fetched(picture.view())).storageImage(1, image_->view()));
    commands_.pushConstants(shader::ComposeBlock{.edge = panel.edge,
                                                 .opacity = panel.opacity,
                                                 .origin = panel.origin,
                                                 .isLinear = plan.space == ColorSpace::Linear,
                                                 .isFirst = startsAll});
    commands_.dispatch(panel.size, {IMAGE_GROUP, IMAGE_GROUP});
    commands_.mark("compose");
}

void FrameCanvas::draw(std::span<const Sprite> sprites) {
    if (sprites.empty()) return;
    std::vector<VkImageView> views;
    for (const Sprite& sprite : sprites) {
        views.push_back(
            (sprite.image ? context_.assets.sprite(commands_, sprite.image) : context_.assets.white(commands_)).view());
    }
    const gpu::Layout& layout = context_.pipelines.layout({{sampledInput}});
    const gpu::TargetFormats formats = commands_.beginDrawing({.color = &image(), .rawColor = true});
    commands_.bindGraphics(context_.pipelines.graphics({.layout = layout.handle,
                                                        .vertex = context_.shader("sprite.vert"),
                                                        .fragment = context_.shader("sprite.frag"),
                                                        .targets = formats,
                                                        .depthWrite = false,
                                                        .blend = gpu::blendOver}),
                           layout);
    for (size_t index = 0; index < sprites.size(); ++index) {
        const Sprite& sprite = sprites[index];
        const glm::vec2 half = sprite.size / 2.0f;
        if (half.x <= 0 || half.y <= 0) continue;
        commands_.push(gpu::Descriptors().sampled(0, {views[index], context_.pipelines.sampler({})}));
        commands_.pushConstants(shader::SpriteBlock{.tint = glm::vec4(glm::vec3(sprite.tint), 1) * sprite.tint.a,
                                                    .center = sprite.origin + half,
                                                    .halfSize = half,
                                                    .turn = {std::cos(sprite.rotation), std::sin(sprite.rotation)},
                                                    .targetSize = {frame_.size.width, frame_.size.height},
                                                    .cornerRadius = std::min({sprite.cornerRadius, half.x, half.y})});
        vkCmdDraw(commands_.handle(), 6, 1, 0, 0);
    }
    commands_.endDrawing();
    commands_.mark("overlays");
}

size_t FrameCanvas::packedBytes(Size size, PixelFormat format) {
    return frameBytes(size, format) + 16;  // The last thread writes four pixels, however few are left.
}

void FrameCanvas::pack(PixelFormat format, const gpu::Slice& target) {
    if (context_.device.info().kind == DeviceKind::Cpu) {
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
    const gpu::Layout& layout = context_.pipelines.layout({{sampledInput, {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}}});
    const gpu::SampledImage source = context_.fetched(image_->rawView());
    const glm::ivec2 size(frame_.size.width, frame_.size.height);

    if (format == PixelFormat::Yuv420) {
        const Size even = evenSize(frame_.size);
        context_.bindKernel(commands_, "pack_yuv.comp", layout, {0, dither_, even.width % 8 == 0});
        commands_.push(gpu::Descriptors().sampled(0, source).storage(1, target));
        commands_.pushConstants(shader::PackBlock{.size = size});
        commands_.dispatch(even, {8 * 32, 2 * 2});
    } else {
        const uint32_t channels = format == PixelFormat::Rgb ? 3 : 4;
        context_.bindKernel(commands_, "pack_rgb.comp", layout,
                            {frame_.transparent && channels == 4, dither_, channels});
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
