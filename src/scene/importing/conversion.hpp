#pragma once

#include <functional>

#include "scene/importing/layers.hpp"
#include "scene/importing/materials.hpp"
#include "scene/importing/settings.hpp"

namespace wavereel::importing {

/// What a sprite changes in the material that it is drawn with. Particles change only its queue.
struct SpriteUse {
    std::filesystem::path image;
    int64_t queuesLater = 0;

    auto operator<=>(const SpriteUse&) const = default;
};

/// What the steps that turn one scene or prefab into JSON share.
class Conversion {
public:
    /// Throws InputError.
    Conversion(const std::filesystem::path& file, AssetFiles& assetFiles, UniqueNames& objectNames,
               UniqueNames& materialNames);

    AssetFiles& files;
    const Hierarchy hierarchy;
    LeftOut leftOut;
    Animation animation;
    MaterialReader materials;
    Layers layers;
    std::set<std::filesystem::path> shownTextures;  ///< The render textures that some material shows.
    bool hasLateQueue = false;                      ///< Some material draws after the sky, as blended ones do.

    Asset assetAt(const Part& part, const unity::Value& reference) const {
        return hierarchy.parts().assetAt(part, reference);
    }

    /// Makes a node one of the scene's objects, and its ancestors too. Returns its entry, which has its place.
    Json& objectOf(const Node& node);

    /// The `mesh` that a node has been given; null if none.
    const Json* meshOf(const Node& node) const;

    /// The entry of a light, a camera or the like, with its node's place. Messages about it name the component.
    Json placedAt(const Node& node, const Part& component);

    /// A material of the scene, with its name there; it is added if it is new. Throws InputError.
    const ImportedMaterial& materialOf(const Asset& material, const Node* animated = nullptr,
                                       const SpriteUse& sprite = {});

    /// Keeps the cameras that draw its render textures. `materialOf` does so by itself.
    void showTexturesOf(const ImportedMaterial& user) {
        shownTextures.insert(user.renderTextures.begin(), user.renderTextures.end());
    }

    /// Runs `action`, and reports an InputError from it as a fault of this component's.
    void attempt(const Part& component, const std::function<void()>& action);

    /// Of the components that share a fault, only the first is named.
    void report(Severity severity, const Part& component, std::string_view message);

    /// Takes out a `layer` that need not be written, which is known once all masks are read.
    void dropUsualLayer(Json& entry) const;

    /// The maps `objects` and `materials`.
    Json takeObjects();
    Json takeMaterials();

    /// The last step: one note of all that no other took.
    void noteLeftOut(const std::filesystem::path& file);

private:
    UniqueNames& objectNames_;
    UniqueNames& materialNames_;
    std::set<std::string> reported_;
    std::unordered_map<const Node*, Json> objects_;
    std::map<std::tuple<Asset, const Node*, SpriteUse>, ImportedMaterial> materials_;
};

}  // namespace wavereel::importing
