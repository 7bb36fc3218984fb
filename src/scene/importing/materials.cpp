#include "scene/importing/materials.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "scene/importing/colors.hpp"
#include "scene/importing/json_values.hpp"
#include "scene/importing/stock_assets.hpp"
#include "scene/importing/textures.hpp"

namespace wavereel::importing {

using shaderlab::Property;
using shaderlab::PropertyType;
using unity::Value;

/// What a material saved, over what its parents did. It still holds the properties of every shader that it ever had.
struct MaterialReader::Saved {
    struct Texture {
        const Value* slot;
        std::filesystem::path holder;
    };

    const Value* fields = nullptr;
    SourceLocation where;
    std::map<std::string, Texture> textures;
    std::map<std::string, const Value*> numbers;
    std::map<std::string, const Value*> colors;
};

namespace {

std::set<std::string> keywordsIn(const Value& material) {
    std::set<std::string> keywords;
    for (std::string_view words = material["m_ShaderKeywords"].text; !words.empty();)
        keywords.emplace(takeField(words, ' '));
    for (const char* list : {"m_ShaderKeywords", "m_ValidKeywords", "m_InvalidKeywords"}) {
        for (const Value& word : material[list].items) keywords.insert(word.text);
    }
    return keywords;
}

/// Whether a pass reads the texture under these keywords. One that none reads may be lost.
bool samples(const shaderlab::Shader& shader, const std::set<std::string>& keywords, const std::string& texture) {
    const shaderlab::Variant variant{.keywords = keywords};
    const auto reads = [&](const shaderlab::Pass& pass) {
        return pass.source &&
               std::ranges::count(pass.program(variant).textures, texture, &shaderlab::TextureSlot::name) > 0;
    };
    try {
        return std::ranges::any_of(shader.drawn().passes, reads) ||
               (shader.shadowCaster && reads(*shader.shadowCaster));
    } catch (const InputError&) {
        return true;  // Reading the scene reports it.
    }
}

/// A Substance's textures are made by a program, so they follow the rule for missing ones.
const Value& substanceStandIn(const Asset& substance, Context& context) {
    context.diagnostics.add({context.missing == MissingFiles::Fail ? Severity::Error : Severity::Warning,
                             {substance.file},
                             "a Substance is not run, so its material is plain"});
    return *stockMaterial(defaultMaterial(false));
}

/// Unity draws an empty slot in magenta.
ImportedMaterial emptySlotMaterial() {
    constexpr const char* shader = "Unlit/Color";
    ImportedMaterial material{.name = "None", .keys = objectJson(), .shader = shaderlab::builtInShader(shader)};
    put(material.keys, "shader", textJson(shader));
    setProperty(material.keys, "_Color", textJson("#ff00ff"));
    return material;
}

bool choosesPreset(const Json& properties, const shaderlab::Shader& shader) {
    return shader.findProperty("_SrcBlend") != nullptr &&
           std::ranges::any_of(shader.presets, [&](const shaderlab::Preset& preset) {
               return std::ranges::any_of(preset.conditions, [&](const auto& condition) {
                   return properties.find(condition.first) != nullptr;
               });
           });
}

bool isUsualValue(const glm::dvec4& value, const Property& property) {
    const glm::dvec4 usual(property.value);
    const glm::bvec4 same = glm::lessThanEqual(glm::abs(value - usual), 1e-6 * glm::abs(usual));
    return property.type == PropertyType::Number ? same.x : glm::all(same);
}

/// Nothing if it is the shader's default.
std::optional<Json> propertyJson(const Property& property, const glm::dvec4& value, const Node* node,
                                 Animation* animation) {
    const std::string attribute = "material." + property.name;
    if (property.type == PropertyType::Number) {
        if (animation != nullptr && animation->take(*node, attribute) != nullptr)
            return animation->number(*node, attribute, value.x);
        return isUsualValue(value, property) ? std::nullopt : std::optional(numberJson(value.x));
    }
    const bool isColor = property.type == PropertyType::Color;
    if (animation != nullptr && animation->moves(*node, attribute + '.'))
        return animation->vector(*node, attribute, isColor ? "rgba" : "xyzw", value, isColor ? atLeast(0) : Range());
    if (isUsualValue(value, property)) return std::nullopt;
    if (!isColor) return vectorJson(value, 4);
    return property.srgb ? colorJson(value) : vectorJson(glm::max(value, 0.0), 4);
}

/// Adds a slot's tiling and offset, and shortens what only names a file.
std::optional<Json> placedTexture(std::optional<Json> image, const Value& slot, const Property& property,
                                  const Node* node, Animation* animation) {
    Json texture = std::move(image).value_or(objectJson());
    const std::string attribute = fmt::format("material.{}_ST", property.name);
    const bool moves = animation != nullptr && animation->moves(*node, attribute + '.');
    const auto place = [&](const char* key, const char* saved, std::string_view parts, double usual) {
        const glm::dvec4 value = slot[saved].vector(glm::dvec4(usual));
        if (moves || value != glm::dvec4(usual))
            put(texture, key, moves ? animation->vector(*node, attribute, parts, value) : vectorJson(value, 2));
    };
    place("tiling", "m_Scale", "xy", 1);
    place("offset", "m_Offset", "zw", 0);
    if (texture.items.size() == 1 && texture.items[0].key == "file") return texture.items[0];
    return texture.items.empty() ? std::nullopt : std::optional(std::move(texture));
}

}  // namespace

MaterialReader::Saved MaterialReader::savedOf(const Asset& material) {
    Saved saved;
    Asset next = material;
    for (int depth = 0; !next.isNull() && depth < limits::nesting; ++depth) {
        const Value* fields = stockMaterial(next.reference);
        if (next.isPresent() && lowercase(next.file.extension().string()) == ".sbsar")
            fields = &substanceStandIn(next, files_.context());
        const unity::SerializedObject* object = fields == nullptr ? files_.find(next) : nullptr;
        if (object != nullptr && object->type == "Material") fields = &object->fields;
        if (fields == nullptr && depth == 0) throw InputError(files_.whyLost(next, "material"));
        if (fields == nullptr) throw InputError(saved.where, files_.whyLost(next, "parent material"));
        if (depth == 0) saved = {fields, {next.file, object != nullptr ? object->line : 0}};

        const Value& properties = (*fields)["m_SavedProperties"];
        for (const auto& [name, slot] : properties["m_TexEnvs"].entries())
            saved.textures.emplace(name, Saved::Texture{slot, next.file});
        for (const auto& entry : properties["m_Ints"].entries()) saved.numbers.insert(entry);
        for (const auto& entry : properties["m_Floats"].entries()) saved.numbers.insert(entry);
        for (const auto& entry : properties["m_Colors"].entries()) saved.colors.insert(entry);
        next = files_.locate((*fields)["m_Parent"].reference(), next.file);
    }
    return saved;
}

ImportedMaterial MaterialReader::read(const std::filesystem::path& file) {
    const unity::SerializedObject* material = files_.objectsIn(file).firstOf("Material");
    if (material == nullptr) throw InputError({file}, "this file holds no material");
    return read({{.id = material->id}, file});
}

ImportedMaterial MaterialReader::read(const Asset& material, const Node* node, Animation* animation) {
    if (material.isNull()) return emptySlotMaterial();
    Saved saved = savedOf(material);
    const Value& fields = *saved.fields;
    ImportedMaterial imported;
    try {
        imported = ofShader(files_.locate(fields["m_Shader"].reference(), material.file));
    } catch (const InputError& failure) {
        Diagnostics placed;
        placed.add(failure, saved.where);
        throw InputError(placed.all());
    }
    // The editor shows a material by its file's name, which it may have been given outside the editor.
    imported.name = material.file.extension() == ".mat" ? material.file.stem().string() : fields["m_Name"].text;
    imported.where = saved.where;

    std::set<std::string> keywords = keywordsIn(fields);
    std::set<std::string> implied;
    Json properties = objectJson();
    for (const Property& property : imported.shader->properties) {
        const auto isOn = [&](const std::string& keyword) { return keywords.contains(keyword); };
        if (!property.enables.empty() && std::ranges::none_of(property.enables, isOn)) continue;
        std::optional<Json> value;
        if (property.type == PropertyType::Texture) {
            const auto& [slot, holder] =
                saved.textures.try_emplace(property.name, Saved::Texture{&fields[""]}).first->second;
            const Asset image = files_.locate((*slot)["m_Texture"].reference(), holder);
            if (image.isNull() || image.isPresent() || samples(*imported.shader, keywords, property.name))
                value = texture(image, property, imported);
            value = placedTexture(std::move(value), *slot, property, node, animation);
        } else if (property.type == PropertyType::Number) {
            const double number =
                saved.numbers.try_emplace(property.name, &fields[""]).first->second->number(property.value.x);
            implied.insert(keywordOf(property, static_cast<float>(numberJson(number).number)));
            value = propertyJson(property, glm::dvec4(number), node, animation);
        } else {
            const Value& color = *saved.colors.try_emplace(property.name, &fields[""]).first->second;
            value = propertyJson(property, color.vector(property.value), node, animation);
        }
        if (value && properties.find(property.name) == nullptr) put(properties, property.name, std::move(*value));
    }
    // Unity draws with the blending that was saved, even where the inspector would have chosen another for the mode.
    const auto blend = saved.numbers.find("_SrcBlend");
    if (choosesPreset(properties, *imported.shader) && properties.find("_SrcBlend") == nullptr &&
        blend != saved.numbers.end() && !blend->second->isEmpty())
        put(properties, blend->first, numberJson(blend->second->number()));
    if (!properties.items.empty()) put(imported.keys, "properties", std::move(properties));

    Json words = listJson();
    for (const std::string& word : keywords) {
        if (imported.shader->keywords.contains(word) && !implied.contains(word)) words.items.push_back(textJson(word));
    }
    if (!words.items.empty()) put(imported.keys, "keywords", std::move(words));
    if (const int64_t queue = fields["m_CustomRenderQueue"].integer(-1); queue >= 0)
        putUnless(imported.keys, "queue", static_cast<double>(std::min<int64_t>(queue, 5000)),
                  imported.shader->drawn().queue);
    imported.castsShadows = std::ranges::none_of(
        fields["disabledShaderPasses"].items, [](const Value& pass) { return lowercase(pass.text) == "shadowcaster"; });
    if (!saved.where.file.empty()) blame(imported.keys, saved.where);
    return imported;
}

ImportedMaterial MaterialReader::ofShader(const Asset& shader) {
    if (shader.isNull()) throw InputError("the material has no shader");
    ImportedMaterial imported{.keys = objectJson()};
    if (const std::string_view stock = stockShaderName(shader.reference); !stock.empty()) {
        imported.shader = shaderlab::builtInShader(stock);
        put(imported.keys, "shader", textJson(std::string(stock)));
    } else if (shader.isPresent()) {
        if (!shaderlab::isShaderFile(shader.file))
            throw InputError(fmt::format("\"{}\" is no .shader or .shadergraph file", shader.file.string()));
        imported.shader = files_.context().shaders->load(shader.file, files_.context().inputs).shader;
        put(imported.keys, "shader", files_.context().pathTo(shader.file));
    }
    if (!imported.shader) throw InputError(files_.whyLost(shader, "shader"));
    return imported;
}

std::optional<Json> MaterialReader::texture(const Asset& texture, const Property& property, ImportedMaterial& user) {
    if (lowercase(texture.file.extension().string()) != ".rendertexture")
        return textureOf(texture.reference, property, user.where, files_.context());
    const auto camera = cameras_.find(texture.file);
    if (camera == cameras_.end() || property.kind != shaderlab::TextureKind::Flat) {
        files_.context().diagnostics.note(user.where, fmt::format("{} keeps its default, since no camera here draws {}",
                                                                  property.name, texture.file.filename().string()));
        return std::nullopt;
    }
    user.renderTextures.insert(texture.file);
    Json value = objectJson();
    put(value, "camera", textJson(camera->second));
    return value;
}

Json shaderKeysOf(ImportedMaterial material) {
    std::erase_if(material.keys.items, [](const Json& member) { return member.key == "queue"; });
    return std::move(material.keys);
}

void setProperty(Json& keys, const std::string& name, Json value) {
    Json& properties =
        keys.find("properties") != nullptr ? *keys.find("properties") : put(keys, "properties", objectJson());
    std::erase_if(properties.items, [&](const Json& member) { return member.key == name; });
    put(properties, name, std::move(value));
}

}  // namespace wavereel::importing
