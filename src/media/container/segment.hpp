#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "core/image.hpp"
#include "media/video/video_settings.hpp"

namespace wavereel {

/// Encodes a run of frames into a file that `joinSegments` can splice to others. The file does not say where in the
/// video it belongs, and its bytes depend on the settings and frames alone.
///
/// It keeps `VideoSettings::threads` cores busy, so run several at once. Everything here throws MachineError.
class SegmentEncoder {
public:
    /// Without `finish`, leaves no file.
    virtual ~SegmentEncoder() = default;

    /// Appends a frame of the settings' size in `pixelFormatFor(settings)`. The pixels are not needed afterwards.
    virtual void write(const FrameView& frame) = 0;

    /// Encodes the frames still held, and gives the file its name.
    virtual void finish() = 0;
};

/// `note` is the caller's own, such as the device and driver; `inspectSegment` gives it back.
std::unique_ptr<SegmentEncoder> openSegment(const std::filesystem::path& path, const VideoSettings& settings,
                                            const std::string& note = {});

struct SegmentInfo {
    int64_t frames = 0;
    std::string note;
};

/// Reads a segment whole and checks its hashes. Empty if it is missing, cut short, damaged or has other settings.
std::optional<SegmentInfo> inspectSegment(const std::filesystem::path& path, const VideoSettings& settings);

}  // namespace wavereel
