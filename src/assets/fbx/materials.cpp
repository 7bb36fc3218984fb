#include "assets/fbx/materials.hpp"

#include <assimp/material.h>
#include <assimp/scene.h>

#include "assets/geometry.hpp"
#include "assets/opacity.hpp"

namespace wavereel {
namespace {

struct FbxMap {
    ModelTexture sampling;
    std::optional<size_t> source;
};

/// Collects the images that maps name, so that all are decoded at once.
class FbxImages {
public:
    FbxImages(const aiScene& scene, ModelFiles& files) : scene_(scene), files_(files) {}

    FbxMap mapOf(const aiMaterial& material, aiTextureType type) {
        aiString name;
        if (material.Get(AI_MATKEY_TEXTURE(type, 0), name) != AI_SUCCESS || name.length == 0) return {};
        const auto [entry, isNew] = sourceOf_.try_emplace(name.C_Str(), sources_.size());
        if (isNew) sources_.push_back(sourceNamed(name.C_Str()));

        FbxMap map{.source = entry->second};
        aiUVTransform transform;
        material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
        const glm::vec3 scale(transform.mScaling.x, transform.mScaling.y, 0);
        const glm::vec3 offset(transform.mTranslation.x, transform.mTranslation.y, 0);
        if (allFinite(scale + offset)) map.sampling.sampleFromUv = {scale.x, 0, 0, scale.y, offset.x, offset.y};
        int uvSet = 0;
        material.Get(AI_MATKEY_UVWSRC(type, 0), uvSet);
        map.sampling.uvSet = uvSet == 1 ? 1 : 0;
        return map;
    }

    void load() { textures_ = files_.textures(sources_); }

    ModelTexture textureOf(FbxMap map) const {
        if (map.source) map.sampling.texture = textures_[*map.source];
        return map.sampling;
    }

private:
    ImageSource sourceNamed(const char* name) const {
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name);
        if (embedded == nullptr || embedded->mWidth == 0) return {name, files_.where()};
        // For a texture that is still a file's bytes, as an FBX's always are, the width counts those.
        return {embedded->mFilename.C_Str(),
                files_.where(),
                {{reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth}}};
    }

    const aiScene& scene_;
    ModelFiles& files_;
    std::map<std::string, size_t> sourceOf_;
    std::vector<ImageSource> sources_;
    std::vector<std::shared_ptr<const Texture>> textures_;
};

Color fbxColorOf(const aiMaterial& material, bool textured) {
    aiColor3D diffuse(1);
    // A texture takes the colour's place, and assimp makes up a grey material for a mesh that has none.
    if (!textured && material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME))
        material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    const glm::vec3 rgb(diffuse.r, diffuse.g, diffuse.b);
    float opacity = 1;
    material.Get(AI_MATKEY_OPACITY, opacity);
    // Exporters disagree on which end of the scale is solid, and nobody means a material to be invisible.
    return {allFinite(rgb) ? glm::max(rgb, 0.0f) : glm::vec3(1), opacity > 0 && opacity < 1 ? opacity : 1};
}

}  // namespace

std::vector<ModelMaterial> readFbxMaterials(const aiScene& scene, ModelFiles& files) {
    FbxImages images(scene, files);
    std::vector<FbxMap> colorMaps;
    std::vector<FbxMap> opacityMaps;
    for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
        const bool diffuse = source->GetTextureCount(aiTextureType_DIFFUSE) > 0;
        colorMaps.push_back(images.mapOf(*source, diffuse ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR));
        opacityMaps.push_back(images.mapOf(*source, aiTextureType_OPACITY));
    }
    images.load();

    std::vector<ModelMaterial> materials;
    for (size_t i = 0; i < scene.mNumMaterials; ++i) {
        const ModelTexture colorMap = images.textureOf(colorMaps[i]);
        materials.push_back({.name = scene.mMaterials[i]->GetName().C_Str(),
                             .color = fbxColorOf(*scene.mMaterials[i], colorMap.texture != nullptr),
                             .colorMap = colorMap});
        applyOpacity(materials.back(), images.textureOf(opacityMaps[i]));
    }
    return materials;
}

}  // namespace wavereel
