#pragma once

#include <filesystem>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "core/hash.hpp"
#include "core/once_map.hpp"
#include "scene/description/scene.hpp"
#include "scene/evaluation/tracks.hpp"
#include "scene/evaluation/triangle_tree.hpp"
#include "scene/load.hpp"

namespace wavereel {

/// A scene file under one set of overrides.
class LoadedScene {
public:
    const Scene& scene() const { return *scene_; }
    const Tracks& tracks() const { return physics_->tracks; }

    /// Of the scene and its assets, without what is drawn over it or heard with it. `simulateAll` completes it.
    const Hash& hash() const { return hash_; }

    /// The same for scenes of one file whose overrides differ only under these top-level keys.
    Hash sourceApartFrom(std::initializer_list<std::string_view> keys) const;

    /// Of one of its objects, made when they are first asked for. Any thread may call this.
    const TriangleTree& trianglesOf(const Object& object) const;

    SceneState stateAt(double seconds) const;

    /// The scene while the shutter is open for the frame at a time.
    std::vector<SceneState> exposureAt(double seconds, Rational fps) const;

    /// For `Panel::aovInstants`.
    std::vector<SceneState> aovInstantsAt(double seconds, Rational fps, const AovSet& aovs) const;

    /// Roughly the memory that an exposure takes, from when it is planned until it is drawn.
    int64_t exposureBytes() const;

private:
    friend class SceneCache;

    /// One simulation, for all the scenes whose bodies move alike.
    struct Physics {
        std::shared_ptr<const Scene> scene;
        std::optional<double> until;  ///< Empty while no frame needs it.
        Tracks tracks;
    };

    LoadedScene(std::filesystem::path file, LoadOptions options)
        : file_(std::move(file)), options_(std::move(options)) {}

    SceneState keptAlive(SceneState state) const;
    void load(const LoadContext& context);
    void completeHash();
    int instantCount() const;
    Hash overridesUnder(std::string_view key) const;

    std::filesystem::path file_;
    LoadOptions options_;
    std::shared_ptr<Scene> scene_;  ///< Its automatic camera waits for the physics.
    std::shared_ptr<Physics> physics_;
    std::unique_ptr<OnceMap<const Object*, TriangleTree>> triangles_ =
        std::make_unique<OnceMap<const Object*, TriangleTree>>();
    Hash hash_;
    int64_t instantBytes_ = 0;
};

/// The scenes of one reel while it is being opened. However many shots and views show a scene, it is loaded once for
/// each set of overrides, and simulated once for each way in which its bodies can move.
class SceneCache {
public:
    /// With `looksAhead`, each frame also needs its scenes as they are a frame later.
    explicit SceneCache(const LoadContext& context, bool looksAhead = false)
        : context_(context), looksAhead_(looksAhead) {}

    /// Throws InputError with what is wrong with this scene alone; its warnings go to the context.
    std::shared_ptr<const LoadedScene> load(std::filesystem::path file, LoadOptions options);

    /// The same file with more overrides. Throws likewise.
    std::shared_ptr<const LoadedScene> changed(const LoadedScene& loaded, const std::vector<Override>& overrides);

    /// Notes that frames up to a time will be asked of a scene.
    void willShow(const LoadedScene& loaded, double seconds, Rational fps);

    /// Steps the physics for all of those frames, and has automatic cameras take the bodies in. Until then no body
    /// moves, and no scene's hash is complete. Mistakes go to the context.
    void simulateAll();

    /// Of every object with a mesh, and every emitter, in all the scenes so far.
    std::set<std::string> objectNames() const;

private:
    LoadContext context_;
    bool looksAhead_;
    std::map<Hash, std::shared_ptr<LoadedScene>> scenes_;
    std::map<Hash, std::shared_ptr<LoadedScene::Physics>> simulations_;
    std::vector<std::shared_ptr<LoadedScene::Physics>> shown_;
    std::set<const LoadedScene*> awaitingBodies_;  ///< Their cameras frame bodies.
};

}  // namespace wavereel
