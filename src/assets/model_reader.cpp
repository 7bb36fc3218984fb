#include "assets/model_reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "assets/asset_cache.hpp"
#include "assets/fbx/fbx.hpp"
#include "assets/file_signature.hpp"
#include "assets/gltf/gltf.hpp"
#include "assets/obj/obj.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

struct ModelFormat {
    std::string_view extension;
    Model (*load)(std::string_view bytes, ModelFiles& files);
};

constexpr std::array modelFormats = std::to_array<ModelFormat>({
    {".obj", loadObj},
    {".gltf", loadGltf},
    {".glb", loadGltf},
    {".fbx", loadFbx},
});

const ModelFormat* modelFormatOf(const std::filesystem::path& path) {
    const auto* format = std::ranges::find(modelFormats, lowercase(path.extension().string()), &ModelFormat::extension);
    return format == modelFormats.end() ? nullptr : format;
}

}  // namespace

bool isModelFile(const std::filesystem::path& path) {
    return modelFormatOf(path) != nullptr;
}

Model readModel(std::string_view bytes, ModelFiles& files) {
    const std::filesystem::path path = files.where().file;
    const auto refusal = [&](std::string_view why) {
        return InputError(fmt::format("cannot read the model \"{}\": {}", path.string(), why));
    };
    const ModelFormat* format = modelFormatOf(path);
    if (format == nullptr) {
        const std::string kind =
            path.has_extension() ? path.extension().string() + " files" : "files without an extension";
        throw refusal(kind + " are not supported; export it as glTF, GLB, OBJ or FBX");
    }
    if (const std::optional<std::string_view> kind = foreignKindOf(bytes))
        throw refusal(fmt::format("it is {}", *kind));
    return format->load(bytes, files);
}

}  // namespace wavereel
