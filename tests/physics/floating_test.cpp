#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <glm/gtc/quaternion.hpp>

#include "physics/simulate.hpp"
#include "scene/description/scene.hpp"
#include "scene/load.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {
namespace {

class Floating : public testing::Test {
protected:
    /// Of an object with these members, on water at y = 0 that reaches 20 m each way.
    Track trackOf(const std::string& members, double seconds, const std::string& waves = "") {
        const std::string text = fmt::format(R"({{"materials": {{"sea": {{"waves": [{}]}}}}, "objects": {{
            "body": {{"ride": "sea", {}}},
            "sea": {{"mesh": {{"shape": "plane", "size": 40, "segments": [200, 2]}}, "material": "sea"}}}}}})",
                                             waves, members);
        InputFiles inputs;
        Diagnostics diagnostics;
        return simulate(*loadScene(folder.write("scene.json", text), {assets, inputs, diagnostics}), seconds)
            .byObject.at(0)
            .at(0);
    }

    float restingHeight(const std::string& members) { return trackOf(members, 20).back().position.y; }

    static glm::vec3 upOf(const Pose& pose) { return pose.rotation * glm::vec3(0, 1, 0); }

    TempFolder folder;
    AssetCache assets;
};

TEST_F(Floating, ABodyDisplacesItsOwnWeight) {
    const std::string raft = R"("mesh": "cube", "scale": [3, 1, 3], "position": [0, 2, 0], "body": )";
    EXPECT_NEAR(restingHeight(raft + "{}"), 0, 5e-3);
    EXPECT_NEAR(restingHeight(raft + R"({"density": 800})"), -0.3, 5e-3);
    EXPECT_NEAR(restingHeight(raft + R"({"mass": 900})"), 0.4, 5e-3);
    // A cap of half the radius holds 5/32 of a ball.
    EXPECT_NEAR(restingHeight(R"("mesh": "sphere", "body": {"density": 156.25})"), 0.25, 5e-3);
    EXPECT_NEAR(restingHeight(R"("mesh": "capsule", "rotation": [0, 0, 90], "body": {})"), 0, 5e-3);
    EXPECT_NEAR(restingHeight(R"("body": {"density": 156.25, "collider": [
        {"mesh": "sphere", "position": [-1, 0, 0]}, {"mesh": "sphere", "position": [1, 0, 0]}]})"),
                0.25, 5e-3);
}

TEST_F(Floating, WhatIsDenserSinksAtASteadySpeedAndPastTheEdgeFalls) {
    const Track stone = trackOf(R"("mesh": "sphere", "body": {"density": 2500})", 10);
    const auto speedAt = [&](double time) {
        return poseAt(stone, time).position.y - poseAt(stone, time + 1).position.y;
    };
    EXPECT_THAT(speedAt(8), testing::AllOf(testing::Gt(1), testing::Lt(8), testing::FloatNear(speedAt(9), 0.01f)));
    const Track outside = trackOf(R"("mesh": "sphere", "position": [22, 0, 0], "body": {})", 2);
    EXPECT_NEAR(poseAt(outside, 2).position.y, -9.81 * 2 * 2.02 / 2, 1e-3);
}

TEST_F(Floating, APlankRightsItselfAndAPoleFallsOver) {
    const Pose plank =
        trackOf(R"("mesh": "cube", "scale": [2, 0.2, 1], "rotation": [50, 0, 10], "body": {})", 15).back();
    EXPECT_GT(upOf(plank).y, 0.999f);
    const Pose pole =
        trackOf(R"("mesh": "cylinder", "scale": [0.4, 1, 0.4], "rotation": [0, 0, 5], "body": {})", 15).back();
    EXPECT_NEAR(upOf(pole).y, 0, 0.02);
}

TEST_F(Floating, TheLightestAndTheSmallestComeToRestToo) {
    for (const std::string members :
         {R"("mesh": "cube", "body": {"mass": 1})", R"("mesh": "sphere", "scale": 0.02, "body": {})",
          R"("mesh": "cube", "scale": [1, 0.01, 1], "body": {"density": 100})"}) {
        const Track track = trackOf(members + R"(, "position": [0, 1, 0], "rotation": [5, 0, 3])", 12);
        for (const double time : {11.0, 11.02, 11.5}) {
            EXPECT_NEAR(poseAt(track, time).position.y, track.back().position.y, 1e-3) << members;
            EXPECT_THAT(poseAt(track, time).position.y, testing::AllOf(testing::Gt(-0.01), testing::Lt(0.55)))
                << members;
        }
    }
}

TEST_F(Floating, ASmallRaftGoesWithALongSwell) {
    const Track track = trackOf(R"("mesh": "cube", "scale": [1, 0.2, 1], "body": {})", 20,
                                R"({"amplitude": 0.6, "frequency": 0.4, "speed": 1.5, "direction": [1, 0, 0]})");
    for (int time = 10; time < 20; ++time) {
        const Pose pose = poseAt(track, time);
        const double angle = 0.4 * pose.position.x + 1.5 * time;
        EXPECT_NEAR(pose.position.y, 0.6 * std::sin(angle), 0.04);
        EXPECT_NEAR(-upOf(pose).x / upOf(pose).y, 0.24 * std::cos(angle), 0.03);
        EXPECT_NEAR(pose.position.x, 0, 0.1);
    }
}

TEST_F(Floating, TheWaterSlowsABodyAndAGerstnerWaveSwaysIt) {
    const Track pushed = trackOf(R"("mesh": "sphere", "body": {"velocity": [3, 0, 0]})", 20);
    EXPECT_THAT(pushed.back().position.x, testing::AllOf(testing::Gt(1), testing::Lt(6)));
    const Track swayed =
        trackOf(R"("mesh": "sphere", "scale": 0.3, "body": {})", 12,
                R"({"type": "gerstner", "amplitude": 0.5, "frequency": 0.2, "speed": 1.4, "direction": [1, 0, 0]})");
    const auto [left, right] =
        std::ranges::minmax(std::span(swayed).last(225), {}, [](const Pose& pose) { return pose.position.x; });
    EXPECT_THAT(right.position.x - left.position.x, testing::AllOf(testing::Gt(0.4), testing::Lt(1.3)));
}

}  // namespace
}  // namespace wavereel::test
