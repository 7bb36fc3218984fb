#include "assets/asset_cache.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "assets/image/image_file.hpp"
#include "assets/model_reader.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

/// A `Model` or a `ModelTree`.
template <class Content>
struct LoadedModel {
    Content content;
    ModelRecord record;
};

template <class... Lists>
size_t bytesInLists(const Lists&... lists) {
    return ((lists.capacity() * sizeof(typename Lists::value_type)) + ...);
}

size_t bytesOf(const Mesh& mesh) {
    return bytesInLists(mesh.positions, mesh.normals, mesh.uvs, mesh.uvs2, mesh.uvs3, mesh.uvs4, mesh.tangents,
                        mesh.colors, mesh.indices);
}

size_t bytesOf(int64_t count) {
    return sizeof(count);
}

size_t bytesOf(const Texture& texture) {
    return bytesInLists(texture.image.rgba, texture.radiance) + (texture.data ? bytesOf(*texture.data) : 0);
}

size_t bytesOf(const std::vector<ModelMaterial>& materials) {
    size_t bytes = 0;
    std::set<const Texture*> textures{nullptr};
    for (const ModelMaterial& each : materials) {
        for (const TextureState* map :
             {&each.colorMap, &each.pbr.metallicRoughness, &each.pbr.normalMap, &each.pbr.occlusionMap,
              &each.pbr.emissionMap, &each.pbr.transmission.shareMap, &each.pbr.transmission.thicknessMap}) {
            if (textures.insert(map->texture.get()).second) bytes += bytesOf(*map->texture);
        }
    }
    return bytes;
}

/// An estimate: a rig is taken to be as large as the meshes baked from it.
size_t bytesOf(const LoadedModel<Model>& loaded) {
    size_t bytes = bytesOf(loaded.content.materials);
    for (const ModelPart& part : loaded.content.parts) bytes += bytesOf(*part.mesh) * (loaded.content.rig ? 2 : 1);
    return bytes;
}

size_t bytesOf(const LoadedModel<ModelTree>& loaded) {
    size_t bytes = bytesOf(loaded.content.materials);
    for (const RigInstance& instance : loaded.content.rig.instances) bytes += bytesOf(instance.geometry->mesh);
    return bytes;
}

/// `fields` must have no padding.
template <class Fields>
Hash keyOf(std::string_view kind, const Fields& fields) {
    return hashOf(kind).then({reinterpret_cast<const char*>(&fields), sizeof(fields)});
}

}  // namespace

/// Assets by a hash of their kind and of all that they were made from. Nothing is loaded under the lock.
class AssetCache::Store {
public:
    explicit Store(size_t spareBytes) : spareBytes_(spareBytes) {}

    /// What is kept under `key`, if `isCurrent` says so of it, and otherwise what `make` gives.
    template <class Asset, class IsCurrent, class Make>
    std::shared_ptr<const Asset> get(const Hash& key, const IsCurrent& isCurrent, const Make& make) {
        auto kept = std::static_pointer_cast<const Asset>(find(key));
        if (kept && isCurrent(*kept)) return kept;
        const auto made = std::make_shared<const Asset>(make());
        return std::static_pointer_cast<const Asset>(keep(key, made, bytesOf(*made), kept.get()));
    }

    template <class Asset, class Make>
    std::shared_ptr<const Asset> get(const Hash& key, const Make& make) {
        const auto always = [](const Asset&) { return true; };
        return get<Asset>(key, always, make);
    }

    std::shared_ptr<const Texture> texture(std::string_view bytes, const std::string& name, Orientation orientation) {
        return get<Texture>(keyOf("texture", orientation).then(bytes),
                            [&] { return decodeTexture(bytes, name, orientation); });
    }

    template <class Content>
    std::shared_ptr<const Content> model(std::string_view kind, Content (*read)(std::string_view, ModelFiles&),
                                         const std::filesystem::path& path, InputFiles& inputs,
                                         Diagnostics& diagnostics, MissingFiles missing, OwnMaterials materials) {
        using Loaded = LoadedModel<Content>;
        const std::string bytes = inputs.read(path, limits::assetFileBytes);
        ModelFiles::Decoder decoder;
        if (materials == OwnMaterials::Used) {
            decoder = [&](std::string_view image, const std::string& name) {
                return texture(image, name, Orientation::AsStored);
            };
        }
        const auto loaded = get<Loaded>(
            keyOf(kind, materials).then(path.string()).then(inputs.all().at(std::filesystem::absolute(path))),
            [&](const Loaded& kept) { return ModelFiles(path, inputs, decoder).confirms(kept.record); },
            [&] {
                ModelFiles files(path, inputs, decoder);
                Content fresh = read(bytes, files);
                return Loaded{std::move(fresh), std::move(files.record())};
            });

        for (const Diagnostic& diagnostic : loaded->record.diagnostics.all()) diagnostics.add(diagnostic);
        for (Diagnostic diagnostic : loaded->record.missing.all()) {
            if (missing == MissingFiles::Fail) diagnostic.severity = Severity::Error;
            if (materials == OwnMaterials::Used) diagnostics.add(std::move(diagnostic));
        }
        return {loaded, &loaded->content};
    }

private:
    struct Entry {
        std::shared_ptr<const void> asset;
        size_t bytes = 0;
        uint64_t lastUse = 0;
    };

    std::shared_ptr<const void> find(const Hash& key) {
        const std::lock_guard lock(mutex_);
        const auto entry = entries_.find(key);
        if (entry == entries_.end()) return nullptr;
        entry->second.lastUse = ++clock_;
        return entry->second.asset;
    }

    /// If another thread has made the same asset meanwhile, returns that one.
    std::shared_ptr<const void> keep(const Hash& key, std::shared_ptr<const void> asset, size_t bytes,
                                     const void* stale) {
        constexpr size_t leastBytes = size_t{128} << 10;  // Bounds the number of entries, and so the time to trim them.
        const std::lock_guard lock(mutex_);
        trim();
        Entry& entry = entries_[key];
        if (!entry.asset || entry.asset.get() == stale)
            entry = {std::move(asset), std::max(bytes, leastBytes), ++clock_};
        return entry.asset;
    }

    void trim() {
        std::vector<std::map<Hash, Entry>::iterator> spare;
        for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
            if (entry->second.asset.use_count() == 1) spare.push_back(entry);
        }
        std::ranges::sort(spare, std::greater(), [](const auto& entry) { return entry->second.lastUse; });
        size_t bytes = 0;
        for (const auto& entry : spare) {
            bytes += entry->second.bytes;
            if (bytes > spareBytes_) entries_.erase(entry);
        }
    }

    std::mutex mutex_;
    std::map<Hash, Entry> entries_;
    size_t spareBytes_;
    uint64_t clock_ = 0;
};

AssetCache::AssetCache(size_t spareBytes) : store_(std::make_unique<Store>(spareBytes)) {}

AssetCache::~AssetCache() = default;

std::shared_ptr<const Texture> AssetCache::texture(const std::filesystem::path& path, InputFiles& inputs) {
    return store_->texture(inputs.read(path, limits::assetFileBytes), path.string(), Orientation::Upright);
}

std::shared_ptr<const Model> AssetCache::model(const std::filesystem::path& path, InputFiles& inputs,
                                               Diagnostics& diagnostics, MissingFiles missing) {
    return store_->model("model", readModel, path, inputs, diagnostics, missing, OwnMaterials::Used);
}

std::shared_ptr<const ModelTree> AssetCache::modelTree(const std::filesystem::path& path, InputFiles& inputs,
                                                       Diagnostics& diagnostics, MissingFiles missing,
                                                       OwnMaterials materials) {
    return store_->model("model tree", readModelTree, path, inputs, diagnostics, missing, materials);
}

std::shared_ptr<const Mesh> AssetCache::shape(const Shape& shape) {
    return store_->get<Mesh>(keyOf("shape", shape), [&] { return makeShape(shape); });
}

std::shared_ptr<const Mesh> AssetCache::heightMap(const std::filesystem::path& image, const HeightMapShape& shape,
                                                  InputFiles& inputs) {
    const std::string bytes = inputs.read(image, limits::assetFileBytes);
    return store_->get<Mesh>(keyOf("height map", shape).then(bytes),
                             [&] { return makeHeightMap(shape, decodeHeightField(bytes, image.string())); });
}

int64_t AssetCache::countTriangles(const std::filesystem::path& model, InputFiles& inputs) {
    const std::string extension = lowercase(model.extension().string());
    const std::string bytes = inputs.read(model, limits::assetFileBytes);
    const Hash key = hashOf("triangles").then(extension).then(inputs.all().at(std::filesystem::absolute(model)));
    return *store_->get<int64_t>(key, [&] {
        ModelFiles files(model, inputs, {});
        return countModelTriangles(bytes, files);
    });
}

int64_t AssetCache::countTriangles(const std::filesystem::path& image, const HeightMapShape& shape,
                                   InputFiles& inputs) {
    const std::string bytes = inputs.read(image, limits::assetFileBytes);
    return *store_->get<int64_t>(keyOf("triangles of a height map", shape).then(bytes), [&] {
        return triangleCountOf(planeOf(shape, decodeHeightField(bytes, image.string()).size));
    });
}

}  // namespace wavereel
