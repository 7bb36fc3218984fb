#include "scene/importing/stock_assets.hpp"

#include <algorithm>
#include <map>

namespace wavereel::importing {
namespace {

constexpr std::string_view extraResourcesGuid = "0000000000000000f000000000000000";
constexpr int64_t mainShaderId = 4800000;
constexpr int64_t mainMaterialId = 2100000;

constexpr std::pair<int64_t, std::string_view> shadersById[] = {
    {1, "Legacy Shaders/Diffuse Fast"},
    {2, "Legacy Shaders/Bumped Diffuse"},
    {3, "Legacy Shaders/Specular"},
    {4, "Legacy Shaders/Bumped Specular"},
    {5, "Legacy Shaders/Diffuse Detail"},
    {6, "Legacy Shaders/VertexLit"},
    {7, "Legacy Shaders/Diffuse"},
    {8, "Legacy Shaders/Parallax Diffuse"},
    {9, "Legacy Shaders/Parallax Specular"},
    {10, "Legacy Shaders/Self-Illumin/Diffuse"},
    {11, "Legacy Shaders/Self-Illumin/Bumped Diffuse"},
    {12, "Legacy Shaders/Self-Illumin/Specular"},
    {13, "Legacy Shaders/Self-Illumin/Bumped Specular"},
    {14, "Legacy Shaders/Self-Illumin/VertexLit"},
    {15, "Legacy Shaders/Self-Illumin/Parallax Diffuse"},
    {16, "Legacy Shaders/Self-Illumin/Parallax Specular"},
    {17, "Hidden/InternalErrorShader"},
    {20, "Legacy Shaders/Reflective/Diffuse"},
    {21, "Legacy Shaders/Reflective/Bumped Diffuse"},
    {22, "Legacy Shaders/Reflective/Specular"},
    {23, "Legacy Shaders/Reflective/Bumped Specular"},
    {24, "Legacy Shaders/Reflective/VertexLit"},
    {25, "Legacy Shaders/Reflective/Bumped Unlit"},
    {26, "Legacy Shaders/Reflective/Bumped VertexLit"},
    {27, "Legacy Shaders/Reflective/Parallax Diffuse"},
    {28, "Legacy Shaders/Reflective/Parallax Specular"},
    {30, "Legacy Shaders/Transparent/Diffuse"},
    {31, "Legacy Shaders/Transparent/Bumped Diffuse"},
    {32, "Legacy Shaders/Transparent/Specular"},
    {33, "Legacy Shaders/Transparent/Bumped Specular"},
    {34, "Legacy Shaders/Transparent/VertexLit"},
    {35, "Legacy Shaders/Transparent/Parallax Diffuse"},
    {36, "Legacy Shaders/Transparent/Parallax Specular"},
    {40, "Legacy Shaders/Lightmapped/VertexLit"},
    {41, "Legacy Shaders/Lightmapped/Diffuse"},
    {42, "Legacy Shaders/Lightmapped/Bumped Diffuse"},
    {43, "Legacy Shaders/Lightmapped/Specular"},
    {44, "Legacy Shaders/Lightmapped/Bumped Specular"},
    {45, "Standard (Specular setup)"},
    {46, "Standard"},
    {47, "Autodesk Interactive"},
    {50, "Legacy Shaders/Transparent/Cutout/VertexLit"},
    {51, "Legacy Shaders/Transparent/Cutout/Diffuse"},
    {52, "Legacy Shaders/Transparent/Cutout/Bumped Diffuse"},
    {53, "Legacy Shaders/Transparent/Cutout/Specular"},
    {54, "Legacy Shaders/Transparent/Cutout/Bumped Specular"},
    {100, "Legacy Shaders/Decal"},
    {103, "Skybox/Cubemap"},
    {104, "Skybox/6 Sided"},
    {106, "Skybox/Procedural"},
    {108, "Skybox/Panoramic"},
    {200, "Legacy Shaders/Particles/Additive"},
    {202, "Legacy Shaders/Particles/Additive (Soft)"},
    {203, "Legacy Shaders/Particles/Alpha Blended"},
    {205, "Legacy Shaders/Particles/Multiply"},
    {206, "Legacy Shaders/Particles/Multiply (Double)"},
    {207, "Legacy Shaders/Particles/Alpha Blended Premultiply"},
    {209, "Legacy Shaders/Particles/Anim Alpha Blended"},
    {210, "Particles/Standard Surface"},
    {211, "Particles/Standard Unlit"},
    {10700, "Mobile/Skybox"},
    {10701, "Mobile/VertexLit"},
    {10703, "Mobile/Diffuse"},
    {10704, "Mobile/Bumped Diffuse"},
    {10705, "Mobile/Bumped Specular"},
    {10706, "Mobile/Bumped Specular (1 Directional Light)"},
    {10707, "Mobile/VertexLit (Only Directional Lights)"},
    {10708, "Mobile/Unlit (Supports Lightmap)"},
    {10720, "Mobile/Particles/Additive"},
    {10721, "Mobile/Particles/Alpha Blended"},
    {10723, "Mobile/Particles/Multiply"},
    {10750, "Unlit/Transparent"},
    {10751, "Unlit/Transparent Cutout"},
    {10752, "Unlit/Texture"},
    {10753, "Sprites/Default"},
    {10755, "Unlit/Color"},
    {10760, "UI/Unlit/Transparent"},
    {10770, "UI/Default"},
    {10800, "Sprites/Diffuse"},
};

constexpr std::pair<std::string_view, std::string_view> shadersByGuid[] = {
    {"933532a4fcc9baf4fa0491de14d08ed7", "Universal Render Pipeline/Lit"},
    {"ee7e4c9a5f6364b688a332c67fc32cca", "Universal Render Pipeline/Complex Lit"},
    {"8d2bb70cbf9db8d4da26e15b26e74248", "Universal Render Pipeline/Simple Lit"},
    {"0ca6dca7396eb48e5849247ffd444914", "Universal Render Pipeline/Baked Lit"},
    {"650dd9526735d5b46b79224bc6e94025", "Universal Render Pipeline/Unlit"},
    {"b7839dad95683814aa64166edc107ae2", "Universal Render Pipeline/Particles/Lit"},
    {"8516d7a69675844a7a0b7095af7c46af", "Universal Render Pipeline/Particles/Simple Lit"},
    {"0406db5a14f94604a8c57ccfbc9f3b46", "Universal Render Pipeline/Particles/Unlit"},
    {"e260cfa7296ee7642b167f1eb5be5023", "Universal Render Pipeline/2D/Sprite-Lit-Default"},
    {"13c02b14c4d048fa9653293d54f6e0e1", "Universal Render Pipeline/2D/Sprite-Unlit-Default"},
};

unity::Reference builtInObject(int64_t id) {
    return {std::string(extraResourcesGuid), id};
}

unity::Reference stockShaderNamed(std::string_view name) {
    const auto isNamed = [&](const auto& row) { return row.second == name; };
    if (const auto* row = std::ranges::find_if(shadersById, isNamed); row != std::end(shadersById))
        return builtInObject(row->first);
    return {std::string(std::ranges::find_if(shadersByGuid, isNamed)->first), mainShaderId};
}

struct StockMaterial {
    std::string name;
    std::string_view shader;
    std::vector<unity::Value> textures;
    std::vector<unity::Value> numbers;
    std::vector<unity::Value> colors;

    unity::Value fields() const {
        return {.items = {{"m_Name", name},
                          unity::valueOf("m_Shader", stockShaderNamed(shader)),
                          {"m_CustomRenderQueue", "-1"},
                          {"m_SavedProperties",
                           "",
                           {{"m_TexEnvs", "", textures}, {"m_Floats", "", numbers}, {"m_Colors", "", colors}}}}};
    }
};

std::map<unity::Reference, unity::Value> makeStockMaterials() {
    const auto softDot = [](const char* property, int64_t texture) {
        return unity::Value{property, "", {unity::valueOf("m_Texture", builtInObject(texture))}};
    };
    const unity::Value grey{"_BaseColor", "", {{"r", "0.5"}, {"g", "0.5"}, {"b", "0.5"}, {"a", "1"}}};
    const std::pair<unity::Reference, StockMaterial> materials[] = {
        {builtInObject(10301),
         {"Default-Particle", "Legacy Shaders/Particles/Alpha Blended Premultiply", {softDot("_MainTex", 10300)}}},
        {builtInObject(10302), {"Default-Diffuse", "Legacy Shaders/Diffuse"}},
        {defaultMaterial(false), {"Default-Material", "Standard"}},
        {builtInObject(10304), {"Default-Skybox", "Skybox/Procedural"}},
        {builtInObject(10306), {"Default-Line", "Legacy Shaders/Particles/Alpha Blended Premultiply"}},
        {builtInObject(10308),
         {"Default-ParticleSystem", "Particles/Standard Unlit", {softDot("_MainTex", 10307)}, {{"_Mode", "2"}}}},
        {builtInObject(10754), {"Sprites-Default", "Sprites/Default"}},
        {defaultMaterial(true), {.name = "Lit", .shader = "Universal Render Pipeline/Lit", .colors = {grey}}},
        {{"e823cd5b5d27c0f4b8256e7c12ee3e6d", mainMaterialId},
         {"ParticlesUnlit",
          "Universal Render Pipeline/Particles/Unlit",
          {softDot("_BaseMap", 10300)},
          {{"_Surface", "1"}}}},
        {{"a97c105638bdf8b4a8650670310a4cd3", mainMaterialId},
         {"Sprite-Lit-Default", "Universal Render Pipeline/2D/Sprite-Lit-Default"}},
        {{"9dfc825aed78fcd4ba02077103263b40", mainMaterialId},
         {"Sprite-Unlit-Default", "Universal Render Pipeline/2D/Sprite-Unlit-Default"}},
    };
    std::map<unity::Reference, unity::Value> made;
    for (const auto& [reference, material] : materials) made[reference] = material.fields();
    return made;
}

}  // namespace

bool isUnitysOwn(std::string_view guid) {
    return guid == extraResourcesGuid || guid == "0000000000000000e000000000000000";
}

std::string_view stockShaderName(const unity::Reference& shader) {
    for (const auto& [guid, name] : shadersByGuid) {
        if (shader.guid == guid) return name;
    }
    for (const auto& [id, name] : shadersById) {
        if (shader.id == id && isUnitysOwn(shader.guid)) return name;
    }
    return {};
}

unity::Reference defaultMaterial(bool isUrp) {
    return isUrp ? unity::Reference{"31321ba15b8f8eb4c954353edc038b1d", mainMaterialId} : builtInObject(10303);
}

const unity::Value* stockMaterial(const unity::Reference& material) {
    static const std::map<unity::Reference, unity::Value> materials = makeStockMaterials();
    const auto found = materials.find(isUnitysOwn(material.guid) ? builtInObject(material.id) : material);
    return found == materials.end() ? nullptr : &found->second;
}

}  // namespace wavereel::importing
