#include "scene/reading/document_assets.hpp"

#include <fmt/core.h>

#include "scene/reading/reader.hpp"
#include "scene/reading/scene_limits.hpp"

namespace wavereel {
namespace {

/// Failures are not kept, so each value that names a bad file is reported.
template <class Asset, class Load>
Asset loadOnce(Reader& reader, const Json& value, std::map<std::string, Asset>& loaded, std::string key, Load load) {
    Asset& asset = loaded[std::move(key)];
    if (!asset) reader.attempt(value, [&] { asset = load(); });
    return asset;
}

std::string keyOf(std::string_view name, const glm::vec3& size, const glm::ivec2& segments) {
    return fmt::format("{} {} {} {} {} {}", size.x, size.y, size.z, segments.x, segments.y, name);
}

}  // namespace

std::shared_ptr<const Texture> DocumentAssets::texture(const Json& file) {
    const std::optional<std::filesystem::path> path = reader_.path(file);
    if (!path) return nullptr;
    const LoadContext& context = reader_.context();
    return loadOnce(reader_, file, textures_, *path, [&] { return context.assets.texture(*path, context.inputs); });
}

std::shared_ptr<const Model> DocumentAssets::model(const Json& file) {
    const std::optional<std::filesystem::path> path = reader_.path(file);
    if (!path) return nullptr;
    const LoadContext& context = reader_.context();
    return loadOnce(reader_, file, models_, *path, [&] {
        checkRoom();
        auto loaded = context.assets.model(*path, context.inputs, context.diagnostics, context.missing);
        for (const ModelPart& part : loaded->parts) count(*part.mesh);
        return loaded;
    });
}

std::shared_ptr<const Mesh> DocumentAssets::heightMap(const Json& file, const HeightMapShape& shape) {
    const std::optional<std::filesystem::path> path = reader_.path(file);
    if (!path) return nullptr;
    return loadOnce(reader_, file, meshes_, keyOf("file " + path->string(), shape.size, shape.segments), [&] {
        checkRoom();
        auto mesh = reader_.context().assets.heightMap(*path, shape, reader_.context().inputs);
        count(*mesh);
        return mesh;
    });
}

std::shared_ptr<const Mesh> DocumentAssets::shape(const Json& value, const Shape& shape) {
    const std::string type = std::to_string(static_cast<int>(shape.type));
    return loadOnce(reader_, value, meshes_, keyOf(type, shape.size, shape.segments), [&] {
        checkRoom();
        auto mesh = reader_.context().assets.shape(shape);
        count(*mesh);
        return mesh;
    });
}

void DocumentAssets::count(const Mesh& mesh) {
    if (counted_.insert(&mesh).second) triangles_ += static_cast<int64_t>(mesh.triangleCount());
}

void DocumentAssets::checkRoom() const {
    if (triangles_ < limits::storedTriangles) return;
    throw InputError(
        fmt::format("the meshes before this one reach the limit of {} triangles", limits::storedTriangles));
}

}  // namespace wavereel
