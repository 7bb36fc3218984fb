#pragma once

#include <initializer_list>
#include <vector>

#include <glm/vec2.hpp>

namespace wavereel {

/// A filled shape of closed contours.
struct Outline {
    /// A cubic Bezier curve takes three points, and the others one.
    enum class Verb { Move, Line, Cubic };

    std::vector<Verb> verbs;
    std::vector<glm::vec2> points;

    static Outline rectangle(glm::vec2 low, glm::vec2 high) {
        return {{Verb::Move, Verb::Line, Verb::Line, Verb::Line}, {low, {high.x, low.y}, high, {low.x, high.y}}};
    }

    void add(Verb verb, std::initializer_list<glm::vec2> its) {
        verbs.push_back(verb);
        points.insert(points.end(), its);
    }

    /// Scales, and then moves.
    void transform(glm::vec2 scale, glm::vec2 offset) {
        for (glm::vec2& point : points) point = point * scale + offset;
    }
};

}  // namespace wavereel
