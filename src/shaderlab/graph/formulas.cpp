#include "shaderlab/graph/formulas.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/graph/values.hpp"

namespace wavereel::shaderlab::graph {
namespace {

std::string_view takeKey(std::string_view& text) {
    const auto end = std::ranges::find_if(text, [](char c) { return !isWordCharacter(c) && c != '.'; });
    const std::string_view key(text.begin(), end);
    text.remove_prefix(key.size());
    return key;
}

/// Takes "a|b|c)" off the front of `text`.
std::vector<std::string_view> takeChoices(std::string_view& text) {
    std::vector<std::string_view> choices;
    size_t start = 0;
    for (size_t at = 0, depth = 1; depth > 0; ++at) {
        if (text[at] == '(') ++depth;
        if (text[at] == ')') --depth;
        if (depth > 1 || (depth == 1 && text[at] != '|')) continue;
        choices.push_back(trimmed(text.substr(start, at - start)));
        start = at + 1;
    }
    text.remove_prefix(start);
    return choices;
}

std::string withSettings(std::string_view formula, const Node& node, int width) {
    std::string text;
    while (!formula.empty()) {
        const char c = formula.front();
        formula.remove_prefix(1);
        if (c == '#') {
            const Fields stored = node.fields[takeKey(formula)];
            text += literal(stored.vector(), stored["x"].exists() || stored["r"].exists() ? 4 : 1);
        } else if (c == '@') {
            const std::string_view key = takeKey(formula);
            const std::string_view fallback = takeField(formula, '(');
            const std::vector<std::string_view> choices = takeChoices(formula);
            const int last = static_cast<int>(choices.size()) - 1;
            int chosen =
                key == "width" ? width - 1 : node.fields[key].integer(fallback.empty() ? 0 : fallback[1] - '0');
            if (isAmong(key, "width m_SGVersion")) chosen = std::min(chosen, last);
            if (chosen < 0 || chosen > last || choices[chosen].empty())
                node.fail(fmt::format("has a setting that is not supported: {} is {}", key, chosen));
            text += withSettings(choices[chosen], node, width);
        } else {
            text += c;
        }
    }
    return text;
}

}  // namespace

Formula::Formula(const Node& node, int width) : node_(node) {
    const std::span<const NodeRow> rows = nodeLibrary();
    const auto row = std::ranges::find(rows, node.type, &NodeRow::type);
    if (row == rows.end()) node.fail(fmt::format("is of the type {}Node, which is not supported", node.type));
    text_ = withSettings(row->formula, node, width);
}

std::string_view Formula::definitionOf(std::string_view name) const {
    for (std::string_view rest = text_; !rest.empty();) {
        const std::string_view definition = takeField(rest, ';');
        const size_t equals = definition.find(" = ");
        if (equals != std::string_view::npos && isSameName(definition.substr(0, equals), name))
            return trimmed(definition.substr(equals + 3));
    }
    return {};
}

std::string_view Formula::expressionOf(const Slot& output) const {
    if (text_.find(" = ") == std::string::npos) return text_;
    const std::string_view expression = definitionOf(output.name);
    if (expression.empty())
        node_.fail(fmt::format("has an output \"{}\", which is not supported", identifierOf(output.name)));
    return expression;
}

bool isSameName(std::string_view a, std::string_view b) {
    const auto plain = [](std::string_view name) {
        std::string letters = lowercase(name);
        std::erase_if(letters, [](char c) { return !isWordCharacter(c) || c == '_'; });
        return letters;
    };
    return plain(a) == plain(b);
}

}  // namespace wavereel::shaderlab::graph
