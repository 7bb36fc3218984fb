#include "unity/serialized/yaml_repair.hpp"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include "core/text.hpp"

namespace wavereel::unity {
namespace {

constexpr size_t nowhere = std::string_view::npos;
constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

bool isPrintable(UChar32 character) {
    if (character < 0xA0)
        return (character >= ' ' && character <= '~') || (character >= '\t' && character <= '\n') || character == '\r';
    return character != 0xFFFE && character != 0xFFFF;
}

/// The UTF-16 unit of a `\uXXXX` at the start of `text`, or 0.
uint32_t escapedUnit(std::string_view text) {
    return text.starts_with("\\u") && text.size() >= 6 ? numberFrom<uint32_t>(text.substr(2, 4), 16).value_or(0) : 0;
}

std::string withKnownEscapes(std::string_view quoted) {
    std::string known;
    for (size_t at = 0; at < quoted.size(); ++at) {
        if (quoted[at] != '\\' || at + 1 == quoted.size()) {
            known += quoted[at];
        } else if (const uint32_t first = escapedUnit(quoted.substr(at)); U16_IS_SURROGATE(first)) {
            const uint32_t second = escapedUnit(quoted.substr(at + 6));
            const bool isPair = U16_IS_LEAD(first) && U16_IS_TRAIL(second);
            known += fmt::format("\\U{:08X}", isPair ? U16_GET_SUPPLEMENTARY(first, second) : 0xFFFD);
            at += isPair ? 11 : 5;
        } else {
            if (std::string_view("0abtnvfre \"/\\N_LPxuU\n").find(quoted[++at]) != nowhere) known += '\\';
            known += quoted[at];
        }
    }
    return known;
}

std::string inQuotes(std::string_view plain) {
    std::string quoted = "'";
    for (const char c : plain) quoted.append(c == '\'' ? 2 : 1, c);
    return quoted + "'";
}

/// Goes through the text one `key: value` at a time, as Unity lays it out.
class YamlRepair {
public:
    explicit YamlRepair(std::string_view text) : rest_(text) {}

    std::string run() {
        while (!rest_.empty()) {
            const size_t depth = std::min(rest_.find_first_not_of(" -"), rest_.size());
            repaired_ += take(depth);
            const std::string_view line = rest_.substr(0, endOfLine(0));
            if (line.starts_with(": ") || trimmed(line) == ":") repaired_ += "''";
            const size_t colon = line.starts_with('{') || line.starts_with('#') ? nowhere : line.find(": ");
            const size_t value = colon == nowhere ? nowhere : line.find_first_not_of(" \t", colon + 1);
            if (value != nowhere) {
                repaired_ += take(value);
                repairValue(depth);
            }
            repaired_ += take(endOfLine(0) + 1);
        }
        return std::move(repaired_);
    }

private:
    std::string_view take(size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    size_t endOfLine(size_t from) const { return std::min(rest_.find('\n', from), rest_.size()); }

    /// A value goes on over the lines that are indented more than its key.
    size_t indentedLength(size_t depth) const {
        size_t end = endOfLine(0);
        for (size_t next = 0; (next = rest_.find_first_not_of(" \n", end)) != nowhere; end = endOfLine(next)) {
            if (next - rest_.rfind('\n', next) - 1 <= depth) break;
        }
        return end;
    }

    /// 0 unless the quote that starts the value is closed at the end of a line.
    size_t quotedLength() const {
        const char quote = rest_.front();
        for (size_t at = 1; at < rest_.size(); ++at) {
            if (quote == '"' ? rest_[at] == '\\' : rest_.substr(at).starts_with("''")) {
                ++at;
            } else if (rest_[at] == quote) {
                return trimmed(rest_.substr(at + 1, endOfLine(at) - at - 1)).empty() ? at + 1 : 0;
            }
        }
        return 0;
    }

    void repairValue(size_t depth) {
        const char first = rest_.front();
        if (const size_t length = first == '"' || first == '\'' ? quotedLength() : 0; length != 0) {
            repaired_ += first == '"' ? withKnownEscapes(take(length)) : std::string(take(length));
            return;
        }
        const std::string_view value = take(trimmed(rest_.substr(0, indentedLength(depth))).size());
        const bool isMap = value.starts_with('{') && value.find(": ") != nowhere;
        repaired_ += isMap || value == "{}" || value == "[]" ? std::string(value) : inQuotes(value);
    }

    std::string_view rest_;
    std::string repaired_;
};

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
    for (size_t at = 0; at < text.size();) {
        const size_t start = at;
        UChar32 character = 0;
        U8_NEXT(bytes, at, text.size(), character);
        result += isPrintable(character) ? text.substr(start, at - start) : replacementCharacter;
    }
    return result;
}

std::string repairedYaml(std::string_view text) {
    return YamlRepair(printable(text)).run();
}

}  // namespace wavereel::unity
