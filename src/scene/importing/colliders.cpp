#include "scene/importing/colliders.hpp"

#include <algorithm>

#include <glm/ext/matrix_transform.hpp>

#include "core/text.hpp"
#include "scene/evaluation/rotation.hpp"
#include "scene/evaluation/tracks.hpp"
#include "scene/importing/json_values.hpp"
#include "scene/importing/renderers.hpp"
#include "scene/importing/transforms.hpp"

namespace wavereel::importing {
namespace {

/// With no `ancestor`, into the world.
glm::dmat4 ancestorFromNode(const Node& node, const Node* ancestor) {
    glm::dmat4 matrix(1);
    for (const Node* each = &node; each != ancestor; each = each->parent) {
        const glm::dmat4 placed = glm::translate(glm::dmat4(1), each->position()) * glm::mat4_cast(each->rotation());
        matrix = glm::scale(placed, each->scale()) * matrix;
    }
    return matrix;
}

glm::dvec3 axisLengths(const glm::dmat3& axes) {
    return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

/// A collider as Unity sizes it, which keeps round things round.
struct SizedShape {
    Json mesh;
    glm::dvec3 worldScale{1};
    glm::dmat3 turn{1};  ///< Into the axes of its node.
};

SizedShape capsuleOf(const Part& collider, const glm::dvec3& nodeScale) {
    const auto along = static_cast<int>(std::clamp<int64_t>(collider["m_Direction"].integer(1), 0, 2));
    const double width = 2 * std::abs(collider["m_Radius"].number(0.5)) *
                         std::max(nodeScale[(along + 1) % 3], nodeScale[(along + 2) % 3]);
    const double widthsLong = std::abs(collider["m_Height"].number(2)) * nodeScale[along] / width;
    if (!(widthsLong > 1 && std::isfinite(widthsLong))) return {textJson("sphere"), glm::dvec3(width)};
    SizedShape shape{textJson("capsule"), glm::dvec3(width),
                     rotationFromEuler<double>({along == 2 ? 90 : 0, 0, along == 0 ? 90 : 0})};
    if (numberJson(widthsLong).number == 2) return shape;
    shape.mesh = objectJson();
    put(shape.mesh, "shape", textJson("capsule"));
    put(shape.mesh, "size", vectorJson({1, widthsLong, 0, 0}, 2));
    return shape;
}

SizedShape sizedShapeOf(Conversion& conversion, const Part& collider, const glm::dvec3& nodeScale) {
    if (collider.type() == "CapsuleCollider") return capsuleOf(collider, nodeScale);
    if (collider.type() == "BoxCollider")
        return {textJson("cube"), glm::abs(glm::dvec3(collider["m_Size"].vector(glm::dvec4(1)))) * nodeScale};
    if (collider.type() == "SphereCollider") {
        const double largest = std::max({nodeScale.x, nodeScale.y, nodeScale.z});
        return {textJson("sphere"), glm::dvec3(2 * std::abs(collider["m_Radius"].number(0.5)) * largest)};
    }
    const Asset mesh = conversion.assetAt(collider, collider["m_Mesh"]);
    return {mesh.isNull() ? Json() : meshJson(mesh, conversion.files), nodeScale};
}

void putVectorUnless(Json& entry, std::string key, const glm::dvec3& vector, double usual) {
    constexpr double steps = 1e6;  // Products of floats are good for no more.
    const Json list = vectorJson({glm::round(vector * steps) / steps, 0}, 3);
    const auto isAll = [&](double number) {
        return std::ranges::all_of(list.items, [&](const Json& part) { return part.number == number; });
    };
    if (isAll(usual)) return;
    const bool isOneNumber = key == "scale" && isAll(list.items[0].number);
    put(entry, std::move(key), isOneNumber ? list.items[0] : list);
}

}  // namespace

bool isSolidCollider(const Part& component) {
    return isAmong(component.type(), "BoxCollider SphereCollider CapsuleCollider MeshCollider") &&
           component.isEnabled() && !component["m_IsTrigger"].flag();
}

Json colliderJson(Conversion& conversion, const Part& collider, const Node& owner) {
    const Node& node = *conversion.hierarchy.nodeOf(&collider);
    const glm::dmat4 worldFromOwner = ancestorFromNode(owner, nullptr);
    const glm::dmat4 ownerFromNode = ancestorFromNode(node, &owner);
    SizedShape shape = sizedShapeOf(conversion, collider, axisLengths(worldFromOwner * ownerFromNode));
    if (shape.mesh.isNull()) return {};

    const PoseAndScale placed = decompose(ownerFromNode);
    const glm::dmat3 turn = glm::mat3_cast(glm::normalize(glm::dquat(placed.pose.rotation))) * shape.turn;
    glm::dvec3 scale = shape.worldScale / axisLengths(glm::dmat3(worldFromOwner) * turn);
    if (collider.type() == "MeshCollider" && placed.scale.x < 0) scale.x = -scale.x;

    Json entry = objectJson();
    put(entry, "mesh", std::move(shape.mesh));
    putVectorUnless(entry, "position", ownerFromNode * glm::dvec4(glm::dvec3(collider["m_Center"].vector()), 1), 0);
    putVectorUnless(entry, "rotation", glm::round(eulerAnglesOf(glm::quat_cast(turn)) * 1e3) / 1e3, 0);
    putVectorUnless(entry, "scale", scale, 1);
    if (collider["m_Convex"].flag()) put(entry, "convex", flagJson(true));
    return entry;
}

Json collidersOfMeshes(const Conversion& prefab) {
    Json colliders = listJson();
    for (const Node& node : prefab.hierarchy.nodes()) {
        const Json* mesh = prefab.meshOf(node);
        if (mesh == nullptr) continue;
        const glm::dmat4 matrix = ancestorFromNode(node, nullptr);
        const PoseAndScale placed = decompose(matrix);
        Json& entry = colliders.items.emplace_back(objectJson());
        put(entry, "mesh", *mesh);
        putVectorUnless(entry, "position", glm::dvec3(matrix[3]) - prefab.hierarchy.nodes().front().position(), 0);
        putVectorUnless(entry, "rotation", eulerAnglesOf(glm::normalize(glm::dquat(placed.pose.rotation))), 0);
        putVectorUnless(entry, "scale", glm::dvec3(placed.scale), 1);
    }
    return colliders;
}

}  // namespace wavereel::importing
