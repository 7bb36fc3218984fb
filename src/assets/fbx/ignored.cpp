#include "assets/fbx/ignored.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include <fmt/core.h>

#include "assets/fbx/materials.hpp"
#include "assets/fbx/takes.hpp"

namespace wavereel {
namespace {

bool isChangingCurve(const FbxObject& curve) {
    const std::vector<float> values = curve.record["KeyValueFloat"].array<float>();
    return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
}

/// Whether a curve on one of the object's properties passes both tests.
template <class IsProperty, class IsCurve>
bool hasFbxCurve(const FbxObject& object, const IsProperty& isProperty, const IsCurve& isCurve) {
    return std::ranges::any_of(object.sources, [&](const FbxConnection& curveNode) {
        return curveNode.object->type == "AnimationCurveNode" && isProperty(curveNode.property) &&
               std::ranges::any_of(curveNode.object->sources,
                                   [&](const FbxConnection& curve) { return isCurve(*curve.object); });
    });
}

bool anyFbxProperty(std::string_view /*name*/) {
    return true;
}

bool hasSeveralLayers(const FbxObject& object) {
    return object.type == "AnimationStack" && fbxLayersOf(object).size() > 1;
}

bool isConstraint(const FbxObject& object) {
    return object.type == "Constraint" && object.properties.number("Active", 1) != 0;
}

bool hasCyclingCurve(const FbxObject& object) {
    return hasFbxCurve(object, anyFbxProperty, [](const FbxObject& curve) {
        const auto goesOn = [&](std::string_view side) {
            const FbxRecord& type = curve.record[side]["Type"];  // A letter; C is for constant.
            return type.exists() && type.text() != "C" && type.integer() != 'C';
        };
        return goesOn("Pre-Extrapolation") || goesOn("Post-Extrapolation");
    });
}

bool hasAnimatedVisibility(const FbxObject& object) {
    return hasFbxCurve(
        object, [](std::string_view name) { return name == "Visibility"; }, isChangingCurve);
}

bool hasAnimatedPivot(const FbxObject& object) {
    const auto isPivot = [](std::string_view name) {
        return name.ends_with("Pivot") || name == "RotationOffset" || name == "ScalingOffset" ||
               name == "PreRotation" || name == "PostRotation" || name.starts_with("Geometric");
    };
    return object.type == "Model" && hasFbxCurve(object, isPivot, isChangingCurve);
}

bool isAnimatedMaterial(const FbxObject& object) {
    return (object.type == "Material" || object.type == "Texture") &&
           hasFbxCurve(object, anyFbxProperty, isChangingCurve);
}

bool hasDualQuaternionSkin(const FbxObject& object) {
    return std::ranges::any_of(object.sourcesOf("Deformer", "Skin"), [](const FbxObject* skin) {
        const std::string_view type = skin->record["SkinningType"].text();
        return type == "DualQuaternion" || (type == "Blend" && skin->record["BlendWeights"].exists());
    });
}

bool hasSeveralSkins(const FbxObject& object) {
    return object.sourcesOf("Deformer", "Skin").size() > 1;
}

bool hasVertexCache(const FbxObject& object) {
    return !object.sourcesOf("Deformer", "VertexCacheDeformer").empty();
}

bool isSubdivided(const FbxObject& object) {
    return object.type == "Geometry" && object.record["Smoothness"].integer() >= 2 &&
           object.record["PreviewDivisionLevels"].integer() > 0;
}

bool hasCurvedSurface(const FbxObject& object) {
    return object.type == "Model" && std::ranges::any_of(object.sourcesOf("Geometry"), [](const FbxObject* geometry) {
               return geometry->subtype.ends_with("NurbsSurface") || geometry->subtype == "Nurbs" ||
                      geometry->subtype == "Patch";
           });
}

bool hasTextureLayers(const FbxObject& object) {
    return object.type == "LayeredTexture" && object.sourcesOf("Texture").size() > 1;
}

bool hasOtherMaps(const FbxObject& object) {
    return object.type == "Material" && std::ranges::any_of(object.sources, [](const FbxConnection& source) {
               return source.object->type.ends_with("Texture") && !isFbxMapRead(source.property);
           });
}

struct IgnoredFbxFeature {
    bool (*isIn)(const FbxObject&);
    std::string_view what;
    std::string_view advice;
};

constexpr std::string_view bakeAdvice = "bake the animation when exporting";

constexpr std::array ignoredFbxFeatures = std::to_array<IgnoredFbxFeature>({
    {hasSeveralLayers, "animation layers are not blended",
     "each property follows its lowest, so merge them when exporting"},
    {isConstraint, "constraints are ignored", bakeAdvice},
    {hasCyclingCurve, "curves do not repeat or go on past their keys", bakeAdvice},
    {hasAnimatedPivot, "animated pivots are ignored", bakeAdvice},
    {hasAnimatedVisibility, "animated visibility is ignored", "each node stays as it was saved"},
    {isAnimatedMaterial, "animated materials are ignored", "each stays as it was saved"},
    {hasDualQuaternionSkin, "dual-quaternion skinning is ignored", "the joints are blended linearly"},
    {hasSeveralSkins, "a mesh's skins after the first are ignored", "merge them when exporting"},
    {hasVertexCache, "vertex caches are ignored", "export blend shapes or a skin instead"},
    {isSubdivided, "subdivision is ignored", "apply it when exporting"},
    {hasCurvedSurface, "NURBS and patches are not drawn", "convert them to polygons when exporting"},
    {hasTextureLayers, "a texture's layers after the first are ignored", "bake them into one image"},
    {hasOtherMaps, "maps other than colour, opacity and emission are ignored", "export glTF to keep them"},
});

}  // namespace

void warnOfIgnoredFbxFeatures(const FbxDocument& document, const SourceLocation& where, Diagnostics& diagnostics) {
    for (const IgnoredFbxFeature& feature : ignoredFbxFeatures) {
        std::vector<std::string_view> names;
        for (const FbxObject& object : document.objects()) {
            // Geometry often has no name but its node's.
            const bool isNameless = object.name.empty() && !object.targets.empty();
            if (feature.isIn(object)) names.push_back(isNameless ? object.targets.front().object->name : object.name);
        }
        if (names.empty()) continue;
        const std::string others = names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "";
        diagnostics.warning(where,
                            fmt::format("{} (\"{}\"{}); {}", feature.what, names.front(), others, feature.advice));
    }
}

}  // namespace wavereel
