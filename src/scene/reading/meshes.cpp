#include "scene/reading/meshes.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "assets/rig/model_tree.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/reading/table.hpp"

namespace wavereel {
namespace {

struct MeshSize {
    int64_t triangles = 0;
    int64_t parts = 1;
    int64_t inLastPart = 0;  ///< Triangles, which spare materials draw again. Known once it is loaded.
};

/// Reads a file once for all the objects that take something from it.
class ModelTrees {
public:
    explicit ModelTrees(const LoadContext& context) : context_(context) {}

    /// Throws InputError.
    Model modelFor(const Geometry& geometry, OwnMaterials materials, bool withClips) {
        const auto [entry, isNew] = trees_.try_emplace({geometry.file, materials});
        auto& [tree, said, failure] = entry->second;
        try {
            if (isNew)
                tree = context_.assets.modelTree(geometry.file, context_.inputs, said, context_.missing, materials);
        } catch (const InputError& error) {
            failure = error;
        }
        if (failure) throw InputError(*failure);
        // Nearly all that a reader has to say is about materials or animation.
        if (materials == OwnMaterials::Used || withClips) {
            for (const Diagnostic& diagnostic : said.all()) context_.diagnostics.add(diagnostic);
            said = {};
        }
        return modelOf(*tree, geometry.choice, withClips);
    }

private:
    struct Entry {
        std::shared_ptr<const ModelTree> tree;
        Diagnostics said;
        std::optional<InputError> failure;
    };

    const LoadContext& context_;
    std::map<std::pair<std::string, OwnMaterials>, Entry> trees_;
};

/// One of a scene's different meshes.
class SceneMesh {
public:
    SceneMesh(Geometry geometry, const LoadContext& context, ModelTrees& trees)
        : geometry_(std::move(geometry)), context_(context), trees_(trees) {}

    void addUser(bool namesMaterials, bool playsClips) {
        if (!namesMaterials) materials_ = OwnMaterials::Used;
        withClips_ = withClips_ || playsClips;
    }

    /// Opens no file.
    MeshSize atMost() const {
        if (geometry_.isModel()) return {limits::meshTriangles};
        constexpr Size largestImage{limits::textureSide, limits::textureSide};
        return {triangleCountOf(geometry_.shape ? *geometry_.shape : planeOf(*geometry_.heightMap, largestImage))};
    }

    /// Makes no mesh. A bad file has no triangles, and a node's are known only once it is loaded.
    MeshSize count() {
        if (geometry_.shape) return atMost();
        if (geometry_.choice.node) return {};
        if (!triangles_) {
            try {
                triangles_ = geometry_.heightMap
                                 ? context_.assets.countTriangles(geometry_.file, *geometry_.heightMap, context_.inputs)
                                 : context_.assets.countTriangles(geometry_.file, context_.inputs);
            } catch (const InputError&) {
                triangles_ = 0;  // Loading says why.
            }
        }
        return {*triangles_};
    }

    MeshSize load() {
        try {
            if (!isLoaded()) make();
        } catch (const InputError& failure) {
            failure_ = failure;
        }
        MeshSize size{.parts = std::max<int64_t>(1, std::ssize(geometry_.parts))};
        for (const auto& part : geometry_.parts) size.triangles += static_cast<int64_t>(part->triangleCount());
        if (!geometry_.parts.empty()) size.inLastPart = static_cast<int64_t>(geometry_.parts.back()->triangleCount());
        return size;
    }

    bool isLoaded() const { return !geometry_.parts.empty() || failure_; }

    /// With its parts, once it is loaded. Throws what loading did.
    const Geometry& geometry() const {
        if (failure_) throw InputError(*failure_);
        return geometry_;
    }

private:
    void make() {
        AssetCache& assets = context_.assets;
        if (geometry_.shape) {
            geometry_.parts = {assets.shape(*geometry_.shape)};
        } else if (geometry_.heightMap) {
            geometry_.parts = {assets.heightMap(geometry_.file, *geometry_.heightMap, context_.inputs)};
        } else {
            geometry_.model =
                geometry_.choice != ModelChoice()
                    ? std::make_shared<const Model>(trees_.modelFor(geometry_, materials_, withClips_))
                    : assets.model(geometry_.file, context_.inputs, context_.diagnostics, context_.missing);
            for (const ModelPart& part : geometry_.model->parts) geometry_.parts.push_back(part.mesh);
        }
    }

    Geometry geometry_;
    const LoadContext& context_;
    ModelTrees& trees_;
    OwnMaterials materials_ = OwnMaterials::Replaced;
    bool withClips_ = false;
    std::optional<int64_t> triangles_;
    std::optional<InputError> failure_;
};

std::string choiceKeyOf(const ModelChoice& choice) {
    const auto numbersOf = [](const auto& value) { return value ? hashOf(bytesOf(&*value, 1)).hex() : ""; };
    const auto& [node, scale, smoothingDegrees, swapsUvs, bakesAxes, bones, morphWeights] = choice;
    std::string key = fmt::format("{} {} {} {} {} [{}]", node ? jsonString(*node) : "", scale,
                                  smoothingDegrees.value_or(-1), swapsUvs, bakesAxes, fmt::join(morphWeights, " "));
    for (const auto& [name, position, rotation, boneScale] : bones)
        key += fmt::format("{} {} {} {}", jsonString(name), numbersOf(position), numbersOf(rotation),
                           numbersOf(boneScale));
    return key;
}

/// Equal for equal meshes, and empty without one.
std::string meshKeyOf(const Geometry& geometry) {
    if (geometry.shape) return fmt::format("shape {}", bytesOf(&*geometry.shape, 1));
    if (geometry.heightMap) return fmt::format("heights {} {}", bytesOf(&*geometry.heightMap, 1), geometry.file);
    return geometry.file.empty() ? "" : fmt::format("model {} {}", choiceKeyOf(geometry.choice), geometry.file);
}

/// A sum over the objects.
struct Total {
    int64_t limit;
    const char* what;
    const char* blamedKey;
    int64_t sum = 0;
};

/// A total at the object that takes it past its limit.
struct Excess {
    size_t object;
    Total total;
};

class MeshLoader {
public:
    MeshLoader(Reader& reader, Scene& scene) : reader_(reader), scene_(scene), trees_(reader.context()) {
        for (const Object& object : scene.objects) {
            meshOf_.push_back(meshFor(object.geometry));
            if (meshOf_.back() != nullptr)
                meshOf_.back()->addUser(!object.materials.empty(), written(meshOf_.size() - 1).find("clip") != nullptr);
            std::vector<SceneMesh*>& colliders = colliderMeshesOf_.emplace_back();
            for (size_t index = 0; object.body && index < object.body->colliders.size(); ++index)
                colliders.push_back(meshFor(object.body->colliders[index].geometry.value_or(Geometry())));
        }
        for (const Emitter& emitter : scene.emitters) {
            if (SceneMesh* mesh = meshFor(emitter.geometry)) mesh->addUser(emitter.material >= 0, false);
        }
    }

    void run() {
        // Counting reads a file once more, which a scene that cannot reach a limit is spared.
        std::optional<Excess> excess = firstExcess(&SceneMesh::atMost);
        if (excess) excess = firstExcess(&SceneMesh::count);
        if (!excess) excess = firstExcess(&SceneMesh::load);
        if (excess) return report(*excess);
        for (size_t index = 0; index < meshOf_.size(); ++index) {
            if (meshOf_[index] != nullptr) finishObject(index);
            finishColliders(index);
        }
        finishEmitters();
    }

private:
    const Json& written(size_t object) const { return reader_.document().find("objects")->items[object]; }

    /// Null if it describes none.
    SceneMesh* meshFor(const Geometry& geometry) {
        const std::string key = meshKeyOf(geometry);
        return key.empty() ? nullptr : &meshes_.try_emplace(key, geometry, reader_.context(), trees_).first->second;
    }

    /// It asks for no size beyond that object's.
    std::optional<Excess> firstExcess(const std::function<MeshSize(SceneMesh&)>& sizeOf) const {
        std::array<Total, 5> totals{{
            {limits::storedTriangles, "triangles in its different meshes", "mesh"},
            {limits::copies, "copies", "count"},
            {limits::sceneTriangles, "triangles", "count"},
            {limits::copiesDrawnAlone, "copies with a material or a pose of their own", "count"},
            {limits::storedTriangles, "posed triangles", "count"},
        }};
        auto& [stored, copies, drawn, alone, posed] = totals;
        std::set<const SceneMesh*> seen;
        for (size_t index = 0; index < meshOf_.size(); ++index) {
            const Object& object = scene_.objects[index];
            SceneMesh* mesh = meshOf_[index];
            const MeshSize size = mesh != nullptr ? sizeOf(*mesh) : MeshSize();
            const bool ownMaterial = std::ranges::any_of(object.materials, [&](int material) {
                return material >= 0 && material < std::ssize(scene_.materials) && scene_.materials[material].usesCopy;
            });
            const int64_t repeats = std::max<int64_t>(0, std::ssize(object.materials) - size.parts);
            if (seen.insert(mesh).second) stored.sum += size.triangles;
            for (SceneMesh* collider : colliderMeshesOf_[index]) {
                if (collider != nullptr && stored.sum <= stored.limit && seen.insert(collider).second)
                    stored.sum += sizeOf(*collider).triangles;
            }
            copies.sum += object.count * (size.parts + repeats);
            drawn.sum += object.count * (size.triangles + repeats * size.inLastPart);
            if (mesh != nullptr && (object.posesDiffer() || ownMaterial))
                alone.sum += object.count * (size.parts + repeats);
            if (written(index).find("clip") != nullptr)
                posed.sum += size.triangles * (object.posesDiffer() ? object.count : 1);
            for (const Total& total : totals) {
                if (total.sum > total.limit) return Excess{index, total};
            }
        }
        return std::nullopt;
    }

    void report(const Excess& excess) {
        const auto& [limit, what, blamedKey, sum] = excess.total;
        const Json* blamed = written(excess.object).find(blamedKey);
        reader_.error(blamed != nullptr ? *blamed : written(excess.object),
                      fmt::format("this brings the scene to {} {}, and the limit is {}", sum, what, limit));
    }

    void finishObject(size_t index) {
        Object& object = scene_.objects[index];
        const Json& mesh = *written(index).find("mesh");
        reader_.attempt(object.geometry.heightMap ? *mesh.find("image") : mesh,
                        [&] { object.geometry = meshOf_[index]->geometry(); });
        const Json* clip = written(index).find("clip");
        const Json* names = clip != nullptr ? findWithShorthand(*clip, "name") : nullptr;
        if (names == nullptr || !object.geometry.model) return;
        std::set<int> played;
        for (const Json& name : names->isArray() ? std::span(names->items) : std::span(names, 1)) {
            const std::optional<int> found = findClip(name, object.geometry);
            if (!found) continue;
            if (!played.insert(*found).second) return reader_.error(name, "this clip is in the list already");
            object.clips.push_back(*found);
        }
    }

    void finishColliders(size_t object) {
        for (size_t index = 0; const SceneMesh* mesh : colliderMeshesOf_[object]) {
            BodyCollider& collider = scene_.objects[object].body->colliders[index++];
            if (mesh == nullptr) continue;
            const Json& all = *written(object).find("body")->find("collider");
            reader_.attempt(all.isArray() ? all.items[index - 1] : all, [&] { collider.geometry = mesh->geometry(); });
        }
    }

    void finishEmitters() {
        int64_t triangles = 0;
        for (auto& [key, mesh] : meshes_) triangles += mesh.isLoaded() ? mesh.load().triangles : 0;
        for (Emitter& emitter : scene_.emitters) {
            SceneMesh* mesh = meshFor(emitter.geometry);
            if (mesh == nullptr) continue;
            const Json& written = *reader_.document().find("particles")->find(emitter.name)->find("mesh");
            if (!mesh->isLoaded()) triangles += mesh->load().triangles;
            if (triangles > limits::storedTriangles) {
                return reader_.error(written, fmt::format("this brings the scene to {} triangles in its different "
                                                          "meshes, and the limit is {}",
                                                          triangles, limits::storedTriangles));
            }
            reader_.attempt(written, [&] { emitter.geometry = mesh->geometry(); });
        }
    }

    std::optional<int> findClip(const Json& name, const Geometry& geometry) {
        if (!name.isString() && !name.isNumber()) return std::nullopt;  // Reading has said so.
        const std::vector<Clip>& clips = geometry.model->clips;
        for (int index = 0; index < std::ssize(clips); ++index) {
            if (name.isString() ? name.text == clips[index].name : name.number == index) return index;
        }
        std::vector<std::string> names(clips.size());
        std::ranges::transform(clips, names.begin(), &Clip::name);
        reader_.error(name, fmt::format("no clip {} in {}, which has {}{}", toText(name), geometry.file, names.size(),
                                        name.isString() ? reader_.hint(name.text, names) : ""));
        return std::nullopt;
    }

    Reader& reader_;
    Scene& scene_;
    ModelTrees trees_;
    std::map<std::string, SceneMesh> meshes_;
    std::vector<SceneMesh*> meshOf_;                         ///< For each object; null without a mesh.
    std::vector<std::vector<SceneMesh*>> colliderMeshesOf_;  ///< Likewise, for each of its body's colliders.
};

}  // namespace

void loadMeshes(Reader& reader, Scene& scene) {
    MeshLoader(reader, scene).run();
}

}  // namespace wavereel
