#include "scene/document/json.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "scene/document/scene_limits.hpp"

namespace wavereel {
namespace {

SourceLocation locate(const JsonSource* source, Json::Position position) {
    if (source == nullptr) return {};
    if (!source->hasLines) return {source->name};
    return {source->name, position.line, position.column};
}

/// Walks the text one token behind the parser, which does not tell where its tokens are.
class TokenCursor {
public:
    explicit TokenCursor(std::string_view text) : text_(text), offset_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

    /// Moves to the start of the next token that is no comma or colon.
    Json::Position seek() {
        separators_.clear();
        while (offset_ < text_.size()) {
            if (rest().starts_with("//")) {
                advanceTo(text_.find_first_of("\r\n", offset_));
            } else if (const size_t end = commentEnd(); end != std::string_view::npos) {
                advanceTo(end);
            } else if (std::string_view(" \t\r\n,:").find(text_[offset_]) != std::string_view::npos) {
                if ((text_[offset_] == ',' || text_[offset_] == ':') && separators_.size() < 2)
                    separators_.push_back({text_[offset_], position_});
                advanceTo(offset_ + 1);
            } else {
                break;
            }
        }
        return position_;
    }

    /// Moves past the next token, which is well formed, and gives its start.
    Json::Position take() {
        const Json::Position start = seek();
        size_t end = offset_ + 1;
        if (text_[offset_] == '"') {
            while (text_[end] != '"') end += text_[end] == '\\' ? 2 : 1;
            ++end;
        } else if (std::string_view("[]{}").find(text_[offset_]) == std::string_view::npos) {
            end = text_.find_first_of(" \t\r\n,:[]{}/\"", offset_);
        }
        advanceTo(end);
        return start;
    }

    std::string_view rest() const { return text_.substr(offset_); }

    struct Separator {
        char mark;
        Json::Position position;
    };

    /// The first two commas or colons that the last `seek` passed.
    const std::vector<Separator>& separators() const { return separators_; }

private:
    size_t commentEnd() const {
        const size_t close = rest().starts_with("/*") ? text_.find("*/", offset_ + 2) : std::string_view::npos;
        return close == std::string_view::npos ? close : close + 2;
    }

    void advanceTo(size_t end) {
        for (; offset_ < std::min(end, text_.size()); ++offset_) {
            const char byte = text_[offset_];
            const bool continuesCharacter = (byte & 0xC0) == 0x80;
            if (byte == '\n' || (byte == '\r' && !rest().starts_with("\r\n"))) {
                position_ = {position_.line + 1, 1};
            } else if (!continuesCharacter) {
                ++position_.column;
            }
        }
    }

    std::string_view text_;
    size_t offset_;
    Json::Position position_{1, 1};
    std::vector<Separator> separators_;
};

/// What is wrong with the token that `rest` begins with, whatever may stand there; empty if nothing is.
std::string faultOfToken(std::string_view rest) {
    if (rest.empty() || std::string_view("[]{}").find(rest[0]) != std::string_view::npos) return "";
    if (rest[0] == '\'') return "strings take double quotes";
    if (rest.starts_with("/*")) return "this comment is not closed";
    if ((rest[0] & 0x80) != 0) {
        return "this character is not JSON; look for a curly quote, a full-width mark or a non-breaking space";
    }
    if (rest[0] != '"') {
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n,:]}"));
        if (nlohmann::json::accept(word)) return "";
        return fmt::format(
            "{} is not JSON; keys, words and expressions take double quotes, and a number begins with "
            "a digit or a minus",
            jsonString(word.substr(0, 24)));
    }
    size_t end = 1;
    while (end < rest.size() && rest[end] != '"' && static_cast<uint8_t>(rest[end]) >= ' ')
        end += rest[end] == '\\' ? 2 : 1;
    std::string text = std::string(rest.substr(0, end)) + '"';
    if (!nlohmann::json::accept(text)) {
        std::replace_if(text.begin() + 1, text.end() - 1, [](char byte) { return (byte & 0x80) == 0; }, ' ');
        return nlohmann::json::accept(text) ? R"(a backslash in a string must be doubled; in a path, write "/")"
                                            : "this text is not UTF-8; save the file as UTF-8";
    }
    const bool closed = end < rest.size() && rest[end] == '"';
    return closed ? "" : R"(this string is not closed on its line, or holds a tab (write \t or \n))";
}

/// Builds the tree from the parser's events.
class TreeBuilder final : public nlohmann::json::json_sax_t {
public:
    TreeBuilder(std::string_view text, const JsonSource& source, Diagnostics& diagnostics)
        : cursor_(text), source_(std::make_shared<JsonSource>(source)), diagnostics_(diagnostics) {}

    Json takeRoot() { return std::move(root_); }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add({.type = Json::Type::Boolean, .boolean = value}); }
    bool number_integer(int64_t value) override { return addNumber(static_cast<double>(value)); }
    bool number_unsigned(uint64_t value) override { return addNumber(static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*text*/) override { return addNumber(value); }
    bool string(std::string& value) override { return add({.type = Json::Type::String, .text = value}); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_array(size_t /*size*/) override { return add({.type = Json::Type::Array}); }
    bool start_object(size_t /*size*/) override { return add({.type = Json::Type::Object}); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        key_ = name;
        keyPosition_ = cursor_.take();
        return true;
    }

    bool end_object() override {
        dropDuplicates(open_.back()->items);
        return close();
    }

    bool parse_error(size_t /*offset*/, const std::string& /*token*/, const nlohmann::json::exception& error) override {
        const Json::Position position = cursor_.seek();
        const std::string_view rest = cursor_.rest();
        if (rest.empty() && values_ == 0) fail(position, "there is no JSON here; the shortest scene is {}");

        // The parser's own words change from version to version, so the cause is found from what must come next.
        const bool afterKey = keyPosition_.line > 0;
        const bool afterItem = !open_.empty() && !open_.back()->items.empty();
        const char wanted = afterKey ? ':' : afterItem ? ',' : '\0';
        const auto& passed = cursor_.separators();
        if (const size_t extra = !passed.empty() && passed[0].mark == wanted ? 1 : 0; extra < passed.size()) {
            fail(passed[extra].position,
                 fmt::format("unexpected '{}'; expected {}", passed[extra].mark, expected(extra > 0)));
        }
        if (wanted == ',' && !passed.empty() && (rest.starts_with('}') || rest.starts_with(']'))) {
            fail(passed[0].position, fmt::format("JSON allows no comma before '{}'", rest[0]));
        }
        if (error.id == numberOverflow) fail(position, "this number is too large");
        if (const std::string fault = faultOfToken(rest); !fault.empty()) fail(position, fault);
        fail(position, fmt::format("unexpected {}; expected {}", nameOfToken(rest), expected(!passed.empty())));
    }

private:
    static constexpr int numberOverflow = 406;  // The library documents its errors' numbers.

    static std::string nameOfToken(std::string_view rest) {
        if (rest.empty()) return "end of input";
        if (rest[0] == '"') return "string";
        return fmt::format("'{}'", rest.substr(0, std::clamp<size_t>(rest.find_first_of(" \t\r\n,:[]{}"), 1, 24)));
    }

    /// What may come next, before or after the comma or colon that belongs here.
    std::string expected(bool separated) const {
        if (open_.empty()) return values_ == 0 ? "a value" : "the end of the text";
        const bool inObject = open_.back()->isObject();
        if (keyPosition_.line > 0) return separated ? "a value" : "':'";
        if (separated || open_.back()->items.empty()) return inObject ? "a key in double quotes" : "a value";
        return inObject ? "'}' or a comma" : "']' or a comma";
    }

    [[noreturn]] void fail(Json::Position position, std::string message) const {
        throw InputError(locate(source_.get(), position), std::move(message));
    }

    bool addNumber(double value) { return add({.type = Json::Type::Number, .number = value}); }

    bool add(Json value) {
        value.source = source_;
        value.position = cursor_.take();
        value.key = std::exchange(key_, {});
        value.keyPosition = std::exchange(keyPosition_, {});
        if (++values_ > limits::jsonValues) {
            fail(value.position, fmt::format("more than {} values, which is the limit", limits::jsonValues));
        }
        Json& placed = open_.empty() ? (root_ = std::move(value)) : open_.back()->items.emplace_back(std::move(value));
        if (placed.isArray() || placed.isObject()) open_.push_back(&placed);
        if (open_.size() > limits::nesting) {
            fail(placed.position, fmt::format("nested more than {} deep, which is the limit", limits::nesting));
        }
        return true;
    }

    bool close() {
        cursor_.take();
        open_.pop_back();
        return true;
    }

    void dropDuplicates(std::vector<Json>& members) {
        if (members.size() < 2) return;
        std::unordered_set<std::string> seen;
        std::erase_if(members, [&](const Json& member) {
            if (seen.insert(member.key).second) return false;
            if (++duplicates_ <= limits::reportedMistakes) {
                diagnostics_.error(member.keyLocation(), "duplicate key " + jsonString(member.key));
            }
            return true;
        });
    }

    TokenCursor cursor_;
    std::shared_ptr<const JsonSource> source_;
    Diagnostics& diagnostics_;
    Json root_;
    std::vector<Json*> open_;
    std::string key_;
    Json::Position keyPosition_;
    size_t values_ = 0;
    int duplicates_ = 0;
};

void writeFlat(const Json& value, std::string& text) {
    switch (value.type) {
        case Json::Type::Null: text += "null"; return;
        case Json::Type::Boolean: text += value.boolean ? "true" : "false"; return;
        case Json::Type::Number: text += fmt::format("{}", value.number); return;
        case Json::Type::String: text += jsonString(value.text); return;
        case Json::Type::Array:
        case Json::Type::Object: break;
    }
    text += value.isArray() ? '[' : '{';
    for (const Json& item : value.items) {
        if (&item != value.items.data()) text += ", ";
        if (value.isObject()) text += jsonString(item.key) + ": ";
        writeFlat(item, text);
    }
    text += value.isArray() ? ']' : '}';
}

void writeIndented(const Json& value, size_t indent, size_t width, std::string& text) {
    std::string flat;
    writeFlat(value, flat);
    if (value.items.empty() || indent + value.key.size() + flat.size() <= width) {
        text += flat;
        return;
    }
    text += value.isArray() ? '[' : '{';
    for (const Json& item : value.items) {
        text += (&item == value.items.data() ? "\n" : ",\n") + std::string(indent + 2, ' ');
        if (value.isObject()) text += jsonString(item.key) + ": ";
        writeIndented(item, indent + 2, width, text);
    }
    text += '\n' + std::string(indent, ' ') + (value.isArray() ? ']' : '}');
}

}  // namespace

const Json* Json::find(std::string_view name) const {
    if (!isObject()) return nullptr;
    const auto found = std::ranges::find(items, name, &Json::key);
    return found == items.end() ? nullptr : &*found;
}

Json* Json::find(std::string_view name) {
    return const_cast<Json*>(std::as_const(*this).find(name));
}

SourceLocation Json::location() const {
    return locate(source.get(), position);
}

SourceLocation Json::keyLocation() const {
    return locate(source.get(), keyPosition.line > 0 ? keyPosition : position);
}

Json parseJson(std::string_view text, const JsonSource& source, Diagnostics& diagnostics) {
    // The parser would take a NUL for the end of the text.
    if (text.find('\0') != std::string_view::npos) {
        throw InputError(locate(&source, {1, 1}), "this is UTF-16 or not text at all; save JSON as UTF-8");
    }
    TreeBuilder builder(text, source, diagnostics);
    nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder, nlohmann::json::input_format_t::json,
                              /*strict=*/true, /*ignore_comments=*/true);
    return builder.takeRoot();
}

std::string toText(const Json& value, size_t width) {
    std::string text;
    writeIndented(value, 0, width, text);
    return text;
}

std::string jsonString(std::string_view text) {
    const auto isPlain = [](char each) { return each >= ' ' && each <= '~' && each != '"' && each != '\\'; };
    if (std::ranges::all_of(text, isPlain)) return '"' + std::string(text) + '"';
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace wavereel
