#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>
#include <tuple>

#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_geometric.hpp>

#include "assets/rig/rig.hpp"

namespace wavereel {
namespace {

/// Where a time lies among a channel's keys.
struct KeySpan {
    size_t before = 0;
    size_t after = 0;
    float seconds = 0;  ///< From one to the other.
    float part = 0;
};

KeySpan keySpanAt(const RigChannel& channel, double seconds) {
    const std::vector<float>& times = channel.times;
    // Compared as floats, so that a frame at 0.1 s reaches a step whose key is the float nearest to 0.1.
    const size_t after = std::ranges::upper_bound(times, static_cast<float>(seconds)) - times.begin();
    if (after == 0) return {};
    if (after == times.size() || channel.interpolation == Interpolation::Step) return {after - 1, after - 1};
    const float length = times[after] - times[after - 1];
    return {after - 1, after, length, static_cast<float>((seconds - times[after - 1]) / length)};
}

/// The time nearest to `seconds` that no step, and no pair of keys at one time, parts from `frameSeconds`.
double onFramesSide(const RigChannel& channel, double seconds, double frameSeconds) {
    if (channel.interpolation == Interpolation::Step) return frameSeconds;
    const std::vector<float>& times = channel.times;
    const auto own = std::ranges::upper_bound(times, static_cast<float>(frameSeconds));
    const auto other = std::ranges::upper_bound(times, static_cast<float>(seconds));
    if (own <= other) {
        const auto jump = std::adjacent_find(own, other);
        return jump == other ? seconds : std::nextafter(*jump, -1.0f);
    }
    const auto jump = std::adjacent_find(std::reverse_iterator(own), std::reverse_iterator(other));
    return jump.base() == other ? seconds : *jump;
}

size_t valuesPerKey(const RigChannel& channel) {
    return channel.values.size() / channel.times.size() / (channel.interpolation == Interpolation::CubicSpline ? 3 : 1);
}

float componentAt(const RigChannel& channel, const KeySpan& span, size_t component) {
    const auto value = [&](size_t index) { return channel.values[index * valuesPerKey(channel) + component]; };
    const float t = span.part;
    if (channel.interpolation != Interpolation::CubicSpline)
        return (1 - t) * value(span.before) + t * value(span.after);

    // The Hermite spline of the glTF 2.0 specification, appendix C.
    const float toEnd = t * t * (3 - 2 * t);
    const float leaving = t * (t - 1) * (t - 1) * value(3 * span.before + 2);
    const float arriving = t * t * (t - 1) * value(3 * span.after);
    return (1 - toEnd) * value(3 * span.before + 1) + toEnd * value(3 * span.after + 1) +
           span.seconds * (leaving + arriving);
}

glm::vec3 vectorAt(const RigChannel& channel, const KeySpan& span) {
    return {componentAt(channel, span, 0), componentAt(channel, span, 1), componentAt(channel, span, 2)};
}

glm::quat rotationAt(const RigChannel& channel, const KeySpan& span) {
    const auto blended = [&](const KeySpan& keys) {
        return glm::normalize(glm::quat(componentAt(channel, keys, 3), vectorAt(channel, keys)));
    };
    if (channel.interpolation == Interpolation::CubicSpline) return blended(span);
    return glm::normalize(
        glm::slerp(blended({span.before, span.before}), blended({span.after, span.after}), span.part));
}

void play(const RigChannel& channel, double seconds, RigNode& node) {
    const KeySpan span = keySpanAt(channel, seconds);
    if (channel.property != NodeProperty::MorphWeights) node.matrix.reset();
    switch (channel.property) {
        case NodeProperty::Translation:
            node.translation = vectorAt(channel, span);
            node.remainder = glm::vec3(0);
            break;
        case NodeProperty::Rotation: node.rotation = rotationAt(channel, span); break;
        case NodeProperty::Scale: node.scale = vectorAt(channel, span); break;
        case NodeProperty::MorphWeights:
            node.morphWeights.resize(std::max(node.morphWeights.size(), channel.firstWeight + valuesPerKey(channel)));
            for (size_t i = 0; i < valuesPerKey(channel); ++i) {
                node.morphWeights[channel.firstWeight + i] = componentAt(channel, span, i);
            }
            break;
    }
}

}  // namespace

std::vector<RigNode> nodesAt(const Rig& rig, std::span<const ClipTime> times) {
    std::vector<RigNode> nodes = rig.nodes;
    for (const auto& [clip, seconds, frameSeconds] : times) {
        for (const RigChannel& channel : rig.clips.at(clip).channels)
            play(channel, frameSeconds ? onFramesSide(channel, seconds, *frameSeconds) : seconds, nodes[channel.node]);
    }
    return nodes;
}

bool posesMatch(const Model& model, int clip, double first, double second) {
    const auto isNear = [](float a, float b) { return std::abs(a - b) <= 1e-3f * (1 + std::abs(a)); };
    return std::ranges::all_of(model.rig->clips.at(clip).channels, [&](const RigChannel& channel) {
        const KeySpan one = keySpanAt(channel, first);
        const KeySpan other = keySpanAt(channel, second);
        if (channel.property == NodeProperty::Rotation)
            return std::abs(glm::dot(rotationAt(channel, one), rotationAt(channel, other))) > 1 - 1e-5f;
        for (size_t part = 0; part < valuesPerKey(channel); ++part) {
            if (!isNear(componentAt(channel, one, part), componentAt(channel, other, part))) return false;
        }
        return true;
    });
}

std::vector<int> defaultClips(const Model& model) {
    if (model.rig && model.rig->currentClip) return {*model.rig->currentClip};
    std::vector<int> clips(model.clips.size());
    std::iota(clips.begin(), clips.end(), 0);
    std::map<std::tuple<int, NodeProperty, size_t>, int> moverOf;
    for (const int clip : clips) {
        for (const RigChannel& channel : model.rig->clips[clip].channels) {
            const std::tuple target(channel.node, channel.property, channel.firstWeight);
            if (moverOf.try_emplace(target, clip).first->second != clip) return {0};
        }
    }
    return clips;
}

}  // namespace wavereel
