#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

#include "assets/mesh/shapes.hpp"
#include "assets/model.hpp"
#include "core/error.hpp"
#include "core/files.hpp"

namespace wavereel {

/// What it means when a material library or texture that a model names cannot be found or read.
enum class MissingFiles { Warn, Fail };

/// Whether a model is to be drawn with its own materials. If not, their images are not read, and nothing is missed.
enum class OwnMaterials { Used, Replaced };

struct ModelTree;  // assets/rig/model_tree.hpp

/// Loads textures, models and shapes, and shares them between the scenes of one process: the same content gives the
/// same pointer (for a model, under the same path). Files are read and hashed at every call, so a result is never
/// stale, and each one read or sought is recorded in `inputs`, also when the call fails. Every call may throw
/// InputError; those about a file as a whole have no location, so that the caller can supply the place that names it.
/// Safe to call from several threads.
class AssetCache {
public:
    /// Of the assets that nobody else holds any more, the most recently used are kept, up to `spareBytes`.
    explicit AssetCache(size_t spareBytes = size_t{256} << 20);
    ~AssetCache();
    AssetCache(const AssetCache&) = delete;
    AssetCache& operator=(const AssetCache&) = delete;

    /// An image that a scene names, turned upright.
    std::shared_ptr<const Texture> texture(const std::filesystem::path& path, InputFiles& inputs);

    /// An OBJ, glTF, GLB, FBX, STL or PLY file. Its warnings go to `diagnostics` at every call. With
    /// `MissingFiles::Fail`, those about missing files go there as errors, and the model is still returned.
    std::shared_ptr<const Model> model(const std::filesystem::path& path, InputFiles& inputs, Diagnostics& diagnostics,
                                       MissingFiles missing);

    /// The same file, node by node.
    std::shared_ptr<const ModelTree> modelTree(const std::filesystem::path& path, InputFiles& inputs,
                                               Diagnostics& diagnostics, MissingFiles missing, OwnMaterials materials);

    std::shared_ptr<const Mesh> shape(const Shape& shape);

    std::shared_ptr<const Mesh> heightMap(const std::filesystem::path& image, const HeightMapShape& shape,
                                          InputFiles& inputs);

    /// How many triangles `model` would give, in the memory that the files themselves take.
    int64_t countTriangles(const std::filesystem::path& model, InputFiles& inputs);

    /// The same for `heightMap`.
    int64_t countTriangles(const std::filesystem::path& image, const HeightMapShape& shape, InputFiles& inputs);

private:
    class Store;
    std::unique_ptr<Store> store_;
};

/// Whether the extension, in any letter case, is that of a format that `AssetCache::model` reads.
bool isModelFile(const std::filesystem::path& path);

}  // namespace wavereel
