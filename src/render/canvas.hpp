#pragma once

#include <span>

#include "render/context.hpp"
#include "render/frame_plan.hpp"
#include "render/plan/view_plan.hpp"

namespace wavereel {

/// One output frame as it is put together: panels, then sprites, then the bytes that the host reads.
class FrameCanvas {
public:
    FrameCanvas(RenderContext& context, gpu::Commands& commands, const FramePlan& frame)
        : context_(context), commands_(commands), frame_(frame) {}

    /// `picture` is as `Rasterizer::drawColor` gives it.
    void place(const Panel& panel, const ViewPlan& plan, gpu::DeviceImage& picture);

    /// A sprite without an image is white.
    void draw(std::span<const Sprite> sprites);

    /// `target` must have room for `packedBytes`.
    void pack(PixelFormat format, const gpu::Slice& target);

    static size_t packedBytes(Size size, PixelFormat format);

private:
    void convert(PixelFormat format, const gpu::Slice& target);
    gpu::DeviceImage& blankImage();
    gpu::DeviceImage& image();

    RenderContext& context_;
    gpu::Commands& commands_;
    const FramePlan& frame_;
    gpu::DeviceImage* image_ = nullptr;  ///< Its raw view holds sRGB values times alpha.
    bool dither_ = false;
};

}  // namespace wavereel
