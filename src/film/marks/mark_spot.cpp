#include "film/marks/mark_spot.hpp"

#include <algorithm>

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "assets/mesh/geometry.hpp"
#include "film/loading/loaded_scene.hpp"
#include "scene/evaluation/evaluate.hpp"
#include "scene/evaluation/visibility.hpp"

namespace wavereel {

MarkSpot::MarkSpot(const MarkPoint& point, const ShownView& view, double frameTime)
    : point_(point),
      view_(view),
      frameTime_(frameTime),
      placer_(view.loaded->scene(), view.state->time, view.loaded->tracks(), frameTime) {
    const std::vector<Object>& objects = view.loaded->scene().objects;
    const auto found = std::ranges::find(objects, point.object, &Object::name);
    if (point.object.empty() || found == objects.end() || point.copy >= found->count) return;
    index_ = static_cast<int>(found - objects.begin());
    if (isVisible(view.loaded->scene(), index_, instant())) object_ = &*found;
}

glm::mat4 MarkSpot::worldFromOwnSpace() {
    if (object_ == nullptr) return glm::translate(glm::mat4(1), placer_.measured(glm::dvec3(0)));
    return placer_.placed(index_).worldFromOwnSpace(point_.copy);
}

glm::vec3 MarkSpot::position() {
    if (object_ == nullptr) return placer_.measured(point_.point ? point_.point->exact(instant()) : glm::dvec3(0));
    if (!changesShape(view_.loaded->scene(), *object_))
        return placer_.worldFromObject(index_)[point_.copy] * glm::vec4(meshPoint(), 1);
    return point_.point ? surface().carried(point_.copy, meshPoint())
                        : surface().carriedMiddle(point_.copy, meshPoint());
}

std::optional<SurfaceFrame> MarkSpot::frameNear(const glm::dvec3& ownPoint) {
    const auto hit = view_.loaded->trianglesOf(*object_).nearestTo(ownPoint - glm::dvec3(object_->geometry.origin()));
    return hit ? std::optional(frameAt(*hit)) : std::nullopt;
}

SurfaceFrame MarkSpot::frameAt(const TriangleTree::Hit& hit) {
    return surface().frameAt(point_.copy, hit);
}

std::optional<glm::vec3> MarkSpot::towards(const MarkDirection& direction) {
    std::optional<SurfaceFrame> frame;
    if (direction.needsSurface()) {
        if (object_ != nullptr) frame = frameNear(glm::dvec3(meshPoint()) + glm::dvec3(object_->geometry.origin()));
        if (!frame) return std::nullopt;
    }
    const std::optional<glm::vec3> lit = direction.needsLight() ? towardsLight(direction.light) : glm::vec3(0);
    if (!lit) return std::nullopt;
    switch (direction.bearing) {
        case Bearing::Normal:
        case Bearing::Tangent:
        case Bearing::Bitangent: return vectorOf(*frame, direction.bearing);
        case Bearing::Light: return lit;
        case Bearing::Camera: return towardsCamera();
        case Bearing::Reflection: return glm::reflect(-*lit, frame->normal);
        case Bearing::Halfway: return unitOr(*lit + towardsCamera(), glm::vec3(0));
        case Bearing::Vector: return direction.vector.at(instant());
        case Bearing::Point: break;
    }
    MarkSpot target(direction.target, view_, frameTime_);
    return target.exists() ? std::optional(target.position() - position()) : std::nullopt;
}

const LightState* MarkSpot::light(const std::string& name) const {
    const std::vector<LightState>& lights = view_.state->lights;
    const auto found = name.empty() ? lights.begin() : std::ranges::find(lights, name, &LightState::name);
    return found == lights.end() ? nullptr : &*found;
}

MovingSurface& MarkSpot::surface() {
    if (!surface_) {
        surface_.emplace(view_.loaded->scene(), *object_, view_.loaded->trianglesOf(*object_),
                         placer_.worldFromObject(index_), instant(),
                         ShaderCamera{.find = [this] { return view_.state->camera; }, .isForScreen = true});
    }
    return *surface_;
}

glm::vec3 MarkSpot::meshPoint() const {
    if (point_.point) return point_.point->exact(instant()) - glm::dvec3(object_->geometry.origin());
    Bounds bounds;
    for (const auto& part : object_->geometry.parts) bounds.add(part->bounds);
    return bounds.empty() ? glm::vec3(0) : bounds.center();
}

std::optional<glm::vec3> MarkSpot::towardsLight(const std::string& name) {
    const LightState* source = light(name);
    if (source == nullptr) return std::nullopt;
    if (source->type == LightType::Directional) return -glm::vec3(source->worldFromLight[2]);
    return unitOr(glm::vec3(source->worldFromLight[3]) - position(), glm::vec3(0));
}

glm::vec3 MarkSpot::towardsCamera() {
    Placer placer(view_.own->scene(), placer_.time(), view_.own->tracks(), frameTime_);
    const LensState lens = evaluateCamera(view_.own->scene().camera, placer);
    if (lens.orthoSize > 0) return -glm::vec3(lens.worldFromView[2]);
    return unitOr(glm::vec3(lens.worldFromView[3]) - position(), glm::vec3(0));
}

std::optional<glm::vec2> pixelOfPoint(const glm::vec3& point, const LensState& camera, const Box& box) {
    const glm::vec3 seen(glm::inverse(camera.worldFromView) * glm::vec4(point, 1));
    if (seen.z < camera.near) return std::nullopt;
    const float halfHeight =
        camera.orthoSize > 0 ? camera.orthoSize : seen.z * std::tan(glm::radians(camera.fovDegrees) / 2);
    return box.center() + glm::vec2(seen.x, -seen.y) * (box.size.y / 2 / halfHeight);
}

glm::vec3 vectorOf(const SurfaceFrame& frame, Bearing bearing) {
    if (bearing == Bearing::Normal) return frame.normal;
    return bearing == Bearing::Tangent ? frame.tangent : frame.bitangent;
}

}  // namespace wavereel
