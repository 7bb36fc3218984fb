#include "film/composition.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "film/graphics/view_trim.hpp"

namespace wavereel {
namespace {

void requireSubject(const View& view, const Take& take) {
    if (view.mode != ViewMode::Color) findSubject(view, take.stateAt(0));
}

Hash hashOfView(const View& view) {
    return hashNumbers(view.mode, view.frusta).then(view.subject);
}

}  // namespace

Composition::Composition(std::shared_ptr<const Take> take, double until, Studio& studio)
    : fps_(studio.fps()),
      own_{std::move(take), studio.view()},
      graphics_(studio.graphicsFor(*own_.take)),
      hash_(own_.take->hash().then(hashOfView(own_.view))) {
    studio.takes().willShow(*own_.take, until, fps_);
    studio.attempt({}, [&] { requireSubject(own_.view, *own_.take); });
    for (const SceneView& view : scene().presentation.views)
        studio.attempt(view.where, [&] { addView(view, until, studio); });
    checkLabels(studio);
}

void Composition::addView(const SceneView& view, double until, const Studio& studio) {
    Source source{studio.takes().changed(*own_.take, view.overrides), view.mode.value_or(own_.view)};
    source.view.frusta = view.frusta || own_.view.frusta;
    studio.takes().willShow(*source.take, until, fps_);
    requireSubject(source.view, *source.take);

    labels_.push_back(labelOfView(view, studio.size(), graphics_->typesetter()));
    hash_ = hash_.then(source.take->hash()).then(labels_.back().hash());
    views_.push_back(std::move(source));
}

void Composition::checkLabels(const Studio& studio) const {
    const Presentation& presentation = scene().presentation;
    for (const Overlay& overlay : presentation.overlays) {
        const auto* label = std::get_if<LabelOverlay>(&overlay.content);
        if (!label) continue;
        if (label->view && *label->view >= static_cast<int>(presentation.views.size())) {
            studio.load().diagnostics.error(
                overlay.where, fmt::format(R"(there is no view {}: "views" has {}, counted from 0)", *label->view,
                                           presentation.views.size()));
        }
        const auto object = std::ranges::find(scene().objects, label->object, &Object::name);
        if (object != scene().objects.end() && label->copy > 0 && label->copy >= object->count) {
            studio.load().diagnostics.error(
                overlay.where, fmt::format(R"(there is no copy {}: "{}" has {}, counted from 0)", label->copy,
                                           object->name, object->count));
        }
    }
}

void Composition::addTo(FramePlan& plan, double time, float opacity, float graphicsOpacity) const {
    const std::vector<SceneView>& views = scene().presentation.views;
    const std::vector<ViewPlace> places = placeViews(views, plan.size, time);
    plan.panels.reserve(plan.panels.size() + places.size());
    std::vector<ShownView> shown;
    for (const ViewPlace& place : places) {
        const auto& [take, view] = place.index < 0 ? own_ : views_[place.index];
        Panel& panel = plan.panels.emplace_back(
            Panel{.view = view,
                  .samples = take->scene().output.samples,
                  .origin = place.box.origin,
                  .size = {static_cast<int>(place.box.size.x), static_cast<int>(place.box.size.y)},
                  .edge = place.edge,
                  .opacity = opacity * place.opacity});
        // A depth or a normal that is averaged over time means nothing.
        if (view.mode == ViewMode::Color) {
            panel.instants = take->exposureAt(time, fps_);
            const bool hasEffects = !take->scene().camera.effects.empty();
            if (hasEffects && panel.instants.size() > 1) panel.atFrameTime = take->stateAt(time);
        } else {
            panel.instants.push_back(take->stateAt(time));
        }
        shown.push_back(
            {place.index, take.get(), &panel.instants[panel.instants.size() / 2], place.box, place.opacity});
    }

    const Canvas canvas = graphics_->canvasOn(plan.sprites).faded(graphicsOpacity);
    drawViewTrim(canvas, views, labels_, places);
    graphics_->draw(canvas, time, shown);
}

Hash Composition::hash(const FrameSpan& span) const {
    return hash_.then(hashNumbers(span.origin, span.frames.first, span.frames.last)).then(graphics_->hash(span));
}

int64_t Composition::planningBytes() const {
    int64_t bytes = own_.take->exposureBytes();
    for (const Source& view : views_) bytes += view.take->exposureBytes();
    return bytes;
}

}  // namespace wavereel
