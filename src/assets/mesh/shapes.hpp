#pragma once

#include <cstdint>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "assets/mesh/mesh.hpp"
#include "core/image.hpp"

namespace wavereel {

struct HeightField;  // assets/image/image_file.hpp

enum class ShapeType { Plane, Quad, Cube, Sphere, Capsule, Cylinder, Cone };

/// Unity's primitives lay an image otherwise on a plane, a sphere and three of a cube's faces.
/// With `UnityPrimitive`, a round shape also has their vertices, whatever its segments.
enum class UvLayout { Upright, Unity, UnityPrimitive };

/// A built-in mesh, centred on the origin unless it has a pivot.
struct Shape {
    ShapeType type = ShapeType::Cube;
    /// The extent along each axis. A plane ignores y and a quad z. A capsule's y includes its caps.
    glm::vec3 size{1};
    /// Cells along u and v: of each face for a cube, around and along for the round shapes. Raised to what it takes
    /// to enclose a volume.
    glm::ivec2 segments{1};
    UvLayout uvs = UvLayout::Upright;

    // What makes a sprite of a quad.
    glm::vec2 pivot{0.5f};  ///< The point of it that lies at the origin, from 0 to 1 along each side.
    glm::vec2 uvFrom{0};    ///< At its bottom left.
    glm::vec2 uvTo{1};
    Color color{1};  ///< Of its vertices.

    bool operator==(const Shape&) const = default;
};

/// The size and segments that a shape has when a scene gives only its name.
Shape defaultShape(ShapeType type);

/// Without making it. Throws InputError past `limits::meshTriangles`.
int64_t triangleCountOf(const Shape& shape);

/// Throws InputError, before allocating, if the shape would pass `limits::meshTriangles`.
Mesh makeShape(const Shape& shape);

/// A plane whose vertices an image lifts: black stays at y = 0 and white reaches `size.y`. It has the plane's uvs.
struct HeightMapShape {
    glm::vec3 size{10, 1, 10};
    glm::ivec2 segments{0};  ///< 0 gives one vertex a pixel, and at most 1024 cells a side.
};

/// The plane that an image of this size lifts.
Shape planeOf(const HeightMapShape& shape, Size image);

/// The image's corner pixels lie on the mesh's corners. Throws as `makeShape` does.
Mesh makeHeightMap(const HeightMapShape& shape, const HeightField& field);

}  // namespace wavereel
