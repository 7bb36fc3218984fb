#include "scene/reading/table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "scene/document/override.hpp"

namespace wavereel {
namespace {

const Field* findField(const TableData& table, std::string_view key) {
    const auto found = std::ranges::find(table.fields, key, &Field::key);
    return found == table.fields.end() ? nullptr : &*found;
}

void reportUnknownKeys(const TableData& table, Reader& reader, const Json& object) {
    for (const Json& member : object.items) {
        if (isFormerValue(member)) {
            if (table.shorthandKey.empty()) reader.expected(member, "an object");
        } else if (findField(table, member.key) == nullptr) {
            std::vector<std::string> keys;
            keys.reserve(table.fields.size());
            for (const Field& field : table.fields) keys.push_back(field.key);
            reader.keyError(member,
                            fmt::format("unknown key {}{}", jsonString(member.key), reader.hint(member.key, keys)));
        }
    }
}

void readTable(const TableData& table, Reader& reader, const Json& value, void* target) {
    if (!value.isObject() && table.shorthandKey.empty()) return reader.expected(value, "an object");
    const int errorsBefore = reader.errorCount();
    if (value.isObject()) reportUnknownKeys(table, reader, value);
    const bool keysAreKnown = reader.errorCount() == errorsBefore;
    for (const Field& field : table.fields) {
        const bool isShorthand = field.key == table.shorthandKey;
        if (const Json* member = isShorthand ? findWithShorthand(value, field.key) : value.find(field.key)) {
            field.kind.readInto(reader, *member, field.locate ? field.locate(target) : target);
        } else if (field.isRequired && keysAreKnown) {  // Otherwise it is most likely there, misspelt.
            reader.error(value, fmt::format("needs the key {}", jsonString(field.key)));
        }
    }
    for (const TableData::Finish& finish : table.finishers) finish(reader, value, target);
}

}  // namespace

struct AnyKind::Parts {
    Schema schema;
    Read read;
    Show show;
};

AnyKind::AnyKind(Schema schema, Read read, Show show)
    : parts_(std::make_shared<Parts>(Parts{std::move(schema), std::move(read), std::move(show)})) {}

AnyKind::AnyKind(const AnyKind& other) = default;
AnyKind& AnyKind::operator=(const AnyKind& other) = default;
AnyKind::~AnyKind() = default;

const Schema& AnyKind::schema() const {
    return parts_->schema;
}

bool AnyKind::readInto(Reader& reader, const Json& value, void* target) const {
    const int errorsBefore = reader.errorCount();
    parts_->read(reader, value, target);
    return reader.errorCount() == errorsBefore;
}

std::string AnyKind::show(const void* value) const {
    return parts_->show ? parts_->show(value) : "";
}

Field& Field::required() {
    isRequired = true;
    return byDefault("required");
}

Field& Field::byDefault(std::string_view prose) {
    defaultJson.clear();
    defaultProse = prose;
    return *this;
}

AnyTable::AnyTable(std::string_view name, std::shared_ptr<void> defaults)
    : data_(std::make_shared<TableData>(TableData{.name = std::string(name)})), defaults_(std::move(defaults)) {}

AnyTable::AnyTable(const AnyTable& other)
    : data_(std::make_shared<TableData>(*other.data_)), defaults_(other.defaults_) {}

AnyTable::~AnyTable() = default;

void AnyTable::shorthand(std::string_view key) {
    data_->shorthandKey = key;
}

Field& AnyTable::addField(std::string_view key, Locate locate, const AnyKind& kind, std::string_view meaning) {
    std::string defaultJson = kind.show(locate ? locate(defaults_.get()) : defaults_.get());
    data_->fields.push_back({std::string(key), kind, std::move(locate), std::string(meaning), std::move(defaultJson)});
    return data_->fields.back();
}

void AnyTable::spliceTable(const Locate& locate, const AnyTable& other) {
    const TableData& part = other.data();
    for (Field field : part.fields) {
        field.locate = [locate, inner = field.locate](void* owner) {
            return inner ? inner(locate(owner)) : locate(owner);
        };
        // The member may start out otherwise than its type does.
        if (!field.defaultJson.empty()) field.defaultJson = field.kind.show(field.locate(defaults_.get()));
        if (!part.name.empty()) field.sharedAs = part.name;
        data_->fields.push_back(std::move(field));
    }
    for (const TableData::Finish& finish : part.finishers) {
        addFinisher(
            [locate, finish](Reader& reader, const Json& value, void* owner) { finish(reader, value, locate(owner)); });
    }
    data_->shared.insert(data_->shared.end(), part.shared.begin(), part.shared.end());
    if (!part.name.empty()) data_->shared.push_back(other.data_);
}

void AnyTable::addFinisher(TableData::Finish finisher) {
    data_->finishers.push_back(std::move(finisher));
}

AnyKind AnyTable::anyKind() const {
    const auto table = std::make_shared<const TableData>(*data_);
    std::string words = table->name;
    std::ranges::replace(words, '_', ' ');
    Schema schema{"{" + words + "}", fmt::format(R"({{"$ref": "#/definitions/{}"}})", table->name), {table}};
    if (const Field* field = findField(*table, table->shorthandKey)) {
        schema.summary = field->kind.schema().summary + ", or " + schema.summary;
        schema.json = fmt::format(R"({{"anyOf": [{}, {}]}})", field->kind.schema().json, schema.json);
    }
    return {std::move(schema),
            [table](Reader& reader, const Json& value, void* target) { readTable(*table, reader, value, target); }};
}

const Json* findWithShorthand(const Json& value, std::string_view key) {
    if (!value.isObject()) return &value;
    if (const Json* member = value.find(key)) return member;
    return !value.items.empty() && isFormerValue(value.items.front()) ? &value.items.front() : nullptr;
}

}  // namespace wavereel
