#include "scene/reading/document_assets.hpp"

#include "scene/reading/reader.hpp"

namespace wavereel {

std::shared_ptr<const Texture> DocumentAssets::texture(const Json& file) {
    const std::optional<std::filesystem::path> path = reader_.path(file);
    if (!path) return nullptr;
    const LoadContext& context = reader_.context();
    // Failures are not kept, so each value that names a bad file is reported.
    std::shared_ptr<const Texture>& texture = textures_[*path];
    if (!texture) reader_.attempt(file, [&] { texture = context.assets.texture(*path, context.inputs); });
    return texture;
}

}  // namespace wavereel
