#pragma once

#include <optional>
#include <string>

namespace wavereel {

/// What turns triangles into pixels. `Auto` depends on the device and the scene alone, never on a timing.
enum class Raster { Auto, Hardware, Compute };

/// A few steps take another way on a software device, whose costs differ. Either way works on any device, but
/// `Gpu` does not notice when lavapipe cuts a shader's loop short.
enum class Tuning { Auto, Gpu, Software };

struct RendererOptions {
    std::string device = "auto";  ///< As `chooseDevices` reads it.
    Raster raster = Raster::Auto;
    bool timePasses = false;  ///< Fill in `RenderStats::passes`.
    Tuning tuning = Tuning::Auto;
    /// Heavy frames go in several submissions, so that no driver's watchdog takes the device for hung. This makes each
    /// so many times shorter, and 0 keeps every frame whole. By default it is 1 for a GPU and 0 for software.
    /// It never changes a picture.
    std::optional<int> split;
    std::optional<int> mostSoftwareDevices;  ///< By default, as many as the cores suit.
};

}  // namespace wavereel
