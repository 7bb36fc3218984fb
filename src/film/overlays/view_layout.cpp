#include "film/overlays/view_layout.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace wavereel {
namespace {

/// The part of a frame between two corners, given in parts of its size. Neighbours meet without a gap.
Box partOfFrame(const Box& frame, glm::vec2 low, glm::vec2 high) {
    const glm::vec2 origin = glm::min(glm::round(low * frame.size), frame.size - 1.0f);
    return {origin, glm::clamp(glm::round(high * frame.size), origin + 1.0f, frame.size) - origin};
}

/// Up to three parts lie in a row along the frame's longer side; more make a grid.
Box splitCell(const Box& frame, int index, int count) {
    const int across = count <= 3 ? count : static_cast<int>(std::ceil(std::sqrt(count)));
    const int row = index / across;
    glm::ivec2 cell(index % across, row);
    glm::ivec2 cells(std::min(across, count - row * across), (count + across - 1) / across);
    if (count <= 3 && frame.size.y > frame.size.x) {
        std::swap(cell.x, cell.y);
        std::swap(cells.x, cells.y);
    }
    return partOfFrame(frame, glm::vec2(cell) / glm::vec2(cells), glm::vec2(cell + 1) / glm::vec2(cells));
}

glm::vec3 wipeEdge(const Box& frame, float position, float degrees) {
    const glm::vec2 direction(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
    const float sweep = glm::dot(glm::abs(direction), frame.size);
    return {direction, -glm::dot(direction, frame.center()) - (position - 0.5f) * sweep};
}

}  // namespace

Box insetBox(const SceneView& view, Size frame) {
    const ViewMode mode = view.mode.value_or(View{}).mode;
    const bool square = mode == ViewMode::ShadowMap || mode == ViewMode::PackedShadowMap || mode == ViewMode::Cookie;
    const Box whole = boxOf(frame);
    const glm::vec2 shape = square ? glm::vec2(std::min(frame.width, frame.height)) : whole.size;
    Box box = whole.grown(-look::margin * look::unitOf(frame))
                  .place(glm::max(glm::round(shape * view.size), 1.0f), *view.inset);
    box.origin = glm::clamp(box.origin, glm::vec2(0), whole.size - box.size);
    return box;
}

Box boxOfView(std::span<const SceneView> views, size_t index, std::span<const Box> insets, Size frame, double time) {
    const SceneView& view = views[index];
    const Box whole = boxOf(frame);
    if (view.wipe) return whole;
    if (view.inset) return insets[index];
    if (view.rect) return partOfFrame(whole, *view.rect, glm::vec2(*view.rect) + glm::vec2(view.rect->z, view.rect->w));
    const auto partsAmong = [&](std::span<const SceneView> some) {
        return static_cast<int>(std::ranges::count_if(
            some, [&](const SceneView& each) { return each.isSplit() && each.showing.period.contains(time); }));
    };
    return splitCell(whole, partsAmong(views.first(index)), partsAmong(views));
}

std::vector<ViewPlace> placeViews(std::span<const SceneView> views, std::span<const Box> insets, Size frame,
                                  double time) {
    const Box whole = boxOf(frame);
    std::vector<ViewPlace> splits;
    std::vector<ViewPlace> wipes;
    std::vector<ViewPlace> windows;
    for (const SceneView& view : views) {
        if (!view.showing.period.contains(time)) continue;
        const auto index = static_cast<int>(&view - views.data());
        ViewPlace place{.index = index,
                        .box = boxOfView(views, index, insets, frame, time),
                        .opacity = presenceAt(view.showing, time) * view.showing.opacity.at({time})};
        if (view.wipe) {
            const float position = view.wipe->at({time});
            place.edge = wipeEdge(whole, std::max(position, -0.1f), view.angle);
            if (position < 1) wipes.push_back(place);
            continue;
        }
        (view.isSplit() ? splits : windows).push_back(place);
    }

    std::vector<ViewPlace> places;
    const bool hidden =
        !splits.empty() && std::ranges::all_of(splits, [](const ViewPlace& each) { return each.opacity >= 1; });
    if (!hidden) places.push_back({.box = whole});
    for (const auto* group : {&splits, &wipes, &windows}) {
        std::ranges::copy_if(*group, std::back_inserter(places),
                             [](const ViewPlace& each) { return each.opacity > 0; });
    }
    return places;
}

}  // namespace wavereel
