#include "assets/fbx/meshes.hpp"

#include <map>
#include <utility>

#include <glm/gtc/type_ptr.hpp>

#include "assets/mesh/geometry.hpp"
#include "assets/mesh/polygons.hpp"
#include "assets/mesh/triangulate.hpp"

namespace wavereel {
namespace {

constexpr std::array uvLists{&Mesh::uvs, &Mesh::uvs2, &Mesh::uvs3, &Mesh::uvs4};

/// A corner, as each way of mapping an attribute counts it.
struct FbxCorner {
    uint32_t point = 0;
    uint32_t corner = 0;
    uint32_t face = 0;
};

/// A mesh's normals, uvs, colours or material slots, which are listed by point, by corner, by face or once.
template <int Size>
class FbxAttribute {
public:
    using Value = glm::vec<Size, float>;

    FbxAttribute() = default;
    FbxAttribute(const FbxRecord& element, std::string_view values, std::string_view indices) {
        const std::string_view mapping = element["MappingInformationType"].text();
        if (mapping == "ByPolygonVertex") {
            key_ = &FbxCorner::corner;
        } else if (mapping == "ByPolygon") {
            key_ = &FbxCorner::face;
        } else if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") {
            key_ = &FbxCorner::point;
        } else if (mapping != "AllSame") {
            return;
        }
        values_ = element[values].array<float>();
        std::ranges::replace_if(values_, [](float value) { return !std::isfinite(value); }, 0.0f);
        if (element["ReferenceInformationType"].text() != "Direct") indices_ = element[indices].array<int32_t>();
    }

    bool exists() const { return values_.size() >= Size; }

    /// An index of -1 marks a corner that has no value.
    Value at(const FbxCorner& corner, float fallback = 0) const {
        size_t index = key_ == nullptr ? 0 : corner.*key_;
        if (!indices_.empty()) index = index < indices_.size() ? indices_[index] : -1;
        Value value(fallback);
        if (index < values_.size() / Size) std::copy_n(&values_[index * Size], Size, &value[0]);
        return value;
    }

private:
    uint32_t FbxCorner::* key_ = nullptr;
    std::vector<float> values_;
    std::vector<int32_t> indices_;
};

class FbxMeshReader {
public:
    explicit FbxMeshReader(const FbxObject& geometry) : geometry_(geometry), record_(geometry.record) {}

    FbxMesh read() {
        FbxMesh mesh{.origin = readPositions()};
        readFaces();
        readNormals();
        readColors();
        for (const FbxRecord& element : record_.children) {
            if (element.name != "LayerElementUV") continue;
            if (uvSets_.size() < uvLists.size()) uvSets_.emplace_back(element, "UV", "UVIndex");
            mesh.uvSetNames.push_back(element["Name"].text());
        }
        uvSets_.resize(uvLists.size());

        FbxDeformers deformers(geometry_, polygons_.positions.size());
        newestAt_.assign(polygons_.positions.size(), Polygons::none);
        for (const auto& [slot, faces] : facesBySlot()) {
            RigGeometry submesh;
            for (const uint32_t face : faces) addFace(face, submesh.mesh);
            deformers.addTo(submesh, points_);
            mesh.submeshes.push_back({slot, std::make_shared<const RigGeometry>(std::move(submesh))});
            for (const uint32_t point : points_) newestAt_[point] = Polygons::none;
            points_.clear();
            older_.clear();
        }
        mesh.clusters = deformers.clusters();
        mesh.blendChannels = deformers.blendChannels();
        return mesh;
    }

private:
    glm::dvec3 readPositions() {
        const std::vector<double> coordinates = record_["Vertices"].array<double>();
        std::vector<glm::vec3>& positions = polygons_.positions;
        positions.resize(coordinates.size() / 3);
        const auto measureFrom = [&](const glm::dvec3& origin) {
            for (size_t i = 0; i < positions.size(); ++i) positions[i] = glm::make_vec3(&coordinates[3 * i]) - origin;
        };
        measureFrom(glm::dvec3(0));
        const glm::vec3 origin = originFor(boundsOf(positions));
        if (origin != glm::vec3(0)) measureFrom(origin);
        return origin;
    }

    void readFaces() {
        // The last corner of a face has its bits inverted.
        for (const int32_t index : record_["PolygonVertexIndex"].array<int32_t>()) {
            const auto point = static_cast<uint32_t>(index < 0 ? ~index : index);
            if (point >= polygons_.positions.size()) throw damagedFbx("a face uses a vertex that does not exist");
            if (!allFinite(polygons_.positions[point])) throw InputError("a position is not a finite number");
            polygons_.corners.push_back({.position = point});
            if (index < 0) endFace();
        }
        if (polygons_.corners.size() > polygons_.faceStarts.back()) endFace();
    }

    void endFace() {
        checkCornerCount(polygons_.corners.size() - polygons_.faceStarts.back());
        polygons_.faceStarts.push_back(polygons_.corners.size());
    }

    template <class Use>
    void forEachCorner(const Use& use) const {
        for (uint32_t face = 0; face < polygons_.faceCount(); ++face) {
            for (uint32_t corner = polygons_.faceStarts[face]; corner < polygons_.faceStarts[face + 1]; ++corner) {
                use(FbxCorner{polygons_.corners[corner].position, corner, face});
            }
        }
    }

    void readNormals() {
        const FbxAttribute<3> normals(record_["LayerElementNormal"], "Normals", "NormalsIndex");
        if (normals.exists()) {
            forEachCorner([&](const FbxCorner& corner) {
                polygons_.corners[corner.corner].normal = polygons_.normals.size();
                polygons_.normals.push_back(unitOr(normals.at(corner), glm::vec3(0)));
            });
        }
        addMissingNormals(polygons_, std::vector(polygons_.faceCount(), creaseAngleGroup));
    }

    /// Maya and 3ds Max fill a new colour set with black, and show none unless a material asks for it.
    void readColors() {
        colors_ = {record_["LayerElementColor"], "Colors", "ColorIndex"};
        if (!colors_.exists()) return;
        Color brightest(0);
        forEachCorner([&](const FbxCorner& corner) { brightest = glm::max(brightest, colors_.at(corner)); });
        if (glm::vec3(brightest) == glm::vec3(0)) colors_ = {};
    }

    /// In the order in which slots are first used. Points and lines are left out.
    std::vector<std::pair<size_t, std::vector<uint32_t>>> facesBySlot() const {
        const FbxAttribute<1> slots(record_["LayerElementMaterial"], "Materials", {});
        std::vector<std::pair<size_t, std::vector<uint32_t>>> lists;
        std::map<size_t, size_t> listOf;
        for (uint32_t face = 0; face < polygons_.faceCount(); ++face) {
            if (polygons_.face(face).size() < 3) continue;
            const auto slot = static_cast<size_t>(std::clamp(slots.at({.face = face}).x, 0.0f, 1e6f));
            const auto [entry, isNew] = listOf.try_emplace(slot, lists.size());
            if (isNew) lists.push_back({slot, {}});
            lists[entry->second].second.push_back(face);
        }
        return lists;
    }

    void addFace(uint32_t face, Mesh& mesh) {
        const std::span<const Polygons::Corner> corners = polygons_.face(face);
        outline_.clear();
        for (const Polygons::Corner& corner : corners) outline_.push_back(polygons_.positions[corner.position]);
        triangulate(outline_, triangles_);
        for (const uint32_t i : triangles_) {
            mesh.indices.push_back(vertexOf({corners[i].position, polygons_.faceStarts[face] + i, face}, mesh));
        }
    }

    /// Each point heads a chain of the vertices made from it. Exporters repeat values, so those are compared.
    uint32_t vertexOf(const FbxCorner& corner, Mesh& mesh) {
        constexpr int mostCompared = 16;  // Giving up costs only a repeated vertex.
        const glm::vec3 normal = polygons_.normals[polygons_.corners[corner.corner].normal];
        std::array<glm::vec2, uvLists.size()> uvs{};
        for (size_t set = 0; set < uvs.size(); ++set) uvs[set] = uvSets_[set].at(corner);
        const Color color = glm::clamp(colors_.at(corner, 1), 0.0f, 1.0f);
        uint32_t vertex = newestAt_[corner.point];
        for (int step = 0; step < mostCompared && vertex != Polygons::none; ++step, vertex = older_[vertex]) {
            const auto has = [&](const auto& list, const auto& value) { return list.empty() || list[vertex] == value; };
            const auto hasUv = [&](auto list, glm::vec2 uv) { return has(mesh.*list, uv); };
            if (has(mesh.normals, normal) && std::ranges::equal(uvLists, uvs, hasUv) && has(mesh.colors, color))
                return vertex;
        }
        older_.push_back(std::exchange(newestAt_[corner.point], points_.size()));
        points_.push_back(corner.point);
        mesh.positions.push_back(polygons_.positions[corner.point]);
        mesh.normals.push_back(normal);
        for (size_t set = 0; set < uvs.size(); ++set) {
            if (uvSets_[set].exists()) (mesh.*uvLists[set]).push_back(uvs[set]);
        }
        if (colors_.exists()) mesh.colors.push_back(color);
        return newestAt_[corner.point];
    }

    const FbxObject& geometry_;
    const FbxRecord& record_;
    Polygons polygons_;
    std::vector<FbxAttribute<2>> uvSets_;
    FbxAttribute<4> colors_;

    std::vector<uint32_t> newestAt_;  ///< For each point.
    std::vector<uint32_t> points_;    ///< For each vertex of the submesh in hand.
    std::vector<uint32_t> older_;     ///< Likewise.
    std::vector<glm::vec3> outline_;
    std::vector<uint32_t> triangles_;
};

}  // namespace

int64_t countTrianglesOfFbxMesh(const FbxObject& geometry) {
    const FbxRecord& indices = geometry.record["PolygonVertexIndex"];
    checkTriangleCount(std::floor(static_cast<double>(indices.arraySize()) / 3));
    int64_t triangles = 0;
    int64_t corners = 0;
    for (const int32_t index : indices.array<int32_t>()) {
        triangles += ++corners > 2 ? 1 : 0;
        if (index < 0) corners = 0;
    }
    checkTriangleCount(static_cast<double>(triangles));
    return triangles;
}

FbxMesh readFbxMesh(const FbxObject& geometry) {
    return FbxMeshReader(geometry).read();
}

}  // namespace wavereel
