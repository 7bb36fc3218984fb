#pragma once

#include <map>

#include "render/frame_plan.hpp"
#include "render/resources/context.hpp"

namespace wavereel {

/// Keeps the pixels that a frame's sprites enlarge, before anything is drawn over them, and then draws those sprites.
class Magnifiers {
public:
    /// `canvas` is the format of its raw view.
    static void listPipelines(const FramePlan& frame, VkFormat canvas, gpu::PipelineList& list);

    Magnifiers(RenderContext& context, gpu::Commands& commands, const FramePlan& frame)
        : context_(context), commands_(commands), frame_(frame) {}

    /// Call it once each panel is on the canvas.
    void capture(const Panel& panel, gpu::DeviceImage& canvas);

    /// While drawing into the canvas. It binds a pipeline of its own. `glyphs` is the sprite's image.
    void draw(const Sprite& sprite, VkImageView glyphs, VkFormat canvas);

private:
    RenderContext& context_;
    gpu::Commands& commands_;
    const FramePlan& frame_;
    std::map<const Magnification*, gpu::DeviceImage*> captured_;
};

}  // namespace wavereel
