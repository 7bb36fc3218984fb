#include "scene/reading/describe.hpp"

#include <map>

#include <fmt/format.h>

namespace wavereel {
namespace {

using TablesByName = std::map<std::string, const TableData*>;

void collectTables(const TableData& table, bool withSpliced, TablesByName& found) {
    if (!found.emplace(table.name, &table).second) return;
    for (const Field& field : table.fields) {
        for (const auto& inner : field.kind.schema().tables) collectTables(*inner, withSpliced, found);
    }
    if (!withSpliced) return;
    for (const auto& spliced : table.shared) collectTables(*spliced, withSpliced, found);
}

TablesByName tablesOf(const AnyKind& document, bool withSpliced) {
    TablesByName found;
    for (const auto& table : document.schema().tables) collectTables(*table, withSpliced, found);
    return found;
}

void appendListed(std::string& list, const std::string& item) {
    list += list.empty() ? item : ", " + item;
}

std::string propertySchema(const Field& field) {
    // Draft 7 ignores whatever stands beside a "$ref", hence the "allOf".
    const std::string fallback = field.defaultJson.empty() ? "" : fmt::format(R"("default": {}, )", field.defaultJson);
    return fmt::format(R"({}: {{"description": {}, {}"allOf": [{}]}})", jsonString(field.key),
                       jsonString(field.meaning), fallback, field.kind.schema().json);
}

std::string tableSchema(const TableData& table) {
    std::string properties;
    std::string required;
    for (const Field& field : table.fields) {
        appendListed(properties, propertySchema(field));
        if (field.isRequired) appendListed(required, jsonString(field.key));
    }
    return fmt::format(R"({{"type": "object", "additionalProperties": false, "required": [{}], "properties": {{{}}}}})",
                       required, properties);
}

std::string markdownRow(const Field& field) {
    const std::string fallback = field.defaultJson.empty() ? field.defaultProse : '`' + field.defaultJson + '`';
    return fmt::format("| `{}` | {} | {} | {} |\n", field.key, field.kind.schema().summary, fallback, field.meaning);
}

std::string markdownTable(const TableData& table) {
    std::string text = "| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
    std::string sharedKeys;
    for (auto field = table.fields.begin(); field != table.fields.end(); ++field) {
        if (field->sharedAs.empty()) {
            text += markdownRow(*field);
            continue;
        }
        appendListed(sharedKeys, '`' + field->key + '`');
        if (field + 1 == table.fields.end() || field[1].sharedAs != field->sharedAs) {
            text += fmt::format("| {0} | | | See [{1}](#{1}). |\n", std::exchange(sharedKeys, {}), field->sharedAs);
        }
    }
    return text;
}

}  // namespace

std::string jsonSchemaOf(const AnyKind& document, std::string_view title) {
    std::string definitions;
    for (const auto& [name, table] : tablesOf(document, false)) {
        appendListed(definitions, jsonString(name) + ": " + tableSchema(*table));
    }
    // A table's keys go at the top, where people and tools look for them first.
    const Schema& top = document.schema();
    const bool isTable = top.json.starts_with(R"({"$ref")");
    Diagnostics diagnostics;
    Json schema = parseJson(
        fmt::format(R"({{"$schema": "http://json-schema.org/draft-07/schema#", "title": {}, "definitions": {{{}}}}})",
                    jsonString(title), definitions),
        {"schema"}, diagnostics);
    const Json body = parseJson(isTable ? tableSchema(*top.tables.front()) : top.json, {"schema"}, diagnostics);
    diagnostics.throwIfErrors();
    if (isTable) {
        std::erase_if(schema.items.back().items,
                      [&](const Json& each) { return each.key == top.tables.front()->name; });
    }
    schema.items.insert(schema.items.end() - 1, body.items.begin(), body.items.end());
    return toText(schema, 112) + '\n';
}

std::string fillTables(std::string_view page, const AnyKind& document) {
    constexpr std::string_view opening = "<!-- table ";
    constexpr std::string_view closing = "<!-- end -->";
    const TablesByName tables = tablesOf(document, true);
    std::string filled;
    for (size_t start = page.find(opening); start != std::string_view::npos; start = page.find(opening)) {
        const size_t nameStart = start + opening.size();
        const std::string name(page.substr(nameStart, page.find(' ', nameStart) - nameStart));
        const size_t end = page.find(closing, start);
        if (!tables.contains(name) || end == std::string_view::npos) {
            throw InputError(fmt::format("there is no table {}, or no end to it", jsonString(name)));
        }
        filled += fmt::format("{}{} -->\n{}", page.substr(0, nameStart), name, markdownTable(*tables.at(name)));
        page.remove_prefix(end);
    }
    return filled + std::string(page);
}

}  // namespace wavereel
