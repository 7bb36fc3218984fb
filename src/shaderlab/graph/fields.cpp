#include "shaderlab/graph/fields.hpp"

#include <algorithm>
#include <cfloat>
#include <climits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace wavereel::shaderlab::graph {
namespace {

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

Fields parseObject(const std::string& object, const SourceLocation& where, bool hasOwnLines) {
    const auto refuse = [&](size_t byte) {
        const std::string_view before = std::string_view(object).substr(0, byte > 0 ? byte - 1 : 0);
        return InputError({where.file, where.line + (hasOwnLines ? linesIn(before) : 0)},
                          byte > object.size() ? "this graph is cut short"
                                               : "this is not the JSON of a Shader Graph; is a merge left unfinished?");
    };
    try {
        return {std::make_shared<const nlohmann::json>(nlohmann::json::parse(object)), where};
    } catch (const nlohmann::json::parse_error& failure) {
        throw refuse(failure.byte);
    } catch (const nlohmann::json::out_of_range&) {
        throw InputError(where, "a number in this object is out of range");
    }
}

}  // namespace

Fields::Fields(std::shared_ptr<const nlohmann::json> value, SourceLocation where)
    : value_(std::move(value)), where_(std::move(where)) {}

Fields Fields::operator[](std::string_view path) const {
    const nlohmann::json* found = value_.get();
    while (found != nullptr && !path.empty()) {
        const auto member = found->find(takeField(path, '.'));
        found = member != found->end() ? &*member : nullptr;
    }
    return {found != nullptr ? std::shared_ptr<const nlohmann::json>(value_, found) : nullptr, where_};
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

std::string Fields::text() const {
    return exists() && value_->is_string() ? value_->get<std::string>() : "";
}

std::vector<Fields> Fields::items() const {
    std::vector<Fields> all;
    if (!exists() || !value_->is_array()) return all;
    for (const nlohmann::json& item : *value_)
        all.emplace_back(std::shared_ptr<const nlohmann::json>(value_, &item), where_);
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
    const std::string whole = text();
    std::string_view rest = trimmed(whole);
    return rest.empty() ? Fields(nullptr, where_) : parseObject(takeObject(rest), where_, false);
}

std::vector<Fields> parseObjects(std::string_view text, const std::string& fileName) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        throw InputError({fileName}, "this file is in UTF-16; save it as UTF-8");
    if (text.starts_with("version https://git-lfs"))
        throw InputError({fileName}, "this is a Git LFS pointer; fetch the file with \"git lfs pull\"");
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    std::vector<Fields> objects;
    for (int line = 1; !trimmed(text).empty();) {
        const size_t start = trimmed(text).data() - text.data();
        line += linesIn(text.substr(0, start));
        text.remove_prefix(start);
        const std::string object = takeObject(text);
        objects.push_back(parseObject(object, {fileName, line}, true));
        line += linesIn(object);
    }
    return objects;
}

}  // namespace wavereel::shaderlab::graph
