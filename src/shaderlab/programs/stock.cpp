#include "shaderlab/programs/stock.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "shaderlab/text/sources.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr std::string_view stockFamilies[] = {"Standard.stock", "Universal.stock",     "Unlit.stock",
                                              "Legacy.stock",   "ProceduralSky.stock", "ImageSkies.stock"};

struct StockMember {
    std::string_view name;
    std::string_view family;  ///< The file's text.
};

/// Empty for any other line.
std::string_view nameDeclaredBy(std::string_view line) {
    if (takeField(line, '"') != "Shader ") return {};
    return takeField(line, '"');
}

std::string stockKey(std::string_view name) {
    constexpr std::string_view legacy = "legacyshaders/";
    std::string key = lowercase(name);
    std::erase(key, ' ');
    return key.starts_with(legacy) ? key.substr(legacy.size()) : key;
}

const std::map<std::string, StockMember>& stockMembers() {
    static const std::map<std::string, StockMember> members = [] {
        std::map<std::string, StockMember> found;
        for (const std::string_view file : stockFamilies) {
            const std::string_view family = builtInText(file).value_or("");
            for (std::string_view rest = family; !rest.empty();) {
                const std::string_view name = nameDeclaredBy(takeField(rest, '\n'));
                if (!name.empty()) found[stockKey(name)] = {name, family};
            }
        }
        return found;
    }();
    return members;
}

/// Takes the guards off the front of `line`, and returns whether a shader of that name meets them all.
bool takeGuards(std::string_view& line, std::string_view lowerName) {
    bool meetsAll = true;
    while (line.starts_with('@')) {
        bool meets = false;
        for (std::string_view choices = takeField(line, ' ').substr(1); !choices.empty();) {
            const std::string_view word = takeField(choices, '|');
            const bool negated = word.starts_with('!');
            meets = meets || negated == (lowerName.find(word.substr(negated ? 1 : 0)) == std::string_view::npos);
        }
        meetsAll = meetsAll && meets;
    }
    return meetsAll;
}

Preset parsePreset(std::string_view line) {
    Preset preset;
    for (std::map<std::string, float>* numbers = &preset.conditions; !line.empty();) {
        std::string_view rest = takeField(line, ' ');
        const std::string name(takeField(rest, '='));
        const std::optional<int> number = numberFrom<int>(rest);
        if (name == ":") {
            numbers = &preset.values;
        } else if (name == "Queue") {
            preset.queue = number;
        } else if (number) {
            (*numbers)[name] = static_cast<float>(*number);
        } else {
            preset.keywords.insert(name);
        }
    }
    return preset;
}

}  // namespace

std::string_view fullStockName(std::string_view name) {
    const auto found = stockMembers().find(stockKey(name));
    return found == stockMembers().end() ? "" : found->second.name;
}

std::vector<std::string> builtInShaderNames() {
    std::vector<std::string> names;
    for (const auto& [key, member] : stockMembers()) names.emplace_back(member.name);
    return names;
}

StockText stockText(std::string_view name) {
    constexpr std::string_view presetWord = "Preset ";
    const std::string lowerName = lowercase(name);
    StockText stock;
    bool blockIsKept = true;
    for (std::string_view rest = stockMembers().at(stockKey(name)).family; !rest.empty();) {
        const std::string_view whole = trimmed(takeField(rest, '\n'));
        std::string_view line = whole;
        const bool meetsGuards = takeGuards(line, lowerName);
        const std::string_view declared = nameDeclaredBy(line);
        if (whole == "@}" || (line == "{" && whole != line)) {
            blockIsKept = whole == "@}" || meetsGuards;
        } else if (!meetsGuards || !blockIsKept || (!declared.empty() && declared != name)) {
            if (line.ends_with('\\')) stock.text += '\\';
        } else if (line.starts_with(presetWord)) {
            stock.presets.push_back(parsePreset(line.substr(presetWord.size())));
        } else {
            stock.text += line;
        }
        stock.text += '\n';
    }
    return stock;
}

}  // namespace wavereel::shaderlab
