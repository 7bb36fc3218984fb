#include "assets/fbx/materials.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>
#include <tiny_gltf.h>
#include <glm/gtc/matrix_transform.hpp>

#include "assets/reading/opacity.hpp"

namespace wavereel {
namespace {

enum FbxMapRole { FbxColorMap, FbxOpacityMap, FbxEmissionMap, FbxMapRoles };

/// Where the standard materials, Arnold's, Stingray's and 3ds Max's keep a map. The first that has one counts.
constexpr auto fbxMapProperties = std::to_array<std::pair<std::string_view, FbxMapRole>>({
    {"DiffuseColor", FbxColorMap},
    {"Maya|DiffuseTexture", FbxColorMap},
    {"Maya|baseColor", FbxColorMap},
    {"Maya|TEX_color_map", FbxColorMap},
    {"3dsMax|Parameters|base_color_map", FbxColorMap},
    {"3dsMax|main|base_color_map", FbxColorMap},
    {"TransparencyFactor", FbxOpacityMap},
    {"TransparentColor", FbxOpacityMap},
    {"Maya|FalloffTexture", FbxOpacityMap},
    {"3dsMax|main|opacity_map", FbxOpacityMap},
    {"EmissiveColor", FbxEmissionMap},
    {"EmissiveFactor", FbxEmissionMap},
    {"Maya|emissionColor", FbxEmissionMap},
    {"Maya|TEX_emissive_map", FbxEmissionMap},
    {"3dsMax|Parameters|emit_color_map", FbxEmissionMap},
    {"3dsMax|main|emit_color_map", FbxEmissionMap},
});

const FbxObject* fbxTextureOf(const FbxObject& material, FbxMapRole role) {
    for (const auto& [property, itsRole] : fbxMapProperties) {
        if (itsRole != role) continue;
        if (const FbxObject* texture = material.sourceAt(property, "Texture")) return texture;
        if (const FbxObject* layers = material.sourceAt(property, "LayeredTexture"))
            return layers->sourceAt({}, "Texture");
    }
    return nullptr;
}

std::string_view fbxFileNameOf(const FbxObject& textureOrVideo) {
    for (const std::string_view record : {"RelativeFilename", "FileName", "Filename"}) {
        if (const std::string_view name = textureOrVideo.record[record].text(); !name.empty()) return name;
    }
    return {};
}

std::string fbxImageNameOf(const FbxObject* texture) {
    if (texture == nullptr) return {};
    const FbxObject* video = texture->sourceAt({}, "Video");
    const std::string_view name = fbxFileNameOf(*texture);
    return std::string(name.empty() && video != nullptr ? fbxFileNameOf(*video) : name);
}

/// The uvs are scaled, turned and moved as a node is.
glm::mat3x2 fbxSampleFromUv(const FbxProperties& texture) {
    const auto moveBy = [](const glm::dvec3& offset) { return glm::translate(glm::dmat4(1), offset); };
    const auto about = [&](std::string_view pivot, const glm::dmat4& change) {
        return moveBy(texture.vector(pivot)) * change * moveBy(-texture.vector(pivot));
    };
    glm::dmat4 map = moveBy(texture.vector("Translation")) *
                     about("TextureRotationPivot",
                           glm::rotate(glm::dmat4(1), glm::radians(texture.vector("Rotation").z), {0, 0, 1})) *
                     about("TextureScalingPivot", glm::scale(glm::dmat4(1), texture.vector("Scaling", 1)));
    if (texture.number("UVSwap") != 0) std::swap(map[0], map[1]);
    return {glm::vec2(map[0]), glm::vec2(map[1]), glm::vec2(map[3])};
}

/// Collects the images that maps name, so that all are decoded at once.
class FbxImages {
public:
    FbxImages(const FbxDocument& document, ModelFiles& files) : isBinary_(document.file().isBinary), files_(files) {
        // An image that several textures use is embedded only once.
        for (const FbxObject& video : document.objects()) {
            const FbxRecord& content = video.record["Content"];
            if (video.type == "Video" && !content.text().empty())
                contentNamed_.try_emplace(fbxFileNameOf(video), &content);
        }
    }

    /// `map` must stay where it is until `load`.
    void readMap(const FbxMaterialUse& use, FbxMapRole role, TextureState& map) {
        const FbxObject* texture = use.material == nullptr ? nullptr : fbxTextureOf(*use.material, role);
        if (texture == nullptr) return;
        const auto wrap = [&](std::string_view name) {
            return texture->properties.number(name) == 0 ? Wrap::Repeat : Wrap::Clamp;
        };
        map = {.sampleFromUv = fbxSampleFromUv(texture->properties),
               .uvSet = uvSetOf(*texture, use.uvSetNames),
               .wrapU = wrap("WrapModeU"),
               .wrapV = wrap("WrapModeV")};
        addSource(*texture, map);
    }

    void load() { files_.loadTextures(sources_); }

private:
    int uvSetOf(const FbxObject& texture, std::span<const std::string_view> names) {
        const auto found = std::ranges::find(names, texture.properties.text("UVSet"));
        const auto index = found == names.end() ? 0 : found - names.begin();
        if (index < 2) return static_cast<int>(index);
        files_.warn(fmt::format("uv sets after the second are ignored, so \"{}\" uses the first", texture.name));
        return 0;
    }

    void addSource(const FbxObject& texture, TextureState& map) {
        const FbxObject* video = texture.sourceAt({}, "Video");
        const std::string name = fbxImageNameOf(&texture);
        const FbxRecord* content = video == nullptr ? nullptr : &video->record["Content"];
        if (content == nullptr || content->text().empty()) {
            const auto found = contentNamed_.find(name);
            content = found == contentNamed_.end() || name.empty() ? nullptr : found->second;
        }
        if (name.empty() && content == nullptr) return;
        sources_.push_back({name, files_.where(), {}, &map.texture});
        if (content != nullptr) sources_.back().embedded = bytesIn(*content);
    }

    /// They may come in pieces, which a text file has in base64.
    std::string_view bytesIn(const FbxRecord& content) {
        if (isBinary_ && content.values.size() == 1) return content.text();
        const auto [entry, isNew] = joined_.try_emplace(&content);
        std::string& bytes = entry->second;
        for (size_t i = 0; isNew && i < content.values.size(); ++i) {
            if (isBinary_) {
                bytes += content.text(i);
                continue;
            }
            std::vector<unsigned char> piece;
            std::string type;
            tinygltf::DecodeDataURI(&piece, type,
                                    fmt::format("data:application/octet-stream;base64,{}", content.text(i)), 0, false);
            bytes.append(piece.begin(), piece.end());
        }
        return bytes;
    }

    bool isBinary_;
    ModelFiles& files_;
    std::map<std::string_view, const FbxRecord*> contentNamed_;
    std::map<const FbxRecord*, std::string> joined_;
    std::vector<ImageSource> sources_;
};

float fbxOpacityOf(const FbxProperties& material) {
    const bool isFactorAlone = material.isOwn("TransparencyFactor") && !material.isOwn("TransparentColor");
    const glm::dvec3 filter = isFactorAlone ? glm::dvec3(1) : material.vector("TransparentColor");
    const double transparency = material.number("TransparencyFactor", 1) * (filter.r + filter.g + filter.b) / 3;
    const auto opacity = static_cast<float>(material.isOwn("Opacity") ? material.number("Opacity") : 1 - transparency);
    // Exporters disagree on which end of the scale is solid, and nobody means a material to be invisible. Maya, for
    // one, writes a lone factor of 1 for every solid material.
    return opacity > 0 && opacity < 1 ? opacity : 1;
}

glm::vec3 fbxColorIn(const glm::dvec3& stated) {
    return glm::clamp(stated, 0.0, 1e6);
}

/// A map takes its colour's place.
ModelMaterial fbxMaterialOf(const FbxObject& source, const std::array<TextureState, FbxMapRoles>& maps) {
    const FbxProperties& properties = source.properties;
    ModelMaterial material{.name = std::string(source.name),
                           .colorMap = maps[FbxColorMap],
                           .colorMapName = fbxImageNameOf(fbxTextureOf(source, FbxColorMap)),
                           .normalMapName = fbxImageNameOf(source.sourceAt("NormalMap", "Texture"))};
    const glm::vec3 diffuse = fbxColorIn(properties.vector("DiffuseColor", 1) * properties.number("DiffuseFactor", 1));
    material.color = {material.colorMap.texture ? glm::vec3(1) : diffuse, fbxOpacityOf(properties)};
    applyOpacity(material, maps[FbxOpacityMap]);

    // Without its map, a glow meant for a few texels would cover the whole surface.
    if (!maps[FbxEmissionMap].texture && fbxTextureOf(source, FbxEmissionMap) != nullptr) return material;
    material.pbr.emissionIntensity = static_cast<float>(std::clamp(properties.number("EmissiveFactor", 1), 0.0, 1e6));
    if (material.pbr.emissionIntensity == 0 || properties.number("Maya|use_emissive_map", 1) == 0) return material;
    material.pbr.emissionMap = maps[FbxEmissionMap];
    material.pbr.emission = {
        material.pbr.emissionMap.texture ? glm::vec3(1) : fbxColorIn(properties.vector("EmissiveColor")), 1};
    return material;
}

}  // namespace

std::vector<ModelMaterial> readFbxMaterials(const FbxDocument& document, std::span<const FbxMaterialUse> uses,
                                            ModelFiles& files) {
    FbxImages images(document, files);
    std::vector<std::array<TextureState, FbxMapRoles>> maps(uses.size());
    for (size_t i = 0; i < uses.size(); ++i) {
        for (const auto role : {FbxColorMap, FbxOpacityMap, FbxEmissionMap})
            images.readMap(uses[i], role, maps[i][role]);
    }
    images.load();

    std::vector<ModelMaterial> materials;
    for (size_t i = 0; i < uses.size(); ++i) {
        materials.push_back(uses[i].material == nullptr ? ModelMaterial{.name = "DefaultMaterial"}
                                                        : fbxMaterialOf(*uses[i].material, maps[i]));
    }
    return materials;
}

bool isFbxMapRead(std::string_view property) {
    return std::ranges::any_of(fbxMapProperties, [&](const auto& map) { return map.first == property; });
}

}  // namespace wavereel
