#include "shaderlab/text/packages.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace wavereel::shaderlab {
namespace {

/// Each of our files, and those that it stands for, without ".hlsl". A shader's own names win over any that it did not
/// ask for.
constexpr std::pair<std::string_view, std::string_view> urpFiles[] = {
    {"UrpCore.hlsl",
     "core common macros spacetransforms input unityinput shadervariablesfunctions globalsamplers unityinstancing dots "
     "color packing commonmaterial texture texturexr version renderinglayers lodcrossfade fog "
     "foveatedrendering foveatedrenderingkeywords probevolumevariants debugmipmapstreamingmacros "
     "shaderpass shadergraphfunctions"},
    {"UrpLighting.hlsl",
     "lighting realtimelights shadows brdf globalillumination surfacedata entitylighting imagebasedlighting "
     "ambientocclusion commonlighting unlit"},
    {"UrpParallax.hlsl", "parallaxmapping"},
    {"UrpSurfaceInput.hlsl", "surfaceinput"},
    {"UrpLitInput.hlsl", "litinput simplelitinput unlitinput bakedlitinput"},
    {"UrpPasses.hlsl", "shadowcasterpass litforwardpass"},
    {"UrpSceneTextures.hlsl", "declaredepthtexture declarenormalstexture declareopaquetexture"},
    {"UrpBlit.hlsl", "blit"},
    {"UrpTessellation.hlsl", "tessellation geometrictools"},
};

}  // namespace

bool isInUrp(std::string_view path) {
    const std::string lower = lowercase(path);
    std::string_view rest = lower;
    const std::string_view package = takeField(rest, '/') == "packages" ? takeField(rest, '/') : "";
    constexpr std::string_view family = "com.unity.render-pipelines.";
    return package.starts_with(family) && isAmong(package.substr(family.size()), "universal core lightweight");
}

std::string_view urpFileFor(std::string_view path) {
    constexpr std::string_view extension = ".hlsl";
    std::string name = lowercase(path.substr(path.rfind('/') + 1));
    if (!isInUrp(path) || !name.ends_with(extension)) return {};
    name.resize(name.size() - extension.size());
    const auto* found = std::ranges::find_if(urpFiles, [&](const auto& file) { return isAmong(name, file.second); });
    return found == std::end(urpFiles) ? "" : found->first;
}

}  // namespace wavereel::shaderlab
