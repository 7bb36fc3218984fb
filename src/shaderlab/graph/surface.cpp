#include "shaderlab/graph/surface.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"

namespace wavereel::shaderlab::graph {
namespace {

enum class AlphaMode { Alpha, Premultiply, Additive, Multiply };

constexpr std::string_view blends[] = {"SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha", "One OneMinusSrcAlpha",
                                       "SrcAlpha One, One One", "DstColor Zero, Zero One"};

const Target& chooseTarget(const Graph& graph, const std::string& fileName) {
    for (const char* pipeline : {"Universal", "BuiltIn"}) {
        const auto target = std::ranges::find(graph.targets, pipeline, &Target::pipeline);
        if (target != graph.targets.end()) return *target;
    }
    if (std::ranges::count(graph.nodes, "SubGraphOutput", &Node::type) > 0)
        throw InputError({fileName}, "this is a sub graph, which only a graph that uses it can show");
    const bool isHd = std::ranges::count(graph.targets, "HD", &Target::pipeline) > 0;
    throw InputError({fileName}, fmt::format("{}; add Universal or Built-In to its active targets",
                                             isHd ? "this graph is for HDRP, which is not supported"
                                                  : "this graph has no target that is supported"));
}

Material materialOf(const Target& target) {
    if (target.material == "Unlit") return Material::Unlit;
    if (target.material == "Lit") return Material::Lit;
    if (target.material == "Fullscreen" && target.pipeline == "Universal") return Material::Fullscreen;
    if (isAmong(target.material, "SpriteUnlit SpriteLit SpriteCustomLit Canvas")) return Material::Sprite;
    throw InputError(
        target.parts.back().where(),
        fmt::format("a {} material is not supported; those that are: Lit, Unlit, Sprite, Canvas and Fullscreen",
                    target.material));
}

/// A master node has no switch for it, and clips wherever it has a threshold.
bool clipsAlpha(const Graph& graph, const Target& target) {
    const auto threshold = graph.outputs.find("SurfaceDescription.AlphaClipThreshold");
    if (threshold == graph.outputs.end()) return false;
    const Slot& slot = graph.slotAt(threshold->second);
    return target["m_AlphaClip"].flag(slot.source || slot.fields["m_Value"].number() > 0);
}

int settingUpTo(int last, const Fields& setting, int fallback = 0) {
    return std::clamp(setting.integer(fallback), 0, last);
}

void describeFullscreen(const Target& target, Surface& surface) {
    constexpr int custom = 5;
    const int mode = settingUpTo(custom, target["m_BlendMode"]);
    surface.state = "Cull Off\nZTest Always\nZWrite Off\n";
    surface.transparent = mode > 0;
    if (mode > 0 && mode < custom) surface.blend = blends[mode - 1];
    if (mode < custom) return;
    // ShaderLab numbers factors and operations as the graph does, but takes a leading number for a target's.
    surface.blend =
        fmt::format("0 {} {}, {} {}", target["m_SrcColorBlendMode"].integer(), target["m_DstColorBlendMode"].integer(),
                    target["m_SrcAlphaBlendMode"].integer(), target["m_DstAlphaBlendMode"].integer());
    surface.state += fmt::format("BlendOp 0 {}, {}\n", target["m_ColorBlendOperation"].integer(),
                                 target["m_AlphaBlendOperation"].integer());
}

void describeBlending(const Target& target, Surface& surface) {
    const auto mode = static_cast<AlphaMode>(settingUpTo(3, target["m_AlphaMode"]));
    surface.blend = blends[static_cast<int>(mode)];
    if (mode == AlphaMode::Multiply) surface.macros.emplace_back("_ALPHAMODULATE_ON");
    if (surface.material != Material::Lit) return;

    // Alpha then thins only the diffuse light. Before there was a switch for that, Premultiply meant it.
    const Fields preserves = target["m_BlendModePreserveSpecular"];
    const bool fades = mode == AlphaMode::Alpha || mode == AlphaMode::Additive;
    if (preserves.exists() ? !preserves.flag() || !fades : mode != AlphaMode::Premultiply) return;
    surface.macros.emplace_back("_ALPHAPREMULTIPLY_ON");
    surface.blend = mode == AlphaMode::Additive ? "One One" : "One OneMinusSrcAlpha";
}

void describeMesh(const Target& target, Surface& surface) {
    constexpr std::string_view culls[] = {"Off", "Front", "Back"};
    constexpr std::string_view tests[] = {"Always",  "Never",    "Less",   "Equal", "LEqual",
                                          "Greater", "NotEqual", "GEqual", "Always"};
    const bool isSprite = surface.material == Material::Sprite;
    surface.transparent = isSprite || target["m_SurfaceType"].flag();
    surface.castsShadows = !isSprite && target["m_CastShadows"].flag(true);
    const int cull = isSprite ? 0 : settingUpTo(2, target["m_RenderFace"], target["m_TwoSided"].flag() ? 0 : 2);
    const int writing = target["m_ZWriteControl"].integer();
    surface.state =
        fmt::format("Cull {}\nZTest {}\nZWrite {}\n", culls[cull], tests[settingUpTo(8, target["m_ZTestMode"], 4)],
                    (writing == 0 ? !surface.transparent : writing == 1) ? "On" : "Off");
    if (surface.transparent) describeBlending(target, surface);
}

void describeLighting(const Target& target, Surface& surface) {
    constexpr const char* normals[] = {"NormalTS", "NormalOS", "NormalWS"};
    const std::string normal = normals[settingUpTo(2, target["m_NormalDropOffSpace"])];
    const bool isMetallic = target["m_WorkflowMode"].flag(target["m_Model"].flag(true));
    surface.blocks.insert(surface.blocks.end(),
                          {normal, isMetallic ? "Metallic" : "Specular", "Smoothness", "Emission", "Occlusion"});
    surface.macros.push_back("GRAPH_" + uppercase(normal));
    if (!isMetallic) surface.macros.emplace_back("_SPECULAR_SETUP");
    if (!target["m_ReceiveShadows"].flag(true)) surface.macros.emplace_back("_RECEIVE_SHADOWS_OFF");
}

}  // namespace

Surface surfaceOf(const Graph& graph, const std::string& fileName, Diagnostics& diagnostics) {
    const Target& target = chooseTarget(graph, fileName);
    Surface surface{.isBuiltIn = target.pipeline == "BuiltIn", .material = materialOf(target), .blocks = {"BaseColor"}};
    constexpr const char* materials[] = {"GRAPH_UNLIT", "GRAPH_LIT", "GRAPH_SPRITE", "GRAPH_FULLSCREEN"};
    surface.macros.emplace_back(materials[static_cast<int>(surface.material)]);
    if (surface.isBuiltIn) surface.macros.emplace_back("BUILTIN_TARGET_API");

    if (surface.material == Material::Fullscreen) {
        describeFullscreen(target, surface);
    } else {
        describeMesh(target, surface);
        surface.clips = clipsAlpha(graph, target);
    }
    if (surface.material == Material::Lit) describeLighting(target, surface);
    if (surface.transparent) surface.macros.emplace_back("_SURFACE_TYPE_TRANSPARENT");
    if (surface.clips) surface.macros.emplace_back("_ALPHATEST_ON");
    if (surface.transparent || surface.clips) surface.blocks.emplace_back("Alpha");
    if (surface.clips) surface.blocks.emplace_back("AlphaClipThreshold");
    if (target["m_ClearCoat"].flag()) diagnostics.warning(target["m_ClearCoat"].where(), "a clear coat is not drawn");
    return surface;
}

}  // namespace wavereel::shaderlab::graph
