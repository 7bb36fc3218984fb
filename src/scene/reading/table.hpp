#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "scene/reading/reader.hpp"

// Each key of a file is described once, in a table that reads it, checks it, and writes its JSON Schema and its row in
// the manual. A key's default is its member's initial value:
//
//     Table<Fog> rows("fog");
//     rows.add("density", &Fog::density, kinds::animatedNumber(atLeast(0)), "How fast `exp` fog thickens.");
//
// The templates here only check types. The work is done on untyped pointers, so that a table is quick to compile.

namespace wavereel {

struct TableData;

/// What some JSON may look like.
struct Schema {
    std::string summary;                                   ///< For the manual and for messages: "a number from 0 to 1".
    std::string json;                                      ///< A JSON Schema, as text.
    std::vector<std::shared_ptr<const TableData>> tables;  ///< Those that `json` refers to.
};

/// A `Kind` of unknown type.
class AnyKind {
public:
    using Read = std::function<void(Reader&, const Json&, void*)>;
    using Show = std::function<std::string(const void*)>;

    AnyKind(Schema schema, Read read, Show show = {});
    AnyKind(const AnyKind& other);
    AnyKind& operator=(const AnyKind& other);
    ~AnyKind();

    const Schema& schema() const;

    /// False if it reported an error.
    bool readInto(Reader& reader, const Json& value, void* target) const;

    /// The value as JSON text, for the manual's defaults; empty if there is no short form.
    std::string show(const void* value) const;

private:
    struct Parts;
    std::shared_ptr<const Parts> parts_;
};

/// How to read a `T` from JSON. The usual ones are in scene/reading/kinds.hpp.
template <class T>
class Kind : public AnyKind {
public:
    /// `reading(Reader&, const Json&, T&)` finds the default in its target, and reports mistakes to the reader.
    template <class Reading>
    Kind(Schema schema, Reading reading)
        : AnyKind(std::move(schema), [reading](Reader& reader, const Json& value, void* target) {
              reading(reader, value, *static_cast<T*>(target));
          }) {}

    /// `showing(const T&)` gives JSON text.
    template <class Reading, class Showing>
    Kind(Schema schema, Reading reading, Showing showing)
        : AnyKind(
              std::move(schema),
              [reading](Reader& reader, const Json& value, void* target) {
                  reading(reader, value, *static_cast<T*>(target));
              },
              [showing](const void* value) { return showing(*static_cast<const T*>(value)); }) {}

    /// The caller vouches that `kind` reads a `T`.
    explicit Kind(const AnyKind& kind) : AnyKind(kind) {}

    bool read(Reader& reader, const Json& value, T& target) const { return readInto(reader, value, &target); }
};

/// Finds a part of a struct.
using Locate = std::function<void*(void*)>;

/// One key of a table.
struct Field {
    std::string key;
    AnyKind kind;
    Locate locate;
    std::string meaning;      ///< Markdown, in whole sentences.
    std::string defaultJson;  ///< Empty if there is none to show.
    std::string defaultProse;
    bool isRequired = false;
    std::string sharedAs;  ///< The name of the spliced table that the manual describes it in, if it has one.

    Field& required();

    /// Words for a default that is no plain value: "the whole duration".
    Field& byDefault(std::string_view prose);
};

struct TableData {
    using Finish = std::function<void(Reader&, const Json&, void*)>;

    std::string name;
    std::vector<Field> fields;
    std::string shorthandKey;
    std::vector<Finish> finishers;
    std::vector<std::shared_ptr<const TableData>> shared;  ///< The spliced tables that `Field::sharedAs` names.
};

/// A `Table` of unknown type.
class AnyTable {
public:
    /// Lets a value that is no object stand for `{key: value}`.
    void shorthand(std::string_view key);

    const TableData& data() const { return *data_; }

protected:
    AnyTable(std::string_view name, std::shared_ptr<void> defaults);
    ~AnyTable();
    AnyTable(const AnyTable& other);

    Field& addField(std::string_view key, Locate locate, const AnyKind& kind, std::string_view meaning);
    void spliceTable(const Locate& locate, const AnyTable& other);
    void addFinisher(TableData::Finish finisher);
    AnyKind anyKind() const;

private:
    std::shared_ptr<TableData> data_;
    std::shared_ptr<void> defaults_;
};

/// The keys of a JSON object, and the members of `Owner` that they fill. Keys are read in the order they were added.
template <class Owner>
class Table : public AnyTable {
public:
    /// `name`, such as "texture_layer", is unique: it names the table in the JSON Schema and in the manual. A table
    /// that is only ever spliced may have none, and then its rows join those of the table that takes it in.
    explicit Table(std::string_view name = {}) : AnyTable(name, std::make_shared<Owner>()) {}

    /// The field may be adjusted until the next one is added.
    template <class T, class Base>
    Field& add(std::string_view key, T Base::* member, const Kind<T>& kind, std::string_view meaning) {
        return addField(key, locate(member), kind, meaning);
    }

    /// For a key that fills several members, or needs those read before it.
    Field& add(std::string_view key, const Kind<Owner>& kind, std::string_view meaning) {
        return addField(key, {}, kind, meaning);
    }

    /// Takes in another table's keys, which fill one member, and its `finish` steps.
    template <class Part, class Base>
    void splice(Part Base::* member, const Table<Part>& part) {
        spliceTable(locate(member), part);
    }

    /// Runs `step(Reader&, const Json&, Owner&)` after the keys are read, to check them against each other. It runs
    /// even if some were wrong, which then keep their defaults. With a shorthand, the JSON may be no object.
    template <class Step>
    void finish(Step step) {
        addFinisher([step](Reader& reader, const Json& value, void* target) {
            step(reader, value, *static_cast<Owner*>(target));
        });
    }

    /// Take this last: it describes the table as it is now.
    Kind<Owner> kind() const { return Kind<Owner>(anyKind()); }

private:
    template <class T, class Base>
    static Locate locate(T Base::* member) {
        static_assert(std::is_base_of_v<Base, Owner>);
        return [member](void* owner) -> void* { return &(static_cast<Owner*>(owner)->*member); };
    }
};

/// The member of an object that `key` reads, seeing through a shorthand if `key` is the table's; null if absent.
const Json* findWithShorthand(const Json& value, std::string_view key);

}  // namespace wavereel
