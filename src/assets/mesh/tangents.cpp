#include "assets/mesh/tangents.hpp"

#include "assets/mesh/geometry.hpp"
#include "core/weak_memo.hpp"

namespace wavereel {

std::vector<glm::vec4> tangentsOf(const Mesh& mesh, int uvSet) {
    if (!mesh.tangents.empty()) return mesh.tangents;

    const std::vector<glm::vec2>& uvs = uvSet == 1 && !mesh.uvs2.empty() ? mesh.uvs2 : mesh.uvs;

    // Weighted by angle, as MikkTSpace is, so that the result does not depend on how faces were triangulated.
    std::vector<glm::vec3> alongU(mesh.positions.size(), glm::vec3(0));
    std::vector<glm::vec3> alongV = alongU;
    for (size_t first = 0; first < mesh.indices.size() && !uvs.empty(); first += 3) {
        const uint32_t* index = &mesh.indices[first];
        const auto position = [&](int corner) { return glm::dvec3(mesh.positions[index[corner % 3]]); };
        const glm::dvec3 edge1 = position(1) - position(0);
        const glm::dvec3 edge2 = position(2) - position(0);
        const glm::dvec2 step1 = uvs[index[1]] - uvs[index[0]];
        const glm::dvec2 step2 = uvs[index[2]] - uvs[index[0]];
        const double area = step1.x * step2.y - step2.x * step1.y;
        const glm::vec3 u = unitOr((edge1 * step2.y - edge2 * step1.y) * area, glm::vec3(0));
        const glm::vec3 v = unitOr((edge2 * step1.x - edge1 * step2.x) * area, glm::vec3(0));
        for (int corner = 0; corner < 3; ++corner) {
            const float weight = cornerAngle(position(corner), position(corner + 1), position(corner + 2));
            alongU[index[corner]] += weight * u;
            alongV[index[corner]] += weight * v;
        }
    }

    std::vector<glm::vec4> tangents(mesh.positions.size());
    for (size_t i = 0; i < tangents.size(); ++i) {
        const glm::vec3 tangent = unitAcross(mesh.normals[i], alongU[i]);
        tangents[i] = {tangent, glm::dot(glm::cross(mesh.normals[i], tangent), alongV[i]) > 0 ? 1 : -1};
    }
    return tangents;
}

std::shared_ptr<const std::vector<glm::vec4>> sharedTangentsOf(const std::shared_ptr<const Mesh>& mesh) {
    static WeakMemo<Mesh, std::shared_ptr<const std::vector<glm::vec4>>> known;
    return known.get(
        mesh, [](const Mesh& shape) { return std::make_shared<const std::vector<glm::vec4>>(tangentsOf(shape)); });
}

}  // namespace wavereel
