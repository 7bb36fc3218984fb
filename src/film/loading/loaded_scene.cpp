#include "film/loading/loaded_scene.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/paths.hpp"
#include "film/loading/frame_span.hpp"
#include "film/loading/spoken_cues.hpp"
#include "physics/simulate.hpp"
#include "scene/evaluation/evaluate.hpp"
#include "scene/evaluation/framing.hpp"
#include "scene/evaluation/moving_surface.hpp"

namespace wavereel {
namespace {

/// Of the files by name and content, so that it stays the same in a checkout that lies elsewhere.
Hash hashOfAssets(const InputFiles& files) {
    Hash hash;
    for (const auto& [path, content] : files.all()) {
        // The scene and its includes count by what they say, which leaves out their captions and sounds.
        if (files.isUsedAs(path, FileUse::Content)) hash = hash.then(path.filename().string()).then(content);
    }
    return hash;
}

/// A value's text does not say which folder its file names start from.
Hash withFolders(Hash hash, const Json& value) {
    if (value.isString() && value.source) hash = hash.then(value.source->folder.native());
    for (const Json& item : value.items) hash = withFolders(hash, item);
    return hash;
}

Hash withOverride(const Hash& hash, const Override& change) {
    return withFolders(hash.then(change.path).then(toText(change.value)).then(hashNumbers(change.isOptional)),
                       change.value);
}

std::string topKeyOf(const Override& change) {
    return change.path.substr(0, change.path.find_first_of(".["));
}

template <class... Lists>
size_t bytesOfLists(const Lists&... lists) {
    return (std::span(lists).size_bytes() + ...);
}

/// The state itself, the draw lists that are made from it, and their copies for two frames on the device.
int64_t bytesToDraw(const Scene& scene) {
    const SceneState state = evaluate(scene, 0);
    constexpr size_t bytesPerCopy = 256;
    constexpr size_t bytesPerDraw = 2048;  // With a material of its own, and its commands.
    constexpr size_t copiesOfPose = 4;
    size_t bytes = 0;
    for (const ObjectState& object : state.objects) {
        bytes += bytesPerDraw + bytesPerCopy * object.worldFromObject.size();
        if (!object.posed) continue;
        const Mesh& mesh = *object.mesh;
        bytes += copiesOfPose * bytesOfLists(mesh.positions, mesh.normals, mesh.uvs, mesh.tangents, mesh.indices);
    }
    for (const Object& object : scene.objects) {
        const bool mayAppear = object.hider >= 0 && !object.isNeverVisible;
        if (mayAppear) bytes += object.geometry.parts.size() * (bytesPerDraw + bytesPerCopy * object.count);
    }
    return static_cast<int64_t>(bytes);
}

}  // namespace

void LoadedScene::load(const LoadContext& context) {
    InputFiles files = context.inputs.nested();
    Diagnostics diagnostics;
    options_.markers.readCues = readSpokenCues;
    scene_ = loadScene(file_, {context.assets, files, diagnostics, context.missing, context.playVideo}, options_);
    if (!scene_->usesFilmMarkers) options_.markers.given.clear();  // So all its shots share it, wherever they lie.
    for (const Diagnostic& diagnostic : diagnostics.all()) context.diagnostics.add(diagnostic);
    hash_ = scene_->presentation.document.then(hashOfAssets(files));
    instantBytes_ = bytesToDraw(*scene_);
}

void LoadedScene::completeHash() {
    if (const std::optional<double> seconds = scene_->output.duration.settle())
        hash_ = hash_.then(hashNumbers(*seconds));

    // A simulation that starts after the physics ends sees the bodies where that left them.
    const double until = physics_->until.value_or(0);
    const auto startsLater = [&](const TextureSimulation& simulation) { return simulation.start > until; };
    if (!tracks().byObject.empty() && std::ranges::any_of(scene_->simulations, startsLater))
        hash_ = hash_.then("physics").then(hashNumbers(until));
}

Hash LoadedScene::sourceApartFrom(std::initializer_list<std::string_view> keys) const {
    Hash hash = hashOf(resolvedName(file_).native()).then(options_.mesh.value_or(""));
    if (options_.use) hash = hash.then(shaderUseNames[static_cast<size_t>(*options_.use)]);
    for (const Override& change : options_.overrides) {
        if (std::ranges::count(keys, topKeyOf(change)) == 0) hash = withOverride(hash, change);
    }
    for (const Marker& marker : options_.markers.given)
        hash = hash.then(marker.name).then(hashNumbers(marker.time, marker.end));
    return hash;
}

Hash LoadedScene::overridesUnder(std::string_view key) const {
    Hash hash;
    for (const Override& change : options_.overrides) {
        if (topKeyOf(change) == key) hash = withOverride(hash, change);
    }
    return hash;
}

int LoadedScene::instantCount() const {
    const Output& output = scene_->output;
    return output.shutter > 0 ? std::max(2, (output.samples + 3) / 4) : 1;
}

int64_t LoadedScene::exposureBytes() const {
    return instantCount() * instantBytes_;
}

const TriangleTree& LoadedScene::trianglesOf(const Object& object) const {
    if (object.triangles) return *object.triangles;
    return triangles_->get(&object, [&] { return TriangleTree(object.geometry.parts); });
}

SceneState LoadedScene::stateAt(double seconds) const {
    return keptAlive(evaluate(*scene_, seconds, tracks()));
}

SceneState LoadedScene::keptAlive(SceneState state) const {
    if (!scene_->simulations.empty()) state.keptAlive = {scene_, physics_};  // A plan may outlive its reel.
    return state;
}

std::vector<SceneState> LoadedScene::exposureAt(double seconds, Rational fps) const {
    const int count = instantCount();
    const double open = scene_->output.shutter / fps.value();
    std::vector<SceneState> instants;
    instants.reserve(count);
    // Each instant is the middle of an equal part of the open time.
    for (int index = 0; index < count; ++index) {
        const double time = seconds + open * ((index + 0.5) / count - 0.5);
        instants.push_back(count == 1 ? stateAt(time) : keptAlive(evaluate(*scene_, time, tracks(), seconds)));
    }
    return instants;
}

std::vector<SceneState> LoadedScene::aovInstantsAt(double seconds, Rational fps, const AovSet& aovs) const {
    std::vector<SceneState> instants;
    instants.push_back(keptAlive(evaluateApart(*scene_, seconds, tracks())));
    if (aovs.motion)
        instants.push_back(keptAlive(evaluateApart(*scene_, timeAfter(seconds, 1, fps), tracks(), seconds)));
    return instants;
}

std::shared_ptr<const LoadedScene> SceneCache::load(std::filesystem::path file, LoadOptions options) {
    // Most scenes name none of a film's markers, and are known without them.
    std::vector<Marker> given = std::exchange(options.markers.given, {});
    LoadedScene loaded(std::move(file), std::move(options));
    if (const auto known = scenes_.find(loaded.sourceApartFrom({})); known != scenes_.end()) return known->second;
    loaded.options_.markers.given = std::move(given);
    if (const auto known = scenes_.find(loaded.sourceApartFrom({})); known != scenes_.end()) return known->second;
    loaded.load(context_);

    // No body depends on what these keys say, but a material's waves can move the origin that tracks are measured from.
    Hash motion = loaded.sourceApartFrom({"camera", "cameras", "lights", "particles", "projectors", "materials",
                                          "background", "ambient", "reflections", "probes", "fog", "views", "overlays",
                                          "captions", "audio", "fonts", "test"});
    for (const Object& object : loaded.scene_->objects) {
        if (!object.triangles) continue;  // A ridden surface's shape counts, and a shader may make that by the camera.
        motion = motion.then(loaded.overridesUnder("materials"));
        if (hasShader(*loaded.scene_, object)) motion = motion.then(loaded.overridesUnder("camera"));
    }
    const glm::vec3 origin = loaded.scene_->origin;
    std::shared_ptr<LoadedScene::Physics>& physics =
        simulations_[motion.then(hashNumbers(origin.x, origin.y, origin.z))];
    if (!physics) physics = std::make_shared<LoadedScene::Physics>(loaded.scene_);
    loaded.physics_ = physics;
    const Hash source = loaded.sourceApartFrom({});
    return scenes_.emplace(source, std::make_shared<LoadedScene>(std::move(loaded))).first->second;
}

std::shared_ptr<const LoadedScene> SceneCache::changed(const LoadedScene& loaded,
                                                       const std::vector<Override>& overrides) {
    LoadOptions options = loaded.options_;
    options.overrides.insert(options.overrides.end(), overrides.begin(), overrides.end());
    return load(loaded.file_, std::move(options));
}

void SceneCache::willShow(const LoadedScene& loaded, double seconds, Rational fps) {
    std::optional<double>& until = loaded.physics_->until;
    if (!until) shown_.push_back(loaded.physics_);
    if (looksAhead_) seconds += frameTime(1, fps);
    if (framesBodies(loaded.scene())) {  // In the same way, whichever part is shown.
        awaitingBodies_.insert(&loaded);
        seconds = std::max(seconds, framedBodySeconds(loaded.scene()) + 2 * Tracks::step);
    }
    // Frames before a simulation's start show its first state, which may have seen the bodies as they are then.
    for (const TextureSimulation& simulation : loaded.scene().simulations)
        seconds = std::max(seconds, std::min(simulation.start, loaded.scene().output.duration.forTiming()));
    until = std::max(until.value_or(0), std::max(0.0, seconds) + loaded.scene().output.shutter / 2 / fps.value());
}

std::set<std::string> SceneCache::objectNames() const {
    std::set<std::string> names;
    for (const auto& [source, loaded] : scenes_) {
        for (const Object& object : loaded->scene().objects) {
            if (!object.geometry.parts.empty()) names.insert(object.name);
        }
        for (const Emitter& emitter : loaded->scene().emitters) names.insert(emitter.name);
    }
    return names;
}

void SceneCache::simulateAll() {
    for (const auto& physics : shown_) {
        try {
            physics->tracks = simulate(*physics->scene, physics->until.value_or(0));
            for (const LoadedScene* loaded : awaitingBodies_) {
                if (loaded->physics_ == physics) frameCamera(*loaded->scene_, physics->tracks);
            }
        } catch (const InputError& failure) {
            context_.diagnostics.add(failure);
        }
    }
    for (const auto& [source, loaded] : scenes_) loaded->completeHash();
}

}  // namespace wavereel
