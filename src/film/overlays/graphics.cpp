#include "film/overlays/graphics.hpp"

#include <algorithm>
#include <deque>

namespace wavereel {
namespace {

void separateCaptions(const Graphics* film, std::span<const GraphicsInShots> scenes, Size frame) {
    const auto hasCaptions = [](const GraphicsInShots& scene) { return scene.graphics->hasCaptions(); };
    if (!film || !film->hasCaptions() || std::ranges::none_of(scenes, hasCaptions)) return;
    const Occupancy ofFilm = film->occupancyOfCaptions();
    for (const GraphicsInShots& scene : scenes) {
        Occupancy seen({}, frame);
        seen.share(ofFilm, scene.shots);
        scene.graphics->stackCaptionsPast(seen);
    }
}

void arrangeTogether(Graphics* film, std::span<const GraphicsInShots> scenes, const ReelContext& context) {
    Occupancy ofFilm = film ? film->occupancyOfCaptions() : Occupancy({}, context.size);
    std::vector<Occupancy> ofScenes;
    ofScenes.reserve(scenes.size());
    for (const GraphicsInShots& scene : scenes) {
        Occupancy& occupancy = ofScenes.emplace_back(scene.graphics->occupancyOfCaptions());
        occupancy.share(ofFilm, scene.shots);
        std::vector<SharedTime> reversed(scene.shots.size());
        std::ranges::transform(scene.shots, reversed.begin(), &SharedTime::reversed);
        ofFilm.share(occupancy, std::move(reversed));
    }
    if (film) film->arrange(ofFilm, context);
    for (size_t index = 0; index < scenes.size(); ++index) scenes[index].graphics->arrange(ofScenes[index], context);
}

}  // namespace

void arrangeGraphics(Graphics* film, std::span<const GraphicsInShots> scenes, Size fullSize,
                     const ReelContext& context) {
    separateCaptions(film, scenes, context.size);
    const auto hasWork = [](const GraphicsInShots& scene) { return scene.graphics->hasAnythingToArrange(); };
    if (!(film && film->hasAnythingToArrange()) && std::ranges::none_of(scenes, hasWork)) return;
    if (fullSize == context.size) return arrangeTogether(film, scenes, context);

    ReelContext full = context;
    full.size = fullSize;
    std::deque<Graphics> models;
    const auto modelOf = [&](const Graphics& graphics) { return &models.emplace_back(graphics.presentation(), full); };
    Graphics* filmModel = film ? modelOf(*film) : nullptr;
    std::vector<GraphicsInShots> sceneModels(scenes.begin(), scenes.end());
    for (GraphicsInShots& scene : sceneModels) scene.graphics = modelOf(*scene.graphics);
    if (context.load.diagnostics.hasErrors()) return;  // Then they need not hold the same overlays.

    separateCaptions(filmModel, sceneModels, fullSize);
    arrangeTogether(filmModel, sceneModels, full);
    if (film) film->arrangeLike(*filmModel, context);
    for (size_t index = 0; index < scenes.size(); ++index)
        scenes[index].graphics->arrangeLike(*sceneModels[index].graphics, context);
}

}  // namespace wavereel
