#pragma once

#include <map>
#include <vector>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace wavereel {

/// Where a body's own origin and axes are in the world. Its scale is not the simulation's business.
struct Pose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
};

/// Pose n is at time n x `Tracks::step`. It is never empty, and its ends hold before and after it.
using Track = std::vector<Pose>;

/// What the simulation worked out. A dynamic body without a track stays where its placement puts it.
struct Tracks {
    static constexpr double step = 0.02;

    /// By index in `Scene::objects`, then by copy.
    std::map<int, std::vector<Track>> byObject;
};

/// Between the steps on either side.
Pose poseAt(const Track& track, double time);

/// A matrix as translation x rotation x scale. A mirrored one has a negative x scale; shear is lost.
struct PoseAndScale {
    Pose pose;
    glm::vec3 scale{1};
};

PoseAndScale decompose(const glm::mat4& worldFromObject);

}  // namespace wavereel
