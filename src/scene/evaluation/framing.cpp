#include "scene/evaluation/framing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "scene/animation/keys.hpp"
#include "scene/evaluation/materials.hpp"
#include "scene/evaluation/particles.hpp"
#include "scene/evaluation/placer.hpp"
#include "scene/evaluation/rotation.hpp"
#include "scene/state/waves.hpp"

namespace wavereel {
namespace {

/// From the front, the left and above. The default sun is to the right, so shapes are modelled and shadows show.
constexpr glm::dvec3 threeQuarterView{22, 28, 0};
constexpr float framingFov = 35;
constexpr float framingMargin = 1.12f;
constexpr float roomAroundFollowed = 3;

/// Calls `visit(box, worldFromBox)` for each copy of an object.
template <class Visit>
void forEachBox(const Scene& scene, int index, Placer& placer, Visit visit) {
    const Object& object = scene.objects[index];
    if (object.bounds.empty()) return;
    const auto usesCopy = [&](int material) { return scene.materials[material].usesCopy; };
    const bool copiesDiffer = std::ranges::any_of(object.materials, usesCopy);
    std::vector<glm::mat4> copies;
    copies.reserve(object.count);
    placer.append(index, copies);
    Bounds box = object.bounds;
    for (int copy = 0; copy < object.count; ++copy) {
        if (!object.materials.empty() && (copy == 0 || copiesDiffer)) {
            box = {};
            for (const int material : object.materials) {
                box.add(displacedBounds(object.bounds, evaluateWaves(scene.materials[material], placer.instant(copy),
                                                                     object.geometry.origin())));
            }
        }
        visit(box, copies[copy]);
    }
}

Bounds boundsOfCopies(const Scene& scene, int object, Placer& placer) {
    Bounds bounds;
    forEachBox(scene, object, placer,
               [&](const Bounds& box, const glm::mat4& world) { bounds.add(box.transformed(world)); });
    return bounds;
}

/// Spread by the golden ratio, so that they fall in step with no motion. Large scenes get fewer.
std::vector<double> framingTimes(const Scene& scene, int64_t movingCopies) {
    const int64_t count = std::clamp<int64_t>(400'000 / std::max<int64_t>(1, movingCopies), 8, 200);
    std::vector<double> times{0};
    if (movingCopies == 0) return times;
    const auto spreadOver = [&](double seconds) {
        times.push_back(seconds);
        for (int64_t index = 1; index < count; ++index)
            times.push_back(seconds * std::fmod(static_cast<double>(index) * std::numbers::phi, 1));
    };
    const double duration = scene.output.duration.forPictures();
    spreadOver(duration);
    if (framesBodies(scene) && framedBodySeconds(scene) < duration) spreadOver(framedBodySeconds(scene));
    return times;
}

/// Bodies stay where they are then.
Tracks tracksUntil(const Tracks& tracks, double seconds) {
    const auto poses = static_cast<ptrdiff_t>(std::ceil(seconds / Tracks::step)) + 1;
    Tracks cut;
    for (const auto& [object, copies] : tracks.byObject) {
        for (const Track& track : copies)
            cut.byObject[object].emplace_back(track.begin(), track.begin() + std::min(std::ssize(track), poses));
    }
    return cut;
}

bool isFramed(const Object& object) {
    return object.framed && object.count > 0 && !object.bounds.empty();
}

/// How the camera treats bodies that have nothing left to land on.
class Fall {
public:
    Fall(const Scene& scene, const Tracks& tracks) {
        if (tracks.byObject.empty()) return;
        Placer start(scene, 0, tracks);
        Placer end(scene, scene.output.duration.forPictures(), tracks);
        Bounds atStart;
        Bounds atEnd;
        bool onlyBodies = true;
        for (int index = 0; index < std::ssize(scene.objects); ++index) {
            if (!isFramed(scene.objects[index])) continue;
            atStart.add(boundsOfCopies(scene, index, start));
            onlyBodies = onlyBodies && scene.objects[index].goesWithBody;
            if (onlyBodies) atEnd.add(boundsOfCopies(scene, index, end));
        }
        if (atStart.empty()) return;
        // Where nothing else is to be seen the fall is the subject, until it would make specks of them.
        lowest_ = scene.restBounds.low.y - (onlyBodies ? 10 : 0.25f) * glm::length(atStart.size());
        const Framing& framing = *scene.camera.framing;
        followed_ = onlyBodies && atEnd.high.y < lowest_ && framing.position && framing.aim;
    }

    /// It lets go of one that has dropped well below everything.
    bool loses(const glm::vec3& position) const { return !followed_ && position.y < lowest_; }

    /// How far the camera has gone along: as far as the bodies have on average.
    glm::dvec3 driftAt(double time, const Tracks& tracks) const {
        if (!followed_) return glm::dvec3(0);
        glm::dvec3 sum(0);
        double count = 0;
        for (const auto& [object, copies] : tracks.byObject) {
            for (const Track& track : copies) sum += poseAt(track, time).position - track.front().position;
            count += static_cast<double>(copies.size());
        }
        return sum / count;
    }

    /// A point that goes along for a duration, or as far as the tracks do.
    AnimatedVec3 drifting(const glm::dvec3& start, const Duration& duration, const Tracks& tracks) const {
        if (!followed_) return start;
        ptrdiff_t poses = 0;
        for (const auto& [object, copies] : tracks.byObject) {
            for (const Track& track : copies) poses = std::max(poses, std::ssize(track));
        }
        std::array<Keys, 3> keys;
        for (int step = 0; step < poses && (step - 1) * Tracks::step <= duration.forPictures(); ++step) {
            const glm::dvec3 point = start + driftAt(step * Tracks::step, tracks);
            for (int axis = 0; axis < 3; ++axis) {
                keys[axis].times.push_back(step * Tracks::step);
                keys[axis].values.emplace_back(point[axis]);
            }
        }
        AnimatedVec3 moving;
        for (int axis = 0; axis < 3; ++axis) moving.parts[axis] = animate(std::move(keys[axis]));
        return moving;
    }

private:
    float lowest_ = std::numeric_limits<float>::lowest();
    bool followed_ = false;  ///< All that is framed falls for ever, and the camera goes along.
};

/// Corners whose hull holds the framed objects at every time sampled.
std::vector<glm::vec3> pointsToFrame(const Scene& scene, const Tracks& tracks, const Fall& fall) {
    constexpr int costOfRiding = 20;
    const auto changes = [&](const Object& object) {
        return !object.fixed ||
               std::ranges::any_of(object.materials, [&](int each) { return !scene.materials[each].waves.empty(); });
    };
    int64_t movingCopies = 0;
    for (const Object& object : scene.objects)
        movingCopies += changes(object) ? object.count * (object.rides() ? costOfRiding : 1) : 0;

    // The boxes' own corners give the closer fit; a crowd is measured by the box around it.
    constexpr size_t mostCorners = 100'000;
    std::vector<glm::vec3> corners;
    Bounds crowd;
    const auto add = [&](const Bounds& box, const glm::mat4& worldFromBox) {
        if (corners.size() >= mostCorners) return crowd.add(box.transformed(worldFromBox));
        for (int corner = 0; corner < 8; ++corner) {
            corners.emplace_back(worldFromBox * glm::vec4(box.corner(corner), 1));
        }
    };
    for (const double time : framingTimes(scene, movingCopies)) {
        Placer placer(scene, time, tracks);
        const glm::vec4 drift(fall.driftAt(time, tracks), 0);
        try {
            for (size_t index = 0; index < scene.objects.size(); ++index) {
                const Object& object = scene.objects[index];
                if (!object.framed || (time != 0 && !changes(object))) continue;
                forEachBox(scene, static_cast<int>(index), placer, [&](const Bounds& box, glm::mat4 worldFromBox) {
                    if (object.goesWithBody && fall.loses(worldFromBox * glm::vec4(box.center(), 1))) return;
                    worldFromBox[3] -= drift;
                    add(box, worldFromBox);
                });
            }
        } catch (const InputError&) {
            continue;  // An expression need only have a value where there is a frame, and this time may lie between.
        }
    }
    crowd.add(measureFramedParticles(scene, tracks));
    for (int corner = 0; corner < 8 && !crowd.empty(); ++corner) corners.push_back(crowd.corner(corner));
    return corners;
}

/// Corners around an object and its children, with room to spare.
std::vector<glm::vec3> pointsAround(const Scene& scene, int followed, Placer& placer) {
    const glm::vec3 origin = placer.positionOf(followed);
    Bounds bounds;
    for (size_t index = 0; index < scene.objects.size(); ++index) {
        const auto object = static_cast<int>(index);
        if (object != followed && scene.objects[index].placement.parent != followed) continue;
        bounds.add(boundsOfCopies(scene, object, placer));
    }
    std::vector<glm::vec3> corners;
    for (int corner = 0; corner < 8 && !bounds.empty(); ++corner) {
        corners.push_back(origin + roomAroundFollowed * (bounds.corner(corner) - origin));
    }
    return corners;
}

/// What is to be shown, and from which side.
struct Subject {
    std::vector<glm::vec3> points;
    glm::vec3 center{0};
    float radius = 0;
    glm::mat3 rotation{1};
};

Subject subjectOf(const Scene& scene, Placer& placer, const Tracks& tracks, const Fall& fall) {
    const Placement& placement = scene.camera.placement;
    Subject subject;
    subject.points =
        placement.follows ? pointsAround(scene, placement.parent, placer) : pointsToFrame(scene, tracks, fall);

    Bounds bounds;
    for (const glm::vec3& point : subject.points) bounds.add(point);
    if (!bounds.empty()) subject.center = bounds.center();
    if (placement.aim == Aim::Point && !scene.camera.framing->aim)
        subject.center = placer.measured(placement.aimValue.exact({}));
    if (placement.aim == Aim::Object) subject.center = placer.positionOf(placement.aimObject);
    for (const glm::vec3& point : subject.points) {
        subject.radius = std::max(subject.radius, glm::distance(point, subject.center));
    }
    if (subject.radius == 0) {
        subject.points = {subject.center - 1.0f, subject.center + 1.0f};
        subject.radius = 2;
    }

    const bool hasOwnRotation =
        !scene.camera.framing->aim && (placement.aim == Aim::Rotation || placement.aim == Aim::Direction);
    subject.rotation =
        hasOwnRotation ? glm::mat3(placer.worldFromView(placement)) : rotationFromEuler(threeQuarterView);
    return subject;
}

/// The tangents of half the angles of view, less the margin.
glm::vec2 slopesOf(const Scene& scene) {
    const float vertical = std::tan(glm::radians(scene.camera.lens.fov.at({})) / 2) / framingMargin;
    const Size size = scene.output.size;
    return {vertical * static_cast<float>(size.width) / static_cast<float>(size.height), vertical};
}

/// How far from the centre the camera must stand for each edge of the picture to clear the subject.
struct Clearance {
    glm::vec2 rightAndTop{0};
    glm::vec2 leftAndBottom{0};
    float nearest = 0;  ///< To stay outside it.
};

/// At every angle, if the camera orbits.
Clearance clearanceOf(const Subject& subject, const Scene& scene) {
    const glm::vec2 slopes = slopesOf(scene);
    const int angles = scene.camera.orbit ? 72 : 1;
    Clearance clearance;
    for (int angle = 0; angle < angles; ++angle) {
        const glm::mat3 viewFromWorld =
            glm::transpose(rotationFromEuler({0, 360.0 * angle / angles, 0}) * subject.rotation);
        for (const glm::vec3& point : subject.points) {
            const glm::vec3 seen = viewFromWorld * (point - subject.center);
            clearance.rightAndTop = glm::max(clearance.rightAndTop, glm::vec2(seen) / slopes - seen.z);
            clearance.leftAndBottom = glm::max(clearance.leftAndBottom, -glm::vec2(seen) / slopes - seen.z);
            clearance.nearest = std::max(clearance.nearest, 0.25f * subject.radius - seen.z);
        }
    }
    return clearance;
}

/// Perspective enlarges what is near, so the middle of a subject's box is not the middle of its picture.
void balanceMargins(Subject& subject, const Scene& scene) {
    const Clearance clearance = clearanceOf(subject, scene);
    const glm::vec2 shift = slopesOf(scene) * (clearance.rightAndTop - clearance.leftAndBottom) / 2.0f;
    const glm::vec3 move = subject.rotation * glm::vec3(shift, 0);
    subject.center += scene.camera.orbit ? glm::vec3(0, move.y, 0) : move;  // An orbit keeps its axis.
}

float distanceToFit(const Subject& subject, const Scene& scene) {
    if (scene.camera.lens.orthoSize) return 2 * subject.radius;
    const Clearance clearance = clearanceOf(subject, scene);
    const glm::vec2 edges = glm::max(clearance.rightAndTop, clearance.leftAndBottom);
    return std::max({edges.x, edges.y, clearance.nearest});
}

}  // namespace

Bounds measureRestBounds(const Scene& scene) {
    Placer placer(scene, 0);
    Bounds bounds;
    for (size_t index = 0; index < scene.objects.size(); ++index) {
        forEachBox(scene, static_cast<int>(index), placer, [&](const Bounds& box, const glm::mat4& worldFromBox) {
            const Bounds placed = box.transformed(worldFromBox);
            if (!std::isfinite(glm::length(placed.low) + glm::length(placed.high))) {
                throw InputError("the object \"" + scene.objects[index].name +
                                 "\" is too large or too far away to draw");
            }
            bounds.add(placed);
        });
    }
    return bounds;
}

bool framesBodies(const Scene& scene) {
    return scene.camera.framing && !scene.camera.placement.follows &&
           std::ranges::any_of(scene.objects, [](const Object& each) { return each.goesWithBody && isFramed(each); });
}

double framedBodySeconds(const Scene& scene) {
    constexpr double leastSeconds = 10;
    constexpr double mostSeconds = 60;
    constexpr double bodySeconds = 6000;  // Floating bodies, the dearest kind, take about 6 s of a core for that.
    double bodies = 0;
    for (const Object& object : scene.objects) bodies += object.isDynamic() ? object.count : 0;
    return std::min(scene.output.duration.forPictures(),
                    std::clamp(bodySeconds / std::max(bodies, 1.0), leastSeconds, mostSeconds));
}

void frameCamera(Scene& scene, const Tracks& tracks) {
    std::optional<Tracks> cut;
    if (!tracks.byObject.empty() && framedBodySeconds(scene) < scene.output.duration.forPictures())
        cut = tracksUntil(tracks, framedBodySeconds(scene));
    const Tracks& framed = cut ? *cut : tracks;
    Placer placer(scene, 0);
    const Fall fall(scene, framed);
    Subject subject = subjectOf(scene, placer, framed, fall);
    const Framing framing = *scene.camera.framing;
    Placement& placement = scene.camera.placement;
    Lens& lens = scene.camera.lens;

    if (framing.fov) lens.fov = framingFov;
    if (framing.position && framing.aim && !lens.orthoSize) balanceMargins(subject, scene);
    // Of the space that the camera is placed in.
    const glm::dvec3 origin = placement.follows ? placer.positionOf(placement.parent) : -scene.origin;
    if (framing.position) {
        const glm::dvec3 eye(subject.center - distanceToFit(subject, scene) * subject.rotation[2]);
        placement.position = fall.drifting(eye - origin, scene.output.duration, tracks);
    }
    if (framing.aim) {
        placement.aim = Aim::Point;
        placement.aimValue =
            fall.drifting(glm::dvec3(subject.center) + glm::dvec3(scene.origin), scene.output.duration, tracks);
    }

    // Roomy, since times past the duration can take things beyond what was measured.
    const glm::vec3 position = origin + placement.position.exact({});
    float reach = glm::distance(position, subject.center) + 4 * subject.radius;
    if (!scene.restBounds.empty()) {
        reach =
            std::max(reach, glm::distance(position, scene.restBounds.center()) + glm::length(scene.restBounds.size()));
    }
    if (framing.near) lens.near = std::min(0.02f * subject.radius, framing.far ? reach : 0.01f * lens.far.at({}));
    if (framing.far) lens.far = placement.follows ? std::max(reach, 1000 * subject.radius) : reach;
}

}  // namespace wavereel
