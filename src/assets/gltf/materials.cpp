#include "assets/gltf/materials.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include <glm/common.hpp>
#include <glm/mat3x3.hpp>

#include "assets/gltf/specular_glossiness.hpp"

namespace wavereel {
namespace {

float numberOr(const tinygltf::Value& value, double fallback) {
    return static_cast<float>(std::clamp(value.IsNumber() ? value.GetNumberAsDouble() : fallback, -1e9, 1e9));
}

float elementOr(const tinygltf::Value& list, size_t index, double fallback) {
    return index < list.ArrayLen() ? numberOr(list.Get(static_cast<int>(index)), fallback)
                                   : static_cast<float>(fallback);
}

float withinUnit(double value) {
    return static_cast<float>(std::clamp(value, 0.0, 1.0));
}

/// glTF's factors are linear.
Color colorOfFactor(const std::vector<double>& factor) {
    Color color(1);
    for (size_t i = 0; i < std::min<size_t>(factor.size(), 4); ++i) {
        color[static_cast<int>(i)] =
            i < 3 && factor[i] < 1 ? srgbFromLinear(withinUnit(factor[i])) : withinUnit(factor[i]);
    }
    return color;
}

/// KHR_texture_transform, between flips of v: glTF's uvs start at an image's top, and ours at its bottom.
glm::mat3x2 sampleFromUvOf(const tinygltf::Value& transform) {
    const tinygltf::Value& offset = memberOf(transform, "offset");
    const tinygltf::Value& scale = memberOf(transform, "scale");
    const float angle = numberOr(memberOf(transform, "rotation"), 0);
    const glm::mat3 map(glm::vec3(std::cos(angle), -std::sin(angle), 0) * elementOr(scale, 0, 1),
                        glm::vec3(std::sin(angle), std::cos(angle), 0) * elementOr(scale, 1, 1),
                        glm::vec3(elementOr(offset, 0, 0), elementOr(offset, 1, 0), 1));
    const glm::mat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
    return glm::mat3x2(flip * map * flip);
}

Wrap wrapOfSampler(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

/// Reads materials first and their images afterwards, all at once.
class GltfMaterialReader {
public:
    explicit GltfMaterialReader(const GltfDocument& document) : document_(document), file_(document.model()) {}

    /// `result` must stay where it is until `loadImages`.
    void read(int index, GltfMaterial& result) {
        const tinygltf::Material& source = document_.at(file_.materials, index, "material");
        ModelMaterial& material = result.material;
        material.name = source.name;
        material.shading = source.extensions.contains("KHR_materials_unlit") ? Shading::Unlit : Shading::Pbr;
        if (source.alphaMode == "MASK") material.blend = Blend::Cutout;
        if (source.alphaMode == "BLEND") material.blend = Blend::Alpha;
        material.cutoff = static_cast<float>(std::clamp(source.alphaCutoff, 0.0, 2.0));
        material.doubleSided = source.doubleSided;

        const size_t firstMap = maps_.size();
        const tinygltf::Value& glossy = extensionOf(source.extensions, "KHR_materials_pbrSpecularGlossiness");
        if (glossy.IsObject() && source.pbrMetallicRoughness.baseColorTexture.index < 0) {
            readSpecularGlossiness(glossy, material);
        } else {
            readMetallicRoughness(source.pbrMetallicRoughness, material);
        }
        if (material.shading == Shading::Pbr) {
            readOtherMaps(source, material);
            readTransmission(source.extensions, material.pbr.transmission);
        }
        chooseUvSets(std::span(maps_).subspan(firstMap), result);
    }

    void loadImages() {
        std::vector<ImageSource> sources;
        for (const PendingMap& map : maps_)
            sources.emplace_back(document_.imageSource(map.image)).target = &map.target->texture;
        document_.files().loadTextures(sources);
        SpecularGlossinessConverter converter;
        for (const auto& [source, material] : glossy_) converter.convert(source, *material);
    }

private:
    struct PendingMap {
        TextureState* target;
        int image;
        int fileUvSet;
    };

    void readMetallicRoughness(const tinygltf::PbrMetallicRoughness& source, ModelMaterial& material) {
        material.color = colorOfFactor(source.baseColorFactor);
        readMap(source.baseColorTexture, material.colorMap);
        material.pbr.metallic = withinUnit(source.metallicFactor);
        material.pbr.roughness = withinUnit(source.roughnessFactor);
        if (material.shading == Shading::Pbr) readMap(source.metallicRoughnessTexture, material.pbr.metallicRoughness);
    }

    void readSpecularGlossiness(const tinygltf::Value& source, ModelMaterial& material) {
        SpecularGlossiness& glossy = glossy_.emplace_back(SpecularGlossiness(), &material).first;
        for (int i = 0; i < 4; ++i) glossy.diffuse[i] = withinUnit(elementOr(memberOf(source, "diffuseFactor"), i, 1));
        readExtensionMap(memberOf(source, "diffuseTexture"), glossy.diffuseMap);
        if (material.shading == Shading::Unlit) {
            glossy.specularGlossiness = glm::vec4(glm::vec3(dielectricSpecular), 0);  // Keeps the diffuse colour.
            return;
        }
        for (int i = 0; i < 3; ++i) {
            glossy.specularGlossiness[i] = withinUnit(elementOr(memberOf(source, "specularFactor"), i, 1));
        }
        glossy.specularGlossiness.a = withinUnit(numberOr(memberOf(source, "glossinessFactor"), 1));
        readExtensionMap(memberOf(source, "specularGlossinessTexture"), glossy.specularGlossinessMap);
    }

    void readExtensionMap(const tinygltf::Value& map, TextureState& target) {
        tinygltf::TextureInfo info;
        info.index = static_cast<int>(numberOr(memberOf(map, "index"), -1));
        info.texCoord = static_cast<int>(numberOr(memberOf(map, "texCoord"), 0));
        info.extensions = memberOf(map, "extensions").Get<tinygltf::Value::Object>();
        readMap(info, target);
    }

    void readOtherMaps(const tinygltf::Material& source, ModelMaterial& material) {
        readMap(source.normalTexture, material.pbr.normalMap);
        material.pbr.normalScale = numberOr({}, source.normalTexture.scale);
        readMap(source.occlusionTexture, material.pbr.occlusionMap);
        material.pbr.occlusionStrength = withinUnit(source.occlusionTexture.strength);
        readMap(source.emissiveTexture, material.pbr.emissionMap);
        if (!source.emissiveFactor.empty()) material.pbr.emission = colorOfFactor(source.emissiveFactor);
        const tinygltf::Value& strength = extensionOf(source.extensions, "KHR_materials_emissive_strength");
        material.pbr.emissionIntensity = std::max(numberOr(memberOf(strength, "emissiveStrength"), 1), 0.0f);
    }

    void readTransmission(const tinygltf::ExtensionMap& extensions, TransmissionState& transmission) {
        constexpr float densest = 1000;  // An index of 0 stands for an infinite one.
        const float ior = numberOr(memberOf(extensionOf(extensions, "KHR_materials_ior"), "ior"), transmission.ior);
        transmission.ior = ior == 0 ? densest : std::clamp(ior, 1.0f, densest);
        const tinygltf::Value& surface = extensionOf(extensions, "KHR_materials_transmission");
        transmission.share = withinUnit(numberOr(memberOf(surface, "transmissionFactor"), 0));
        if (transmission.share == 0) return;
        readExtensionMap(memberOf(surface, "transmissionTexture"), transmission.shareMap);

        const tinygltf::Value& volume = extensionOf(extensions, "KHR_materials_volume");
        transmission.thickness = std::max(numberOr(memberOf(volume, "thicknessFactor"), 0), 0.0f);
        readExtensionMap(memberOf(volume, "thicknessTexture"), transmission.thicknessMap);
        const float distance = numberOr(memberOf(volume, "attenuationDistance"), 0);
        if (distance <= 0) return;  // It is infinite unless given.
        const tinygltf::Value& color = memberOf(volume, "attenuationColor");
        transmission.attenuationColor =
            colorOfFactor({elementOr(color, 0, 1), elementOr(color, 1, 1), elementOr(color, 2, 1)});
        transmission.attenuationDistance = distance;
    }

    template <class TextureInfo>
    void readMap(const TextureInfo& info, TextureState& target) {
        if (info.index == -1) return;
        const tinygltf::Texture& texture = document_.at(file_.textures, info.index, "texture");
        const tinygltf::Value& webp = memberOf(extensionOf(texture.extensions, "EXT_texture_webp"), "source");
        const int image = texture.source == -1 && webp.IsInt() ? webp.GetNumberAsInt() : texture.source;
        if (image == -1) {
            document_.files().record().missing.warning(
                document_.files().where(), fmt::format("texture {} has no PNG, JPEG or WebP image", info.index));
            return;
        }
        if (texture.sampler != -1) {
            const tinygltf::Sampler& sampler = document_.at(file_.samplers, texture.sampler, "sampler");
            target.wrapU = wrapOfSampler(sampler.wrapS);
            target.wrapV = wrapOfSampler(sampler.wrapT);
            if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) target.filter = Filter::Nearest;
        }
        const tinygltf::Value& transform = extensionOf(info.extensions, "KHR_texture_transform");
        target.sampleFromUv = sampleFromUvOf(transform);
        maps_.push_back({&target, image, static_cast<int>(numberOr(memberOf(transform, "texCoord"), info.texCoord))});
    }

    /// Sets 0 and 1 keep their places, and a higher one takes a place that the material leaves free.
    void chooseUvSets(std::span<const PendingMap> maps, GltfMaterial& result) const {
        const auto isUsed = [&](int set) { return std::ranges::count(maps, set, &PendingMap::fileUvSet) > 0; };
        std::array<int, 2>& sets = result.uvSets;
        for (const PendingMap& map : maps) {
            for (const int place : {1, 0}) {
                if (std::ranges::count(sets, map.fileUvSet) == 0 && !isUsed(sets[place])) sets[place] = map.fileUvSet;
            }
            map.target->uvSet = sets[1] == map.fileUvSet ? 1 : 0;
            if (sets[map.target->uvSet] == map.fileUvSet) continue;
            document_.files().warn(
                fmt::format("the material \"{}\" uses more than two uv sets; the first stands in for TEXCOORD_{}",
                            result.material.name, map.fileUvSet));
        }
    }

    const GltfDocument& document_;
    const tinygltf::Model& file_;
    std::vector<PendingMap> maps_;
    std::deque<std::pair<SpecularGlossiness, ModelMaterial*>> glossy_;  ///< To convert once they have their images.
};

}  // namespace

std::vector<GltfMaterial> readGltfMaterials(const GltfDocument& document, std::span<const int> indices) {
    std::vector<GltfMaterial> materials(indices.size());
    GltfMaterialReader reader(document);
    for (size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] != -1) reader.read(indices[i], materials[i]);
    }
    reader.loadImages();
    return materials;
}

}  // namespace wavereel
