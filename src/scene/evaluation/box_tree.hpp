#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "core/bounds.hpp"

namespace wavereel {

/// How near a point is to the origin of a search, and how high.
struct Nearness {
    float distance = std::numeric_limits<float>::infinity();
    float height = std::numeric_limits<float>::lowest();
};

/// A hierarchy of boxes around numbered items.
class BoxTree {
public:
    /// A search for the point that is nearest to the origin of some space.
    struct Search {
        glm::mat4 spaceFromItems{1};
        bool ignoresHeight = false;  ///< Distances are along x and z only.
        float slack = 0;             ///< Of points that are as near but for this, the highest wins.
    };

    BoxTree() = default;
    explicit BoxTree(std::span<const Bounds> items);

    /// Around all items; empty without any.
    Bounds bounds() const { return boxes_.empty() ? Bounds() : boxes_.front(); }

    /// Calls `tryItem(number)` for each item whose box could hold a better point than `best`, which it may improve.
    template <class TryItem>
    void visit(const Search& search, const Nearness& best, const TryItem& tryItem) const {
        if (!order_.empty()) descend(prospectOf({.count = order_.size()}, search), search, best, tryItem);
    }

private:
    struct Item {
        uint32_t number = 0;
        glm::vec3 center;
    };

    /// Node n has the children 2n + 1 and 2n + 2, with half of its items each.
    struct Node {
        size_t index = 0;
        size_t first = 0;
        size_t count = 0;

        bool isLeaf() const { return count <= 4; }
        Node low() const { return {2 * index + 1, first, count / 2}; }
        Node high() const { return {2 * index + 2, first + count / 2, count - count / 2}; }
    };

    /// The best that a node's box could hold.
    struct Prospect {
        Node node;
        float distance = 0;
        float height = 0;

        bool mayBeat(const Nearness& best, float slack) const {
            return distance < best.distance - slack ||
                   (distance <= best.distance + slack && height > best.height + slack);
        }
    };

    const Bounds& build(const Node& node, std::span<const Bounds> boxes, std::vector<Item>& items, Bounds centers);
    Prospect prospectOf(const Node& node, const Search& search) const;

    template <class TryItem>
    void descend(const Prospect& prospect, const Search& search, const Nearness& best, const TryItem& tryItem) const {
        if (!prospect.mayBeat(best, search.slack)) return;
        const Node& node = prospect.node;
        if (node.isLeaf()) {
            for (size_t index = 0; index < node.count; ++index) tryItem(order_[node.first + index]);
            return;
        }
        Prospect nearer = prospectOf(node.low(), search);
        Prospect further = prospectOf(node.high(), search);
        if (further.distance < nearer.distance) std::swap(nearer, further);
        descend(nearer, search, best, tryItem);
        descend(further, search, best, tryItem);
    }

    std::vector<uint32_t> order_;
    std::vector<Bounds> boxes_;
};

}  // namespace wavereel
