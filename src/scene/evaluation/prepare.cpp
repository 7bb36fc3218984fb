#include "scene/evaluation/prepare.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "scene/evaluation/framing.hpp"
#include "scene/evaluation/materials.hpp"
#include "scene/evaluation/particles.hpp"
#include "scene/evaluation/placer.hpp"
#include "scene/evaluation/riding.hpp"
#include "scene/evaluation/visibility.hpp"

namespace wavereel {
namespace {

void fixWhatNeverMoves(Scene& scene, std::span<const int> order) {
    const auto moves = [&](int object) { return object >= 0 && !scene.objects[object].fixed; };
    for (const int index : order) {
        Object& object = scene.objects[index];
        const Placement& placement = object.placement;
        const bool isAnimated =
            placement.position.usesTime() || placement.aimValue.usesTime() || placement.scale.usesTime();
        object.goesWithBody =
            object.isDynamic() || (placement.parent >= 0 && scene.objects[placement.parent].goesWithBody);
        if (isAnimated || object.isDynamic() || std::ranges::any_of(placement.dependencies(), moves)) continue;
        if (object.rides() && (changesShape(scene, scene.objects[placement.surface]) || object.ride.tilt.usesTime() ||
                               object.ride.sway.usesTime()))
            continue;
        object.fixed = std::make_shared<Placed>(Placer(scene, 0).placed(index));
    }
}

void measureObjects(Scene& scene) {
    std::map<std::pair<const Model*, std::vector<int>>, Bounds> clips;
    for (Object& object : scene.objects) {
        if (object.clips.empty()) {
            for (const auto& part : object.geometry.parts) object.bounds.add(part->bounds);
            continue;
        }
        const auto [known, isNew] = clips.try_emplace({object.geometry.model.get(), object.clips});
        if (isNew) known->second = clipBounds(*object.geometry.model, object.clips);
        object.bounds = known->second;
    }
}

/// The renderer works in floats, so a survey that is left where it lies is drawn about its own middle.
void chooseOrigin(Scene& scene) {
    scene.hasFarModels =
        std::ranges::any_of(scene.objects, [](const Object& each) { return each.geometry.origin() != glm::vec3(0); });
    if (scene.hasFarModels) scene.origin = originFor(measureRestBounds(scene));
}

/// As the masks of `ObjectState`.
struct ProjectorMasks {
    uint8_t ignoredBy = 0;
    uint8_t silhouetteOf = 0;
    uint8_t casterOf = 0;

    void add(const ProjectorMasks& other) {
        ignoredBy |= other.ignoredBy;
        silhouetteOf |= other.silhouetteOf;
        casterOf |= other.casterOf;
    }

    auto operator<=>(const ProjectorMasks&) const = default;
};

std::vector<ProjectorMasks> projectorMasks(const Scene& scene, std::span<const int> order) {
    std::vector<ProjectorMasks> masks(scene.objects.size());
    std::unordered_map<std::string_view, ProjectorMasks> byName;
    for (size_t index = 0; index < scene.projectors.size(); ++index) {
        const Projector& projector = scene.projectors[index];
        const auto bit = static_cast<uint8_t>(1U << index);
        for (const std::string& name : projector.ignore) byName[name].add({.ignoredBy = bit});
        for (const std::string& name : projector.silhouette) byName[name].add({bit, bit, bit});
        if (projector.placement.parent < 0) continue;
        const uint8_t caster = projector.cookie == CookieType::Silhouette ? 0 : bit;
        masks[projector.placement.parent].add({.ignoredBy = bit, .casterOf = caster});
    }
    for (const int index : order) {
        const Object& object = scene.objects[index];
        for (const std::string* name : {&object.name, &object.layer}) {
            if (const auto found = byName.find(*name); found != byName.end()) masks[index].add(found->second);
        }
        if (object.placement.parent >= 0 && !object.placement.follows) masks[index].add(masks[object.placement.parent]);
    }
    return masks;
}

/// Sorts objects into batches, and gathers the materials that they bring along.
class Batcher {
public:
    explicit Batcher(Scene& scene) : scene_(scene) {}

    void add(int index, const ProjectorMasks& masks) {
        const Object& object = scene_.objects[index];
        if (object.geometry.parts.empty() || object.count == 0 || object.isNeverVisible) return;
        const bool isFixed = object.fixed && object.hider < 0;
        const bool staysAlone =
            !object.clips.empty() || shiftsMaterial(scene_, object) || materialsUseCopy(scene_, object);
        const Key key{staysAlone ? index : -1,
                      object.geometry.model.get(),
                      object.geometry.parts[0].get(),
                      object.materials,
                      object.listsMaterials,
                      object.layer,
                      object.casting,
                      object.receivesShadows,
                      masks,
                      isFixed};
        const auto [place, isNew] = places_.try_emplace(key, scene_.batches.size());
        if (isNew) scene_.batches.push_back({.parts = partsOf(object, masks), .fixed = isFixed && !staysAlone});

        Batch& batch = scene_.batches[place->second];
        batch.objects.push_back(index);
        batch.copies += object.count;
        if (!batch.fixed) return;
        const std::vector<glm::mat4>& copies = object.fixed->worldFromObject;
        for (ObjectState& part : batch.parts) {
            part.worldFromObject.insert(part.worldFromObject.end(), copies.begin(), copies.end());
        }
    }

private:
    using Key = std::tuple<int, const Model*, const Mesh*, const std::vector<int>&, bool, std::string_view, Casting,
                           bool, ProjectorMasks, bool>;

    std::vector<ObjectState> partsOf(const Object& object, const ProjectorMasks& masks) {
        std::vector<ObjectState> parts;
        parts.reserve(object.geometry.parts.size());
        for (const auto& [part, material] : object.surfaces()) {
            parts.push_back({.mesh = object.geometry.parts[part],
                             .material = material >= 0 ? material : ownMaterial(object.geometry.model.get(), part),
                             .name = object.name,
                             .layer = object.layer,
                             .casting = object.casting,
                             .receivesShadows = object.receivesShadows,
                             .ignoredBy = masks.ignoredBy,
                             .silhouetteOf = masks.silhouetteOf,
                             .casterOf = masks.casterOf});
        }
        return parts;
    }

    /// Of a part of a model, or the default one without a model.
    int ownMaterial(const Model* model, size_t part) {
        const ModelMaterial* material = model != nullptr ? &model->materials[model->parts[part].material] : nullptr;
        const auto next = static_cast<int>(scene_.materials.size() + scene_.modelMaterials.size());
        const auto [known, isNew] = materials_.try_emplace(material, next);
        if (isNew) scene_.modelMaterials.push_back(material != nullptr ? materialOf(*material) : MaterialState());
        return known->second;
    }

    Scene& scene_;
    std::map<Key, size_t> places_;
    std::unordered_map<const ModelMaterial*, int> materials_;
};

std::shared_ptr<const ImageStack> cookiesOf(std::span<const Light> lights) {
    ImageStack cookies;
    for (const Light& light : lights) {
        if (light.cookie) cookies.push_back(light.cookie);
    }
    return cookies.empty() ? nullptr : std::make_shared<const ImageStack>(std::move(cookies));
}

bool isTransparent(const Background& background) {
    const AnimatedNumber& alpha = (background.backdrop ? *background.backdrop : background.color).parts[3];
    return (background.type == BackgroundType::Color || background.backdrop) &&
           (!alpha.isConstant() || alpha.at({}) < 1);
}

}  // namespace

bool shiftsMaterial(const Scene& scene, const Object& object) {
    return object.geometry.origin() != glm::vec3(0) &&
           std::ranges::any_of(object.materials, [&](int each) { return scene.materials[each].usesModelSpace(); });
}

bool materialsUseCopy(const Scene& scene, const Object& object) {
    return std::ranges::any_of(object.materials, [&](int each) { return scene.materials[each].usesCopy; });
}

void prepareScene(Scene& scene, std::span<const int> order) {
    prepareVisibility(scene, order);
    measureObjects(scene);
    indexRiddenSurfaces(scene);
    chooseOrigin(scene);
    measureFootprints(scene, order);
    fixWhatNeverMoves(scene, order);

    const std::vector<ProjectorMasks> masks = projectorMasks(scene, order);
    Batcher batcher(scene);
    for (size_t index = 0; index < masks.size(); ++index) batcher.add(static_cast<int>(index), masks[index]);

    prepareEmitters(scene);
    scene.lightCookies = cookiesOf(scene.lights);
    scene.transparent = isTransparent(scene.background);
    scene.restBounds = measureRestBounds(scene);
    if (scene.restBounds.empty()) scene.restBounds = measureFramedParticles(scene, {});
    if (scene.camera.framing) frameCamera(scene);
}

}  // namespace wavereel
