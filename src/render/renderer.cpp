#include "render/renderer.hpp"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "core/machine.hpp"
#include "core/parallel.hpp"
#include "render/device_renderer.hpp"
#include "render/plan/software_memory.hpp"

namespace wavereel {
namespace {

/// One frame is drawn while the next is recorded, and the one before it is encoded.
constexpr int framesPerDevice = 2;

/// A software device sets up its triangles on one thread, while its others wait. Several keep the cores busy.
int softwareDevicesFor(const Machine& machine) {
    return std::min(machine.cores, 2 + machine.cores / 4);
}

/// What each device of a list is opened by.
std::vector<std::string> namesIn(const std::string& wanted) {
    if (!namesSeveral(wanted)) return {wanted};
    const std::vector<DeviceInfo> devices = chooseDevices(listDevices(), wanted);
    std::vector<std::string> names;
    for (const DeviceInfo& device : devices) {
        if (!device.isLike(devices[0])) {
            throw InputError(fmt::format(R"("{}" and "{}" would draw different pictures; name devices of one kind)",
                                         devices[0].name, device.name));
        }
        names.push_back(std::to_string(device.index));
    }
    return names;
}

}  // namespace

/// Deals each frame to the device that has the fewest.
class Renderer::Implementation {
public:
    explicit Implementation(RendererOptions options) : options_(std::move(options)) {
        const std::vector<std::string> names = namesIn(options_.device);
        for (const std::string& name : names) members_.emplace_back().name = name;
        forEachInParallel(names.size(), [&](size_t index) { open(members_[index]); });
        for (const Member& member : members_) devices_.push_back(member.renderer->device());
        inUse_ = members_.size();
        if (devices_.size() > 1 || devices_[0].kind != DeviceKind::Cpu) return;

        // These are opened when a frame finds the others busy.
        const Machine machine = thisMachine();
        spareBytes_ = machine.memoryBytes / 4;
        const int count = std::min(softwareDevicesFor(machine), options_.mostSoftwareDevices.value_or(machine.cores));
        while (std::ssize(members_) < count) members_.emplace_back().name = names[0];
    }

    std::span<const DeviceInfo> devices() const { return devices_; }

    std::unique_ptr<PendingFrame> submit(const FramePlan& plan, PixelFormat format,
                                         const std::function<void()>& whileStepping) {
        std::vector<PanelPlan> panels = planPanels(plan, members_[0].renderer->checksLoops(), format);
        const size_t spares = members_.size() - devices_.size();
        const size_t affordable = spares == 0 ? 0 : std::min<size_t>(spares, spareBytes_ / softwareBytesOf(panels));

        std::unique_lock lock(mutex_);
        inUse_ = devices_.size() + affordable;
        Member& member = *std::ranges::min_element(members_.begin(), members_.begin() + static_cast<ptrdiff_t>(inUse_),
                                                   {}, &Member::frames);
        std::shared_ptr<const void> claim = member.claims;
        lock.unlock();
        return open(member).submit(plan, panels, format, whileStepping, std::move(claim));
    }

    bool hasRoom() const {
        const std::scoped_lock lock(mutex_);
        int64_t frames = 0;
        for (const Member& member : members_) frames += member.frames();
        return frames < framesPerDevice * static_cast<int64_t>(inUse_);
    }

    RenderStats stats() const {
        RenderStats totals;
        for (const Member& member : members_) {
            if (member.isOpen) totals += member.renderer->stats();
        }
        std::ranges::stable_partition(totals.passes, [](const auto& pass) { return pass.name != "readback"; });
        return totals;
    }

private:
    struct Member {
        std::string name;
        std::mutex opening;
        std::optional<DeviceRenderer> renderer;
        std::atomic<bool> isOpen = false;
        std::shared_ptr<const int> claims = std::make_shared<int>();  ///< Each of its pending frames holds a copy.

        int64_t frames() const { return claims.use_count() - 1; }
    };

    DeviceRenderer& open(Member& member) const {
        const std::scoped_lock lock(member.opening);
        if (!member.isOpen) {
            RendererOptions own = options_;
            own.device = member.name;
            member.renderer.emplace(own);
            member.isOpen = true;
        }
        return *member.renderer;
    }

    RendererOptions options_;
    std::deque<Member> members_;
    std::vector<DeviceInfo> devices_;  ///< Of the first members, which were asked for.
    int64_t spareBytes_ = 0;           ///< What the others may take together.

    mutable std::mutex mutex_;
    size_t inUse_ = 0;  ///< How many members the last frame could go to.
};

RenderStats& RenderStats::operator+=(const RenderStats& other) {
    for (const auto& [name, seconds] : other.passes) {
        auto pass = std::ranges::find(passes, name, &Pass::name);
        if (pass == passes.end()) pass = passes.insert(pass, {name});
        pass->seconds += seconds;
    }
    recordingSeconds += other.recordingSeconds;
    frames += other.frames;
    submissions += other.submissions;
    longestSubmission = std::max(longestSubmission, other.longestSubmission);
    simulationSteps += other.simulationSteps;
    raster += other.raster;
    devices += other.devices;
    pipelines += other.pipelines;
    pipelinesMadeWhileRecording += other.pipelinesMadeWhileRecording;
    return *this;
}

void checkFrame(const FramePlan& plan) {
    planPanels(plan);
}

Renderer::Renderer(const RendererOptions& options) : implementation_(std::make_unique<Implementation>(options)) {}

Renderer::~Renderer() = default;

std::span<const DeviceInfo> Renderer::devices() const {
    return implementation_->devices();
}

std::unique_ptr<PendingFrame> Renderer::submit(const FramePlan& plan, PixelFormat format,
                                               const std::function<void()>& whileStepping) {
    return implementation_->submit(plan, format, whileStepping);
}

bool Renderer::hasRoom() const {
    return implementation_->hasRoom();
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
