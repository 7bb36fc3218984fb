#pragma once

#include <mutex>

#include "render/frame/frame_recorder.hpp"
#include "render/renderer.hpp"
#include "render/simulator.hpp"

namespace wavereel {

/// One of a renderer's devices, with all that it keeps from frame to frame. Any thread may call anything.
class DeviceRenderer {
public:
    /// `options.device` names one.
    explicit DeviceRenderer(const RendererOptions& options);

    const DeviceInfo& device() const { return context_.device.info(); }
    bool checksLoops() const { return context_.checksLoops(); }

    /// As `Renderer::submit`, with the plan's panels. `claim` is let go once the frame is destroyed.
    std::unique_ptr<PendingFrame> submit(const FramePlan& plan, std::vector<PanelPlan>& panels, PixelFormat format,
                                         const std::function<void()>& whileStepping, std::shared_ptr<const void> claim);

    RenderStats stats() const;

private:
    /// What one frame in flight needs for itself.
    struct Slot {
        gpu::Commands commands;
        std::optional<gpu::Buffer> readback;
        std::optional<gpu::Buffer> aovReadback;
    };
    class Frame;

    std::unique_ptr<Slot> takeSlot(size_t readbackBytes);
    void returnSlot(std::unique_ptr<Slot> slot);
    void count(const gpu::FrameReport& report);

    bool timed_;

    mutable std::mutex queueMutex_;  // Held from the start of a recording to its submission.
    RenderContext context_;
    FrameRecorder recorder_;
    RenderStats recorded_;

    Simulator simulator_;

    mutable std::mutex slotMutex_;
    std::vector<std::unique_ptr<Slot>> idleSlots_;
    RenderStats drawn_;
};

}  // namespace wavereel
