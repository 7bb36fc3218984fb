#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>

#include <glm/mat2x2.hpp>

#include "scene/description/scene.hpp"
#include "scene/evaluation/triangle_tree.hpp"

namespace wavereel {

class ShaderMotion;

/// The camera that a shader's stages see.
struct ShaderCamera {
    std::function<LensState()> find;
    bool isForScreen = false;  ///< What counts is where a point shows. Otherwise it is found only if it has a say.
};

/// The plane that fits a surface best over some area.
struct SurfacePatch {
    glm::vec3 point{0};  ///< Where the area's middle has been carried.
    glm::vec3 normal{0, 1, 0};
};

/// A point of a surface in the world, and unit vectors at right angles there.
struct SurfaceFrame {
    glm::vec3 point{0};
    glm::vec3 normal{0, 1, 0};
    glm::vec3 tangent{1, 0, 0};
    glm::vec3 bitangent{0, 0, 1};
};

/// An object's triangles at one instant, where the renderer draws them. It moves only the vertices that are asked for.
/// A place is an x and z in the world, and names the topmost point there of the surface at rest, among all its copies.
/// Past the edge, the surface goes on level from the nearest point. For one thread.
class MovingSurface {
public:
    /// All that it is given must outlive it.
    MovingSurface(const Scene& scene, const Object& object, const TriangleTree& triangles,
                  std::span<const glm::mat4> copies, Instant instant, ShaderCamera camera);

    /// Over the ellipse that `axes` makes of the unit circle around a place.
    SurfacePatch patchAt(const glm::vec2& place, const glm::mat2& axes);

    /// The place that gets to `target` by the part `share` of its sideways motion.
    glm::vec2 placeThatReaches(const glm::vec2& target, float share);

    /// Whether a place is inside the surface's edge.
    bool covers(const glm::vec2& place);

    /// Where a point near one copy's mesh is carried in the world.
    glm::vec3 carried(int copy, const glm::vec3& meshPoint);

    /// The same for a point that stands for the whole copy, and may lie deep inside it.
    glm::vec3 carriedMiddle(int copy, const glm::vec3& meshPoint);

    /// The mesh's own normal and tangent at a point of a triangle, turned as the triangles around it have turned.
    SurfaceFrame frameAt(int copy, const TriangleTree::Hit& hit);

private:
    struct Spot {
        int copy = 0;
        TriangleTree::Hit hit;
    };

    /// What moves the vertices of one part of one copy.
    struct Part {
        std::shared_ptr<const Mesh> mesh;
        std::vector<WaveState> waves;
        std::unordered_map<uint32_t, glm::vec3> waved;  ///< By vertex, in the world.
        std::shared_ptr<ShaderMotion> shader;
    };

    float slackAt(const glm::vec2& place) const;
    Spot find(const glm::vec2& place);
    Part& partOf(int copy, uint32_t part);

    /// The corners of a spot's triangle in the world.
    glm::mat3 restCorners(const Spot& spot) const;

    /// How far the point with these weights in a spot's triangle has moved.
    glm::vec3 shiftOf(const Spot& spot, const glm::vec3& weights);

    glm::vec3 carried(const glm::vec2& place);

    const Scene& scene_;
    const Object& object_;
    const TriangleTree& triangles_;
    std::span<const glm::mat4> copies_;
    std::optional<BoxTree> copyBoxes_;  ///< In the world, once a place has been looked for.
    Instant instant_;
    ShaderCamera camera_;
    float cellSize_;                                                 ///< In the world.
    std::map<int, std::vector<std::shared_ptr<const Mesh>>> poses_;  ///< By copy, if it plays clips.
    std::map<std::pair<int, uint32_t>, Part> parts_;
};

bool hasShader(const Scene& scene, const Object& object);

/// Whether the object's vertices can move in its own space.
bool changesShape(const Scene& scene, const Object& object);

inline glm::vec2 placeOf(const glm::vec3& point) {
    return {point.x, point.z};
}

/// The axes of the shadow that the ellipsoid with these three half axes casts straight down.
glm::mat2 shadowOfEllipsoid(const glm::mat3& halfAxes);

}  // namespace wavereel
