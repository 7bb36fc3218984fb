#include "scene/importing/animation.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

using unity::Value;

constexpr double standstill = 1e-6;  ///< The speed that stands for 0.

struct StartingClip {
    Asset clip;
    double speed = 1;
    bool goesOn = false;  ///< Other states or layers follow or join it.
};

/// An override controller stands for another, with some of its clips exchanged.
StartingClip startOfController(const Asset& controller, AssetFiles& files, int depth = 0) {
    const Value& fields = files.fieldsOf(controller);
    const auto assetAt = [&](const Value& reference) { return files.locate(reference.reference(), controller.file); };
    if (!fields["m_Controller"].isEmpty() && depth < limits::nesting) {
        StartingClip start = startOfController(assetAt(fields["m_Controller"]), files, depth + 1);
        for (const Value& pair : fields["m_Clips"].items) {
            if (assetAt(pair["m_OriginalClip"]) != start.clip || assetAt(pair["m_OverrideClip"]).isNull()) continue;
            start.clip = assetAt(pair["m_OverrideClip"]);
            break;
        }
        return start;
    }
    const std::vector<Value>& layers = fields["m_AnimatorLayers"].items;
    if (layers.empty()) return {};
    const Value& machine = files.fieldsOf(assetAt(layers[0]["m_StateMachine"]));
    const Value& state = files.fieldsOf(assetAt(machine["m_DefaultState"]));
    return {assetAt(state["m_Motion"]), state["m_Speed"].number(1),
            layers.size() > 1 || !state["m_Transitions"].isEmpty()};
}

Playback playbackOf(const Value& clip, const Part& player, double speed) {
    const Value& settings = clip["m_AnimationClipSettings"];
    Playback playback{.length = std::clamp(settings["m_StopTime"].number(), 0.0, 1e6),
                      .speed = std::copysign(std::clamp(std::abs(speed), standstill, 1e6), speed)};
    if (player.type() == "Animator") {
        if (settings["m_LoopTime"].flag()) playback.loop = "repeat";
        return playback;
    }
    const int64_t wrap = clip["m_WrapMode"].flag() ? clip["m_WrapMode"].integer() : player["m_WrapMode"].integer();
    if (wrap == 2 || wrap == 4) playback.loop = wrap == 2 ? "repeat" : "pingpong";
    return playback;
}

const Node* descendantAt(const Node* node, std::string_view path) {
    while (node != nullptr && !path.empty()) {
        const auto child = std::ranges::find(node->children, takeField(path, '/'), &Node::name);
        node = child == node->children.end() ? nullptr : *child;
    }
    return node;
}

}  // namespace

Animation::Animation(const Hierarchy& hierarchy, AssetFiles& files, LeftOut& leftOut) {
    for (const Node& node : hierarchy.nodes()) {
        const Part* player = node.find("Animator") != nullptr ? node.find("Animator") : node.find("Animation");
        if (player == nullptr) continue;
        const Asset played =
            hierarchy.parts().assetAt(*player, (*player)["m_Controller"].orElse((*player)["m_Animation"]));
        if (played.isNull() || !(*player)["m_PlayAutomatically"].flag(true)) {
            leftOut.use(player);
            continue;
        }
        try {
            const StartingClip start =
                player->type() == "Animator" ? startOfController(played, files) : StartingClip{played};
            const unity::SerializedObject* clip = files.find(start.clip);
            if (clip == nullptr || clip->type != "AnimationClip") continue;
            const Playback playback = playbackOf(clip->fields, *player, start.speed);
            addClip(node, clip->fields, playback, leftOut);
            if (!clip->fields["takeName"].isEmpty()) modelClips_[&node] = {start.clip.file, &clip->fields, playback};
            leftOut.use(player);
            if (start.goesOn) leftOut.add(node, "its Animator's other states");
        } catch (const InputError& failure) {
            files.context().diagnostics.add(failure, hierarchy.parts().whereIs(*player));
        }
    }
}

void Animation::addClip(const Node& player, const Value& clip, const Playback& playback, LeftOut& leftOut) {
    const auto add = [&](const Value& entry, const std::string& attribute, std::string_view part) {
        const Node* node = descendantAt(&player, entry["path"].text);
        const Value& keyframes = entry["curve"]["m_Curve"];
        spendKeys(1 + keyframes.items.size());
        if (node == nullptr && attribute == "m_IsActive") leftOut.add(player, "the curve that switches an object on");
        if (node == nullptr || keyframes.items.empty()) return;
        tracks_.insert_or_assign({node, attribute}, Track{ClipCurve(keyframes, part), playback});
        if (!part.empty() && node != &player && node->components.empty()) posers_.insert(&player);
    };
    struct VectorCurves {
        const char* list;
        const char* attribute;
        std::string_view parts;
    };
    for (const auto& [list, attribute, parts] : {VectorCurves{"m_PositionCurves", "m_LocalPosition", "xyz"},
                                                 {"m_RotationCurves", "m_LocalRotation", "xyzw"},
                                                 {"m_EulerCurves", "localEulerAngles", "xyz"},
                                                 {"m_ScaleCurves", "m_LocalScale", "xyz"}}) {
        for (const Value& entry : clip[list].items) {
            for (const char& part : parts) add(entry, fmt::format("{}.{}", attribute, part), {&part, 1});
        }
    }
    for (const Value& entry : clip["m_FloatCurves"].items) add(entry, entry["attribute"].text, {});
    for (const Value& entry : clip["m_PPtrCurves"].items) {
        if (const Node* node = descendantAt(&player, entry["path"].text))
            leftOut.add(*node, "the curve of " + entry["attribute"].text);
    }
    if (!clip["m_CompressedRotationCurves"].isEmpty()) leftOut.add(player, "its clip's compressed rotations");
}

const Animation::Track* Animation::take(const Node& node, const std::string& attribute) {
    const auto found = tracks_.find({&node, attribute});
    if (found == tracks_.end()) return nullptr;
    Track& track = found->second;
    track.isTaken = true;
    lastFor(track.playback.length, track.playback);
    return &track;
}

bool Animation::moves(const Node& node, const std::string& start) const {
    const auto found = tracks_.lower_bound({&node, start});
    return found != tracks_.end() && found->first.first == &node && found->first.second.starts_with(start);
}

Json Animation::number(const Node& node, const std::string& attribute, double rest, Range range) {
    const Track* track = take(node, attribute);
    if (track == nullptr) return numberJson(range.clamp(rest));
    std::vector<Sample> samples = flatten(track->curve, track->playback.length);
    for (Sample& sample : samples) sample.value = range.clamp(sample.value);
    return keys(std::move(samples), track->playback);
}

Json Animation::vector(const Node& node, const std::string& attribute, std::string_view parts, const glm::dvec4& rest,
                       Range range) {
    Json list = listJson();
    for (int part = 0; part < std::ssize(parts); ++part)
        list.items.push_back(number(node, attribute + '.' + parts[part], rest[part], range));
    return list;
}

bool Animation::posesBonesOf(const Node& node) const {
    const Node* player = posers_.empty() ? nullptr : &node;
    while (player != nullptr && !posers_.contains(player)) player = player->parent;
    return player != nullptr;
}

std::optional<Json> Animation::clipOfModel(const Node& node, const std::filesystem::path& model) {
    const Node* player = modelClips_.empty() ? nullptr : &node;
    while (player != nullptr && !modelClips_.contains(player)) player = player->parent;
    if (player == nullptr || modelClips_.at(player).model != model) return std::nullopt;
    auto& [file, fields, playback, isTaken] = modelClips_.at(player);
    isTaken = true;
    const double from = std::min((*fields)["m_AnimationClipSettings"]["m_StartTime"].number(), playback.length);
    lastFor(playback.length - from, playback);
    Json clip = objectJson();
    put(clip, "name", textJson((*fields)["takeName"].text));
    putUnless(clip, "speed", playback.speed, 1);
    if (playback.speed < 0) put(clip, "offset", numberJson(playback.length - from));
    if (playback.loop.empty()) put(clip, "loop", flagJson(false));
    putUnless(clip, "from", from, 0);
    put(clip, "to", numberJson(playback.length));
    return clip;
}

Json Animation::keys(std::vector<Sample> samples, const Playback& playback) {
    spendKeys(samples.size());
    return keysJson(std::move(samples), playback);
}

void Animation::lastFor(double clipSeconds, const Playback& playback) {
    if (std::abs(playback.speed) > standstill) duration_ = std::max(duration_, clipSeconds / std::abs(playback.speed));
}

void Animation::spendKeys(size_t keys) {
    keyCount_ += keys;
    if (keyCount_ > limits::importedKeys)
        throw InputError(fmt::format("the scene's clips pass the limit of {} keys", limits::importedKeys));
}

void Animation::finish(LeftOut& leftOut) const {
    for (const auto& [player, clip] : modelClips_) {
        if (!clip.isTaken) leftOut.add(*player, "its clip, which is in another model file than its meshes");
    }
    for (const auto& [target, track] : tracks_) {
        const std::string& attribute = target.second;
        const bool isPart = attribute.size() > 2 && attribute[attribute.size() - 2] == '.';
        if (!track.isTaken && !attribute.starts_with("m_Local") && !attribute.starts_with("localEuler"))
            leftOut.add(*target.first, "the curve of " + attribute.substr(0, attribute.size() - (isPart ? 2 : 0)));
    }
}

}  // namespace wavereel::importing
