#include "film/timeline/mark_checks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"

namespace wavereel {
namespace {

class MarkChecker {
public:
    MarkChecker(const Scene& scene, const Overlay& overlay, Diagnostics& diagnostics)
        : scene_(scene), overlay_(overlay), diagnostics_(diagnostics) {}

    void check(const MarkOverlay& mark) const {
        if (isInFilm()) return refuse(R"(a mark lies in a scene, and so belongs in its shot's "overlays")");
        checkView(mark.style.view, true);
        for (const MarkPoint* point : overlay_.points()) checkCopy(*point);
        for (const MarkDirection& direction : mark.directions) {
            if (direction.needsLight()) lightNamed(direction.light);
        }
        if (const Light* light = mark.spot.empty() ? nullptr : lightNamed(mark.spot)) {
            if (light->type != LightType::Spot) refuse(fmt::format(R"("{}" is no spot, and has no cone)", light->name));
        }
        const Object* object = objectOf(mark.origin);
        const bool needsMesh =
            mark.shape == MarkShape::Normals || std::ranges::any_of(mark.directions, &MarkDirection::needsSurface);
        if (needsMesh && object && object->geometry.parts.empty())
            refuse(fmt::format(R"("{}" has no "mesh", and so no normals)", object->name));
    }

    void check(const MagnifierOverlay& magnifier) const {
        check(Pointee{magnifier.target, magnifier.view}, magnifier.target.isGiven());
    }

    void check(const Pointee& target, bool needsCamera = false) const {
        if (isInFilm() && target.isGiven())
            return refuse(R"(what points into a scene belongs in its shot's "overlays")");
        checkView(target.view, needsCamera);
        checkCopy(target);
    }

private:
    bool isInFilm() const { return !scene_.presentation.shots.empty(); }
    void refuse(const std::string& message) const { diagnostics_.error(overlay_.where, message); }

    const Object* objectOf(const MarkPoint& point) const {
        const auto found = std::ranges::find(scene_.objects, point.object, &Object::name);
        return found == scene_.objects.end() ? nullptr : &*found;
    }

    void checkView(std::optional<int> index, bool needsCamera) const {
        const std::vector<SceneView>& views = scene_.presentation.views;
        if (!index) return;
        if (*index >= std::ssize(views))
            return refuse(fmt::format(R"(there is no view {}: "views" has {}, counted from 0)", *index, views.size()));
        if (needsCamera && views[*index].mode.value_or(View{}).mode >= ViewMode::ShadowMap)
            refuse(fmt::format("view {} shows a map, in which a point of the scene has no place", *index));
    }

    void checkCopy(const MarkPoint& point) const {
        const Object* object = objectOf(point);
        if (!object || point.copy == 0 || point.copy < object->count) return;
        refuse(fmt::format(R"(there is no copy {}: "{}" has {}, counted from 0)", point.copy, object->name,
                           object->count));
    }

    const Light* lightNamed(const std::string& name) const {
        std::vector<std::string> names;
        for (const Light& light : scene_.lights) {
            if (name.empty() || light.name == name) return &light;
            names.push_back(light.name);
        }
        refuse(name.empty() ? "the scene has no light to point at"
                            : fmt::format(R"(no light "{}"{})", name, closestHint(name, names)));
        return nullptr;
    }

    const Scene& scene_;
    const Overlay& overlay_;
    Diagnostics& diagnostics_;
};

}  // namespace

void checkMarks(const Scene& scene, Diagnostics& diagnostics) {
    for (const Overlay& overlay : scene.presentation.overlays) {
        const MarkChecker checker(scene, overlay, diagnostics);
        if (const auto* mark = std::get_if<MarkOverlay>(&overlay.content)) checker.check(*mark);
        if (const auto* magnifier = std::get_if<MagnifierOverlay>(&overlay.content)) checker.check(*magnifier);
        for (const Pointee* target : overlay.pointees()) checker.check(*target);
    }
}

}  // namespace wavereel
