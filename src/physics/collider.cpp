#include "physics/collider.hpp"

#include <algorithm>
#include <numbers>

#include <LinearMath/btConvexHullComputer.h>
#include <btBulletCollisionCommon.h>

#include "physics/bullet.hpp"

namespace wavereel {
namespace {

constexpr float leastHalfSize = 1e-4f;

/// Bullet rounds edges by the margin. Its default of 4 cm leaves a groove between floor tiles.
double marginFor(double halfSize) {
    return std::min(0.02 * halfSize, 0.002);
}

/// A plane or quad becomes a slab behind its face: two boxes meet in a whole patch at once, and have no inner edges.
Collider boxCollider(ShapeType type, glm::vec3 half, const glm::vec3& scale) {
    Collider collider;
    if (type != ShapeType::Cube) {
        const int axis = type == ShapeType::Plane ? 1 : 2;
        half[axis] = std::clamp(0.01f * std::min(half.x, half[3 - axis]), leastHalfSize, 0.005f);
        collider.frame.getOrigin()[axis] = (type == ShapeType::Plane) == (scale[axis] >= 0) ? -half[axis] : half[axis];
    }
    auto box = std::make_shared<btBoxShape>(toBullet(half));
    box->setMargin(marginFor(std::min({half.x, half.y, half.z})));
    box->initializePolyhedralFeatures();
    collider.shape = std::move(box);
    collider.volume = 8.0 * half.x * half.y * half.z;
    return collider;
}

/// Without a shape for a cone, or if the scale has made it something else, such as an ellipsoid.
Collider primitiveCollider(const Shape& shape, const glm::vec3& scale) {
    const glm::vec3 half = glm::max(0.5f * glm::abs(shape.size * scale), leastHalfSize);
    const auto same = [](float a, float b) { return std::abs(a - b) <= 1e-4f * a; };
    const double disc = std::numbers::pi * half.x * half.x;
    switch (shape.type) {
        case ShapeType::Plane:
        case ShapeType::Quad:
        case ShapeType::Cube: return boxCollider(shape.type, half, scale);
        case ShapeType::Sphere:
            if (!same(half.x, half.z) || !same(half.x, half.y)) return {};
            return {.shape = std::make_shared<btSphereShape>(half.x), .volume = disc * half.x * 4 / 3};
        case ShapeType::Capsule: {
            const float capHeight = 0.5f * std::min(std::max(shape.size.x, shape.size.z), shape.size.y);
            if (!same(half.x, half.z) || !same(half.x, capHeight * std::abs(scale.y))) return {};
            return {.shape = std::make_shared<btCapsuleShape>(half.x, 2 * std::max(half.y - half.x, 0.0f)),
                    .volume = disc * (2 * half.y - half.x * 2 / 3)};
        }
        case ShapeType::Cone: return {};
        case ShapeType::Cylinder: break;
    }
    if (!same(half.x, half.z)) return {};
    auto cylinder = std::make_shared<btCylinderShape>(toBullet(half));
    cylinder->setMargin(marginFor(std::min(half.x, half.y)));
    return {.shape = std::move(cylinder), .volume = disc * 2 * half.y};
}

/// All of a small mesh's points; of a large one, those furthest along the axes and along evenly spread directions.
std::vector<glm::vec3> outermostPoints(const Geometry& geometry) {
    constexpr size_t mostPoints = 256;
    std::vector<glm::vec3> points;
    Bounds bounds;
    for (const auto& mesh : geometry.parts) {
        points.insert(points.end(), mesh->positions.begin(), mesh->positions.end());
        bounds.add(mesh->bounds);
    }
    if (points.size() <= mostPoints) return points;

    std::vector<glm::vec3> directions{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    const size_t onSpiral = mostPoints - directions.size();
    for (size_t i = 0; i < onSpiral; ++i) {
        const double height = 1 - (2.0 * i + 1) / onSpiral;
        const double radius = std::sqrt(1 - height * height);
        const double angle = 2 * std::numbers::pi * std::numbers::phi * i;
        directions.emplace_back(radius * std::cos(angle), height, radius * std::sin(angle));
    }
    std::vector<glm::vec3> outermost;
    for (const glm::vec3& direction : directions) {
        const glm::vec3 along = direction / glm::max(bounds.size(), leastHalfSize);  // As if the mesh filled a cube.
        outermost.push_back(
            std::ranges::max(points, {}, [&](const glm::vec3& point) { return glm::dot(point, along); }));
    }
    return outermost;
}

/// The volume, and the centre of mass if there is any.
std::pair<double, btVector3> massOf(const btConvexHullComputer& hull) {
    double volume = 0;
    btVector3 moment(0, 0, 0);
    const btVector3 apex = hull.vertices[0];
    for (const auto& [a, b, c] : trianglesOf(hull)) {
        const double part = std::abs((a - apex).triple(b - apex, c - apex)) / 6;
        volume += part;
        moment += part * ((a - apex) + (b - apex) + (c - apex)) / 4;
    }
    return {volume, volume > 0 ? apex + moment / volume : apex};
}

}  // namespace

btConvexHullComputer& computeHull(btConvexHullComputer& hull, const std::vector<btVector3>& points) {
    hull.compute(static_cast<const btScalar*>(points.front()), sizeof(btVector3), static_cast<int>(points.size()), 0,
                 0);
    return hull;
}

std::vector<std::array<btVector3, 3>> trianglesOf(const btConvexHullComputer& hull) {
    std::vector<std::array<btVector3, 3>> triangles;
    for (int face = 0; face < hull.faces.size(); ++face) {
        const btConvexHullComputer::Edge* first = &hull.edges[hull.faces[face]];
        for (const auto* edge = first->getNextEdgeOfFace(); edge->getNextEdgeOfFace() != first;
             edge = edge->getNextEdgeOfFace()) {
            triangles.push_back({hull.vertices[first->getSourceVertex()], hull.vertices[edge->getSourceVertex()],
                                 hull.vertices[edge->getTargetVertex()]});
        }
    }
    return triangles;
}

/// Shared by an object's colliders at all scales.
struct ColliderMaker::Triangles {
    std::vector<std::shared_ptr<const Mesh>> meshes;
    btTriangleIndexVertexArray arrays;
    std::unique_ptr<btBvhTriangleMeshShape> tree;
};

const Collider& ColliderMaker::at(const glm::vec3& scale) {
    if (last_.shape && sameScale(scale, last_.scale)) return last_;
    last_ = geometry_.shape && geometry_.shape->pivot == Shape().pivot ? primitiveCollider(*geometry_.shape, scale)
                                                                       : Collider{};
    if (!last_.shape) last_ = convex_ ? hull(scale) : triangles(scale);
    last_.scale = scale;
    return last_;
}

Collider ColliderMaker::hull(const glm::vec3& scale) {
    if (hullPoints_.empty()) hullPoints_ = outermostPoints(geometry_);
    std::vector<btVector3> points;
    Bounds bounds;
    for (const glm::vec3& point : hullPoints_) {
        points.push_back(toBullet(point * scale));
        bounds.add(point * scale);
    }
    btConvexHullComputer hull;
    const double extent = std::max(glm::length(bounds.size()), leastHalfSize);
    if (massOf(computeHull(hull, points)).first < 1e-6 * extent * extent * extent) {
        // A flat mesh gets some thickness, whichever way it lies.
        const Bounds pad{glm::vec3(-0.002f), glm::vec3(0.002f)};
        points.clear();
        for (int i = 0; i < hull.vertices.size(); ++i) {
            for (int corner = 0; corner < 8; ++corner) {
                points.push_back(hull.vertices[i] + extent * toBullet(pad.corner(corner)));
            }
        }
        computeHull(hull, points);
    }

    const auto [volume, center] = massOf(hull);
    auto shape = std::make_shared<btConvexHullShape>();
    for (int i = 0; i < hull.vertices.size(); ++i) shape->addPoint(hull.vertices[i] - center, false);
    shape->setMargin(marginFor(0.05 * extent));
    shape->recalcLocalAabb();
    shape->initializePolyhedralFeatures();
    return {std::move(shape), btTransform(btMatrix3x3::getIdentity(), center), volume};
}

Collider ColliderMaker::triangles(const glm::vec3& scale) {
    if (!triangles_) {
        // Bullet's compact tree has 21 bits for a triangle and 10 for the part that holds it.
        constexpr size_t mostInPart = size_t{1} << 21;
        constexpr int mostParts = 1 << 10;
        triangles_ = std::make_shared<Triangles>();
        triangles_->meshes = geometry_.parts;
        for (const auto& mesh : geometry_.parts) {
            for (size_t first = 0; first < mesh->triangleCount(); first += mostInPart) {
                btIndexedMesh part;
                part.m_numTriangles = static_cast<int>(std::min(mostInPart, mesh->triangleCount() - first));
                part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(&mesh->indices[3 * first]);
                part.m_triangleIndexStride = 3 * sizeof(uint32_t);
                part.m_numVertices = static_cast<int>(mesh->positions.size());
                part.m_vertexBase = reinterpret_cast<const unsigned char*>(mesh->positions.data());
                part.m_vertexStride = sizeof(glm::vec3);
                part.m_vertexType = PHY_FLOAT;
                triangles_->arrays.addIndexedMesh(part);
            }
        }
        const bool compact = triangles_->arrays.getNumSubParts() <= mostParts;
        triangles_->tree = std::make_unique<btBvhTriangleMeshShape>(&triangles_->arrays, compact);
    }

    struct Scaled {
        Scaled(std::shared_ptr<Triangles> shared, const btVector3& factors)
            : triangles(std::move(shared)), shape(triangles->tree.get(), factors) {}
        std::shared_ptr<Triangles> triangles;
        btScaledBvhTriangleMeshShape shape;
    };
    btVector3 factors = toBullet(scale);
    for (int axis = 0; axis < 3; ++axis)
        factors[axis] = factors[axis] == 0 ? 1e-9 : factors[axis];  // It is divided by.
    const auto scaled = std::make_shared<Scaled>(triangles_, factors);
    return {{scaled, &scaled->shape}};
}

bool sameScale(const glm::vec3& a, const glm::vec3& b) {
    const glm::vec3 excess = glm::abs(a - b) - 1e-5f * glm::abs(a);
    return std::max({excess.x, excess.y, excess.z}) <= 0;
}

double halfThickness(const btCollisionShape& shape) {
    if (shape.isCompound()) {
        const auto& compound = static_cast<const btCompoundShape&>(shape);
        double least = BT_LARGE_FLOAT;
        for (int part = 0; part < compound.getNumChildShapes(); ++part)
            least = std::min(least, halfThickness(*compound.getChildShape(part)));
        return least;
    }
    btVector3 low;
    btVector3 high;
    shape.getAabb(btTransform::getIdentity(), low, high);
    const btVector3 size = high - low;
    return 0.5 * size[size.minAxis()];
}

std::array<btVector3, 3> triangleOf(const btCollisionShape& shape, int part, int index) {
    const btStridingMeshInterface* arrays =
        static_cast<const btScaledBvhTriangleMeshShape&>(shape).getChildShape()->getMeshInterface();
    const btIndexedMesh& mesh = static_cast<const btTriangleIndexVertexArray*>(arrays)->getIndexedMeshArray()[part];
    const uint32_t* corners = reinterpret_cast<const uint32_t*>(mesh.m_triangleIndexBase) + 3 * index;
    const auto at = [&](int corner) {
        return toBullet(reinterpret_cast<const glm::vec3*>(mesh.m_vertexBase)[corners[corner]]) *
               shape.getLocalScaling();
    };
    return {at(0), at(1), at(2)};
}

}  // namespace wavereel
