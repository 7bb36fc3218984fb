#include "assets/fbx/takes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "assets/fbx/curves.hpp"

namespace wavereel {
namespace {

/// Of all takes together, a node or a blend shape at a time each.
constexpr int64_t mostFbxSamples = 50'000'000;

constexpr std::string_view fbxBlendProperty = "DeformPercent";

/// A property of up to three numbers, in one take.
struct FbxMotion {
    std::array<std::optional<FbxCurve>, 3> curves;
    glm::dvec3 fixed{0};  ///< For the numbers that have no curve.

    glm::dvec3 at(double time) const {
        glm::dvec3 value = fixed;
        for (int i = 0; i < 3; ++i) {
            if (const std::optional<FbxCurve>& curve = curves[i]) value[i] = curve->at(time);
        }
        return value;
    }

    template <class Use>
    void forEachCurve(const Use& use) const {
        for (const std::optional<FbxCurve>& curve : curves) {
            if (curve) use(*curve);
        }
    }
};

/// A node's placements over a take, kept for children that depend on its scale. Empty if that is as at rest.
struct FbxTrack {
    std::vector<double> times;
    std::vector<FbxPlacement> placements;

    FbxPlacement scalesAt(double time) const {
        const size_t after = std::ranges::upper_bound(times, time) - times.begin();
        if (after == times.size()) return placements.back();
        const FbxPlacement& from = placements[after - 1];
        const double part = (time - times[after - 1]) / (times[after] - times[after - 1]);
        return {.scale = glm::mix(from.scale, placements[after].scale, part),
                .inheritedScale = glm::mix(from.inheritedScale, placements[after].inheritedScale, part)};
    }
};

class FbxTakeReader {
public:
    FbxTakeReader(const FbxDocument& document, const FbxObject& take, FbxTally& samples)
        : document_(document), samples_(samples), clip_{.name = std::string(take.name)} {
        for (const FbxObject* layer : fbxLayersOf(take)) {
            for (const FbxObject* curveNode : layer->sourcesOf("AnimationCurveNode")) readMotions(*curveNode);
        }
        start_ = take.properties.number("LocalStart") * document.secondsPerTick();
        stop_ = take.properties.number("LocalStop") * document.secondsPerTick();
        if (stop_ < start_ || (start_ == 0 && stop_ == 0)) spanAllKeys();
    }

    /// False for a take of nothing but cameras, lights or materials, or one that only restates the rest pose.
    bool isClip() const { return isClip_; }

    RigClip read(std::span<const FbxNode> nodes, std::span<const FbxMorph> morphs) {
        samples_.add(nodes.size() + morphs.size());
        std::vector<FbxTrack> tracks(nodes.size());
        for (size_t index = 1; index < nodes.size(); ++index) {
            const FbxNode& node = nodes[index];
            tracks[index] = trackOf(node, nodes[node.parent].rest, tracks[node.parent]);
            addChannels(index, node.rest, tracks[index]);
            if (std::ranges::all_of(tracks[index].placements, [&](const FbxPlacement& each) {
                    return each.scale == node.rest.scale && each.inheritedScale == node.rest.inheritedScale;
                })) {
                tracks[index] = {};
            }
        }
        for (const FbxMorph& morph : morphs) addChannel(morph);
        clip_.start = start_;
        clip_.leastDuration = stop_ - start_;
        return std::move(clip_);
    }

private:
    /// Where several layers animate a property, the lowest is followed.
    void readMotions(const FbxObject& curveNode) {
        samples_.add(curveNode.targets.size() * (1 + curveNode.sources.size()));
        for (const auto& [target, property] : curveNode.targets) {
            const bool isBlend = property == fbxBlendProperty;
            if (!isBlend && std::ranges::count(fbxPoseProperties, property) == 0) continue;
            if (motions_.contains({target, property})) continue;
            const glm::dvec3 rest = target->properties.vector(property, property == fbxPoseProperties[2] ? 1 : 0);
            const std::array<std::string_view, 3> names{isBlend ? "d|DeformPercent" : "d|X", "d|Y", "d|Z"};
            FbxMotion motion;
            size_t keys = 0;
            for (int i = 0; i < 3; ++i) {
                motion.fixed[i] = curveNode.properties.number(names[i], rest[i]);
                const FbxObject* source = curveNode.sourceAt(names[i], "AnimationCurve");
                if (source == nullptr) continue;
                samples_.add(1 + FbxCurve::statedKeyCount(*source) / 3);
                FbxCurve curve(*source, document_);
                keys += curve.keyCount();
                if (curve.keyCount() > 0) motion.curves[i] = std::move(curve);
            }
            if (keys == 0) continue;
            const bool restates = keys == 3 && motion.curves[0] && motion.curves[1] && motion.curves[2] &&
                                  glm::vec3(motion.at(0)) == glm::vec3(rest);
            isClip_ = isClip_ || !restates;
            motions_.emplace(std::pair(target, property), std::move(motion));
        }
    }

    void spanAllKeys() {
        start_ = std::numeric_limits<double>::max();
        stop_ = std::numeric_limits<double>::lowest();
        for (const auto& [target, motion] : motions_) {
            motion.forEachCurve([&](const FbxCurve& curve) {
                start_ = std::min(start_, curve.firstTime());
                stop_ = std::max(stop_, curve.lastTime());
            });
        }
    }

    const FbxMotion* motionOf(const FbxObject* object, std::string_view property) const {
        const auto found = motions_.find({object, property});
        return found == motions_.end() ? nullptr : &found->second;
    }

    void addSampleTimes(const FbxMotion& motion, bool alsoAlongLines, std::vector<double>& times) {
        if (times.empty()) times = {start_, stop_};
        motion.forEachCurve([&](const FbxCurve& curve) {
            const auto known = std::ssize(times);
            curve.addSampleTimes(start_, stop_, alsoAlongLines, mostFbxSamples, times);
            std::inplace_merge(times.begin(), times.begin() + known, times.end());
            times.erase(std::unique(times.begin(), times.end()), times.end());
        });
    }

    FbxTrack trackOf(const FbxNode& node, const FbxPlacement& parentAtRest, const FbxTrack& ofParent) {
        FbxTrack track;
        if (node.inheritance != FbxInheritance::AsMatrices) track.times = ofParent.times;
        std::array<const FbxMotion*, 3> motions{};
        for (size_t i = 0; i < motions.size(); ++i) {
            motions[i] = motionOf(node.object, fbxPoseProperties[i]);
            if (motions[i] != nullptr) addSampleTimes(*motions[i], fbxPoseProperties[i] == "Lcl Rotation", track.times);
        }
        samples_.add(track.times.size());
        track.placements.reserve(track.times.size());
        for (const double time : track.times) {
            FbxPose pose = node.restPose;
            for (size_t i = 0; i < motions.size(); ++i) {
                if (motions[i] != nullptr) pose[i] = motions[i]->at(time);
            }
            track.placements.push_back(
                node.placement(pose, ofParent.times.empty() ? parentAtRest : ofParent.scalesAt(time)));
        }
        return track;
    }

    void addChannels(size_t node, const FbxPlacement& rest, const FbxTrack& track) {
        const auto add = [&](int rigNode, NodeProperty property, const auto& valueOf) {
            const auto append = [&](const FbxPlacement& placement, std::vector<float>& values) {
                const auto value = valueOf(placement);
                for (int i = 0; i < value.length(); ++i) values.push_back(static_cast<float>(value[i]));
            };
            RigChannel channel{.node = rigNode, .property = property};
            for (const FbxPlacement& placement : track.placements) append(placement, channel.values);
            std::vector<float> atRest;
            append(rest, atRest);
            addChannel(std::move(channel), track.times, atRest);
        };
        if (track.times.empty()) return;
        add(unscaledRigNode(node), NodeProperty::Translation, [](const FbxPlacement& at) { return at.translation; });
        add(unscaledRigNode(node), NodeProperty::Rotation, [](const FbxPlacement& at) {
            return glm::dvec4(at.rotation.x, at.rotation.y, at.rotation.z, at.rotation.w);
        });
        add(scaledRigNode(node), NodeProperty::Scale, [](const FbxPlacement& at) { return at.scale; });
    }

    void addChannel(const FbxMorph& morph) {
        const FbxBlendChannel& blend = *morph.channel;
        const FbxMotion* motion = motionOf(blend.object, fbxBlendProperty);
        if (motion == nullptr) return;
        std::vector<double> times;
        addSampleTimes(*motion, blend.fullPercents.size() > 1, times);
        samples_.add(times.size() * blend.fullPercents.size());
        RigChannel channel{
            .node = morph.rigNode, .property = NodeProperty::MorphWeights, .firstWeight = blend.firstTarget};
        for (const double time : times) blend.addWeights(motion->at(time).x, channel.values);
        std::vector<float> atRest;
        blend.addWeights(blend.restPercent, atRest);
        addChannel(std::move(channel), times, atRest);
    }

    /// A channel that never changes keeps one key, or none if that is the value at rest.
    void addChannel(RigChannel channel, std::span<const double> times, const std::vector<float>& atRest) {
        std::vector<float>& values = channel.values;
        if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
            throw InputError(fmt::format("a key in the take \"{}\" is not a finite number", clip_.name));
        if (std::equal(values.begin() + std::ssize(atRest), values.end(), values.begin())) {
            values = std::vector(values.begin(), values.begin() + std::ssize(atRest));
            times = times.first(1);
        }
        if (values == atRest) return;
        for (const double time : times) channel.times.push_back(static_cast<float>(time - start_));
        clip_.channels.push_back(std::move(channel));
    }

    const FbxDocument& document_;
    FbxTally& samples_;
    RigClip clip_;
    std::map<std::pair<const FbxObject*, std::string_view>, FbxMotion> motions_;
    double start_ = 0;
    double stop_ = 0;
    bool isClip_ = false;
};

int currentFbxClip(const FbxRecord& root, std::span<const RigClip> clips) {
    const auto moves = [](const RigClip& clip) {
        return std::ranges::any_of(clip.channels, [](const RigChannel& channel) { return channel.times.size() > 1; });
    };
    std::string_view name = root["Takes"]["Current"].text();
    if (name.empty()) name = FbxProperties(root["Documents"]["Document"]).text("ActiveAnimStackName");
    auto found = std::ranges::find(clips, name, &RigClip::name);
    if (found == clips.end() || !moves(*found)) found = std::ranges::find_if(clips, moves);
    return found == clips.end() ? 0 : static_cast<int>(found - clips.begin());
}

}  // namespace

std::vector<const FbxObject*> fbxLayersOf(const FbxObject& take) {
    std::vector<const FbxObject*> layers = take.sourcesOf("AnimationLayer");
    std::erase_if(layers, [](const FbxObject* layer) {
        const auto holdsCurve = [](const FbxConnection& curveNode) { return !curveNode.object->sources.empty(); };
        return layer->properties.number("Mute") != 0 || std::ranges::none_of(layer->sources, holdsCurve);
    });
    return layers;
}

void readFbxTakes(const FbxDocument& document, std::span<const FbxNode> nodes, std::span<const FbxMorph> morphs,
                  Rig& rig) {
    FbxTally samples{"the takes' samples", mostFbxSamples};
    for (const FbxObject& take : document.objects()) {
        if (take.type != "AnimationStack") continue;
        FbxTakeReader reader(document, take, samples);
        if (reader.isClip()) rig.clips.push_back(reader.read(nodes, morphs));
    }
    rig.currentClip = currentFbxClip(document.file().root, rig.clips);
}

}  // namespace wavereel
