#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/image.hpp"
#include "gpu/device_info.hpp"
#include "render/options.hpp"
#include "render/raster_use.hpp"

namespace wavereel {

struct FramePlan;

/// Totals over every frame that has been waited for.
struct RenderStats {
    struct Pass {
        std::string name;
        double seconds = 0;  ///< On the device's clock.
    };
    std::vector<Pass> passes;     ///< In the order of drawing; "readback" is the last.
    double recordingSeconds = 0;  ///< On the host, during which other threads cannot submit.
    int64_t frames = 0;
    int64_t submissions = 0;
    double longestSubmission = 0;  ///< In seconds on the device's clock; 0 unless passes are timed.
    int64_t simulationSteps = 0;
    RasterUse raster;
    int devices = 0;  ///< That were opened.
    int64_t pipelines = 0;
    int64_t pipelinesMadeWhileRecording = 0;  ///< Each one kept other threads waiting, so there should be none.

    RenderStats& operator+=(const RenderStats& other);
};

/// A frame on its way from the device. It holds one readback buffer until it is destroyed, which must happen before
/// its renderer is.
class PendingFrame {
public:
    virtual ~PendingFrame() = default;

    /// Sleeps until the frame is drawn. The pixels last as long as this object. Throws MachineError, or
    /// InputError if the device cut a shader's loop short.
    virtual FrameView wait() = 0;
};

/// Does all that drawing a frame takes short of a device, shaders included. Throws InputError where drawing would.
void checkFrame(const FramePlan& plan);

/// Draws frames on one device, or on several that are alike, keeping pipelines, meshes and textures from one to the
/// next. A software device is opened several times over, where that keeps more cores busy and memory allows.
/// A frame's pixels depend on its plan alone. Any thread may call anything here, at any time.
class Renderer {
public:
    /// Throws as `listDevices` and `chooseDevices` do, and InputError for devices that are not alike.
    explicit Renderer(const RendererOptions& options = {});
    ~Renderer();

    /// Those that the options name.
    std::span<const DeviceInfo> devices() const;
    const DeviceInfo& device() const { return devices().front(); }

    /// Starts drawing and returns without waiting, unless the frame is so heavy that its submissions are timed. The
    /// plan is not needed afterwards. Throws InputError for a plan
    /// that cannot be drawn, or MachineError. Once the device is lost, every frame throws.
    /// A simulation may have a long way to go to the frame. `whileStepping` is called often then, and may throw.
    std::unique_ptr<PendingFrame> submit(const FramePlan& plan, PixelFormat format,
                                         const std::function<void()>& whileStepping = {});

    /// Whether too few frames are pending to keep every device busy.
    bool hasRoom() const;

    /// Draws one frame and waits for it.
    Image render(const FramePlan& plan);

    RenderStats stats() const;

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace wavereel
