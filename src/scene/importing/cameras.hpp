#pragma once

#include "scene/importing/conversion.hpp"

namespace wavereel::importing {

/// A scene's enabled cameras, and its projectors, which have the same lens.
class Cameras {
public:
    /// Tells the conversion's materials of those that draw into textures.
    explicit Cameras(Conversion& conversion);

    /// The one whose picture Unity shows; null if there is none.
    const Node* main() const { return main_; }

    /// The layers that any of them sees.
    int64_t layerBits() const;

    /// The entries `camera`, `cameras` and `projectors`. Those of textures that nothing shows are left out.
    Json mainEntry();
    Json textureEntries();
    Json projectorEntries();

private:
    struct TextureCamera {
        const Node* node;
        Asset texture;
        std::string name;
    };

    Json lensEntry(const Node& node, const Part& lens, double usualFar);

    Conversion& conversion_;
    const Node* main_ = nullptr;
    std::vector<TextureCamera> textureCameras_;
};

/// URP's settings for a camera; null without them.
const Part* urpDataOf(const Node& camera);

/// Whether a camera or a probe shows the skybox behind everything.
bool clearsToSky(const Part& camera);

}  // namespace wavereel::importing
