#pragma once

#include <optional>

#include "scene/animation/range.hpp"
#include "scene/importing/curves.hpp"
#include "scene/importing/left_out.hpp"

namespace wavereel::importing {

/// The curves that play when a scene starts: each Animator's default state, and each Animation's own clip.
class Animation {
public:
    struct Track {
        ClipCurve curve;
        Playback playback;
        bool isTaken = false;
    };

    Animation(const Hierarchy& hierarchy, AssetFiles& files, LeftOut& leftOut);

    /// The track of an attribute such as "m_LocalPosition.x" or "material._Color.r"; null if there is none.
    const Track* take(const Node& node, const std::string& attribute);

    /// Whether one of its attributes starts so.
    bool moves(const Node& node, const std::string& start) const;

    /// Keys for the attribute, or else `rest`; both held to the range, which a curve may overshoot.
    Json number(const Node& node, const std::string& attribute, double rest, Range range = {});

    /// The same for each of its `parts`, such as "xyz".
    Json vector(const Node& node, const std::string& attribute, std::string_view parts, const glm::dvec4& rest,
                Range range = {});

    /// Whether a clip that this node or an ancestor plays moves transforms that draw nothing, as bones are.
    bool posesBonesOf(const Node& node) const;

    /// The `clip` of a node that draws a mesh of this model, if it or an ancestor plays one of that model's own.
    std::optional<Json> clipOfModel(const Node& node, const std::filesystem::path& model);

    /// `keysJson`. Throws InputError once there are too many.
    Json keys(std::vector<Sample> samples, const Playback& playback);

    /// The seconds that the longest of the tracks that were taken plays for.
    double duration() const { return duration_; }

    /// Names the tracks that nothing took.
    void finish(LeftOut& leftOut) const;

private:
    struct ModelClip {
        std::filesystem::path model;
        const unity::Value* fields;
        Playback playback;
        bool isTaken = false;
    };

    void addClip(const Node& player, const unity::Value& clip, const Playback& playback, LeftOut& leftOut);
    void lastFor(double clipSeconds, const Playback& playback);
    void spendKeys(size_t keys);

    std::map<std::pair<const Node*, std::string>, Track> tracks_;
    std::map<const Node*, ModelClip> modelClips_;  ///< By the node that plays it.
    std::set<const Node*> posers_;
    double duration_ = 0;
    size_t keyCount_ = 0;
};

}  // namespace wavereel::importing
