#include <cmath>

#include <glm/trigonometric.hpp>

#include "reels.hpp"

namespace wavereel::test {
namespace {

class FramedBodies : public Reels {
protected:
    static SceneState stateOf(const Reel& reel, double time) { return reel.plan(time).panels.at(0).instants.at(0); }

    /// The share of the way from the picture's centre to its edge at which the object "ball" is.
    static float reachOfBall(const SceneState& state) {
        const LensState& camera = state.camera;
        const glm::vec4 world = std::ranges::find(state.objects, "ball", &ObjectState::name)->worldFromObject[0][3];
        const glm::vec3 seen = glm::vec3(world - camera.worldFromView[3]) * glm::mat3(camera.worldFromView);
        EXPECT_TRUE(seen.z > camera.near && seen.z < camera.far);
        return std::max(std::abs(seen.y), std::abs(seen.x) * 9 / 16) /
               (seen.z * std::tan(glm::radians(camera.fovDegrees) / 2));
    }
};

TEST_F(FramedBodies, OneThatRollsAwayStaysInAStillPicture) {
    const Reel reel =
        open(R"("objects": {"ball": {"mesh": "sphere", "position": [0, 3, 0], "body": {"velocity": [8, 5, 0]}},
        "floor": {"mesh": "plane", "scale": 20, "framed": false, "body": "static"}})");
    for (int step = 0; step <= 20; ++step) EXPECT_LT(reachOfBall(stateOf(reel, step / 4.0)), 1);
    EXPECT_GT(reachOfBall(stateOf(reel, 5)), 0.6f);
    EXPECT_EQ(stateOf(reel, 0).camera.worldFromView, stateOf(reel, 5).camera.worldFromView);
}

TEST_F(FramedBodies, OneThatFallsOffTheWorldIsLetGo) {
    const Reel reel =
        open(R"("objects": {"ball": {"mesh": "sphere", "position": [0, 1, 0], "body": {"velocity": [4, 0, 0]}},
        "table": {"mesh": "cube", "scale": [4, 1, 4], "body": "static"}})");
    EXPECT_LT(glm::length(stateOf(reel, 0).camera.worldFromView[3]), 25);
    EXPECT_LT(reachOfBall(stateOf(reel, 0.9)), 1);
}

TEST_F(FramedBodies, TheCameraGoesAlongIfEverythingFalls) {
    const Reel reel = open(R"("objects": {"ball": {"mesh": "sphere", "body": "dynamic"}})");
    for (const double time : {0.0, 2.5, 5.0}) {
        const SceneState state = stateOf(reel, time);
        EXPECT_LT(reachOfBall(state), 0.3f);
        EXPECT_LT(glm::distance(state.camera.worldFromView[3], state.objects[0].worldFromObject[0][3]), 5);
    }
}

TEST_F(FramedBodies, OnlyTheirFirstMinuteCountsWhicheverFramesAreAskedFor) {
    const auto cameraOf = [&](double duration, int64_t lastFrame) {
        const Reel reel = open(R"("output": {"fps": 1},
            "objects": {"ball": {"mesh": "sphere", "body": {"velocity": [1, 0, 0], "gravity": false}}})",
                               {.duration = duration, .lastFrame = lastFrame});
        return stateOf(reel, 0).camera.worldFromView;
    };
    const glm::mat4 camera = cameraOf(20'000, 0);
    EXPECT_EQ(cameraOf(20'000, 90), camera);
    EXPECT_LT(glm::distance(cameraOf(60, 0)[3], camera[3]), 0.01f);
}

TEST_F(FramedBodies, TheCameraGoesOnFallingWithThemAfterThat) {
    const Reel reel = open(R"("output": {"fps": 1, "duration": 100},
        "objects": {"ball": {"mesh": "sphere", "body": {"drag": 5}}})",
                           {.lastFrame = 70});
    EXPECT_LT(reachOfBall(stateOf(reel, 70)), 0.3f);
}

TEST_F(FramedBodies, AFilmStepsThemAsFarAsItsLastFrameNeeds) {
    folder.write("s.json", R"({"camera": {"position": [0, 0, -9]}, "output": {"duration": 20000},
        "objects": {"ball": {"mesh": "sphere", "body": {"velocity": [1, 0, 0], "gravity": false}},
                    "crowd": {"mesh": "sphere", "count": 150, "position": [0, "2 + 2 * i", 0],
                              "body": {"gravity": false}}}})");
    // To simulate all of that would pass the limit on bodies times steps.
    const Reel reel = open(R"("output": {"fps": 1},
        "shots": [{"scene": "s.json", "to": 2}, {"scene": "s.json", "from": 5}, {"scene": "s.json", "from": 19000}])",
                           {.lastFrame = 3});
    EXPECT_NEAR(stateOf(reel, 3).objects[0].worldFromObject[0][3].x, 6, 1e-3);
}

}  // namespace
}  // namespace wavereel::test
