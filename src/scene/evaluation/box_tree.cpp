#include "scene/evaluation/box_tree.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace wavereel {

BoxTree::BoxTree(std::span<const Bounds> items) {
    if (items.empty()) return;
    std::vector<Item> sorted;
    sorted.reserve(items.size());
    Bounds centers;
    for (uint32_t number = 0; number < items.size(); ++number) {
        const glm::vec3 center = items[number].center();
        sorted.push_back({number, std::isfinite(center.x + center.y + center.z) ? center : glm::vec3(0)});
        centers.add(sorted.back().center);
    }
    boxes_.resize(2 * std::bit_ceil((items.size() + 3) / 4));
    build({.count = items.size()}, items, sorted, centers);
    order_.reserve(items.size());
    for (const Item& item : sorted) order_.push_back(item.number);
}

const Bounds& BoxTree::build(const Node& node, std::span<const Bounds> boxes, std::vector<Item>& items,
                             Bounds centers) {
    Bounds& box = boxes_[node.index];
    Item* first = &items[node.first];
    if (node.isLeaf()) {
        for (const Item* item = first; item != first + node.count; ++item) box.add(boxes[item->number]);
        return box;
    }
    const glm::vec3 size = centers.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    Item* middle = first + node.low().count;
    std::nth_element(first, middle, first + node.count,
                     [axis](const Item& a, const Item& b) { return a.center[axis] < b.center[axis]; });
    Bounds upper = centers;
    centers.high[axis] = upper.low[axis] = middle->center[axis];
    box = build(node.low(), boxes, items, centers);
    box.add(build(node.high(), boxes, items, upper));
    return box;
}

BoxTree::Prospect BoxTree::prospectOf(const Node& node, const Search& search) const {
    const Bounds box = boxes_[node.index].transformed(search.spaceFromItems);
    glm::vec3 gap = glm::max(glm::max(box.low, -box.high), 0.0f);
    if (search.ignoresHeight) gap.y = 0;
    return {node, glm::length(gap), box.high.y};
}

}  // namespace wavereel
