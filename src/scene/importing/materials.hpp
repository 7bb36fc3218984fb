#pragma once

#include <set>

#include "scene/importing/animation.hpp"
#include "shaderlab/shader.hpp"

namespace wavereel::importing {

/// A Unity material as the keys `shader`, `properties`, `keywords` and `queue`.
struct ImportedMaterial {
    std::string name;
    Json keys;
    std::shared_ptr<const shaderlab::Shader> shader;
    SourceLocation where;
    bool castsShadows = true;
    std::set<std::filesystem::path> renderTextures;  ///< Those of cameras that it shows.
};

/// Reads a project's materials. A failure throws InputError, with no location if the fault lies with who names the
/// material.
class MaterialReader {
public:
    explicit MaterialReader(AssetFiles& files) : files_(files) {}

    /// Makes materials that name this render texture show one of the scene's `cameras`.
    void addCamera(const std::filesystem::path& renderTexture, std::string camera) {
        cameras_[renderTexture] = std::move(camera);
    }

    /// The material in a .mat file.
    ImportedMaterial read(const std::filesystem::path& file);

    /// With the curves that `animation` has for the material of `node`, if those are given. A null one is magenta.
    ImportedMaterial read(const Asset& material, const Node* node = nullptr, Animation* animation = nullptr);

    /// What `new Material(shader)` gives a script.
    ImportedMaterial ofShader(const Asset& shader);

    /// The value of a texture property; nothing if the shader's default serves.
    std::optional<Json> texture(const Asset& texture, const shaderlab::Property& property, ImportedMaterial& user);

private:
    struct Saved;
    Saved savedOf(const Asset& material);

    AssetFiles& files_;
    std::map<std::filesystem::path, std::string> cameras_;
};

/// The same keys without `queue`, for a sky or an effect.
Json shaderKeysOf(ImportedMaterial material);

/// Gives a member to the `properties` of such keys, in place of any that it has of that name.
void setProperty(Json& keys, const std::string& name, Json value);

}  // namespace wavereel::importing
