#pragma once

#include <map>

#include "render/frame/canvas_format.hpp"
#include "render/frame_plan.hpp"
#include "render/resources/context.hpp"

namespace wavereel {

/// Keeps the pixels that a frame's sprites enlarge, before anything is drawn over them, and then draws those sprites.
class Magnifiers {
public:
    static void listPipelines(const FramePlan& frame, CanvasFormat canvas, gpu::PipelineList& list);

    Magnifiers(RenderContext& context, gpu::Commands& commands, const FramePlan& frame, CanvasFormat canvas)
        : context_(context), commands_(commands), frame_(frame), canvas_(canvas) {}

    /// Call it once each panel is on the canvas.
    void capture(const Panel& panel, gpu::DeviceImage& canvas);

    /// While drawing into the canvas. It binds a pipeline of its own. `glyphs` is the sprite's image.
    void draw(const Sprite& sprite, VkImageView glyphs);

private:
    RenderContext& context_;
    gpu::Commands& commands_;
    const FramePlan& frame_;
    CanvasFormat canvas_;
    std::map<const Magnification*, gpu::DeviceImage*> captured_;
};

}  // namespace wavereel
