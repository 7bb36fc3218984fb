#pragma once

#include <limits>
#include <span>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace wavereel {

/// A box along the axes. It starts empty.
struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    bool empty() const { return low.x > high.x; }
    glm::vec3 center() const { return 0.5f * (low + high); }
    glm::vec3 size() const { return high - low; }

    /// Bits 0, 1 and 2 of `index` choose the high side in x, y and z.
    glm::vec3 corner(int index) const {
        return {(index & 1) != 0 ? high.x : low.x, (index & 2) != 0 ? high.y : low.y,
                (index & 4) != 0 ? high.z : low.z};
    }

    /// The least and the greatest dot product of its points with a plane: their heights, if that has a unit normal.
    glm::vec2 rangeAlong(const glm::vec4& plane) const {
        const glm::vec3 normal(plane);
        const float reach = 0.5f * glm::dot(glm::abs(normal), size());
        return glm::dot(normal, center()) + plane.w + glm::vec2(-reach, reach);
    }

    bool touches(const Bounds& other) const {
        return glm::all(glm::lessThanEqual(glm::max(low, other.low), glm::min(high, other.high)));
    }

    void add(const glm::vec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }

    void add(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }

    /// The box around this one's image under an affine map.
    Bounds transformed(const glm::mat4& map) const {
        if (empty()) return {};
        const glm::vec3 middle(map * glm::vec4(center(), 1));
        const glm::vec3 half = 0.5f * size();
        const glm::vec3 reach = glm::abs(glm::vec3(map[0])) * half.x + glm::abs(glm::vec3(map[1])) * half.y +
                                glm::abs(glm::vec3(map[2])) * half.z;
        return {middle - reach, middle + reach};
    }
};

/// The same in a plane.
struct FlatBounds {
    glm::vec2 low{std::numeric_limits<float>::max()};
    glm::vec2 high{std::numeric_limits<float>::lowest()};

    bool empty() const { return low.x > high.x; }

    void add(std::span<const glm::vec2> points) {
        for (const glm::vec2 point : points) {
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
    }
};

}  // namespace wavereel
