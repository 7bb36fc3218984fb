#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "core/hash.hpp"
#include "scene/load.hpp"
#include "scene/scene.hpp"
#include "scene/tracks.hpp"

namespace wavereel {

/// A scene file under one set of overrides.
class Take {
public:
    /// Throws InputError with what is wrong with this scene alone; its warnings go to the context.
    Take(std::filesystem::path file, LoadOptions options, const LoadContext& context);

    /// The same file with more overrides. Throws likewise.
    Take changed(const std::vector<Override>& overrides, const LoadContext& context) const;

    /// Steps the physics far enough for every frame up to a time. Throws InputError.
    void simulateUntil(double seconds, Rational fps);

    const Scene& scene() const { return *scene_; }
    const Tracks& tracks() const { return tracks_; }

    /// Of the scene and its assets, without what is drawn over it or heard with it.
    const Hash& hash() const { return hash_; }

    SceneState stateAt(double seconds) const;

    /// The scene while the shutter is open for the frame at a time.
    std::vector<SceneState> exposureAt(double seconds, Rational fps) const;

private:
    std::filesystem::path file_;
    LoadOptions options_;
    std::shared_ptr<const Scene> scene_;
    Tracks tracks_;
    Hash hash_;
};

}  // namespace wavereel
