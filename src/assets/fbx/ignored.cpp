#include "assets/fbx/ignored.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "assets/fbx/materials.hpp"
#include "assets/fbx/takes.hpp"

namespace wavereel {
namespace {

using FbxObjectTest = std::function<bool(const FbxObject&)>;

/// Runs the test once for each object, however many others share that.
FbxObjectTest withRememberedAnswers(FbxObjectTest test) {
    return [test = std::move(test), answers = std::map<const FbxObject*, bool>()](const FbxObject& object) mutable {
        const auto [entry, isNew] = answers.try_emplace(&object);
        if (isNew) entry->second = test(object);
        return entry->second;
    };
}

bool isChangingCurve(const FbxObject& curve) {
    const std::vector<float> values = curve.record["KeyValueFloat"].array<float>();
    return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
}

bool isCyclingCurve(const FbxObject& curve) {
    const auto goesOn = [&](std::string_view side) {
        const FbxRecord& type = curve.record[side]["Type"];  // A letter; C is for constant.
        return type.exists() && type.text() != "C" && type.integer() != 'C';
    };
    return goesOn("Pre-Extrapolation") || goesOn("Post-Extrapolation");
}

/// Whether a curve on one of an object's properties passes both tests.
FbxObjectTest hasFbxCurve(bool (*isProperty)(const FbxObject&, std::string_view), FbxObjectTest curveTest) {
    auto holdsCurve = withRememberedAnswers([isCurve =
                                                 withRememberedAnswers(std::move(curveTest))](const FbxObject& node) {
        return std::ranges::any_of(node.sources, [&](const FbxConnection& curve) { return isCurve(*curve.object); });
    });
    return [isProperty, holdsCurve = std::move(holdsCurve)](const FbxObject& object) {
        return std::ranges::any_of(object.sources, [&](const FbxConnection& node) {
            return node.object->type == "AnimationCurveNode" && isProperty(object, node.property) &&
                   holdsCurve(*node.object);
        });
    };
}

bool anyFbxProperty(const FbxObject& /*owner*/, std::string_view /*name*/) {
    return true;
}

bool isVisibilityProperty(const FbxObject& /*owner*/, std::string_view name) {
    return name == "Visibility";
}

bool isPivotProperty(const FbxObject& owner, std::string_view name) {
    return owner.type == "Model" && (name.ends_with("Pivot") || name == "RotationOffset" || name == "ScalingOffset" ||
                                     name == "PreRotation" || name == "PostRotation" || name.starts_with("Geometric"));
}

bool isMaterialProperty(const FbxObject& owner, std::string_view /*name*/) {
    return owner.type == "Material" || owner.type == "Texture";
}

bool hasSeveralLayers(const FbxObject& object) {
    return object.type == "AnimationStack" && fbxLayersOf(object).size() > 1;
}

bool isConstraint(const FbxObject& object) {
    return object.type == "Constraint" && object.properties.number("Active", 1) != 0;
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

bool hasInstancedSkin(const FbxObject& object) {
    const auto isNode = [](const FbxConnection& target) { return target.object->type == "Model"; };
    return !object.sourcesOf("Deformer", "Skin").empty() && std::ranges::count_if(object.targets, isNode) > 1;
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

/// Exporters key a still node too, but seldom more than twice.
bool hasVersion6Keys(const FbxRecord& record) {
    return record["KeyCount"].integer() > 2 || std::ranges::any_of(record.children, hasVersion6Keys);
}

struct IgnoredFbxFeature {
    FbxObjectTest isIn;
    std::string_view what;
    std::string_view advice;
};

std::vector<IgnoredFbxFeature> ignoredFbxFeatures() {
    constexpr std::string_view bakeAdvice = "bake the animation when exporting";
    return {
        {hasSeveralLayers, "animation layers are not blended",
         "each property follows its lowest, so merge them when exporting"},
        {isConstraint, "constraints are ignored", bakeAdvice},
        {hasFbxCurve(anyFbxProperty, isCyclingCurve), "curves do not repeat or go on past their keys", bakeAdvice},
        {hasFbxCurve(isPivotProperty, isChangingCurve), "animated pivots are ignored", bakeAdvice},
        {hasFbxCurve(isVisibilityProperty, isChangingCurve), "animated visibility is ignored",
         "each node stays as it was saved"},
        {hasFbxCurve(isMaterialProperty, isChangingCurve), "animated materials are ignored",
         "each stays as it was saved"},
        {hasDualQuaternionSkin, "dual-quaternion skinning is ignored", "the joints are blended linearly"},
        {hasSeveralSkins, "a mesh's skins after the first are ignored", "merge them when exporting"},
        {hasInstancedSkin, "instances of a skinned mesh all lie where its bones are",
         "give each its own mesh and bones"},
        {hasVertexCache, "vertex caches are ignored", "export blend shapes or a skin instead"},
        {isSubdivided, "subdivision is ignored", "apply it when exporting"},
        {hasCurvedSurface, "NURBS and patches are not drawn", "convert them to polygons when exporting"},
        {hasTextureLayers, "a texture's layers after the first are ignored", "bake them into one image"},
        {hasOtherMaps, "maps other than colour, opacity and emission are ignored", "export glTF to keep them"},
    };
}

}  // namespace

bool hasUnreadFbxTakes(const FbxDocument& document) {
    return document.file().isVersion6() && hasVersion6Keys(document.file().root["Takes"]);
}

void warnOfIgnoredFbxFeatures(const FbxDocument& document, ModelFiles& files) {
    if (hasUnreadFbxTakes(document))
        files.warn("the animation in a file older than FBX 2011 is ignored; export it in a newer version");
    for (const IgnoredFbxFeature& feature : ignoredFbxFeatures()) {
        std::vector<std::string_view> names;
        for (const FbxObject& object : document.objects()) {
            // Geometry often has no name but its node's.
            const bool isNameless = object.name.empty() && !object.targets.empty();
            if (feature.isIn(object)) names.push_back(isNameless ? object.targets.front().object->name : object.name);
        }
        if (names.empty()) continue;
        const std::string others = names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "";
        files.warn(fmt::format("{} (\"{}\"{}); {}", feature.what, names.front(), others, feature.advice));
    }
}

}  // namespace wavereel
