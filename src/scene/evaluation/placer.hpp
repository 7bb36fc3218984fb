#pragma once

#include <memory>
#include <optional>
#include <span>
#include <unordered_map>

#include "scene/description/placement.hpp"
#include "scene/evaluation/tracks.hpp"

namespace wavereel {

class MovingSurface;
struct Object;
struct Scene;

/// Works out where things are at one time. It is cheap to make, places only what is asked for and what that depends
/// on, and remembers it. For one thread; the scene and tracks must outlive it. Throws as `evaluate` does.
class Placer {
public:
    /// `frameTime` is as in `Instant`.
    Placer(const Scene& scene, double time, const Tracks& tracks = noTracks, std::optional<double> frameTime = {});

    double time() const { return instant_.time; }
    Instant instant(int copy = 0) const { return instant_.forCopy(copy); }

    /// One matrix a copy, valid while this placer lives. An object with no copies still has the first.
    std::span<const glm::mat4> worldFromObject(int object);

    /// Where the origin of its first copy is.
    glm::vec3 positionOf(int object);

    /// A point of the world, measured from `Scene::origin` as all results here are.
    glm::vec3 measured(const glm::dvec3& point) const;

    /// For a camera, light or projector: a rotation and a translation, whatever its parents' scale.
    glm::mat4 worldFromView(const Placement& placement);

    /// For an emitter, which has a scale and copies.
    std::vector<glm::mat4> worldFromPlaced(const Placement& placement, int copies);

    const Placed& placed(int object);

    /// Of an object that is ridden; valid while this placer lives.
    MovingSurface& surfaceOf(int object);

    /// Adds `worldFromObject` to a list. An object that nothing hangs on is placed straight into it, and not
    /// remembered.
    void append(int object, std::vector<glm::mat4>& matrices);

private:
    static inline const Tracks noTracks;

    const Placed* known(int object) const;
    void placeWithDependencies(int object);
    void placeDependencies(const Placement& placement);

    /// These need the dependencies placed. They add a matrix for each copy, and the first `rotations` rotations.
    /// `rider` is the object, if it is to be put on its surface.
    void placeObject(int object, int rotations, Placed& result);
    void place(const Placement& placement, const Object* rider, const glm::vec3& meshOrigin, int copies, int rotations,
               Placed& result);
    template <class Real>
    void placeIn(const Placement& placement, const Object* rider, const glm::vec3& meshOrigin, int copies,
                 int rotations, Placed& result);

    const Scene& scene_;
    Instant instant_;
    const Tracks& tracks_;
    std::unordered_map<int, Placed> placed_;
    std::unordered_map<int, std::shared_ptr<MovingSurface>> surfaces_;
    bool findsCamera_ = false;  ///< For a shader that moves its surface by where that is.
};

}  // namespace wavereel
