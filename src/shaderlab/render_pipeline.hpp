#pragma once

#include <array>
#include <set>
#include <span>
#include <string>
#include <string_view>

// Unity's render pipelines as tables: which passes are drawn, in what order, under which lights and with which
// keywords. Every list of names here is separated by spaces.

namespace wavereel::shaderlab {

enum class PassRole { Color, ShadowCaster, Grab };

/// How often a pass is drawn, and so which globals describe the lights.
enum class PassLights {
    Main,       ///< Once, with the brightest sun in `_LightColor0` and its kin.
    EachOther,  ///< Once for each other light that reaches the object.
    Array,      ///< Once, with the first eight in `unity_LightColor` and its kin.
};

enum class LightKind { Directional, Spot, Point };

/// What falls on an object in one pass.
struct Lighting {
    LightKind light = LightKind::Directional;
    bool shadowed = false;
    bool hasOthers = false;
    bool othersShadowed = false;
};

/// A value of a pass's `LightMode` tag.
struct LightMode {
    std::string_view tags;  ///< In lower case. "untagged" stands for a pass that has none.
    PassRole role = PassRole::Color;
    PassLights lights = PassLights::Main;
    int order = 0;              ///< An object's passes are drawn by this, and then as the shader lists them.
    std::string_view yieldsTo;  ///< It is not drawn beside a pass with this tag.
    bool firstOnly = false;     ///< Of several such passes, only the first is drawn.
    std::string_view macro;     ///< Defined in all of its variants.
    std::string_view keywords;
    std::array<std::string_view, 3> lightKeywords;   ///< By `LightKind`.
    std::array<std::string_view, 3> shadowKeywords;  ///< Where that light's shadows fall on the object.
    std::string_view otherLightKeywords;             ///< Where there are more lights than its own, which it loops over.
    std::string_view otherShadowKeywords;            ///< Where any of their shadows fall on the object.

    bool is(std::string_view tag) const;
    bool isLit() const { return !lightKeywords[0].empty() || !otherLightKeywords.empty(); }

    /// Whether it draws the surface itself in one go, with neither more light nor a list of lights.
    bool drawsSurface() const { return role == PassRole::Color && lights == PassLights::Main; }

    std::set<std::string> keywordsUnder(const Lighting& lighting) const;
};

struct RenderPipeline {
    std::string_view tags;  ///< The `RenderPipeline` tags of its SubShaders, in lower case.
    std::string_view name;  ///< For messages.
    std::span<const LightMode> modes;
    std::string_view otherTags;     ///< LightModes that Unity knows, and that this pipeline has no use for.
    bool isLinear = false;          ///< The colour space that its shaders are mostly written for.
    bool shadowsBlended = false;    ///< Queues past 2500 receive shadows.
    bool effectsSeeScene = false;   ///< An effect has the camera's matrices and the lights.
    bool depthNeedsCaster = false;  ///< Only a ShadowCaster pass puts an object in the depth texture.

    /// Null if it does not draw such a pass.
    const LightMode* findMode(std::string_view lightMode) const;
};

const RenderPipeline& builtInPipeline();
const RenderPipeline& universalPipeline();

/// Null for a pipeline that we lack.
const RenderPipeline* findRenderPipeline(std::string_view tag);

inline constexpr LightMode grabMode{.role = PassRole::Grab};

}  // namespace wavereel::shaderlab
