#include "render/plan/layer_groups.hpp"

#include <algorithm>
#include <functional>

#include "core/regions.hpp"
#include "render/plan/overlap.hpp"
#include "render/plan/screen_area.hpp"

namespace wavereel {
namespace {

bool mayJoinGroup(const DrawItem& item) {
    return item.order != BlendOrder::Drawn;
}

/// Finds the groups among items of one queue that no grab parts.
class GroupPlanner {
public:
    GroupPlanner(ViewPlan& plan, size_t first, size_t end)
        : plan_(plan), first_(first), items_(std::span(plan.items).subspan(first, end - first)) {}

    void run() {
        // A run that holds an item which cannot join a group is better undone, as far as another order can do that.
        std::vector<TangledRun> runs = findRuns();
        bool anyMoved = false;
        for (const auto& [first, end] : runs) {
            const std::span<DrawItem> items = items_.subspan(first, end - first);
            if (!std::ranges::all_of(items, mayJoinGroup)) anyMoved |= moveHiddenAhead(items, plan_);
        }
        if (anyMoved) runs = findRuns();
        for (const auto& [first, end] : runs) addGroup(first, end);
    }

private:
    struct TangledRun {
        size_t first;
        size_t end;
    };

    std::vector<TangledRun> findRuns() const {
        const std::vector<size_t> reach = findTangles(items_, plan_);
        std::vector<TangledRun> runs;
        for (size_t first = 0; first < items_.size();) {
            size_t end = reach[first];
            for (size_t index = first; index < end; ++index) end = std::max(end, reach[index]);
            if (end > first) runs.push_back({first, end});
            first = std::max(end, first + 1);
        }
        return runs;
    }

    Region areaOf(const DrawItem& item) const {
        return screenAreaOf(*item.batch, plan_.camera.clipFromWorld, plan_.size);
    }

    /// Those that cannot join must go before or after all that do. They go before up to the first that overlaps no more
    /// of what was sorted after it than of what was sorted before. Returns its index.
    size_t findSplit(size_t first, size_t end) const {
        std::vector<Region> later(end - first + 1);
        for (size_t index = end; index-- > first;) {
            const Region own = mayJoinGroup(items_[index]) ? areaOf(items_[index]) : Region{};
            later[index - first] = enclosing(own, later[index - first + 1]);
        }
        Region earlier;
        for (size_t index = first; index < end; ++index) {
            const Region own = areaOf(items_[index]);
            if (mayJoinGroup(items_[index])) {
                earlier = enclosing(earlier, own);
            } else if (const size_t hidden = pixelsIn(sharedPart(own, earlier));
                       hidden > 0 && hidden >= pixelsIn(sharedPart(own, later[index - first]))) {
                return index;
            }
        }
        return end;
    }

    void addGroup(size_t first, size_t end) {
        const auto at = [&](size_t index) { return items_.begin() + static_cast<ptrdiff_t>(index); };
        if (!std::all_of(at(first), at(end), mayJoinGroup)) {
            const size_t split = findSplit(first, end);
            first = std::stable_partition(at(first), at(split), std::not_fn(mayJoinGroup)) - at(0);
            end = std::stable_partition(at(split), at(end), mayJoinGroup) - at(0);
        }
        // Each group costs several passes, so neighbours become one.
        if (lastEnd_ && std::all_of(at(*lastEnd_), at(first), mayJoinGroup)) {
            first = *lastEnd_;
        } else {
            plan_.layerGroups.push_back({.first = first_ + first});
        }
        LayerGroup& group = plan_.layerGroups.back();
        group.end = first_ + end;
        for (size_t index = first; index < end; ++index) group.area = enclosing(group.area, areaOf(items_[index]));
        lastEnd_ = end;
    }

    ViewPlan& plan_;
    size_t first_;
    std::span<DrawItem> items_;
    std::optional<size_t> lastEnd_;
};

}  // namespace

bool isLayered(std::span<const LayerGroup> groups, size_t item) {
    const auto group = std::ranges::upper_bound(groups, item, {}, &LayerGroup::end);
    return group != groups.end() && group->first <= item;
}

void planLayerGroups(ViewPlan& plan) {
    const std::vector<DrawItem>& items = plan.items;
    if (std::ranges::count(plan.blended(), BlendOrder::PerPixel, &DrawItem::order) == 0) return;
    const auto followsOn = [&](size_t index) {
        const DrawBatch* before = items[index - 1].batch;
        const DrawBatch* own = items[index].batch;
        return before != nullptr && own != nullptr && before->material->queue == own->material->queue &&
               std::ranges::count(plan.grabs, index, &Grab::beforeItem) == 0;
    };
    for (size_t first = plan.opaqueCount; first < items.size();) {
        size_t end = first + 1;
        while (end < items.size() && followsOn(end)) ++end;
        GroupPlanner(plan, first, end).run();
        first = end;
    }
    std::erase_if(plan.layerGroups, [](const LayerGroup& group) { return pixelsIn(group.area) == 0; });
}

}  // namespace wavereel
