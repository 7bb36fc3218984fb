#include "render/device_renderer.hpp"

#include <chrono>

#include "core/error.hpp"
#include "render/frame/aov_canvas.hpp"

namespace wavereel {

class DeviceRenderer::Frame final : public PendingFrame {
public:
    Frame(DeviceRenderer& owner, Size size, PixelFormat format, std::shared_ptr<const void> claim)
        : owner_(owner),
          claim_(std::move(claim)),
          slot_(owner.takeSlot(FrameCanvas::packedBytes(size, format))),
          size_(size),
          format_(format) {}

    ~Frame() override {
        try {
            slot_->commands.wait();
        } catch (const MachineError&) {
            return;  // The device is lost, and whoever waits for a frame has been told.
        }
        slot_->commands.release();
        owner_.returnSlot(std::move(slot_));
    }

    LoopAlarms loopAlarms;

    Slot& slot() { return *slot_; }

    /// Where the device is to put these planes; empty if there are none.
    gpu::Slice makeRoomFor(const AovSet& aovs) {
        if (!aovs.any()) return {};
        std::optional<gpu::Buffer>& buffer = slot_->aovReadback;
        const size_t bytes = AovCanvas::bytesOf(size_, aovs);
        if (!buffer || buffer->whole().size != bytes)
            buffer.emplace(owner_.context_.device, bytes, gpu::Memory::Readback, "a frame's passes");
        aovs_ = AovCanvas::planesIn(buffer->whole(), size_, aovs);
        return buffer->whole();
    }

    FrameView wait() override {
        slot_->commands.wait();
        loopAlarms.throwIfRaised();
        if (!std::exchange(counted_, true)) owner_.count(slot_->commands.report());
        const auto* bytes = reinterpret_cast<const uint8_t*>(slot_->readback->whole().mapped);
        return {size_, format_, {bytes, frameBytes(size_, format_)}, aovs_};
    }

private:
    DeviceRenderer& owner_;
    std::shared_ptr<const void> claim_;
    std::unique_ptr<Slot> slot_;
    Size size_;
    PixelFormat format_;
    AovPlanes aovs_;
    bool counted_ = false;
};

DeviceRenderer::DeviceRenderer(const RendererOptions& options)
    : timed_(options.timePasses),
      context_(options),
      recorder_(context_, options.raster),
      simulator_(context_, recorder_, queueMutex_, options) {}

std::unique_ptr<PendingFrame> DeviceRenderer::submit(const FramePlan& plan, std::vector<PanelPlan>& panels,
                                                     PixelFormat format, const std::function<void()>& whileStepping,
                                                     std::shared_ptr<const void> claim) {
    const RasterUse raster = recorder_.prepare(plan, panels, format);
    simulator_.supply(panels, whileStepping);
    auto frame = std::make_unique<Frame>(*this, plan.size, format, std::move(claim));
    gpu::Commands& commands = frame->slot().commands;
    const gpu::Slice aovs = frame->makeRoomFor(plan.aovs);

    const std::scoped_lock lock(queueMutex_);
    const auto start = std::chrono::steady_clock::now();
    recorded_.raster += raster;
    commands.record([&] {
        frame->loopAlarms = recorder_.record(commands, plan, panels, format, frame->slot().readback->whole(), aovs);
    });
    recorded_.recordingSeconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return frame;
}

RenderStats DeviceRenderer::stats() const {
    RenderStats totals{.devices = 1,
                       .pipelines = static_cast<int64_t>(context_.pipelines.count()),
                       .pipelinesMadeWhileRecording = static_cast<int64_t>(context_.pipelines.unpreparedCount())};
    totals += simulator_.stats();
    const std::scoped_lock lock(queueMutex_, slotMutex_);
    totals += recorded_;
    totals += drawn_;
    return totals;
}

std::unique_ptr<DeviceRenderer::Slot> DeviceRenderer::takeSlot(size_t readbackBytes) {
    std::unique_ptr<Slot> slot;
    if (const std::scoped_lock lock(slotMutex_); !idleSlots_.empty()) {
        slot = std::move(idleSlots_.back());
        idleSlots_.pop_back();
    }
    if (slot == nullptr)
        slot = std::make_unique<Slot>(gpu::Commands(context_.device, gpu::Budget().dividedBy(context_.split), timed_));
    if (!slot->readback || slot->readback->whole().size != readbackBytes) {
        slot->readback.emplace(context_.device, readbackBytes, gpu::Memory::Readback, "a frame's readback");
    }
    return slot;
}

void DeviceRenderer::returnSlot(std::unique_ptr<Slot> slot) {
    const std::scoped_lock lock(slotMutex_);
    idleSlots_.push_back(std::move(slot));
}

void DeviceRenderer::count(const gpu::FrameReport& report) {
    RenderStats frame{.frames = 1, .submissions = report.submissions, .longestSubmission = report.longestSubmission};
    for (const auto& [name, seconds] : report.passes) frame.passes.push_back({name, seconds});
    const std::scoped_lock lock(slotMutex_);
    drawn_ += frame;
}

}  // namespace wavereel
