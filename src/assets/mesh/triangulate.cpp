#include "assets/mesh/triangulate.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace wavereel {
namespace {

/// Positive for a left turn at `b`.
double turnOf(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Cuts off one corner at a time, where the triangle that it makes with its neighbours holds no other corner.
class EarClipper {
public:
    EarClipper(std::span<const glm::vec3> outline, std::vector<uint32_t>& triangles)
        : triangles_(triangles), left_(outline.size()) {
        // Dropping an axis, unlike a rotation, keeps corners that are in line exactly so.
        const glm::dvec3 facing = areaVector(outline);
        int axis = 0;
        for (const int other : {1, 2}) axis = std::abs(facing[other]) > std::abs(facing[axis]) ? other : axis;
        const double mirror = facing[axis] < 0 ? -1 : 1;
        const auto count = static_cast<uint32_t>(outline.size());
        for (uint32_t i = 0; i < count; ++i) {
            const glm::dvec2 point(outline[i][(axis + 1) % 3], mirror * outline[i][(axis + 2) % 3]);
            corners_.push_back({point, (i + count - 1) % count, (i + 1) % count});
        }
    }

    void run() {
        // One sweep finishes a simple polygon, and a few more one that touches itself. The rest cross themselves.
        constexpr int carefulSweeps = 8;
        for (int sweep = 0; sweep < carefulSweeps && left_ >= 3; ++sweep) {
            findBlockers();
            clipEars();
        }
        blockers_.clear();
        clipEars();
    }

private:
    struct Corner {
        glm::dvec2 point;
        uint32_t previous;
        uint32_t next;
        bool clipped = false;
    };

    double turnAt(const Corner& corner) const {
        return turnOf(corners_[corner.previous].point, corner.point, corners_[corner.next].point);
    }

    /// A repeated corner, or the tip of a spike without width: it can go without a triangle.
    bool isRedundant(const Corner& corner) const {
        return turnAt(corner) == 0 && glm::dot(corner.point - corners_[corner.previous].point,
                                               corners_[corner.next].point - corner.point) <= 0;
    }

    /// If any corner lies in an ear, one that is not convex does.
    void findBlockers() {
        blockers_.clear();
        for (const Corner& corner : corners_) {
            if (!corner.clipped && turnAt(corner) <= 0) blockers_.push_back(&corner);
        }
        std::ranges::sort(blockers_, {}, xOf);
    }

    static double xOf(const Corner* corner) { return corner->point.x; }

    bool isEar(const Corner& corner) const {
        if (turnAt(corner) <= 0) return false;
        const glm::dvec2 a = corners_[corner.previous].point, b = corner.point, c = corners_[corner.next].point;
        const auto first = std::ranges::lower_bound(blockers_, std::min({a.x, b.x, c.x}), {}, xOf);
        const auto last = std::ranges::upper_bound(blockers_, std::max({a.x, b.x, c.x}), {}, xOf);
        return std::none_of(first, last, [&](const Corner* blocker) {
            const glm::dvec2 p = blocker->point;
            return !blocker->clipped && turnOf(a, b, p) >= 0 && turnOf(b, c, p) >= 0 && turnOf(c, a, p) >= 0 &&
                   p != a && p != b && p != c;
        });
    }

    /// Only the neighbours of a clipped corner can become ears, so only they are tried again.
    void clipEars() {
        waiting_.clear();
        for (uint32_t i = 0; i < corners_.size(); ++i) waiting_.push_back(i);
        for (uint32_t i = 0; i < corners_.size(); ++i) dropRedundant(i);
        for (size_t turn = 0; turn < waiting_.size() && left_ >= 3; ++turn) {
            const uint32_t index = waiting_[turn];
            const Corner& corner = corners_[index];
            if (corner.clipped || !isEar(corner)) continue;
            triangles_.insert(triangles_.end(), {corner.previous, index, corner.next});
            unlink(index);
            dropRedundant(corner.previous);
            dropRedundant(corner.next);
        }
    }

    void dropRedundant(uint32_t start) {
        suspects_.assign(1, start);
        while (!suspects_.empty() && left_ >= 3) {
            const uint32_t index = suspects_.back();
            suspects_.pop_back();
            const Corner& corner = corners_[index];
            if (corner.clipped || !isRedundant(corner)) continue;
            unlink(index);
            suspects_.insert(suspects_.end(), {corner.previous, corner.next});
        }
    }

    void unlink(uint32_t index) {
        Corner& corner = corners_[index];
        corner.clipped = true;
        corners_[corner.previous].next = corner.next;
        corners_[corner.next].previous = corner.previous;
        waiting_.insert(waiting_.end(), {corner.previous, corner.next});
        --left_;
    }

    std::vector<uint32_t>& triangles_;
    std::vector<Corner> corners_;
    std::vector<const Corner*> blockers_;  ///< Sorted by x.
    std::vector<uint32_t> waiting_;
    std::vector<uint32_t> suspects_;
    size_t left_;
};

/// Whether the diagonal from corner 0 to corner 2 lies inside.
bool splitsAtFirstCorner(std::span<const glm::vec3> quad) {
    const glm::dvec3 diagonal = quad[2] - quad[0];
    return glm::dot(glm::cross(glm::dvec3(quad[1] - quad[0]), diagonal),
                    glm::cross(diagonal, glm::dvec3(quad[3] - quad[0]))) > 0;
}

}  // namespace

glm::dvec3 areaVector(std::span<const glm::vec3> outline) {
    glm::dvec3 sum(0);
    for (size_t i = 2; i < outline.size(); ++i) {
        const glm::dvec3 origin = outline[0];
        sum += glm::cross(glm::dvec3(outline[i - 1]) - origin, glm::dvec3(outline[i]) - origin);
    }
    return sum;
}

void triangulate(std::span<const glm::vec3> outline, std::vector<uint32_t>& triangles) {
    triangles.clear();
    if (outline.size() == 3) {
        triangles = {0, 1, 2};
    } else if (outline.size() == 4 && splitsAtFirstCorner(outline)) {
        triangles = {0, 1, 2, 0, 2, 3};
    } else if (outline.size() == 4) {
        triangles = {0, 1, 3, 1, 2, 3};
    } else if (outline.size() > 4) {
        EarClipper(outline, triangles).run();
    }
}

}  // namespace wavereel
