#include <string>

#include "assets/file_signature.hpp"
#include "assets/mesh/geometry.hpp"
#include "assets/reading/model_formats.hpp"
#include "assets/reading/statements.hpp"
#include "assets/stl_ply/imported_mesh.hpp"

namespace wavereel {
namespace {

constexpr size_t stlTitleBytes = 80;
constexpr size_t stlHeaderBytes = stlTitleBytes + 4;
constexpr size_t stlFacetBytes = 50;

/// Binary files may start with "solid" too, but their count of facets ends in a byte that no text has.
bool isBinaryStl(std::string_view bytes) {
    return std::ranges::any_of(bytes.substr(0, stlHeaderBytes), [](unsigned char byte) { return byte < '\t'; });
}

uint32_t checkStlFacets(size_t facets) {
    if (facets == 0) throw InputError("the file has no faces");
    checkTriangleCount(static_cast<double>(facets));
    return facets;
}

uint32_t countBinaryFacets(std::string_view bytes) {
    if (bytes.size() < stlHeaderBytes) throw InputError("the STL file is cut short in its header");
    const size_t present = (bytes.size() - stlHeaderBytes) / stlFacetBytes;
    const uint32_t stated = numberAt(bytes, stlTitleBytes, 4, ByteOrder::Little);
    if (stated > present)
        throw InputError(fmt::format("the STL file is cut short: it has {} of its {} triangles", present, stated));
    return checkStlFacets(stated > 0 ? stated : present);  // A program that streams the file cannot go back to count.
}

/// assimp wants the size to match the count exactly, and reads the title's start as a byte-order mark.
std::string tidyBinaryStl(std::string_view bytes) {
    const uint32_t facets = countBinaryFacets(bytes);
    std::string tidy(bytes.substr(0, stlHeaderBytes + facets * stlFacetBytes));
    if (!tidy.starts_with("COLOR=")) tidy.replace(0, 4, "STL ");
    for (size_t i = 0; i < 4; ++i) tidy[stlTitleBytes + i] = static_cast<char>(facets >> 8 * i);
    return tidy;
}

/// Calls `use` with the words of each vertex, three to a facet, in however many solids there are.
template <class Use>
void forEachStlVertex(std::string_view text, const Use& use) {
    StatementReader reader(text);
    if (!reader.next() || !reader.keyword().starts_with("solid")) throw InputError("this is not an STL file");
    int corners = 0;
    bool isEnded = false;
    while (reader.next()) {
        const std::string_view keyword = reader.keyword();
        if (keyword == "vertex") {
            const std::vector<std::string_view>& words = reader.words();
            if (words.size() == 3 && std::ranges::all_of(words, isNumber)) {
                use(words);
                ++corners;
            } else if (const int line = reader.line(); reader.next()) {  // On the last line, it is a cut.
                throw InputError({.line = line}, "a vertex needs three numbers");
            }
            isEnded = false;
        } else if (keyword.starts_with("end") || keyword.starts_with("solid")) {
            if (corners != 0 && corners != 3)
                throw InputError({.line = reader.line()}, fmt::format("a facet has {} vertices, not 3", corners));
            corners = 0;
            isEnded = keyword.starts_with("endsolid") || (keyword == "end" && reader.rest().starts_with("solid"));
        }
    }
    if (!isEnded) throw InputError(R"(the STL file is cut short: it has no "endsolid")");
}

std::string tidyTextStl(std::string_view text) {
    std::string tidy = "solid\n";
    size_t vertices = 0;
    forEachStlVertex(text, [&](const std::vector<std::string_view>& words) {
        if (vertices++ % 3 == 0) tidy += "facet normal 0 0 0\n";
        tidy += "vertex";
        for (const std::string_view word : words) (tidy += ' ') += word;
        tidy += '\n';
    });
    checkStlFacets(vertices / 3);
    return tidy += "endsolid\n";
}

}  // namespace

int64_t countStlTriangles(std::string_view bytes, ModelFiles& /*files*/) {
    if (isBinaryStl(bytes)) return countBinaryFacets(bytes);
    size_t vertices = 0;
    forEachStlVertex(bytes, [&](const auto& /*words*/) { ++vertices; });
    return checkStlFacets(vertices / 3);
}

Model loadStl(std::string_view bytes, ModelFiles& /*files*/) {
    const bool isBinary = isBinaryStl(bytes);
    Polygons polygons = importMesh(isBinary ? tidyBinaryStl(bytes) : tidyTextStl(bytes), "stl");
    // A facet's stated normal is often zero or stale; its corners say the same.
    polygons.normals.clear();
    for (Polygons::Corner& corner : polygons.corners) corner.normal = Polygons::none;
    return modelOf(std::move(polygons), {}, flatGroup, [&] {
        std::vector<glm::dvec3> positions;
        if (isBinary) return positions;
        forEachStlVertex(bytes, [&](const std::vector<std::string_view>& words) {
            glm::dvec3& position = positions.emplace_back();
            for (int axis = 0; axis < 3; ++axis) position[axis] = numberOf(words[axis]).value_or(0);
        });
        return positions;
    });
}

}  // namespace wavereel
