#include "unity/serialized/value.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace wavereel::unity {

const Value& Value::operator[](std::string_view name) const {
    static const Value empty;
    const auto found = std::ranges::find(items, name, &Value::key);
    return found == items.end() ? empty : *found;
}

double Value::number(double fallback) const {
    const double read = numberFrom<double>(text).value_or(fallback);
    return std::isnan(read) ? fallback : read;
}

int64_t Value::integer(int64_t fallback) const {
    return numberFrom<int64_t>(text).value_or(fallback);
}

glm::dvec4 Value::vector(const glm::dvec4& fallback) const {
    const Value& packed = (*this)["rgba"];
    glm::dvec4 parts = fallback;
    for (int part = 0; part < 4; ++part) {
        const Value& written =
            (*this)[std::string_view("xyzw").substr(part, 1)].orElse((*this)[std::string_view("rgba").substr(part, 1)]);
        if (const double read = written.number(fallback[part]); std::isfinite(read)) parts[part] = read;
        if (!packed.isEmpty()) parts[part] = static_cast<double>((packed.integer() >> (8 * part)) & 255) / 255;
    }
    return parts;
}

Reference Value::reference() const {
    return {lowercase((*this)["guid"].text), (*this)["fileID"].integer()};
}

std::string Value::bytes() const {
    std::string read;
    read.reserve(text.size() / 2);
    for (size_t at = 0; at + 1 < text.size(); at += 2) {
        const std::optional<uint8_t> byte = numberFrom<uint8_t>(std::string_view(text).substr(at, 2), 16);
        if (!byte) break;
        read.push_back(static_cast<char>(*byte));
    }
    return read;
}

std::vector<std::pair<std::string, const Value*>> Value::entries() const {
    std::vector<std::pair<std::string, const Value*>> pairs;
    for (const Value& item : items) {
        if (item.items.size() == 2 && item.items[0].key == "first") {
            const Value& first = item.items[0];
            pairs.emplace_back(first["name"].orElse(first).text, &item.items[1]);
        } else if (!item.key.empty()) {
            pairs.emplace_back(item.key, &item);
        } else if (item.items.size() == 1) {
            pairs.emplace_back(item.items[0].key, item.items.data());
        }
    }
    return pairs;
}

Value valueOf(std::string key, const Reference& reference) {
    Value value{.key = std::move(key), .items = {{"fileID", std::to_string(reference.id)}}};
    if (!reference.guid.empty()) value.items.push_back({"guid", reference.guid});
    return value;
}

}  // namespace wavereel::unity
