#include "scene/importing/json_values.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/animation/range.hpp"

namespace wavereel::importing {
namespace {

void giveSource(Json& value, const std::shared_ptr<const JsonSource>& source, Json::Position position) {
    if (value.source == nullptr) {
        value.source = source;
        value.position = value.keyPosition = position;
    }
    for (Json& item : value.items) giveSource(item, value.source, value.position);
}

}  // namespace

Json textJson(std::string text) {
    return {.type = Json::Type::String, .text = std::move(text)};
}

Json flagJson(bool flag) {
    return {.type = Json::Type::Boolean, .boolean = flag};
}

Json numberJson(double number) {
    const double held = std::isnan(number) ? 0 : Range().clamp(number);
    const std::string digits = fmt::format("{:.{}g}", held, std::abs(held) < 100 ? 6 : 8);
    return {.type = Json::Type::Number, .number = numberFrom<double>(digits).value_or(0) + 0.0};  // Never -0.
}

Json vectorJson(const glm::dvec4& vector, int count) {
    Json list = listJson();
    for (int part = 0; part < count; ++part) list.items.push_back(numberJson(vector[part]));
    return list;
}

Json listJson(std::vector<Json> items) {
    return {.type = Json::Type::Array, .items = std::move(items)};
}

Json objectJson() {
    return {.type = Json::Type::Object};
}

Json& put(Json& object, std::string key, Json value) {
    value.key = std::move(key);
    return object.items.emplace_back(std::move(value));
}

void putUnless(Json& object, std::string key, double number, double usual) {
    Json rounded = numberJson(number);
    if (rounded.number != numberJson(usual).number) put(object, std::move(key), std::move(rounded));
}

void putUnlessEmpty(Json& object, std::string key, Json value) {
    if (!value.items.empty()) put(object, std::move(key), std::move(value));
}

void blame(Json& value, const SourceLocation& where) {
    const JsonSource source{.name = where.file, .hasLines = where.line > 0};
    giveSource(value, std::make_shared<const JsonSource>(source), {where.line, where.column});
}

}  // namespace wavereel::importing
