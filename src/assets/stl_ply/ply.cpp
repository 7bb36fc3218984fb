#include <array>
#include <utility>

#include "assets/mesh/geometry.hpp"
#include "assets/reading/model_formats.hpp"
#include "assets/stl_ply/imported_mesh.hpp"
#include "assets/stl_ply/ply_body.hpp"

namespace wavereel {
namespace {

PlyHeader headerOfPlyMesh(std::string_view bytes) {
    PlyHeader header = parsePlyHeader(bytes);
    const PlyElement& vertices = header.element("vertex");
    const PlyElement& faces = header.element("face");
    if (faces.count == 0 && header.element("tristrips").count > 0)
        throw InputError("triangle strips are not supported; export the PLY file with faces");
    if (faces.count == 0 && vertices.count > 0) {
        throw InputError(fmt::format("the file is a cloud of {} {}, with no faces; reconstruct a surface from it first",
                                     vertices.count, vertices.has("f_dc_0") ? "Gaussian splats" : "points"));
    }
    if (vertices.count == 0 || !faces.has("vertex_indices")) throw InputError("the file has no faces");
    if (!vertices.has("x") || !vertices.has("y") || !vertices.has("z"))
        throw InputError("the vertices have no x, y and z");
    checkTriangleCount(static_cast<double>(faces.count));
    if (vertices.count > 3 * limits::meshTriangles) {
        throw InputError(
            fmt::format("the mesh has {} vertices, and the limit is {}", vertices.count, 3 * limits::meshTriangles));
    }
    return header;
}

/// Properties that are not wanted go by a name that means nothing.
std::string declarationOf(const PlyElement& element) {
    constexpr auto wanted =
        std::to_array<std::string_view>({"x", "y", "z", "nx", "ny", "nz", "red", "green", "blue", "r", "g", "b", "u",
                                         "v", "s", "t", "texture_u", "texture_v", "vertex_indices"});
    std::string text = fmt::format("element {} {}\n", element.name, element.count);
    for (const auto& [name, type, lengthType] : element.properties) {
        text += lengthType ? fmt::format("property list {} ", lengthType->name) : "property ";
        text += fmt::format("{} {}\n", type.name, std::ranges::count(wanted, name) > 0 ? name : "other");
    }
    return text;
}

/// assimp 5.2 swallows a line feed at the start of binary data, so the data starts with an element that it ignores.
std::string tidyPly(const PlyHeader& header, PlyBody& body) {
    std::string tidy = fmt::format("ply\nformat {} 1.0\nelement edge 1\nproperty uchar other\n{}{}end_header\n{}",
                                   header.format, declarationOf(header.element("vertex")),
                                   declarationOf(header.element("face")), header.format == "ascii" ? "0\n" : "0");
    tidy.reserve(tidy.size() + body.vertices.size() + body.faces.size());
    tidy += std::exchange(body.vertices, {});
    tidy += std::exchange(body.faces, {});
    return tidy;
}

}  // namespace

int64_t countPlyTriangles(std::string_view bytes, ModelFiles& /*files*/) {
    return checkPlyBody(headerOfPlyMesh(bytes)).triangles;
}

Model loadPly(std::string_view bytes, ModelFiles& files) {
    const PlyHeader header = headerOfPlyMesh(bytes);
    PlyBody body = checkPlyBody(header);
    Polygons polygons = importMesh(tidyPly(header, body), "ply");
    if (body.cornerUvs.size() == polygons.corners.size()) {
        polygons.uvs = std::move(body.cornerUvs);
        for (uint32_t i = 0; i < polygons.corners.size(); ++i) polygons.corners[i].uv = i;
    }
    TextureState colorMap;
    if (header.textureFiles.size() > 1) {
        files.warn("a PLY file's textures are ignored if it has several; export it as OBJ or glTF");
    } else if (!header.textureFiles.empty() && !polygons.uvs.empty()) {
        const ImageSource source{header.textureFiles.front(), files.where(), {}, &colorMap.texture};
        files.loadTextures({&source, 1});
        // Scanners store the same colours both ways, and their product is too dark.
        if (colorMap.texture) polygons.colors.clear();
    }
    if (header.element("face").has("red") && polygons.colors.empty() && !colorMap.texture)
        files.warn("the faces' colours are ignored; transfer them to the vertices");
    return modelOf(std::move(polygons), colorMap, creaseAngleGroup,
                   [&] { return checkPlyBody(header, true).positions; });
}

}  // namespace wavereel
