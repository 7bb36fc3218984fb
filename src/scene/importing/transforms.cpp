#include "scene/importing/transforms.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

bool isAll(const Json& list, double number) {
    return std::ranges::all_of(list.items, [&](const Json& part) { return part.isNumber() && part.number == number; });
}

/// A quaternion of floats is good for about four decimals of a degree.
glm::dvec3 roundedAngles(const glm::dvec3& degrees) {
    return glm::round(degrees * 1e4) / 1e4;
}

/// A scene has no keys of quaternions, so these become closely spaced keys of angles that never wrap round.
Json keyedRotation(const Node& node, Animation& animation) {
    constexpr double step = 1.0 / 60;
    constexpr int mostSteps = 20'000;
    std::array<const Animation::Track*, 4> tracks{};
    Playback playback;
    for (int part = 0; part < 4; ++part) {
        tracks[part] = animation.take(node, std::string("m_LocalRotation.") + "wxyz"[part]);
        if (tracks[part] != nullptr) playback = tracks[part]->playback;
    }
    const int steps = std::clamp(static_cast<int>(std::lround(playback.length / step)), 1, mostSteps);
    std::array<std::vector<Sample>, 3> samples;
    glm::dvec3 angles(0);
    for (int index = 0; index <= steps; ++index) {
        const double time = playback.length * index / steps;
        const auto part = [&](int which) { return tracks[which] != nullptr ? tracks[which]->curve.at(time) : 0; };
        angles = eulerAnglesOf(glm::normalize(glm::dquat(part(0), part(1), part(2), part(3))), angles);
        for (int axis = 0; axis < 3; ++axis) samples[axis].push_back({time, roundedAngles(angles)[axis]});
    }
    Json list = listJson();
    for (std::vector<Sample>& axis : samples) list.items.push_back(animation.keys(std::move(axis), playback));
    return list;
}

Json rotationOf(const Node& node, Animation& animation) {
    if (animation.moves(node, "m_LocalRotation.")) return keyedRotation(node, animation);
    // The hint is what the inspector shows, unless a script or an instance has turned the object since.
    const glm::dvec3 hint = (*node.transform)["m_LocalEulerAnglesHint"].vector();
    const glm::dvec3 angles = eulerAnglesOf(node.rotation(), glm::clamp(hint, -1e4, 1e4));
    const bool isAsHinted = glm::all(glm::lessThan(glm::abs(angles - hint), glm::dvec3(1e-3)));
    return animation.vector(node, "localEulerAngles", "xyz", {roundedAngles(isAsHinted ? hint : angles), 0});
}

}  // namespace

glm::dvec3 eulerAnglesOf(const glm::dquat& rotation, const glm::dvec3& near) {
    const glm::dmat3 turn = glm::mat3_cast(rotation);
    const double level = std::hypot(turn[2].x, turn[2].z);
    glm::dvec3 angles = glm::degrees(
        glm::dvec3(std::atan2(-turn[2].y, level), std::atan2(turn[2].x, turn[2].z), std::atan2(turn[0].y, turn[1].y)));
    if (level < 1e-5) {  // Looking straight up or down, Y and Z turn about one axis.
        const double heading = glm::degrees(std::atan2(-turn[0].z, turn[0].x));
        angles = {std::copysign(90.0, angles.x), heading + (angles.x > 0 ? near.z : -near.z), near.z};
    }
    const auto unwrapped = [&](const glm::dvec3& each) { return each + 360.0 * glm::round((near - each) / 360.0); };
    const glm::dvec3 first = unwrapped(angles);
    const glm::dvec3 second = unwrapped({180 - angles.x, angles.y + 180, angles.z + 180});
    return glm::distance(first, near) <= glm::distance(second, near) + 1e-6 ? first : second;
}

void putTransform(Json& entry, const Node& node, Animation& animation, bool isScaled) {
    Json position = animation.vector(node, "m_LocalPosition", "xyz", {node.position(), 0});
    if (!isAll(position, 0)) put(entry, "position", std::move(position));
    Json rotation = rotationOf(node, animation);
    if (!isAll(rotation, 0)) put(entry, "rotation", std::move(rotation));
    if (!isScaled) return;
    Json scale = animation.vector(node, "m_LocalScale", "xyz", {node.scale(), 0});
    if (!isAll(scale, 1)) put(entry, "scale", isAll(scale, scale.items[0].number) ? scale.items[0] : scale);
}

}  // namespace wavereel::importing
