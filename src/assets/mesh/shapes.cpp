#include "assets/mesh/shapes.hpp"

#include <array>
#include <numbers>

#include "assets/image/image_file.hpp"
#include "assets/mesh/geometry.hpp"

namespace wavereel {
namespace {

struct GridVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
};

/// Which of a grid's first and last rows of vertices shrink to a point.
struct Poles {
    bool first = false;
    bool last = false;
};

/// Cells are listed a patch at a time: a patch's rows stay in a vertex cache, and a run of triangles stays compact.
void addGridIndices(Mesh& mesh, uint32_t base, glm::ivec2 cells, Poles poles) {
    constexpr int patch = 8;
    const uint32_t stride = cells.x + 1;
    for (int bottom = 0; bottom < cells.y; bottom += patch) {
        for (int left = 0; left < cells.x; left += patch) {
            for (int row = bottom; row < std::min(bottom + patch, cells.y); ++row) {
                for (int column = left; column < std::min(left + patch, cells.x); ++column) {
                    const uint32_t low = base + row * stride + column;
                    const uint32_t high = low + stride;
                    if (!poles.last || row < cells.y - 1)
                        mesh.indices.insert(mesh.indices.end(), {low, high, high + 1});
                    if (!poles.first || row > 0) mesh.indices.insert(mesh.indices.end(), {low, high + 1, low + 1});
                }
            }
        }
    }
}

/// Seen from the front, columns run to the right and rows upwards.
template <class VertexAt>
void addGrid(Mesh& mesh, glm::ivec2 cells, Poles poles, const VertexAt& vertexAt) {
    addGridIndices(mesh, static_cast<uint32_t>(mesh.positions.size()), cells, poles);
    for (int row = 0; row <= cells.y; ++row) {
        for (int column = 0; column <= cells.x; ++column) {
            const GridVertex vertex = vertexAt(column, row);
            mesh.positions.push_back(vertex.position);
            mesh.normals.push_back(vertex.normal);
            mesh.uvs.push_back(vertex.uv);
        }
    }
}

/// A face of a box of this size, `lift` of the box's extent away from its centre.
void addRectangle(Mesh& mesh, const Shape& shape, const glm::vec3& right, const glm::vec3& up, float lift) {
    const glm::vec3 normal = glm::cross(up, right);
    addGrid(mesh, shape.segments, {}, [&](int column, int row) {
        const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(shape.segments);
        return GridVertex{((uv.x - 0.5f) * right + (uv.y - 0.5f) * up + lift * normal) * shape.size, normal, uv};
    });
}

void addSpriteQuad(Mesh& mesh, const Shape& shape) {
    addRectangle(mesh, shape, {1, 0, 0}, {0, 1, 0}, 0);
    for (glm::vec3& position : mesh.positions) position += glm::vec3((0.5f - shape.pivot) * glm::vec2(shape.size), 0);
    for (glm::vec2& uv : mesh.uvs) uv = shape.uvFrom + uv * (shape.uvTo - shape.uvFrom);
    if (shape.color != Color(1)) mesh.colors.assign(mesh.positions.size(), shape.color);
}

void addCube(Mesh& mesh, const Shape& shape) {
    constexpr glm::vec3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
    for (const auto& [right, up] :
         std::array<std::array<glm::vec3, 2>, 6>{{{x, y}, {z, y}, {-x, y}, {-z, y}, {x, z}, {x, -z}}}) {
        const float turn = shape.uvs != UvLayout::Upright && right == x ? -1 : 1;
        addRectangle(mesh, shape, turn * right, turn * up, 0.5f);
    }
}

/// The level direction of a column. It starts at +Z, so that an image's middle faces a camera in front.
glm::vec3 outwardAt(int column, int columns) {
    const double angle = 2 * std::numbers::pi * (column % columns) / columns;
    return glm::dvec3(-std::sin(angle), 0, std::cos(angle));
}

/// Two half ellipsoids of `capHeight` with a straight side between them; a sphere is the case with no side.
void addRounded(Mesh& mesh, const Shape& shape, float capHeight, int curvedRows, int sideRows) {
    const glm::dvec3 radii(0.5 * shape.size.x, capHeight, 0.5 * shape.size.z);
    const double side = shape.size.y - 2.0 * capHeight;
    const double curve = std::numbers::pi * capHeight;
    const glm::ivec2 cells(shape.segments.x, curvedRows + sideRows);
    addGrid(mesh, cells, {.first = true, .last = true}, [&](int column, int row) {
        const int rowsOnSide = std::clamp(row - curvedRows / 2, 0, sideRows);
        const double alongSide = sideRows > 0 ? static_cast<double>(rowsOnSide) / sideRows : 0;
        const double alongCurve = static_cast<double>(row - rowsOnSide) / curvedRows;
        const bool pole = row == 0 || row == cells.y;
        glm::dvec3 direction =
            glm::dvec3(outwardAt(column, cells.x)) * (pole ? 0 : std::sin(std::numbers::pi * alongCurve));
        if (shape.uvs == UvLayout::Unity && shape.type == ShapeType::Sphere) direction = {-direction.z, 0, direction.x};
        direction.y = -std::cos(std::numbers::pi * alongCurve);

        // A pole's vertex serves one triangle, so its u is that triangle's middle.
        const double u = (column + (!pole ? 0 : (row == 0 ? 0.5 : -0.5))) / cells.x;
        const double v = side > 0 ? (alongCurve * curve + alongSide * side) / (curve + side) : alongCurve;
        return GridVertex{direction * radii + glm::dvec3(0, (alongSide - 0.5) * side, 0),
                          unitOr(direction / radii, direction), glm::dvec2(std::clamp(u, 0.0, 1.0), v)};
    });
}

/// The direction of a point on a face of a cube, from -1 to 1 across it. The face's middle lines are cut into equal
/// angles and its edges into equal lengths, which comes within 1% of the radius of the vertices of Unity's sphere.
glm::dvec3 swollenCubePoint(const glm::dvec3& right, const glm::dvec3& up, glm::dvec2 point) {
    const auto spread = [](double along, double across) {
        return std::lerp(std::tan(std::numbers::pi / 4 * along), along, std::pow(std::abs(across), 3));
    };
    return glm::normalize(spread(point.x, point.y) * right + spread(point.y, point.x) * up + glm::cross(up, right));
}

/// Unity's sphere keeps the ends of an image from its poles. These are v at every 11.25 degrees from the equator.
double sphereVAt(double height) {
    constexpr std::array measured{0.0, 0.061, 0.12, 0.174, 0.22, 0.27, 0.333, 0.402, 0.477};
    const double steps = std::asin(std::min(std::abs(height), 1.0)) * 16 / std::numbers::pi;
    const size_t below = std::min(static_cast<size_t>(steps), measured.size() - 2);
    return 0.5 +
           std::copysign(std::lerp(measured[below], measured[below + 1], steps - static_cast<double>(below)), height);
}

/// From 0 to 1, once round from -X.
double turnsFromLeft(const glm::dvec3& direction) {
    return 0.5 + std::atan2(direction.z, direction.x) / (2 * std::numbers::pi);
}

/// As Unity's: a cube with 8 by 8 cells on each face, blown up. A capsule has a band between the halves.
void addSwollenCube(Mesh& mesh, const Shape& shape, double capHeight) {
    constexpr int cells = 4;  // Of a quarter of a face, within which u has no seam.
    const glm::dvec3 radii(0.5 * shape.size.x, capHeight, 0.5 * shape.size.z);
    const double side = shape.size.y - 2 * capHeight;
    const double curve = std::numbers::pi * capHeight;
    const auto vertexAt = [&](const glm::dvec3& direction, double u, bool isUpper) {
        const double v = (sphereVAt(direction.y) * curve + (isUpper ? side : 0)) / (curve + side);
        // Where a cap meets the band, the normal lies halfway between those of their faces.
        const double tilt = side > 0 && direction.y == 0 ? std::tan(std::numbers::pi / (16 * cells)) : 0;
        const glm::dvec3 normal = (direction + glm::dvec3(0, isUpper ? tilt : -tilt, 0)) / radii;
        return GridVertex{direction * radii + glm::dvec3(0, isUpper ? side / 2 : -side / 2, 0),
                          unitOr(normal, direction), glm::dvec2(u, v)};
    };

    constexpr glm::dvec3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
    for (const auto& face :
         std::array<std::array<glm::dvec3, 2>, 6>{{{x, y}, {z, y}, {-x, y}, {-z, y}, {-z, x}, {x, -z}}}) {
        for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {0, -1}, {-1, 0}, {0, 0}}) {
            const glm::dvec3 middle = swollenCubePoint(face[0], face[1], corner + 0.5);
            addGrid(mesh, {cells, cells}, {}, [&](int column, int row) {
                const glm::dvec3 direction =
                    swollenCubePoint(face[0], face[1], corner + glm::dvec2(column, row) / (1.0 * cells));
                const bool isPole = direction.x == 0 && direction.z == 0;
                const double offset = isPole ? 0 : std::remainder(turnsFromLeft(direction) - turnsFromLeft(middle), 1);
                return vertexAt(direction, turnsFromLeft(middle) + offset, middle.y > 0);
            });
        }
    }
    if (side <= 0) return;
    constexpr int columns = 8 * cells;
    addGrid(mesh, {columns, 1}, {}, [&](int column, int row) {
        return vertexAt(outwardAt(column + columns / 4, columns), 1.0 * column / columns, row == 1);
    });
}

void addSphere(Mesh& mesh, const Shape& shape) {
    if (shape.uvs == UvLayout::UnityPrimitive) return addSwollenCube(mesh, shape, 0.5f * shape.size.y);
    addRounded(mesh, shape, 0.5f * shape.size.y, shape.segments.y, 0);
}

void addCapsule(Mesh& mesh, const Shape& shape) {
    const float capHeight = 0.5f * std::min(std::max(shape.size.x, shape.size.z), shape.size.y);
    if (shape.uvs == UvLayout::UnityPrimitive) return addSwollenCube(mesh, shape, capHeight);
    const int capRows = (shape.segments.y + 1) / 2;
    addRounded(mesh, shape, capHeight, 2 * capRows, shape.size.y > 2 * capHeight ? capRows : 0);
}

/// The flat top or bottom of a round shape.
void addEnd(Mesh& mesh, const Shape& shape, bool top) {
    const glm::vec3 normal(0, top ? 1 : -1, 0);
    addGrid(mesh, {shape.segments.x, 1}, {.first = !top, .last = top}, [&](int column, int row) {
        const glm::vec3 outward = (row == 0) == top ? outwardAt(column, shape.segments.x) : glm::vec3(0);
        return GridVertex{(outward + normal) * (0.5f * shape.size), normal,
                          0.5f + 0.5f * glm::vec2(outward.x, outward.z * normal.y)};
    });
}

void addCylinder(Mesh& mesh, const Shape& shape) {
    const glm::vec3 radii = 0.5f * shape.size;
    const auto addSide = [&](int firstColumn, glm::ivec2 cells) {
        addGrid(mesh, cells, {}, [&](int column, int row) {
            const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(cells);
            const glm::vec3 outward = outwardAt(firstColumn + column, shape.segments.x);
            return GridVertex{(outward + glm::vec3(0, 2 * uv.y - 1, 0)) * radii,
                              unitOr(outward * glm::vec3(radii.z, 0, radii.x), outward), uv};
        });
    };
    if (shape.uvs == UvLayout::UnityPrimitive) {
        // An image covers half of it, from -X, and again from +X.
        for (const int quarters : {1, 3}) addSide(quarters * shape.segments.x / 4, {shape.segments.x / 2, 1});
    } else {
        addSide(0, shape.segments);
    }
    for (const bool top : {false, true}) addEnd(mesh, shape, top);
}

void addCone(Mesh& mesh, const Shape& shape) {
    const glm::vec3 radii = 0.5f * shape.size;
    addGrid(mesh, shape.segments, {.last = true}, [&](int column, int row) {
        // A vertex at the tip serves one triangle, and faces as that triangle's middle does.
        const int halves = std::max(2 * column - (row == shape.segments.y ? 1 : 0), 0);
        const glm::vec2 uv = glm::vec2(0.5f * static_cast<float>(halves), row) / glm::vec2(shape.segments);
        const glm::vec3 outward = outwardAt(halves, 2 * shape.segments.x);
        return GridVertex{(outward * (1 - uv.y) + glm::vec3(0, 2 * uv.y - 1, 0)) * radii,
                          unitOr((outward + glm::vec3(0, 0.5f, 0)) / radii, outward), uv};
    });
    addEnd(mesh, shape, false);
}

glm::ivec2 fewestSegments(ShapeType type) {
    if (type == ShapeType::Sphere || type == ShapeType::Capsule) return {3, 2};
    return {type == ShapeType::Cylinder || type == ShapeType::Cone ? 3 : 1, 1};
}

Shape usableShape(Shape shape) {
    const bool isUnitysCylinder = shape.uvs == UvLayout::UnityPrimitive && shape.type == ShapeType::Cylinder;
    shape.segments = isUnitysCylinder ? glm::ivec2(20, 1) : glm::max(shape.segments, fewestSegments(shape.type));
    return shape;
}

double trianglesOf(const Shape& shape) {
    if (shape.uvs == UvLayout::UnityPrimitive && (shape.type == ShapeType::Sphere || shape.type == ShapeType::Capsule))
        return shape.type == ShapeType::Sphere ? 768 : 832;
    const double inRow = 2.0 * shape.segments.x;
    const double rows = shape.segments.y;
    switch (shape.type) {
        case ShapeType::Cube: return 6 * inRow * rows;
        case ShapeType::Sphere: return inRow * (rows - 1);
        case ShapeType::Capsule: return inRow * (3 * std::ceil(rows / 2) - 1);
        case ShapeType::Cylinder: return inRow * (rows + 1);
        case ShapeType::Cone:
        case ShapeType::Plane:
        case ShapeType::Quad: break;
    }
    return inRow * rows;
}

float heightAt(const HeightField& field, glm::vec2 uv) {
    const glm::ivec2 last(field.size.width - 1, field.size.height - 1);
    const glm::vec2 pixel = glm::vec2(uv.x, 1 - uv.y) * glm::vec2(last);
    const glm::ivec2 low(pixel);
    const glm::ivec2 high = glm::min(low + 1, last);
    const glm::vec2 part = pixel - glm::vec2(low);
    const auto alongRow = [&](int y) {
        const float* row = &field.heights[static_cast<size_t>(y) * field.size.width];
        return glm::mix(row[low.x], row[high.x], part.x);
    };
    return glm::mix(alongRow(low.y), alongRow(high.y), part.y);
}

}  // namespace

Shape defaultShape(ShapeType type) {
    switch (type) {
        case ShapeType::Plane: return {type, {10, 0, 10}, {10, 10}};
        case ShapeType::Quad: return {type, {1, 1, 0}, {1, 1}};
        case ShapeType::Sphere: return {type, {1, 1, 1}, {32, 16}};
        case ShapeType::Capsule: return {type, {1, 2, 1}, {32, 16}};
        case ShapeType::Cylinder: return {type, {1, 2, 1}, {32, 1}};
        case ShapeType::Cone: return {type, {1, 1, 1}, {32, 8}};
        case ShapeType::Cube: break;
    }
    return {};
}

int64_t triangleCountOf(const Shape& shape) {
    const double triangles = trianglesOf(usableShape(shape));
    checkTriangleCount(triangles);
    return static_cast<int64_t>(triangles);
}

Mesh makeShape(const Shape& shape) {
    const Shape usable = usableShape(shape);
    Mesh mesh;
    mesh.indices.reserve(3 * triangleCountOf(shape));
    const float turn = shape.uvs == UvLayout::Upright ? 1 : -1;
    switch (usable.type) {
        case ShapeType::Plane: addRectangle(mesh, usable, {turn, 0, 0}, {0, 0, turn}, 0); break;
        case ShapeType::Quad: addSpriteQuad(mesh, usable); break;
        case ShapeType::Cube: addCube(mesh, usable); break;
        case ShapeType::Sphere: addSphere(mesh, usable); break;
        case ShapeType::Capsule: addCapsule(mesh, usable); break;
        case ShapeType::Cylinder: addCylinder(mesh, usable); break;
        case ShapeType::Cone: addCone(mesh, usable); break;
    }
    mesh.bounds = boundsOf(mesh.positions);
    return mesh;
}

Shape planeOf(const HeightMapShape& shape, Size image) {
    const auto cellsFor = [](int asked, int pixels) { return asked > 0 ? asked : std::clamp(pixels - 1, 1, 1024); };
    return {ShapeType::Plane,
            shape.size,
            {cellsFor(shape.segments.x, image.width), cellsFor(shape.segments.y, image.height)}};
}

Mesh makeHeightMap(const HeightMapShape& shape, const HeightField& field) {
    const Shape plane = planeOf(shape, field.size);
    const glm::ivec2 cells = plane.segments;
    Mesh mesh = makeShape(plane);
    for (size_t i = 0; i < mesh.positions.size(); ++i)
        mesh.positions[i].y = shape.size.y * heightAt(field, mesh.uvs[i]);

    const auto indexOf = [&](int column, int row) {
        return static_cast<size_t>(std::clamp(row, 0, cells.y)) * (cells.x + 1) + std::clamp(column, 0, cells.x);
    };
    for (int row = 0; row <= cells.y; ++row) {
        for (int column = 0; column <= cells.x; ++column) {
            const glm::dvec3 alongX =
                mesh.positions[indexOf(column + 1, row)] - mesh.positions[indexOf(column - 1, row)];
            const glm::dvec3 alongZ =
                mesh.positions[indexOf(column, row + 1)] - mesh.positions[indexOf(column, row - 1)];
            mesh.normals[indexOf(column, row)] = unitOr(glm::cross(alongZ, alongX), {0, 1, 0});
        }
    }
    mesh.bounds = boundsOf(mesh.positions);
    return mesh;
}

}  // namespace wavereel
