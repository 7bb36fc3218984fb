#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/syntax/syntax.hpp"

namespace wavereel::shaderlab {
namespace {

struct PropertyTypeName {
    std::string_view names;
    PropertyType type;
    TextureKind kind = TextureKind::Flat;
};

constexpr PropertyTypeName propertyTypeNames[] = {
    {"float range int integer", PropertyType::Number},
    {"color", PropertyType::Color},
    {"vector", PropertyType::Vector},
    {"2d rect any", PropertyType::Texture},
    {"cube", PropertyType::Texture, TextureKind::Cube},
    {"3d", PropertyType::Texture, TextureKind::Volume},
    {"2darray", PropertyType::Texture, TextureKind::Array},
};

/// The arguments of `Name(a, b c)`, with "_" for a space, as Unity makes keywords of them.
std::vector<std::string> attributeArguments(TokenSpan attribute) {
    std::vector<std::string> arguments;
    for (size_t at = 1; at + 1 < attribute.size(); ++at) {
        const Token& token = attribute[at];
        if (at == 1 || token.is(",")) {
            arguments.emplace_back();
        } else {
            arguments.back() += (token.spaced && !arguments.back().empty() ? "_" : "") + token.text;
        }
    }
    return arguments;
}

/// Most attributes only shape Unity's inspector. These few change what is drawn.
void applyAttribute(TokenSpan attribute, Property& property) {
    if (attribute.empty()) return;
    const std::string name = lowercase(attribute[0].text);
    const std::vector<std::string> arguments = attributeArguments(attribute);
    const std::string given = arguments.empty() ? "" : arguments[0];
    const std::string prefix = uppercase(property.name) + "_";
    if (name == "gamma") property.srgb = true;
    if (name == "normal" || (name == "hdr" && property.type == PropertyType::Color)) property.srgb = false;
    if (name == "toggle" || name == "materialtoggle") property.keywords = {"", given.empty() ? prefix + "ON" : given};
    if (name == "toggleoff") property.keywords = {given.empty() ? prefix + "OFF" : given, ""};
    if (name == "keywordenum") {
        for (const std::string& argument : arguments) property.keywords.push_back(prefix + uppercase(argument));
    }
    if (!attribute[0].file->builtIn) return;  // A user's project may mean anything by the rest.
    property.isData = property.isData || name == "data";
    property.srgb = property.srgb && !property.isData;
    if (name == "enables") property.enables = arguments;
}

void parsePropertyType(Cursor& in, Property& property) {
    const Token& word = in.next();
    const auto* found = std::ranges::find_if(
        propertyTypeNames, [&](const PropertyTypeName& entry) { return isAmong(lowercase(word.text), entry.names); });
    if (found == std::end(propertyTypeNames)) {
        failAt(word, fmt::format("\"{}\" is not a supported type of property; those are Float, Range, Int, Color, "
                                 "Vector, 2D, Cube, 3D and 2DArray",
                                 word.text));
    }
    property.type = found->type;
    property.kind = found->kind;
    if (in.peek().is("(")) in.skipBrackets();  // A range bounds the inspector's slider, not the value.
}

void parseDefault(Cursor& in, Property& property) {
    if (property.type == PropertyType::Texture) {
        property.defaultTexture = lowercase(in.expect(TokenKind::String, "a default such as \"white\"").text);
        for (Cursor options(in.peek().is("{") ? in.skipBrackets() : TokenSpan()); !options.done();) {
            if (isWord(options.next(), "texgen")) property.texGen = lowercase(options.next().text);
        }
    } else if (in.accept("(")) {
        property.value.w = 1;
        int count = 0;
        do {
            const float number = parseNumber(in);
            if (count < 4) property.value[count++] = number;
        } while (in.accept(","));
        in.expect(")");
    } else {
        property.value.x = parseNumber(in);
    }
}

Property parseProperty(Cursor& in) {
    std::vector<TokenSpan> attributes;
    while (in.peek().is("[")) attributes.push_back(in.skipBrackets());

    Property property{.name = in.expect(TokenKind::Name, "a property's name or \"}\"").text};
    in.expect("(");
    in.expect(TokenKind::String, "the property's label in quotes");
    in.expect(",");
    parsePropertyType(in, property);
    in.expect(")");
    in.expect("=");
    parseDefault(in, property);
    in.accept(";");

    property.srgb = property.type == PropertyType::Color ||
                    (property.type == PropertyType::Texture && property.defaultTexture != "bump");
    for (const TokenSpan attribute : attributes) applyAttribute(attribute, property);
    return property;
}

}  // namespace

std::vector<Property> parseProperties(Cursor& in) {
    std::vector<Property> properties;
    in.expect("{");
    while (!in.accept("}")) properties.push_back(parseProperty(in));
    return properties;
}

}  // namespace wavereel::shaderlab
