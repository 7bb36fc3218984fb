#include "render/renderer.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>

#include "core/error.hpp"
#include "render/frame/frame_recorder.hpp"

namespace wavereel {

class Renderer::Implementation {
public:
    explicit Implementation(const RendererOptions& options)
        : timed_(options.timePasses), context_(options), recorder_(context_, options.raster) {}

    const DeviceInfo& device() const { return context_.device.info(); }

    std::unique_ptr<PendingFrame> submit(const FramePlan& plan, PixelFormat format) {
        std::vector<PanelPlan> panels = planPanels(plan, context_.tunedForSoftware && cutsLoopsShort(device()));
        const RasterUse raster = recorder_.prepare(plan, panels, format);
        auto frame =
            std::make_unique<Frame>(*this, takeSlot(FrameCanvas::packedBytes(plan.size, format)), plan.size, format);
        gpu::Commands& commands = frame->slot().commands;

        const std::scoped_lock lock(queueMutex_);
        const auto start = std::chrono::steady_clock::now();
        raster_ += raster;
        commands.begin();
        try {
            frame->loopAlarms = recorder_.record(commands, plan, panels, format, frame->slot().readback->whole());
        } catch (...) {
            // Later frames count on the uploads and layout changes recorded so far.
            commands.submit();
            throw;
        }
        commands.submit();
        recordingSeconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        return frame;
    }

    RenderStats stats() const {
        const std::scoped_lock lock(queueMutex_, slotMutex_);
        RenderStats totals{.passes = passes_,
                           .recordingSeconds = recordingSeconds_,
                           .frames = frames_,
                           .submissions = submissions_,
                           .longestSubmission = longestSubmission_,
                           .raster = raster_,
                           .pipelines = static_cast<int64_t>(context_.pipelines.count()),
                           .pipelinesMadeWhileRecording = static_cast<int64_t>(context_.pipelines.unpreparedCount())};
        std::ranges::stable_partition(totals.passes, [](const auto& pass) { return pass.name != "readback"; });
        return totals;
    }

private:
    /// What one frame in flight needs for itself.
    struct Slot {
        gpu::Commands commands;
        std::optional<gpu::Buffer> readback;
    };

    class Frame final : public PendingFrame {
    public:
        Frame(Implementation& owner, std::unique_ptr<Slot> slot, Size size, PixelFormat format)
            : owner_(owner), slot_(std::move(slot)), size_(size), format_(format) {}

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

        FrameView wait() override {
            slot_->commands.wait();
            loopAlarms.throwIfRaised();
            if (!std::exchange(counted_, true)) owner_.count(slot_->commands.report());
            const auto* bytes = reinterpret_cast<const uint8_t*>(slot_->readback->whole().mapped);
            return {size_, format_, {bytes, frameBytes(size_, format_)}};
        }

    private:
        Implementation& owner_;
        std::unique_ptr<Slot> slot_;
        Size size_;
        PixelFormat format_;
        bool counted_ = false;
    };

    std::unique_ptr<Slot> takeSlot(size_t readbackBytes) {
        std::unique_ptr<Slot> slot;
        if (const std::scoped_lock lock(slotMutex_); !idleSlots_.empty()) {
            slot = std::move(idleSlots_.back());
            idleSlots_.pop_back();
        }
        if (slot == nullptr)
            slot =
                std::make_unique<Slot>(gpu::Commands(context_.device, gpu::Budget().dividedBy(context_.split), timed_));
        if (!slot->readback || slot->readback->whole().size != readbackBytes) {
            slot->readback.emplace(context_.device, readbackBytes, gpu::Memory::Readback, "a frame's readback");
        }
        return slot;
    }

    void returnSlot(std::unique_ptr<Slot> slot) {
        const std::scoped_lock lock(slotMutex_);
        idleSlots_.push_back(std::move(slot));
    }

    void count(const gpu::FrameReport& report) {
        const std::scoped_lock lock(slotMutex_);
        ++frames_;
        submissions_ += report.submissions;
        longestSubmission_ = std::max(longestSubmission_, report.longestSubmission);
        for (const auto& [name, seconds] : report.passes) {
            auto pass = std::ranges::find(passes_, name, &RenderStats::Pass::name);
            if (pass == passes_.end()) pass = passes_.insert(pass, {name});
            pass->seconds += seconds;
        }
    }

    bool timed_;

    mutable std::mutex queueMutex_;  // Held from the start of a recording to its submission.
    RenderContext context_;
    FrameRecorder recorder_;
    double recordingSeconds_ = 0;
    RasterUse raster_;

    mutable std::mutex slotMutex_;
    std::vector<std::unique_ptr<Slot>> idleSlots_;
    std::vector<RenderStats::Pass> passes_;
    int64_t frames_ = 0;
    int64_t submissions_ = 0;
    double longestSubmission_ = 0;
};

void checkFrame(const FramePlan& plan) {
    planPanels(plan);
}

Renderer::Renderer(const RendererOptions& options) : implementation_(std::make_unique<Implementation>(options)) {}

Renderer::~Renderer() = default;

const DeviceInfo& Renderer::device() const {
    return implementation_->device();
}

std::unique_ptr<PendingFrame> Renderer::submit(const FramePlan& plan, PixelFormat format) {
    return implementation_->submit(plan, format);
}

Image Renderer::render(const FramePlan& plan) {
    const std::unique_ptr<PendingFrame> frame = submit(plan, PixelFormat::Rgba);
    Image image(plan.size);
    std::ranges::copy(frame->wait().bytes, image.rgba.begin());
    return image;
}

RenderStats Renderer::stats() const {
    return implementation_->stats();
}

}  // namespace wavereel
