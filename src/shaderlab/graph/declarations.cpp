#include "shaderlab/graph/declarations.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "shaderlab/text/tokens.hpp"

namespace wavereel::shaderlab::graph {
namespace {

struct TextureNames {
    std::string_view property;
    std::string_view hlsl;
};

const TextureNames& namesOf(Form form) {
    static constexpr TextureNames names[] = {
        {"2D", "Texture2D"}, {"2DArray", "Texture2DArray"}, {"3D", "Texture3D"}, {"Cube", "TextureCube"}};
    return names[static_cast<int>(form) - static_cast<int>(Form::Texture2D)];
}

/// Of the texture that a property, a slot or an asset node holds; empty if it holds none.
std::string textureGuid(const Fields& holder) {
    for (const char* key : {"m_Value", "m_Texture", "m_TextureArray", "m_Cubemap"}) {
        const Fields stored = holder[key];
        if (!stored.exists()) continue;
        const Fields asset =
            stored[stored["m_SerializedCubemap"].exists() ? "m_SerializedCubemap" : "m_SerializedTexture"].embedded();
        for (const char* path : {"texture.guid", "textureArray.guid", "cubemap.guid"}) {
            if (asset[path].exists()) return asset[path].text();
        }
        if (!stored["m_Guid"].text().empty()) return stored["m_Guid"].text();
    }
    return {};
}

bool isExposed(const Input& input) {
    return input.fields["m_GeneratePropertyBlock"].flag(true);
}

/// Something else defines its macros, or does not.
bool isPredefined(const Input& keyword) {
    return keyword.fields["m_KeywordDefinition"].integer() == 2;
}

/// A graph reads the engine's values through properties of the same names.
bool isSupplied(const Input& input) {
    const bool isTiling =
        input.reference.ends_with("_ST") && (!isExposed(input) || input.fields["m_Value"].vector() == glm::vec4(0));
    return isTiling || input.reference.starts_with("unity_") || input.reference.ends_with("_TexelSize") ||
           isAmong(input.reference,
                   "_Time _SinTime _CosTime _WorldSpaceCameraPos _ScreenParams _ProjectionParams "
                   "_ZBufferParams _LightColor0 _WorldSpaceLightPos0 _MainLightColor _MainLightPosition");
}

/// What follows an Enum keyword's name in each of its macros, which may be a number.
std::vector<std::string> entriesOf(const Input& keyword) {
    std::vector<std::string> entries;
    for (const Fields& entry : keyword.fields["m_Entries"].items()) {
        const std::string_view name = entry["referenceName"].text();
        entries.push_back(identifierOf(name).substr(!name.empty() && isDigit(name[0]) ? 1 : 0));
    }
    return entries;
}

Value textureValue(const std::string& name, Form form, bool tiles) {
    const std::string_view scale = form == Form::Texture2D && !tiles ? "NoScale" : "";
    return {{form}, fmt::format("UnityBuild{}Struct{}({})", namesOf(form).hlsl, scale, name), name};
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    size_t done = 0;
    for (size_t at = 0; (at = text.find(from, done)) != std::string::npos; done = at + from.size())
        result.append(text, done, at - done).append(to);
    return result.append(text, done);
}

/// The words that end as a Custom Function's name does.
std::set<std::string> functionNamesIn(std::string_view text, const std::string& fileName) {
    const SourceFile file{fileName};
    std::set<std::string> names;
    for (const Token& word : tokenize(text, file)) {
        if (word.isName() && (word.text.ends_with("_float") || word.text.ends_with("_half"))) names.insert(word.text);
    }
    return names;
}

}  // namespace

Declarations::Declarations(const Graph& graph, std::filesystem::path folder, GraphFiles& assets,
                           Diagnostics& diagnostics)
    : folder_(std::move(folder)), assets_(assets), diagnostics_(diagnostics) {
    // Textures come first, since a property may stand for one's size or tiling.
    for (const Input& input : graph.inputs) {
        if (const std::optional<DataType> type = dataTypeOf(input.type); type && type->isTexture())
            declareTexture(input.reference, input.label, input.fields, type->form);
    }
    for (const Input& input : graph.inputs) {
        const std::optional<DataType> type = dataTypeOf(input.type);
        if (input.type == "Keyword") declareKeyword(input);
        if (type && type->width > 0 && (type->isNumeric() || type->form == Form::Matrix)) declareNumbers(input, *type);
    }
}

void Declarations::addProperty(const std::string& attributes, const std::string& name, const std::string& label,
                               const std::string& type, const std::string& value) {
    if (!extras_.emplace(name, PropertyExtras{std::string(trimmed(label))}).second) return;
    properties_.emplace_back(name,
                             fmt::format(R"({}{} ("{}", {}) = {})", attributes, name, inOneLine(label), type, value));
}

void Declarations::addUniform(const std::string& type, const std::string& name) {
    if (uniformTypes_.emplace(name, type).second) uniforms_ += fmt::format("{} {};\n", type, name);
}

void Declarations::declareNumbers(const Input& input, const DataType& type) {
    if (isSupplied(input))
        return addUniform(input.reference == "_WorldSpaceCameraPos" ? "float3" : "float4", input.reference);
    addUniform(type.form == Form::Boolean ? "float" : type.spelling(), input.reference);
    if (type.form == Form::Matrix) return;

    const glm::vec4 value = input.fields["m_Value"].vector();
    const glm::vec4 range = input.fields["m_RangeValues"].vector();
    const bool slides = input.fields["m_FloatType"].integer() == 1;
    if (type.width == 1) {
        return addProperty("", input.reference, input.label,
                           slides ? fmt::format("Range({}, {})", literal(range.x), literal(range.y)) : "Float",
                           literal(value.x));
    }
    addProperty(input.fields["m_ColorMode"].flag() ? "[HDR] " : "", input.reference, input.label,
                input.type == "Color" ? "Color" : "Vector",
                literal(value, 4).substr(std::string_view("float4").size()));
}

void Declarations::declareTexture(const std::string& name, const std::string& label, const Fields& holder, Form form) {
    if (uniformTypes_.contains(name)) return;
    constexpr std::string_view defaults[] = {"white", "black", "grey", "bump", "linearGrey", "red"};
    const int last = std::size(defaults) - 1;
    const std::string_view plain =
        form == Form::Texture2D ? defaults[std::clamp(holder["m_DefaultType"].integer(), 0, last)] : "";
    addProperty(holder["useTilingAndOffset"].flag() ? "" : "[NoScaleOffset] ", name, label,
                std::string(namesOf(form).property), fmt::format(R"("{}" {{}})", plain));
    addUniform(std::string(namesOf(form).hlsl), name);
    addUniform("SamplerState", "sampler" + name);
    if (form == Form::Texture2D) addUniform("float4", name + "_TexelSize");
    if (holder["useTilingAndOffset"].flag()) addUniform("float4", name + "_ST");

    // Authors give the pipeline's own textures an image for the editor's preview.
    const bool isPipelines =
        isAmong(name, "_BlitTexture _CameraDepthTexture _CameraNormalsTexture _CameraOpaqueTexture");
    if (isPipelines) extras_[name].image.emplace();
    const std::string guid = textureGuid(holder);
    if (isPipelines || guid.empty()) return;
    const bool isUnitys = guid.starts_with("0000000000000000");
    if (!isUnitys) extras_[name].image = assets_.findImage(guid);
    if (extras_[name].image) return;
    const std::string reason =
        isUnitys ? "it is one of Unity's own" : "no .meta file in this graph's project has the GUID " + inOneLine(guid);
    diagnostics_.warning(holder.where(), fmt::format("{} lacks its image: {}", name, reason));
}

void Declarations::declareKeyword(const Input& input) {
    const std::vector<std::string> macros = keyword(input);
    if (!isExposed(input) || isPredefined(input) || macros.empty()) return;
    const std::string attribute = input.fields["m_KeywordType"].flag()
                                      ? fmt::format("[KeywordEnum({})] ", fmt::join(entriesOf(input), ", "))
                                      : fmt::format("[Toggle({})] ", macros[0]);
    addProperty(attribute, input.reference, input.label, "Float", std::to_string(input.fields["m_Value"].integer()));
}

std::vector<std::string> Declarations::keyword(const Input& input) {
    const bool isEnum = input.fields["m_KeywordType"].flag();
    std::vector<std::string> macros;
    if (!isEnum) macros.push_back(input.reference);
    for (const std::string& entry : isEnum ? entriesOf(input) : std::vector<std::string>())
        macros.push_back(uppercase(input.reference + "_" + entry));
    if (!isPredefined(input) && !macros.empty() && keywords_.insert(input.reference).second)
        pragmas_ += fmt::format("#pragma multi_compile {}{}\n", isEnum ? "" : "_ ", fmt::join(macros, " "));
    return macros;
}

Value Declarations::property(const Input& input, const DataType& type) {
    if (type.isTexture()) return textureValue(input.reference, type.form, input.fields["useTilingAndOffset"].flag());
    if (type.form == Form::Sampler) return sampler(input.fields["m_Value"]);
    if (type.form == Form::Gradient) return storedValue(input.fields["m_Value"], type);

    const bool isAsDeclared = uniformTypes_[input.reference] == type.spelling();
    const std::string code = isAsDeclared ? input.reference : fmt::format("(({}){})", type.spelling(), input.reference);
    // Odd versions store an HDR colour as linear light, whatever the colour space.
    const bool isLinear = input.fields["m_ColorMode"].flag() && input.fields["m_SGVersion"].integer() % 2 == 1;
    return {type, isLinear ? fmt::format("GraphLinearColor({})", code) : code};
}

Value Declarations::texture(const Fields& holder, Form form) {
    const std::string guid = textureGuid(holder);
    std::string& name =
        made_[fmt::format("texture {} {} {}", static_cast<int>(form), holder["m_DefaultType"].integer(), guid)];
    if (name.empty()) {
        name = freshName("_Texture");
        declareTexture(name, "", holder, form);
        if (guid.empty()) extras_[name].image.emplace();
    }
    return textureValue(name, form, false);
}

void Declarations::sampleAsNormal(const Value& texture) {
    normalMaps_.insert(texture.texture);
}

Value Declarations::sampler(const Fields& settings) {
    constexpr std::string_view wraps[] = {"Repeat", "Clamp", "Mirror"};
    // A node and a property spell it differently.
    const bool isAnisotropic = settings["m_aniso"].integer() > 0 || settings["m_anisotropic"].integer() > 0;
    const std::string name =
        fmt::format("sampler_{}{}{}", settings["m_filter"].integer() == 1 ? "Point" : "Linear",
                    wraps[std::clamp(settings["m_wrap"].integer(), 0, 2)], isAnisotropic ? "Aniso" : "");
    addUniform("SamplerState", name);
    return {{Form::Sampler}, fmt::format("UnityBuildSamplerStateStruct({})", name)};
}

std::string Declarations::function(const Node& node, const std::string& parameters) {
    const std::string name = identifierOf(trimmed(node.fields["m_FunctionName"].text()));
    if (!node.fields["m_SourceType"].flag()) return includeFunction(node, name);

    const std::string body =
        replaced(replaced(node.fields["m_FunctionBody"].text(), "$precision", "float"), "\r\n", "\n");
    std::string& made = made_[fmt::format("function {}({}) {}", name, parameters, body)];
    if (!made.empty()) return made;
    made = counts_[name + "_float"]++ == 0 ? name + "_float" : freshName(name + "_float");
    functions_ +=
        fmt::format("\nvoid {}({}) {{\n    {}\n}}\n", made, parameters, replaced(trimmed(body), "\n", "\n    "));
    return made;
}

/// A file may have only one of a function's two precisions, which are the same here.
std::string Declarations::includeFunction(const Node& node, const std::string& name) {
    const std::string guid = node.fields["m_FunctionSource"].text();
    const auto [words, isNew] = functionNames_.try_emplace(guid);
    if (isNew) {
        const std::filesystem::path file = assets_.find(guid);
        if (file.empty())
            node.fail(
                fmt::format("needs the file with the GUID \"{}\", which no .meta file in this graph's project has",
                            inOneLine(guid)));
        words->second = functionNamesIn(assets_.read(file), file);
        functions_ += fmt::format("\n#include{} \"{}\"\n",
                                  node.fields["m_FunctionSourceUsePragmas"].flag() ? "_with_pragmas" : "",
                                  inOneLine(file.lexically_proximate(folder_)));
    }
    const auto has = [&names = words->second, &name](const char* ending) { return names.contains(name + ending); };
    return name + (has("_half") && !has("_float") ? "_half" : "_float");
}

std::string Declarations::freshName(const std::string& stem) {
    for (;;) {
        // With "vector2" and "vector21" for stems, the numbers alone would not keep two names apart.
        std::string name = fmt::format("{}{}{}", stem, isDigit(stem.back()) ? "_" : "", ++counts_[stem]);
        if (!uniformTypes_.contains(name)) return name;
    }
}

std::string Declarations::properties() const {
    std::string text;
    for (const auto& [name, line] : properties_) text += (normalMaps_.contains(name) ? "[Normal] " : "") + line + "\n";
    return text;
}

}  // namespace wavereel::shaderlab::graph
