#include "render/plan/mark_pieces.hpp"

#include <cmath>

#include <gtest/gtest.h>

namespace wavereel::test {
namespace {

/// Two arrows from the middle of a picture, one straight up, and the names of both and of the angle between them.
TEST(MarkNames, KeepClearOfOneAnotherAndOfAnAnglesSides) {
    const ViewCamera camera({.orthoSize = 4}, 1);
    const auto image = std::make_shared<const Image>(Size{40, 20});
    const glm::vec2 size(40, 20);
    const glm::vec3 apex(0, 0, 9);
    const auto pointAt = [&](float turn, float radius) {
        return apex + radius * glm::vec3(std::sin(turn), std::cos(turn), 0);
    };
    for (const float angle : {0.0f, 0.02f, -0.02f, 0.2f, -0.2f, 1.5f}) {
        Marks marks;
        for (const glm::vec3& tip : {pointAt(0, 3), pointAt(angle, 3)}) {
            marks.lines.push_back({.points = {apex, tip}, .head = 20});
            marks.names.push_back({.image = image, .point = tip, .from = apex, .gap = 7});
        }
        marks.names.push_back({.image = image, .point = pointAt(angle / 2, 1.5f), .from = apex, .gap = 7});
        const MarkPieces result = projectMarks(marks, camera, {800, 800});
        const auto centerOf = [&](size_t name) {
            return glm::vec2(result.pieces.at(2 + name).c) + size / 2.0f - 400.0f;
        };

        const glm::vec2 gap = glm::abs(centerOf(0) - centerOf(1)) - size;
        EXPECT_GT(std::max(gap.x, gap.y), -0.01f) << angle;
        for (const float turn : {0.0f, angle}) {
            const glm::vec2 across(std::cos(turn), std::sin(turn));
            EXPECT_GT(std::abs(glm::dot(centerOf(2), across)), glm::dot(size / 2.0f, glm::abs(across))) << angle;
        }
        const float bearing = std::atan2(centerOf(2).x, -centerOf(2).y);
        EXPECT_EQ(bearing < std::max(angle, 0.0f), angle > 1) << "between the sides, at " << angle;
    }
}

}  // namespace
}  // namespace wavereel::test
