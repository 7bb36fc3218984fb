#include "assets/gltf/specular_glossiness.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"

namespace wavereel {
namespace {

struct MetallicRoughness {
    Color color;
    float metallic;
    float roughness;
};

float perceivedBrightness(const glm::vec3& linear) {
    return std::sqrt(glm::dot(linear * linear, glm::vec3(0.299f, 0.587f, 0.114f)));
}

/// Metallic-roughness has diffuse = base x (1 - 0.04) x (1 - metallic) and specular = mix(0.04, base, metallic).
/// Without `base`, their brightnesses give a quadratic in `metallic`, as in the converter that Khronos publishes.
MetallicRoughness metallicRoughnessOf(const glm::vec4& diffuse, const glm::vec4& specularGlossiness) {
    const glm::vec3 specular(specularGlossiness);
    const glm::vec3 scattered =
        glm::vec3(diffuse) * (1 - std::max({specular.r, specular.g, specular.b})) / (1 - dielectricSpecular);
    const float shine = perceivedBrightness(specular);
    glm::vec3 base = scattered;
    float metallic = 0;
    if (shine > dielectricSpecular) {
        const float b = perceivedBrightness(scattered) + shine - 2 * dielectricSpecular;
        const float root = std::sqrt(b * b + 4 * dielectricSpecular * (shine - dielectricSpecular));
        metallic = std::clamp((root - b) / (2 * dielectricSpecular), 0.0f, 1.0f);
        base += specular - dielectricSpecular * (1 - metallic);  // The sum of both equations.
    }
    Color color(1, 1, 1, diffuse.a);
    for (int i = 0; i < 3; ++i) color[i] = base[i] < 1 ? srgbFromLinear(std::max(base[i], 0.0f)) : 1;
    return {color, metallic, 1 - specularGlossiness.a};
}

glm::vec4 linearTexel(const uint8_t* rgba) {
    static const std::array<float, 256> linear = [] {
        std::array<float, 256> table{};
        for (size_t i = 0; i < table.size(); ++i) table[i] = linearFromSrgb(static_cast<float>(i) / 255);
        return table;
    }();
    return {linear[rgba[0]], linear[rgba[1]], linear[rgba[2]], static_cast<float>(rgba[3]) / 255};
}

glm::vec4 meanTexel(const Image& image) {
    glm::dvec4 sum(0);
    for (size_t i = 0; i < image.rgba.size(); i += 4) sum += glm::dvec4(linearTexel(&image.rgba[i]));
    return sum / static_cast<double>(image.size.area());
}

void storeTexel(const glm::vec4& value, uint8_t* rgba) {
    for (int i = 0; i < 4; ++i) rgba[i] = static_cast<uint8_t>(std::lround(255 * value[i]));
}

/// One of the maps may be absent. Both are stretched to the larger of each side.
SpecularGlossinessConverter::Maps bakeMaps(const SpecularGlossiness& source) {
    const Texture* diffuse = source.diffuseMap.texture.get();
    const Texture* specular = source.specularGlossinessMap.texture.get();
    const Texture& first = diffuse != nullptr ? *diffuse : *specular;
    const Texture& second = specular != nullptr ? *specular : *diffuse;
    const Size size{std::max(first.image.size.width, second.image.size.width),
                    std::max(first.image.size.height, second.image.size.height)};
    Texture color{.name = first.name, .image = Image(size), .opaque = diffuse == nullptr || diffuse->opaque};
    Texture metallicRoughness{.name = second.name, .image = Image(size)};
    forEachInParallel(size.height, [&](size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < size.width; ++x) {
            const auto texelOf = [&](const Texture* map) {
                if (map == nullptr) return glm::vec4(1);
                return linearTexel(
                    map->image.at(x * map->image.size.width / size.width, y * map->image.size.height / size.height));
            };
            const MetallicRoughness texel =
                metallicRoughnessOf(glm::vec4(glm::vec3(source.diffuse), 1) * texelOf(diffuse),
                                    source.specularGlossiness * texelOf(specular));
            storeTexel(texel.color, color.image.at(x, y));
            storeTexel({1, texel.roughness, texel.metallic, 1}, metallicRoughness.image.at(x, y));
        }
    });
    return {std::make_shared<const Texture>(std::move(color)),
            std::make_shared<const Texture>(std::move(metallicRoughness))};
}

}  // namespace

void SpecularGlossinessConverter::convert(SpecularGlossiness source, ModelMaterial& material) {
    const TextureState& diffuseMap = source.diffuseMap;
    TextureState& specularMap = source.specularGlossinessMap;
    if (diffuseMap.texture && specularMap.texture &&
        (diffuseMap.uvSet != specularMap.uvSet || diffuseMap.sampleFromUv != specularMap.sampleFromUv)) {
        // No texel of one lies over a single texel of the other.
        source.specularGlossiness *= meanTexel(specularMap.texture->image);
        specularMap.texture.reset();
    }

    const glm::vec4& diffuse = source.diffuse;
    const glm::vec4& specular = source.specularGlossiness;
    const MetallicRoughness plain = metallicRoughnessOf(diffuse, specular);
    if (!specularMap.texture && (!diffuseMap.texture || perceivedBrightness(specular) <= 1.1f * dielectricSpecular)) {
        material.color = plain.color;
        material.colorMap = diffuseMap;
        material.pbr.metallic = plain.metallic;
        material.pbr.roughness = plain.roughness;
        return;
    }

    Maps& maps = made_[{{diffuseMap.texture.get(), specularMap.texture.get()},
                        {diffuse.r, diffuse.g, diffuse.b, diffuse.a, specular.r, specular.g, specular.b, specular.a}}];
    if (!maps.color) maps = bakeMaps(source);
    material.color = {1, 1, 1, diffuse.a};
    material.pbr.metallic = material.pbr.roughness = 1;
    material.colorMap = material.pbr.metallicRoughness = diffuseMap.texture ? diffuseMap : specularMap;
    material.colorMap.texture = maps.color;
    material.pbr.metallicRoughness.texture = maps.metallicRoughness;
}

}  // namespace wavereel
