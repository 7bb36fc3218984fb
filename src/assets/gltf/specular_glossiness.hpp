#pragma once

#include <array>
#include <map>
#include <memory>
#include <utility>

#include "assets/model.hpp"

namespace wavereel {

/// What a non-metal reflects when seen head on.
constexpr float dielectricSpecular = 0.04f;

/// What KHR_materials_pbrSpecularGlossiness gives. Each factor is linear, and multiplies its map.
struct SpecularGlossiness {
    glm::vec4 diffuse{1};             ///< With opacity.
    glm::vec4 specularGlossiness{1};  ///< The specular colour, and then the glossiness.
    TextureState diffuseMap;
    TextureState specularGlossinessMap;
};

/// Finds the base colour, metalness and roughness that reflect the same light, texel by texel where there are maps.
class SpecularGlossinessConverter {
public:
    void convert(SpecularGlossiness source, ModelMaterial& material);

    struct Maps {
        std::shared_ptr<const Texture> color;
        std::shared_ptr<const Texture> metallicRoughness;
    };

private:
    /// By the two textures and the factors, which many materials of a file may share.
    std::map<std::pair<std::array<const Texture*, 2>, std::array<float, 8>>, Maps> made_;
};

}  // namespace wavereel
