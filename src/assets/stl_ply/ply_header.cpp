#include "assets/stl_ply/ply_header.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "assets/reading/statements.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

/// Of elements, and of one element's properties.
constexpr size_t mostPlyDeclarations = 256;

constexpr std::array plyTypes = std::to_array<PlyType>({
    {"char", "int8", 1, true},
    {"uchar", "uint8", 1},
    {"short", "int16", 2, true},
    {"ushort", "uint16", 2},
    {"int", "int32", 4, true},
    {"uint", "uint32", 4},
    {"float", "float32", 4, true, true},
    {"double", "float64", 8, true, true},
});

class PlyHeaderParser {
public:
    explicit PlyHeaderParser(std::string_view text) : reader_(text) {}

    PlyHeader parse() {
        while (reader_.next()) {
            if (reader_.keyword() == "format") header_.format = lowercase(word(0));
            if (reader_.keyword() == "element") readElement();
            if (reader_.keyword() == "property") readProperty();
            if (reader_.keyword() == "comment" && lowercase(word(0)) == "texturefile")
                header_.textureFiles.emplace_back(withoutQuotes(trimmed(reader_.rest().substr(word(0).size()))));
        }
        if (header_.format != "ascii" && header_.format != "binary_little_endian" &&
            header_.format != "binary_big_endian")
            throw InputError(fmt::format("\"{}\" is not a format of PLY", printable(header_.format)));
        header_.lines = reader_.linesRead();
        return std::move(header_);
    }

private:
    std::string_view word(size_t index) const { return index < reader_.words().size() ? reader_.words()[index] : ""; }

    InputError failure(std::string message) const {
        return {SourceLocation{.line = reader_.line()}, std::move(message)};
    }

    void checkRoom(size_t declared) const {
        if (declared < mostPlyDeclarations) return;
        throw failure(fmt::format("the limit is {} elements, with as many properties each", mostPlyDeclarations));
    }

    void readElement() {
        checkRoom(header_.elements.size());
        const std::string_view count = word(1);
        PlyElement& element = header_.elements.emplace_back(PlyElement{.name = lowercase(word(0))});
        if (std::from_chars(count.data(), count.data() + count.size(), element.count).ec != std::errc())
            throw failure(fmt::format("\"{}\" is not a count", printable(count)));
    }

    PlyType typeAt(size_t index) const {
        const std::string name = lowercase(word(index));
        for (const PlyType& type : plyTypes) {
            if (name == type.name || name == type.sizedName) return type;
        }
        throw failure(fmt::format("\"{}\" is not a type of PLY", printable(name)));
    }

    void readProperty() {
        if (header_.elements.empty()) throw failure("a property comes before any element");
        std::vector<PlyProperty>& properties = header_.elements.back().properties;
        checkRoom(properties.size());
        const bool isList = lowercase(word(0)) == "list";
        PlyProperty property{.name = lowercase(word(isList ? 3 : 1)), .type = typeAt(isList ? 2 : 0)};
        if (isList) property.lengthType = typeAt(1);
        if (property.name == "vertex_index") property.name = "vertex_indices";
        if (constexpr std::string_view prefix = "diffuse_"; property.name.starts_with(prefix))
            property.name.erase(0, prefix.size());
        properties.push_back(std::move(property));
    }

    StatementReader reader_;
    PlyHeader header_;
};

}  // namespace

bool PlyElement::has(std::string_view property) const {
    return std::ranges::count(properties, property, &PlyProperty::name) > 0;
}

const PlyElement& PlyHeader::element(std::string_view name) const {
    static const PlyElement absent;
    const auto found = std::ranges::find(elements, name, &PlyElement::name);
    return found == elements.end() ? absent : *found;
}

PlyHeader parsePlyHeader(std::string_view bytes) {
    if (StatementReader start(bytes.substr(0, 256)); !start.next() || start.keyword() != "ply")
        throw InputError("this is not a PLY file");
    constexpr std::string_view lastWord = "end_header";
    size_t end = bytes.find(lastWord);
    if (end != std::string_view::npos) end = bytes.find_first_of("\r\n", end);
    if (end == std::string_view::npos) throw InputError("the PLY file is cut short in its header");
    // Binary data may start with a line feed, so after a lone CR that is the header's only if its other lines have one.
    const bool endsInTwo = bytes.substr(end).starts_with("\r\n") && bytes.find('\n') < end;
    PlyHeader header = PlyHeaderParser(bytes.substr(0, end)).parse();
    header.body = bytes.substr(end + (endsInTwo ? 2 : 1));
    return header;
}

}  // namespace wavereel
