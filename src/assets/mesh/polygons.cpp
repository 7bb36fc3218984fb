#include "assets/mesh/polygons.hpp"

#include <algorithm>
#include <numeric>

#include <glm/trigonometric.hpp>

#include "assets/mesh/geometry.hpp"
#include "assets/mesh/triangulate.hpp"

namespace wavereel {
namespace {

void gatherOutline(const Polygons& polygons, size_t face, std::vector<glm::vec3>& outline) {
    outline.clear();
    for (const Polygons::Corner& corner : polygons.face(face)) outline.push_back(polygons.positions[corner.position]);
}

bool lacksNormal(const Polygons& polygons, const Polygons::Corner& corner) {
    return corner.normal == Polygons::none || polygons.normals[corner.normal] == glm::vec3(0);
}

/// Makes normals a position at a time, from the faces that meet there, each weighted by its angle at the position.
class NormalMaker {
public:
    NormalMaker(Polygons& polygons, std::span<const uint32_t> groups, float creaseDegrees)
        : polygons_(polygons),
          groups_(groups),
          creaseCosine_(cosineAbove(creaseDegrees)),
          halfCreaseCosine_(cosineAbove(creaseDegrees / 2)) {
        listUses();
        std::vector<glm::vec3> outline;
        faceNormals_.reserve(polygons.faceCount());
        for (size_t face = 0; face < polygons.faceCount(); ++face) {
            gatherOutline(polygons, face, outline);
            faceNormals_.push_back(unitOr(areaVector(outline), glm::vec3(0)));
        }
    }

    void run() {
        std::vector<Wedge> fan;
        for (size_t position = 0; position < polygons_.positions.size(); ++position) {
            fan.clear();
            for (uint32_t i = useStarts_[position]; i < useStarts_[position + 1]; ++i) fan.push_back(wedgeOf(uses_[i]));
            if (!std::ranges::is_sorted(fan, {}, &Wedge::group)) std::ranges::stable_sort(fan, {}, &Wedge::group);
            for (auto first = fan.begin(); first != fan.end();) {
                const auto last = std::ranges::upper_bound(first, fan.end(), first->group, {}, &Wedge::group);
                smooth({first, last});
                first = last;
            }
        }
    }

private:
    struct Use {
        uint32_t face;
        uint32_t corner;
    };

    /// A face where it meets the position.
    struct Wedge {
        uint32_t corner;
        uint32_t group;
        glm::vec3 normal;  ///< Zero for a face without area.
        float angle;
    };

    /// A little above the cosine, so that rounding does not decide the edges of a hexagonal prism at 60 degrees.
    static float cosineAbove(double degrees) {
        return static_cast<float>(std::round(1000 * std::cos(glm::radians(degrees)) + 1) / 1000);
    }

    void listUses() {
        useStarts_.assign(polygons_.positions.size() + 2, 0);
        for (const Polygons::Corner& corner : polygons_.corners) ++useStarts_[corner.position + 2];
        std::partial_sum(useStarts_.begin(), useStarts_.end(), useStarts_.begin());
        uses_.resize(polygons_.corners.size());
        for (uint32_t face = 0; face < polygons_.faceCount(); ++face) {
            for (uint32_t corner = polygons_.faceStarts[face]; corner < polygons_.faceStarts[face + 1]; ++corner) {
                uses_[useStarts_[polygons_.corners[corner].position + 1]++] = {face, corner};
            }
        }
    }

    Wedge wedgeOf(Use use) const {
        const uint32_t first = polygons_.faceStarts[use.face];
        const uint32_t last = polygons_.faceStarts[use.face + 1] - 1;
        const auto at = [&](uint32_t corner) { return polygons_.positions[polygons_.corners[corner].position]; };
        return {use.corner, groups_[use.face], faceNormals_[use.face],
                cornerAngle(at(use.corner), at(use.corner == first ? last : use.corner - 1),
                            at(use.corner == last ? first : use.corner + 1))};
    }

    /// The mean of the faces whose cosine with `around` is at least `leastCosine`.
    static glm::vec3 meanNormal(std::span<const Wedge> fan, const glm::vec3& around, float leastCosine) {
        glm::vec3 sum(0);
        for (const Wedge& wedge : fan) {
            if (glm::dot(wedge.normal, around) >= leastCosine) sum += wedge.angle * wedge.normal;
        }
        // Faces that are back to back cancel, and what rounding leaves of them points anywhere.
        return glm::dot(sum, sum) > 1e-10f ? glm::normalize(sum) : around;
    }

    void smooth(std::span<const Wedge> fan) {
        constexpr size_t mostCompared = 256;  // Only the tip of a cone has more, and its faces may as well be flat.
        const uint32_t group = fan.front().group;
        const glm::vec3 mean = meanNormal(fan, glm::vec3(0), 0);
        const auto nearMean = [&](const Wedge& wedge) { return glm::dot(wedge.normal, mean) > halfCreaseCosine_; };
        const bool shared = group != flatGroup && mean != glm::vec3(0) &&
                            (group != creaseAngleGroup || std::ranges::all_of(fan, nearMean));
        const bool compared = group == creaseAngleGroup && fan.size() <= mostCompared;
        for (const Wedge& wedge : fan) {
            Polygons::Corner& corner = polygons_.corners[wedge.corner];
            if (!lacksNormal(polygons_, corner)) continue;
            glm::vec3 normal = shared ? mean : (compared ? meanNormal(fan, wedge.normal, creaseCosine_) : wedge.normal);
            if (normal == glm::vec3(0)) normal = {0, 1, 0};
            corner.normal = indexOf(normal);
        }
    }

    /// Equal normals at a position get one index, so that they can share a vertex.
    uint32_t indexOf(const glm::vec3& normal) {
        std::vector<glm::vec3>& normals = polygons_.normals;
        for (size_t back = 1; back <= std::min<size_t>(normals.size(), 4); ++back) {
            if (normals[normals.size() - back] == normal) return normals.size() - back;
        }
        normals.push_back(normal);
        return normals.size() - 1;
    }

    Polygons& polygons_;
    std::span<const uint32_t> groups_;
    float creaseCosine_;
    float halfCreaseCosine_;
    std::vector<uint32_t> useStarts_;  ///< For each position, where its entries in `uses_` begin.
    std::vector<Use> uses_;
    std::vector<glm::vec3> faceNormals_;
};

/// Gives corners that agree in everything one vertex. Each position heads a chain of the vertices made from it, which
/// is several times as fast as a hash table, because faces that follow each other use positions that do.
class PartBuilder {
public:
    explicit PartBuilder(const Polygons& polygons)
        : polygons_(polygons), newestAt_(polygons.positions.size(), Polygons::none) {}

    Mesh build(std::span<const FaceRange> ranges) {
        Mesh mesh;
        size_t triangles = 0;
        for (const FaceRange& range : ranges) {
            triangles += polygons_.faceStarts[range.end] - polygons_.faceStarts[range.begin];
            triangles -= 2 * size_t{range.end - range.begin};
        }
        mesh.indices.reserve(3 * triangles);
        for (const FaceRange& range : ranges) {
            for (uint32_t face = range.begin; face < range.end; ++face) addFace(face, mesh.indices);
        }
        fillVertices(mesh);
        for (const Vertex& vertex : vertices_) newestAt_[vertex.corner.position] = Polygons::none;
        vertices_.clear();
        return mesh;
    }

private:
    struct Vertex {
        Polygons::Corner corner;
        uint32_t older;
    };

    void addFace(uint32_t face, std::vector<uint32_t>& indices) {
        gatherOutline(polygons_, face, outline_);
        triangulate(outline_, triangles_);
        const std::span<const Polygons::Corner> corners = polygons_.face(face);
        for (size_t first = 0; first < triangles_.size(); first += 3) {
            // A mirror turns a triangle inside out, unless two corners are swapped.
            for (const size_t i : {0, 2, 1}) indices.push_back(vertexOf(corners[triangles_[first + i]]));
        }
    }

    uint32_t vertexOf(const Polygons::Corner& corner) {
        constexpr int longestSearch = 16;  // Giving up costs only a repeated vertex.
        uint32_t& newest = newestAt_[corner.position];
        uint32_t index = newest;
        for (int step = 0; step < longestSearch && index != Polygons::none; ++step) {
            const Vertex& vertex = vertices_[index];
            if (vertex.corner.uv == corner.uv && vertex.corner.normal == corner.normal) return index;
            index = vertex.older;
        }
        vertices_.push_back({corner, newest});
        newest = vertices_.size() - 1;
        return newest;
    }

    void fillVertices(Mesh& mesh) const {
        const glm::vec3 mirror(-1, 1, 1);
        const bool textured = !polygons_.uvs.empty();
        const bool colored = !polygons_.colors.empty();
        mesh.positions.reserve(vertices_.size());
        mesh.normals.reserve(vertices_.size());
        mesh.uvs.reserve(textured ? vertices_.size() : 0);
        mesh.colors.reserve(colored ? vertices_.size() : 0);
        for (const auto& [corner, older] : vertices_) {
            mesh.positions.push_back(mirror * polygons_.positions[corner.position]);
            mesh.normals.push_back(mirror * polygons_.normals[corner.normal]);
            if (textured) mesh.uvs.push_back(corner.uv == Polygons::none ? glm::vec2(0) : polygons_.uvs[corner.uv]);
            if (colored) mesh.colors.push_back(polygons_.colors[corner.position]);
        }
        mesh.bounds = boundsOf(mesh.positions);
    }

    const Polygons& polygons_;
    std::vector<uint32_t> newestAt_;
    std::vector<Vertex> vertices_;
    std::vector<glm::vec3> outline_;
    std::vector<uint32_t> triangles_;
};

}  // namespace

void addMissingNormals(Polygons& polygons, std::span<const uint32_t> groups, float creaseDegrees) {
    const auto lacking = [&](const Polygons::Corner& corner) { return lacksNormal(polygons, corner); };
    if (std::ranges::any_of(polygons.corners, lacking)) NormalMaker(polygons, groups, creaseDegrees).run();
}

Bounds boundsOfFaces(const Polygons& polygons) {
    Bounds bounds;
    for (const Polygons::Corner& corner : polygons.corners) bounds.add(polygons.positions[corner.position]);
    return bounds;
}

std::vector<Mesh> meshesOf(const Polygons& polygons, std::span<const std::vector<FaceRange>> parts) {
    PartBuilder builder(polygons);
    std::vector<Mesh> meshes;
    for (const std::vector<FaceRange>& ranges : parts) meshes.push_back(builder.build(ranges));
    return meshes;
}

}  // namespace wavereel
