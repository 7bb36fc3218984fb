#include "shaderlab/graph/fields.hpp"

#include <algorithm>
#include <cfloat>
#include <climits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "core/text_file.hpp"

namespace wavereel::shaderlab::graph {
namespace {

constexpr size_t maxGraphObjects = 200'000;

/// Takes one object off the front of `text`, with numbers for the NaN and Infinity that Unity writes and JSON lacks.
std::string takeObject(std::string_view& text) {
    constexpr std::pair<std::string_view, std::string_view> numbers[] = {{"NaN", "0"}, {"Infinity", "1e38"}};
    std::string object;
    for (int depth = 0; !text.empty() && (depth > 0 || object.empty());) {
        size_t length = 1;
        if (text[0] == '"') {
            while (length < text.size() && text[length] != '"') length += text[length] == '\\' ? 2 : 1;
            length = std::min(length + 1, text.size());
        }
        depth += text[0] == '{' ? 1 : (text[0] == '}' ? -1 : 0);
        const auto* odd = std::ranges::find_if(numbers, [&](const auto& word) { return text.starts_with(word.first); });
        object += odd != std::end(numbers) ? odd->second : text.substr(0, length);
        text.remove_prefix(odd != std::end(numbers) ? odd->first.size() : length);
    }
    return object;
}

int linesIn(std::string_view text) {
    return static_cast<int>(std::ranges::count(text, '\n'));
}

nlohmann::json parseObject(const std::string& object, const SourceLocation& where) {
    const auto refuse = [&](size_t byte) {
        return InputError({where.file, where.line + linesIn(std::string_view(object).substr(0, byte))},
                          byte >= object.size()
                              ? "this graph is cut short"
                              : "this is not the JSON of a Shader Graph; is a merge left unfinished?");
    };
    if (!object.starts_with('{')) throw refuse(0);
    try {
        return nlohmann::json::parse(object);
    } catch (const nlohmann::json::parse_error& failure) {
        throw refuse(failure.byte - 1);
    } catch (const nlohmann::json::out_of_range&) {
        throw InputError(where, "a number in this object is out of range");
    }
}

}  // namespace

struct Fields::Document {
    nlohmann::json root;
    SourceLocation where;
    size_t length = 0;
};

Fields::Fields(const std::string& json, const SourceLocation& where)
    : document_(std::make_shared<const Document>(Document{parseObject(json, where), where, json.size()})),
      value_(&document_->root) {}

Fields Fields::part(const nlohmann::json* value) const {
    Fields inner = *this;
    inner.value_ = value;
    return inner;
}

Fields Fields::operator[](std::string_view path) const {
    const nlohmann::json* found = value_;
    while (found != nullptr && !path.empty()) {
        const auto member = found->find(takeField(path, '.'));
        found = member != found->end() ? &*member : nullptr;
    }
    return part(found);
}

float Fields::number(float fallback) const {
    if (exists() && value_->is_boolean()) return value_->get<bool>() ? 1 : 0;
    if (!exists() || !value_->is_number()) return fallback;
    return static_cast<float>(std::clamp<double>(value_->get<double>(), -FLT_MAX, FLT_MAX));
}

int Fields::integer(int fallback) const {
    if (exists() && value_->is_boolean()) return value_->get<bool>() ? 1 : 0;
    if (!exists() || !value_->is_number()) return fallback;
    return static_cast<int>(std::clamp<double>(value_->get<double>(), INT_MIN, INT_MAX));
}

const std::string& Fields::text() const {
    static const std::string none;
    return exists() && value_->is_string() ? value_->get_ref<const std::string&>() : none;
}

std::vector<Fields> Fields::items() const {
    std::vector<Fields> all;
    if (!exists() || !value_->is_array()) return all;
    for (const nlohmann::json& item : *value_) all.push_back(part(&item));
    return all;
}

glm::vec4 Fields::vector(int row) const {
    glm::vec4 parts(number());
    for (int index = 0; index < 4; ++index) {
        for (const std::string& key :
             {std::string(1, "xyzw"[index]), std::string(1, "rgba"[index]), fmt::format("e{}{}", row, index)})
            parts[index] = (*this)[key].number(parts[index]);
    }
    return parts;
}

Fields Fields::embedded() const {
    std::string_view rest = trimmed(text());
    if (rest.empty()) return part(nullptr);
    std::string object = takeObject(rest);
    std::ranges::replace(object, '\n', ' ');  // They are no lines of the file.
    return {object, where()};
}

SourceLocation Fields::where() const {
    return document_ ? document_->where : SourceLocation();
}

size_t Fields::length() const {
    return document_ ? document_->length : 0;
}

std::vector<Fields> parseObjects(std::string_view text, const std::string& fileName) {
    text = textOfFile(text, fileName);
    std::vector<Fields> objects;
    int line = 1;
    for (size_t start = 0; (start = text.find_first_not_of(" \t\r\n")) != std::string_view::npos;) {
        if (objects.size() == maxGraphObjects)
            throw InputError({fileName, line}, fmt::format("a graph may have at most {} objects", maxGraphObjects));
        line += linesIn(text.substr(0, start));
        text.remove_prefix(start);
        const std::string object = takeObject(text);
        objects.emplace_back(object, SourceLocation{fileName, line});
        line += linesIn(object);
    }
    return objects;
}

}  // namespace wavereel::shaderlab::graph
