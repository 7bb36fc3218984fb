#include "unity/serialized/yaml_file.hpp"

#include <yaml.h>

#include <new>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "unity/serialized/value_budget.hpp"
#include "unity/serialized/yaml_repair.hpp"

namespace wavereel::unity {
namespace {

/// Reads one document from libyaml's events, which unlike its tree keep the order and the repeats of keys.
class YamlReader {
public:
    /// `start` is where the text lies in its file.
    YamlReader(std::string_view text, SourceLocation start, ValueBudget& budget)
        : start_(std::move(start)), budget_(budget) {
        if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
        yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    }
    ~YamlReader() {
        yaml_event_delete(&event_);
        yaml_parser_delete(&parser_);
    }
    YamlReader(const YamlReader&) = delete;
    YamlReader& operator=(const YamlReader&) = delete;

    Value run() {
        Value root;
        next();
        if (next() != YAML_DOCUMENT_START_EVENT) return root;
        next();
        read(root, 0);
        next();
        return root;
    }

private:
    [[noreturn]] void fail(const yaml_mark_t& mark, const std::string& why) const {
        throw InputError({start_.file, start_.line + static_cast<int>(mark.line)}, why);
    }

    yaml_event_type_t next() {
        yaml_event_delete(&event_);
        if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
        if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
        fail(parser_.problem_mark, fmt::format("this is not valid YAML: {}", parser_.problem));
    }

    std::string scalar() const {
        const auto& scalar = event_.data.scalar;
        // Unity writes no alias, anchor or tag here: this is a name that starts with *, & or !.
        if (event_.type != YAML_SCALAR_EVENT || scalar.anchor != nullptr || scalar.tag != nullptr) {
            fail(event_.start_mark, "this is not YAML as Unity writes it: a name or a number was expected");
        }
        return {reinterpret_cast<const char*>(scalar.value), scalar.length};
    }

    void read(Value& value, int depth) {
        if (depth > limits::nesting) {
            fail(event_.start_mark, fmt::format("fields may be nested at most {} deep", limits::nesting));
        }
        if (event_.type == YAML_SEQUENCE_START_EVENT) {
            while (next() != YAML_SEQUENCE_END_EVENT) read(value.items.emplace_back(), depth + 1);
        } else if (event_.type == YAML_MAPPING_START_EVENT) {
            while (next() != YAML_MAPPING_END_EVENT) {
                Value& member = value.items.emplace_back(Value{.key = scalar()});
                next();
                read(member, depth + 1);
            }
        } else {
            value.text = scalar();
        }
        budget_.spend(value);
    }

    SourceLocation start_;
    ValueBudget& budget_;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
};

Value parseDocument(std::string_view text, const SourceLocation& start, ValueBudget& budget) {
    if (text.empty()) return {};
    try {
        return YamlReader(text, start, budget).run();
    } catch (const InputError&) {
        const std::string repaired = repairedYaml(text);
        return YamlReader(repaired, start, budget).run();
    }
}

void refuseConflictMarker(std::string_view line, const std::string& name, int number) {
    if (line.starts_with("<<<<<<< ")) throw InputError({name, number}, "this file has an unresolved merge conflict");
}

/// From "--- !u!CLASS &ID", which may end in "stripped".
SerializedObject objectHeadedBy(std::string_view header, const SourceLocation& where) {
    takeField(header, '&');
    const std::optional<int64_t> id = numberFrom<int64_t>(trimmed(takeField(header, ' ')));
    if (!id) throw InputError(where, "an object must start with a line such as \"--- !u!1 &100\"");
    return {.id = *id, .stripped = trimmed(header) == "stripped", .line = where.line};
}

}  // namespace

// Unity declares its tag once for all documents, which YAML does not allow, so each is parsed alone.
SerializedFile parseYamlObjects(std::string_view text, const std::string& name) {
    SerializedFile file;
    std::vector<std::string_view> bodies;
    int number = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = takeField(rest, '\n');
        refuseConflictMarker(line, name, ++number);
        if (!line.starts_with("--- !u!")) continue;
        if (!bodies.empty()) bodies.back() = {bodies.back().data(), line.data()};
        bodies.push_back(rest);
        file.objects.push_back(objectHeadedBy(line, {name, number}));
    }
    if (file.objects.empty() && !text.starts_with("%YAML")) {
        throw InputError({name}, text.empty() ? "this file is empty" : "this is not a file that Unity serialised");
    }

    ValueBudget budget(text.size());
    for (size_t i = 0; i < bodies.size(); ++i) {
        SerializedObject& object = file.objects[i];
        Value document = parseDocument(bodies[i], {name, object.line + 1}, budget);
        if (document.items.empty()) throw InputError({name, object.line}, "this object has no class and no fields");
        object.type = std::move(document.items.front().key);
        object.fields.items = std::move(document.items.front().items);
    }
    return file;
}

Value parseYamlMap(std::string_view text, const std::string& name) {
    int number = 0;
    for (std::string_view rest = text; !rest.empty();) refuseConflictMarker(takeField(rest, '\n'), name, ++number);
    ValueBudget budget(text.size());
    return parseDocument(text, {name, 1}, budget);
}

}  // namespace wavereel::unity
