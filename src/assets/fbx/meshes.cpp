#include "assets/fbx/meshes.hpp"

#include <string_view>
#include <unordered_map>

#include <assimp/mesh.h>

#include "assets/geometry.hpp"
#include "assets/triangulate.hpp"

namespace wavereel {
namespace {

glm::vec3 vectorOf(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

/// assimp gives every corner of every face a vertex of its own. Its own step for joining them overlooks bones and
/// blend shapes, and its triangulation gets concave faces wrong.
class FbxMeshReader {
public:
    explicit FbxMeshReader(const aiMesh& source)
        : source_(source), vertexOf_(source.mNumVertices, Likeness{this}, Likeness{this}) {
        readInfluences();
        geometry_.targets.resize(source.mNumAnimMeshes);
    }

    RigGeometry read(const SourceLocation& where) {
        std::vector<glm::vec3> outline;
        std::vector<uint32_t> triangles;
        for (const aiFace& face : std::span(source_.mFaces, source_.mNumFaces)) {
            if (face.mNumIndices > mostFaceCorners) {
                throw InputError(where, fmt::format("a face has {} corners, and the limit is {}", face.mNumIndices,
                                                    mostFaceCorners));
            }
            outline.clear();
            for (const uint32_t corner : std::span(face.mIndices, face.mNumIndices)) {
                outline.push_back(vectorOf(source_.mVertices[corner]));
            }
            if (!std::ranges::all_of(outline, allFinite)) throw InputError(where, "a position is not a finite number");
            triangulate(outline, triangles);
            for (const uint32_t corner : triangles) geometry_.mesh.indices.push_back(vertexOf(face.mIndices[corner]));
        }
        return std::move(geometry_);
    }

private:
    /// Hashes and compares corners.
    struct Likeness {
        const FbxMeshReader* reader;

        size_t operator()(uint32_t corner) const {
            const auto hash = [&](const aiVector3D* list) {
                if (list == nullptr) return size_t{0};
                return std::hash<std::string_view>()({reinterpret_cast<const char*>(list + corner), sizeof(*list)});
            };
            return hash(reader->source_.mVertices) + 3 * hash(reader->source_.mNormals);
        }

        bool operator()(uint32_t a, uint32_t b) const {
            const aiMesh& mesh = reader->source_;
            const auto same = [&](const auto* list) { return list == nullptr || list[a] == list[b]; };
            return same(mesh.mVertices) && same(mesh.mNormals) && same(mesh.mTextureCoords[0]) &&
                   same(mesh.mTextureCoords[1]) && same(mesh.mColors[0]) &&
                   std::ranges::equal(reader->influencesOf(a), reader->influencesOf(b)) &&
                   std::ranges::all_of(std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes),
                                       [&](const aiAnimMesh* shape) { return same(shape->mVertices); });
        }
    };

    std::span<const Influence> influencesOf(uint32_t corner) const {
        return std::span(influences_).subspan(corner * geometry_.influencesPerVertex, geometry_.influencesPerVertex);
    }

    void readInfluences() {
        const auto forEachWeight = [&](const auto& use) {
            for (uint32_t bone = 0; bone < source_.mNumBones; ++bone) {
                for (const aiVertexWeight& each :
                     std::span(source_.mBones[bone]->mWeights, source_.mBones[bone]->mNumWeights)) {
                    if (each.mWeight > 0 && each.mVertexId < source_.mNumVertices)
                        use(each.mVertexId, Influence{bone, each.mWeight});
                }
            }
        };
        std::vector<size_t> counts(source_.mNumVertices);
        size_t& most = geometry_.influencesPerVertex;
        forEachWeight([&](uint32_t corner, Influence) { most = std::max(most, ++counts[corner]); });
        influences_.resize(counts.size() * most);
        forEachWeight(
            [&](uint32_t corner, Influence influence) { influences_[corner * most + --counts[corner]] = influence; });
    }

    uint32_t vertexOf(uint32_t corner) {
        const auto [entry, isNew] = vertexOf_.try_emplace(corner, geometry_.mesh.positions.size());
        if (isNew) addVertex(corner);
        return entry->second;
    }

    void addVertex(uint32_t corner) {
        const auto finiteOr = [](const glm::vec3& value, float fallback) {
            return allFinite(value) ? value : glm::vec3(fallback);
        };
        Mesh& mesh = geometry_.mesh;
        mesh.positions.push_back(vectorOf(source_.mVertices[corner]));
        mesh.normals.push_back(source_.HasNormals() ? vectorOf(source_.mNormals[corner]) : glm::vec3(0));
        if (source_.HasTextureCoords(0))
            mesh.uvs.emplace_back(finiteOr(vectorOf(source_.mTextureCoords[0][corner]), 0));
        if (source_.HasTextureCoords(1))
            mesh.uvs2.emplace_back(finiteOr(vectorOf(source_.mTextureCoords[1][corner]), 0));
        if (source_.HasVertexColors(0)) {
            const aiColor4D& color = source_.mColors[0][corner];
            mesh.colors.push_back(
                glm::clamp(Color(finiteOr({color.r, color.g, color.b}, 1), color.a < 1 ? color.a : 1), 0.0f, 1.0f));
        }
        const std::span<const Influence> influences = influencesOf(corner);
        geometry_.influences.insert(geometry_.influences.end(), influences.begin(), influences.end());
        for (size_t i = 0; i < geometry_.targets.size(); ++i) {
            const aiAnimMesh& shape = *source_.mAnimMeshes[i];
            MorphTarget& target = geometry_.targets[i];
            if (shape.HasPositions())
                target.positions.push_back(vectorOf(shape.mVertices[corner]) - mesh.positions.back());
            if (shape.HasNormals()) target.normals.push_back(vectorOf(shape.mNormals[corner]) - mesh.normals.back());
        }
    }

    const aiMesh& source_;
    RigGeometry geometry_;
    std::vector<Influence> influences_;  ///< For assimp's vertices.
    std::unordered_map<uint32_t, uint32_t, Likeness, Likeness> vertexOf_;
};

}  // namespace

RigGeometry geometryOfFbxMesh(const aiMesh& source, const SourceLocation& where) {
    return FbxMeshReader(source).read(where);
}

}  // namespace wavereel
