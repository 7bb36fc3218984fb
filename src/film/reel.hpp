#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/image.hpp"
#include "core/rational.hpp"
#include "media/tracks.hpp"
#include "scene/description/shader_use.hpp"
#include "scene/state/view.hpp"

namespace wavereel {

class AssetCache;     // assets/asset_cache.hpp
struct FramePlan;     // render/frame_plan.hpp
struct TestSettings;  // scene/description/scene.hpp
class Graphics;
class LoadedScene;
class Timeline;

/// What the command line may change about a file.
struct ReelOptions {
    std::vector<std::string> sets;  ///< Each `PATH=VALUE`, as `--set` takes it. They apply in order.

    // These replace the keys of `output`, after `sets`.
    std::optional<Size> size;
    std::string fps;  ///< As typed, such as "29.97" or "30000/1001"; empty for the file's.
    std::optional<double> duration;
    std::optional<int> samples;

    /// Overlays get the places of the full size, and frames are drawn small, with one sample unless `samples` says
    /// more, and no blur.
    bool draft = false;

    View view;                     ///< For every panel that names no mode of its own.
    std::string mesh;              ///< The shape or model that shows a .shader file; empty for the default.
    std::optional<ShaderUse> use;  ///< How such a file is shown; empty for a guess.

    AovSet aovs;  ///< What each frame holds beside its colour.

    bool strict = false;    ///< A missing texture or material library of a model is an error, not a warning.
    bool testSize = false;  ///< Take the size from `test.size` where the file has one and `size` is not given.
    double latestTime = 0;  ///< `plan` will be asked for times up to this, if that lies past the duration.
    std::string moment;     ///< A time by its markers, such as "steep + 0.5", which counts as `latestTime` does.
    /// It will be asked for no frame after this, but for `latestTime`. Physics is then stepped no further.
    std::optional<int64_t> lastFrame;
    /// Every frame that a video may play is tried now. Otherwise damage is found when `plan` reaches it.
    bool decodesVideos = false;
};

/// Everything that one output shows and plays: a scene, a film, or a shader or model on a default stage.
/// It needs no device and never changes, so any thread may call anything here at any time.
class Reel {
public:
    /// Reads and checks the file and all that it names, down to fonts and sounds, and steps its physics.
    /// Every file read or sought is added to `inputs`, also on failure. Warnings go to `warnings`.
    /// Throws InputError with everything that is wrong, and MachineError for a font package that is not installed.
    Reel(const std::filesystem::path& file, const ReelOptions& options, AssetCache& assets, InputFiles& inputs,
         Diagnostics& warnings);

    /// Whether the file lists shots.
    bool isFilm() const { return filmGraphics_ != nullptr; }

    Size size() const { return size_; }
    Rational fps() const { return fps_; }
    int64_t frameCount() const { return frameCount_; }
    bool transparent() const { return transparent_; }

    /// The time of the options' `moment`, if they have one.
    std::optional<double> moment() const { return moment_; }

    /// The frame at a time, which for frame n is `frameTime(n, fps())`. The same time gives the same plan.
    /// Throws InputError for an expression that has no finite value then, or a video that is damaged there.
    FramePlan plan(double seconds) const;

    /// Roughly the most memory that one thread holds while it plans frames and has them drawn, apart from their colour.
    int64_t planningBytes() const;

    /// Of all that the pictures of these frames depend on, but for the program and the device. Where the files lie
    /// does not count, and neither does sound. In a film only what the frames show counts, and not when they show it:
    /// frames that merely move keep their hash.
    Hash contentHash(FrameRange frames) const;

    /// The frames, in rising order and without frame 0, at which a shot or a cross-fade begins or ends.
    /// Segments that break there are reused when other shots change.
    std::vector<int64_t> cutPoints() const;

    /// What the id pass holds for each object and emitter, by name; null without that pass.
    const std::map<std::string, uint32_t>* objectIds() const { return objectIds_.get(); }

    const VideoTracks& tracks() const { return tracks_; }
    const TestSettings& test() const;

    /// The triangles, bounds, materials and clips of the file's own models, in a few lines for each.
    std::string describeModels() const;

private:
    std::shared_ptr<const LoadedScene> main_;
    std::shared_ptr<const Timeline> timeline_;
    std::shared_ptr<const Graphics> filmGraphics_;  ///< Over every shot, on the film's clock; null for a scene.
    Size size_;
    Rational fps_;
    int64_t frameCount_ = 0;
    int64_t videoBytes_ = 0;
    bool transparent_ = false;
    std::optional<double> moment_;
    VideoTracks tracks_;
    AovSet aovs_;
    std::shared_ptr<const std::map<std::string, uint32_t>> objectIds_;
    Hash aovHash_;  ///< Of those two.
};

}  // namespace wavereel
