#include "film/timeline/composition.hpp"

#include <algorithm>

#include "film/timeline/mark_checks.hpp"
#include "scene/evaluation/widening.hpp"

namespace wavereel {
namespace {

void requireSubject(const View& view, const LoadedScene& loaded) {
    if (view.mode != ViewMode::Color) findSubject(view, loaded.stateAt(0));
}

Hash hashOfView(const View& view) {
    return hashNumbers(view.mode, view.frusta).then(view.subject);
}

/// Passes cannot be mixed, so a panel replaces those under it once it is half opaque.
bool givesAovs(const Panel& panel, std::span<const Panel> under) {
    const auto overlaps = [&](const Panel& other) {
        const glm::ivec2 offset = other.origin - panel.origin;
        const Region shared = clipped({offset.x, offset.y, other.size.width, other.size.height}, panel.size);
        return shared.width > 0 && shared.height > 0;
    };
    return panel.opacity >= 0.5f || std::ranges::none_of(under, overlaps);
}

}  // namespace

Composition::Composition(std::shared_ptr<const LoadedScene> loaded, double until, GraphicsCache& cache,
                         ReelContext& context)
    : fps_(context.fps), own_{std::move(loaded), context.view} {
    std::shared_ptr<Graphics>& graphics = cache[own_.loaded->sourceApartFrom({"camera", "audio"})];
    if (!graphics) graphics = std::make_shared<Graphics>(scene().presentation, context);
    graphics_ = graphics;
    context.scenes.willShow(*own_.loaded, until, fps_);
    context.attempt({}, [&] { requireSubject(own_.view, *own_.loaded); });
    for (const SceneView& view : scene().presentation.views)
        context.attempt(view.where, [&] { addView(view, until, context); });
    checkMarks(scene(), context.load.diagnostics);
}

void Composition::addView(const SceneView& view, double until, const ReelContext& context) {
    Source source{context.scenes.changed(*own_.loaded, view.overrides), view.mode.value_or(own_.view)};
    source.view.frusta = view.frusta || own_.view.frusta;
    context.scenes.willShow(*source.loaded, until, fps_);
    requireSubject(source.view, *source.loaded);
    views_.push_back(std::move(source));
}

void Composition::addTo(FramePlan& plan, double time, float opacity, float graphicsOpacity) const {
    const std::vector<ViewPlace> places = graphics_->views().placesAt(time);
    plan.panels.reserve(plan.panels.size() + places.size());
    std::vector<ShownView> shown;
    for (const ViewPlace& place : places) {
        const auto& [loaded, view] = place.index < 0 ? own_ : views_[place.index];
        Panel& panel = plan.panels.emplace_back(
            Panel{.view = view,
                  .samples = loaded->scene().output.samples,
                  .origin = place.box.origin,
                  .size = {static_cast<int>(place.box.size.x), static_cast<int>(place.box.size.y)},
                  .edge = place.edge,
                  .opacity = opacity * place.opacity});
        // A depth or a normal that is averaged over time means nothing.
        if (view.mode == ViewMode::Color) {
            panel.instants = loaded->exposureAt(time, fps_);
            const bool hasEffects = !loaded->scene().camera.effects.empty();
            if (hasEffects && panel.instants.size() > 1) panel.atFrameTime = loaded->stateAt(time);
        } else {
            panel.instants.push_back(loaded->stateAt(time));
        }
        if (plan.aovs.any() && givesAovs(panel, std::span(plan.panels).first(plan.panels.size() - 1))) {
            const bool showsMap = view.mode >= ViewMode::ShadowMap;
            panel.aovInstants = showsMap ? std::vector<SceneState>(1) : loaded->aovInstantsAt(time, fps_, plan.aovs);
        }
        const Widening widening(loaded->scene(), panel.size);
        for (SceneState& state : panel.aovInstants) widening.apply(state);
        for (SceneState& state : panel.instants) widening.apply(state);
        if (panel.atFrameTime) widening.apply(*panel.atFrameTime);
        shown.push_back({place.index, loaded.get(), &panel.instants[panel.instants.size() / 2], place.box,
                         place.opacity, own_.loaded.get(), view.mode < ViewMode::ShadowMap ? &panel.marks : nullptr});
    }

    const Canvas canvas = graphics_->canvasOn(plan.sprites).faded(graphicsOpacity);
    graphics_->views().drawTrim(canvas, places);
    graphics_->draw(canvas, time, shown);
}

Hash Composition::hash(const FrameSpan& span) const {
    Hash hash = own_.loaded->hash().then(hashOfView(own_.view));
    for (const Source& view : views_) hash = hash.then(view.loaded->hash());
    return hash.then(hashNumbers(span.origin, span.frames.first, span.frames.last)).then(graphics_->hash(span));
}

int64_t Composition::planningBytes() const {
    int64_t bytes = own_.loaded->exposureBytes();
    for (const Source& view : views_) bytes += view.loaded->exposureBytes();
    return bytes;
}

}  // namespace wavereel
