#include "scene/importing/model_materials.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/importing/stock_assets.hpp"

namespace wavereel::importing {
namespace {

using unity::Reference;
using unity::Value;

// The values of the importer's settings.
enum MaterialImportMode { NoMaterials, StandardMaterials, DescribedMaterials };
enum MaterialNaming { ByTextureName, ByMaterialName, ByModelAndMaterialName };
enum MaterialSearch { OwnFolder, FoldersAbove, WholeProject };

constexpr int64_t materialInItsFile = 2'100'000;
constexpr int64_t textureInItsFile = 2'800'000;

ProjectSettings projectSettingsIn(Context& context) {
    AssetFiles files(context);
    return readProjectSettings(files);
}

std::filesystem::path bareNameOf(std::string written) {
    std::ranges::replace(written, '\\', '/');
    return std::filesystem::path(written).filename();
}

Value savedProperty(std::string name, Value value) {
    value.key = std::move(name);
    return {.items = {std::move(value)}};
}

Value savedColor(const Color& color) {
    Value value;
    for (int channel = 0; channel < 4; ++channel)
        value.items.push_back({std::string(1, "rgba"[channel]), fmt::to_string(color[channel])});
    return value;
}

}  // namespace

ModelMaterials::ModelMaterials(const std::filesystem::path& model, Context& context, ModelIds& ids,
                               std::vector<unity::SerializedObject>& objects)
    : model_(model),
      context_(context),
      settings_(context.project.importSettings(model)["materials"]),
      mode_(settings_["materialImportMode"].orElse(settings_["importMaterials"]).integer(StandardMaterials)),
      project_(projectSettingsIn(context)),
      ids_(ids),
      objects_(objects) {
    const Value& importer = context.project.importSettings(model);
    if (mode_ == NoMaterials && !importer["remapMaterialsIfMaterialImportModeIsNone"].flag()) return;
    for (const Value& entry : importer["externalObjects"].items) {
        const Reference target = entry["second"].reference();
        if (entry["first"]["type"].text.ends_with(":Material") && !target.isNull())
            remapped_[entry["first"]["name"].text] = target;
    }
}

Reference ModelMaterials::referenceTo(const ModelMaterial& material, const std::string& node) {
    std::string name = material.name;
    if (lowercase(model_.extension().string()) == ".obj") {
        if (name.empty()) name = node + "Mat";
    } else if (name.empty() || name == "DefaultMaterial") {
        name = "No Name";
    }
    if (!chosen_.contains(name)) chosen_[name] = choose(material, name);
    return chosen_.at(name);
}

Reference ModelMaterials::choose(const ModelMaterial& material, const std::string& name) {
    if (const auto remap = remapped_.find(name); remap != remapped_.end()) return remap->second;
    if (mode_ == NoMaterials) return defaultMaterial(project_.isUrp);
    // Before 2017.2, materials always lay outside the model.
    if (!settings_.isEmpty() && settings_["materialLocation"].integer() == 0) {
        Reference found = search(fileNameOf(material, name), "Materials",
                                 settings_["materialSearch"].integer(FoldersAbove), materialInItsFile);
        if (!found.isNull()) return found;
    }
    objects_.push_back({.id = ids_.ofAsset("Material", name), .type = "Material", .fields = fieldsOf(material, name)});
    return {.id = objects_.back().id};
}

std::string ModelMaterials::fileNameOf(const ModelMaterial& material, const std::string& name) const {
    const int64_t naming = settings_["materialName"].integer(ByTextureName);
    std::string stem = naming == ByModelAndMaterialName ? model_.stem().string() + '-' + name : name;
    if (naming == ByTextureName && !material.colorMapName.empty()) stem = bareNameOf(material.colorMapName).stem();
    std::ranges::replace_if(
        stem, [](char each) { return std::string_view("/\\:*?\"<>|").find(each) != std::string_view::npos; }, '_');
    return stem + ".mat";
}

Reference ModelMaterials::search(const std::string& fileName, const char* usualFolder, int64_t reach, int64_t id) {
    unity::Project& project = context_.project;
    std::string guid;
    for (std::filesystem::path folder = std::filesystem::absolute(model_).lexically_normal().parent_path();;
         folder = folder.parent_path()) {
        guid = project.guidOf(folder / usualFolder / fileName);
        const bool isTop =
            project.root().empty() || folder.parent_path() == project.root() || !folder.has_relative_path();
        if (!guid.empty() || reach == OwnFolder || isTop) break;
    }
    if (guid.empty() && reach == WholeProject) {
        if (const std::filesystem::path found = project.findNamed(fileName); !found.empty())
            guid = project.guidOf(found);
    }
    return guid.empty() ? Reference() : Reference{guid, id};
}

Reference ModelMaterials::textureNamed(const std::string& written) {
    const std::filesystem::path name = bareNameOf(written);
    if (name.empty()) return {};
    if (std::string beside = context_.project.guidOf(model_.parent_path() / name); !beside.empty())
        return {std::move(beside), textureInItsFile};
    return search(name, "Textures", WholeProject, textureInItsFile);
}

Value ModelMaterials::fieldsOf(const ModelMaterial& material, const std::string& name) {
    const bool isUrp = project_.isUrp;
    Value textures{"m_TexEnvs"};
    Value numbers{"m_Floats"};
    Value colors{"m_Colors"};
    Value keywords{"m_ShaderKeywords"};
    const auto addTexture = [&](const char* property, const std::string& file) {
        const Reference texture = textureNamed(file);
        if (!texture.isNull())
            textures.items.push_back(savedProperty(property, {.items = {unity::valueOf("m_Texture", texture)}}));
        return !texture.isNull();
    };

    Color color = material.color;
    const bool isTextured = addTexture(isUrp ? "_BaseMap" : "_MainTex", material.colorMapName);
    // The newer importer takes the file's colours for linear ones, and lets a map stand in for its colour.
    if (mode_ == DescribedMaterials && isTextured) {
        color = {1, 1, 1, color.a};
    } else if (mode_ == DescribedMaterials && project_.isLinear) {
        color = {srgbFromLinear(color.r), srgbFromLinear(color.g), srgbFromLinear(color.b), color.a};
    }
    colors.items.push_back(savedProperty(isUrp ? "_BaseColor" : "_Color", savedColor(color)));
    if (addTexture("_BumpMap", material.normalMapName)) keywords.text += "_NORMALMAP ";
    if (const glm::vec3 glow = glm::vec3(material.pbr.emission) * material.pbr.emissionIntensity;
        glow != glm::vec3(0)) {
        colors.items.push_back(savedProperty("_EmissionColor", savedColor({glow, 1})));
        keywords.text += "_EMISSION ";
    }
    const bool isTransparent = color.a < 1;
    if (isTransparent && isUrp) {
        numbers.items.push_back(savedProperty("_Surface", {.text = "1"}));
    } else if (isTransparent) {
        for (const auto& [property, number] :
             {std::pair("_Mode", "3"), {"_SrcBlend", "1"}, {"_DstBlend", "10"}, {"_ZWrite", "0"}})
            numbers.items.push_back(savedProperty(property, {.text = number}));
        keywords.text += "_ALPHAPREMULTIPLY_ON";
    }
    return {
        .items = {{"m_Name", name},
                  (*stockMaterial(defaultMaterial(isUrp)))["m_Shader"],
                  std::move(keywords),
                  {"m_CustomRenderQueue", isTransparent ? "3000" : "-1"},
                  {.key = "m_SavedProperties", .items = {std::move(textures), std::move(numbers), std::move(colors)}}}};
}

}  // namespace wavereel::importing
