#pragma once

#include <span>

#include "render/frame/magnifiers.hpp"
#include "render/plan/panel_plan.hpp"
#include "render/resources/context.hpp"

namespace wavereel {

/// One output frame as it is put together: panels, then sprites, then the bytes that the host reads.
class FrameCanvas {
public:
    /// All that it will ask for.
    static void listPipelines(const FramePlan& frame, const std::vector<PanelPlan>& panels, PixelFormat format,
                              gpu::PipelineList& list);

    FrameCanvas(RenderContext& context, gpu::Commands& commands, const FramePlan& frame,
                const std::vector<PanelPlan>& panels, PixelFormat format);

    /// With its marks.
    void place(const PanelPlan& plan, gpu::DeviceImage& picture);

    /// A sprite without an image is white.
    void draw(std::span<const Sprite> sprites);

    /// `target` must have room for `packedBytes`.
    void pack(const gpu::Slice& target);

    static size_t packedBytes(Size size, PixelFormat format);

private:
    void compose(const PanelPlan& plan, gpu::DeviceImage& picture);
    void convert(const gpu::Slice& target);
    gpu::DeviceImage& blankImage();
    gpu::DeviceImage& image();

    RenderContext& context_;
    gpu::Commands& commands_;
    const FramePlan& frame_;
    const std::vector<PanelPlan>& panels_;
    PixelFormat format_;
    CanvasFormat canvas_;
    Magnifiers magnifiers_;
    gpu::DeviceImage* image_ = nullptr;
};

}  // namespace wavereel
