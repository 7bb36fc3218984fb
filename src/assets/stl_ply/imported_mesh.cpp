#include "assets/stl_ply/imported_mesh.hpp"

#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include "assets/mesh/geometry.hpp"

namespace wavereel {
namespace {

glm::vec3 vectorOf(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

glm::vec3 zeroUnlessFinite(const glm::vec3& vector) {
    return allFinite(vector) ? vector : glm::vec3(0);
}

/// Colours that are all black were never set. Real numbers may run to 255, as bytes do.
std::vector<Color> importedColorsOf(const aiMesh& mesh) {
    std::vector<Color> colors;
    float brightest = 0;
    for (const aiColor4D& color : std::span(mesh.mColors[0], mesh.HasVertexColors(0) ? mesh.mNumVertices : 0)) {
        const Color& added = colors.emplace_back(zeroUnlessFinite({color.r, color.g, color.b}), 1);
        brightest = std::max({brightest, added.r, added.g, added.b});
    }
    if (brightest == 0) return {};
    for (Color& color : colors) color = {glm::clamp(glm::vec3(color) / (brightest >= 2 ? 255.0f : 1), 0.0f, 1.0f), 1};
    return colors;
}

Polygons importedPolygonsOf(const aiMesh& mesh) {
    Polygons polygons{.colors = importedColorsOf(mesh)};
    for (uint32_t i = 0; i < mesh.mNumVertices; ++i) {
        polygons.positions.push_back(vectorOf(mesh.mVertices[i]));
        if (mesh.HasNormals()) polygons.normals.push_back(unitOr(vectorOf(mesh.mNormals[i]), glm::vec3(0)));
        if (mesh.HasTextureCoords(0)) polygons.uvs.emplace_back(zeroUnlessFinite(vectorOf(mesh.mTextureCoords[0][i])));
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices < 3) continue;
        for (const uint32_t index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices) {
                throw InputError(fmt::format("a face uses vertex {}, and the file has {}, which count from 0",
                                             static_cast<int32_t>(index), mesh.mNumVertices));
            }
            if (!allFinite(polygons.positions[index])) throw InputError("a position is not a finite number");
            polygons.corners.push_back({.position = index,
                                        .uv = polygons.uvs.empty() ? Polygons::none : index,
                                        .normal = polygons.normals.empty() ? Polygons::none : index});
        }
        polygons.faceStarts.push_back(polygons.corners.size());
    }
    return polygons;
}

}  // namespace

Polygons importMesh(std::string_view bytes, const char* format) {
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, format);
    if (scene == nullptr || !scene->HasMeshes())
        throw InputError(fmt::format("cannot read the mesh: {}", importer.GetErrorString()));
    return importedPolygonsOf(*scene->mMeshes[0]);
}

Model modelOf(Polygons polygons, const TextureState& colorMap, uint32_t smoothing, const ExactPositions& exact) {
    const glm::vec3 origin = originFor(boundsOfFaces(polygons));
    // Scans are open surfaces, and other programs show both sides, so nobody notices faces that are turned round.
    Model model{.materials = {ModelMaterial{.colorMap = colorMap, .doubleSided = true}},
                .origin = origin * glm::vec3(-1, 1, 1)};  // As meshesOf mirrors.
    if (origin != glm::vec3(0)) {
        const std::vector<glm::dvec3> points = exact();
        for (size_t i = 0; i < polygons.positions.size(); ++i) {
            glm::vec3& position = polygons.positions[i];
            const bool isKnown = i < points.size() && allFinite(points[i]);
            position = (isKnown ? points[i] : glm::dvec3(position)) - glm::dvec3(origin);
        }
    }
    addMissingNormals(polygons, std::vector(polygons.faceCount(), smoothing));
    const std::vector<FaceRange> faces{{0, static_cast<uint32_t>(polygons.faceCount())}};
    auto mesh = std::make_shared<const Mesh>(std::move(meshesOf(polygons, {&faces, 1}).front()));
    if (mesh->indices.empty()) throw InputError("the file has no faces with any area");
    model.bounds = mesh->bounds;
    model.parts.push_back({std::move(mesh)});
    return model;
}

}  // namespace wavereel
