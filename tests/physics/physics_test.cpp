#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <glm/gtc/quaternion.hpp>

#include "physics/simulate.hpp"
#include "scene/description/scene.hpp"
#include "scene/load.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {
namespace {

constexpr double gravity = 9.81;

/// Floors whose top is at y = 0.
const std::string slab =
    R"("floor": {"mesh": "cube", "scale": [100, 1, 100], "position": [0, -0.5, 0], "body": {"type": "static"}})";
const std::string sheet = R"("floor": {"mesh": "plane", "scale": 10, "body": {"type": "static"}})";
const std::string tiles =
    R"("floor": {"mesh": "cube", "count": 30, "scale": [1, 1, 9], "position": ["i - 5", -0.5, 0], "body": {"type": "static"}})";
const std::string triangles = R"("floor": {"mesh": "grid.obj", "scale": [0.7, 1, 3], "body": {"type": "static"}})";

class Physics : public testing::Test {
protected:
    Physics() {
        std::string grid;
        for (int x = -10; x < 40; ++x)
            grid += fmt::format("v {0} 0 -1\nv {0} 0 1.5\nv {1} 0 1.5\nv {1} 0 -1\nf -4 -3 -2 -1\n", -x - 1, -x);
        folder.write("grid.obj", grid);
        // A unit cube whose origin is the middle of its bottom, and a V-shaped trough along z.
        folder.write("crate.obj",
                     "v -.5 0 -.5\nv .5 0 -.5\nv .5 0 .5\nv -.5 0 .5\nv -.5 1 -.5\nv .5 1 -.5\nv .5 1 .5\nv -.5 1 .5\n"
                     "f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n");
        folder.write("trough.obj", "v -3 3 -3\nv -3 3 3\nv 0 0 3\nv 0 0 -3\nv 3 3 3\nv 3 3 -3\nf 1 2 3 4\nf 4 3 5 6\n");
    }

    /// The tracks of the first object, which is given by its members.
    std::vector<Track> tracksOf(const std::string& first, const std::string& others, double seconds) {
        const std::string text =
            fmt::format(R"({{"objects": {{"first": {{{}}}{}{}}}}})", first, others.empty() ? "" : ",", others);
        InputFiles inputs;
        Diagnostics diagnostics;
        return simulate(*loadScene(folder.write("scene.json", text), {assets, inputs, diagnostics}), seconds)
            .byObject.at(0);
    }

    Track trackOf(const std::string& first, const std::string& others, double seconds) {
        return tracksOf(first, others, seconds).at(0);
    }

    /// The lowest and highest y from a time on.
    static std::pair<float, float> heightsOf(const Track& track, double from = 0) {
        const auto first = track.begin() + std::min<size_t>(std::lround(from / Tracks::step), track.size() - 1);
        const auto [low, high] =
            std::ranges::minmax_element(first, track.end(), {}, [](const Pose& pose) { return pose.position.y; });
        return {low->position.y, high->position.y};
    }

    static float tiltOf(const Pose& pose) {
        return glm::length(pose.rotation * glm::vec3(0, 1, 0) - glm::vec3(0, 1, 0));
    }

    TempFolder folder;
    AssetCache assets;
};

TEST_F(Physics, EachStepChangesVelocityAndThenPosition) {
    const Track track = trackOf(R"("mesh": "cube", "body": {"velocity": [0.1, 5, 0], "spin": [0, 30, 0]})", "", 3);
    for (const int n : {1, 50, 150}) {
        EXPECT_NEAR(track.at(n).position.y, 5 * 0.02 * n - gravity * 0.02 * 0.02 * n * (n + 1) / 2, 1e-4);
        EXPECT_NEAR(track[n].position.x, 0.1 * 0.02 * n, 1e-6);
    }
    EXPECT_NEAR((track[150].rotation * glm::vec3(0, 0, 1)).x, 1, 1e-4);
}

TEST_F(Physics, EveryShapeLandsFlatOnEveryFloor) {
    for (const std::string& floor : {slab, sheet, tiles, triangles}) {
        for (const auto& [mesh, height] :
             {std::pair("cube", 0.5), {"sphere", 0.5}, {"capsule", 1}, {"cylinder", 1}, {"crate.obj", 0}}) {
            SCOPED_TRACE(mesh + (" on " + floor));
            const Track track =
                trackOf(fmt::format(R"("mesh": "{}", "position": [0.3, 4, 0.1], "body": {{}})", mesh), floor, 2);
            EXPECT_GT(heightsOf(track).first, height - 0.02);
            EXPECT_NEAR(track.back().position.y, height, 0.005);
            EXPECT_NEAR(track.back().position.x, 0.3, 0.02);
            EXPECT_LT(tiltOf(track.back()), 0.02);
        }
    }
}

TEST_F(Physics, CollidersTakeTheScaleAtAnySize) {
    for (const double size : {0.02, 1.0, 30.0}) {
        for (const char* mesh : {"cube", "sphere"}) {
            const Track track =
                trackOf(fmt::format(R"("mesh": "{0}", "scale": [{1}, {2}, {1}], "position": [0, {1}, 0], "body": {{}})",
                                    mesh, 2 * size, size),
                        slab, 8);
            EXPECT_NEAR(track.back().position.y, size / 2, 0.02 * size) << mesh << size;
        }
    }
}

TEST_F(Physics, NothingPassesThroughAThinFloor) {
    for (const std::string& floor : {sheet, triangles}) {
        const Track track = trackOf(
            R"("mesh": "sphere", "scale": 0.1, "position": [0, 5, 0], "body": {"velocity": [0, -100, 0]})", floor, 1);
        EXPECT_NEAR(heightsOf(track).first, 0.05, 0.005) << floor;
    }
}

TEST_F(Physics, AContactUsesTheLargerBounce) {
    const std::string bouncyFloor = R"("floor": {"mesh": "plane", "body": {"type": "static", "bounce": 0.8}})";
    for (const double drop : {1.9, 2.0, 2.07}) {
        for (const auto& [bounce, floor] : {std::pair(0.8, slab), {0.8, triangles}, {0.3, bouncyFloor}}) {
            const Track track =
                trackOf(fmt::format(R"("mesh": "sphere", "position": [0, {}, 0], "body": {{"bounce": {}}})", drop + 0.5,
                                    bounce),
                        floor, 2);
            EXPECT_NEAR(heightsOf(track, 0.7).second - 0.5, 0.64 * drop, 0.04) << floor;
            EXPECT_NEAR(track.back().position.x, 0, 1e-3);
        }
    }
}

TEST_F(Physics, APerfectBallNeitherGainsNorLosesHeight) {
    const Track track = trackOf(R"("mesh": "sphere", "position": [0, 2.5, 0], "body": {"bounce": 1})", slab, 30);
    EXPECT_NEAR(heightsOf(track, 28).second, 2.5, 0.1);
}

TEST_F(Physics, FrictionStopsASlidingBoxWhereCoulombSays) {
    const Track track = trackOf(R"("mesh": "cube", "position": [0, 0.5, 0], "body": {"velocity": [5, 0, 0]})", slab, 2);
    EXPECT_NEAR(track.back().position.x, 25 / (2 * 0.5 * gravity) - 5 * 0.01, 0.03);
    const Track slow = trackOf(
        R"("mesh": "cube", "position": [0, 0.5, 0], "body": {"velocity": [0.1, 0, 0], "friction": 0})", slab, 10);
    EXPECT_NEAR(poseAt(slow, 10).position.x, 1, 1e-3);
}

TEST_F(Physics, ARunnerKeepsItsSpeedAndDoesNotFeelSeams) {
    for (const std::string& floor : {slab, tiles, triangles}) {
        for (const auto& [mesh, height] : {std::pair("capsule", 1.0), {"cube", 0.5}, {"sphere", 0.5}}) {
            for (const double speed : {0.9, 6.1}) {
                SCOPED_TRACE(fmt::format("{} at {} on {}", mesh, speed, floor));
                const Track track = trackOf(fmt::format(R"("mesh": "{}", "position": [0, {}, 0],
                    "body": {{"lock_rotation": true, "input": [{{"at": 0, "move": [{}, 0]}}]}})",
                                                        mesh, height, speed),
                                            floor, 3);
                EXPECT_NEAR(poseAt(track, 3).position.x, 3 * speed, 0.01);
                EXPECT_NEAR(heightsOf(track).first, height, 0.005);
                EXPECT_NEAR(heightsOf(track).second, height, 0.005);
            }
        }
    }
}

TEST_F(Physics, AJumpNeedsGroundUnderfoot) {
    const std::string wall =
        R"(, "wall": {"mesh": "cube", "scale": [1, 20, 9], "position": [2, 0, 0], "body": {"type": "static"}})";
    for (const std::string& floor : {slab, triangles}) {
        const Track track =
            trackOf(R"("mesh": "capsule", "position": [0, 1, 0], "body": {"lock_rotation": true, "input": [
            {"at": 0, "move": [4, 0], "jump": 6}, {"at": 0.02, "jump": 9}, {"at": 0.5, "jump": 9}, {"at": 2, "jump": 3}]})",
                    floor + wall, 3);
        EXPECT_NEAR(heightsOf(track).second - 1, 36 / (2 * gravity) - 0.06, 0.01);
        EXPECT_NEAR(heightsOf(track, 2).second - 1, 9 / (2 * gravity) - 0.03, 0.01);
        EXPECT_NEAR(track.back().position.x, 1, 0.01);
    }
}

TEST_F(Physics, AStaticMeshKeepsItsHollows) {
    const Track track = trackOf(R"("mesh": "sphere", "position": [0.1, 5, 0], "body": {})",
                                R"("bowl": {"mesh": "trough.obj", "body": {"type": "static"}})", 6);
    EXPECT_NEAR(track.back().position.y, std::sqrt(0.5), 0.01);
}

TEST_F(Physics, AStackOfCopiesStandsAndFallsAsleep) {
    const std::vector<Track> tracks =
        tracksOf(R"("mesh": "cube", "count": 8, "position": [0, "2 + 1.05 * i", 0], "body": {})", slab, 60);
    for (size_t i = 0; i < tracks.size(); ++i) {
        EXPECT_LT(glm::distance(tracks[i].back().position, glm::vec3(0, 0.5 + i, 0)), 0.05) << i;
        EXPECT_LT(tracks[i].size(), 1000);
    }
}

TEST_F(Physics, ABodyStartsWhereItsParentPutsIt) {
    const Track track = trackOf(R"("mesh": "cube", "parent": "rack", "position": [0, 0, 1], "body": {})",
                                slab + R"(, "rack": {"position": [0, 3, 0], "rotation": [0, 90, 0], "scale": 2})", 2);
    EXPECT_LT(glm::distance(track.back().position, glm::vec3(2, 1, 0)), 0.01);
}

TEST_F(Physics, AKinematicBodyPushesAndCarries) {
    const std::string box = R"("mesh": "cube", "position": [0, 0.5, 0], "body": {})";
    for (const double speed : {1.0, 20.0}) {
        const std::string pusher = fmt::format(R"x(, "pusher": {{"mesh": "cube", "scale": [0.1, 2, 4],
            "position": ["-2 + {} * max(t - 3, 0)", 1, 0], "body": {{"type": "kinematic"}}}})x",
                                               speed);
        EXPECT_NEAR(poseAt(trackOf(box, slab + pusher, 3 + 4 / speed), 3 + 4 / speed).position.x, 2.55, 0.03) << speed;
    }
    const Track rider = trackOf(
        box,
        R"("lift": {"mesh": "cube", "scale": [4, 1, 4], "position": ["t * t / 2", "t - 0.5", 0], "body": {"type": "kinematic"}})",
        2);
    EXPECT_LT(glm::distance(poseAt(rider, 2).position, glm::vec3(2, 2.5, 0)), 0.02);
}

TEST_F(Physics, AnAnimationThatJumpsBackSweepsNothingAlong) {
    const Track track = trackOf(
        R"("mesh": "cube", "position": [2, 3, 0], "body": {})",
        slab +
            R"x(, "pusher": {"mesh": "cube", "position": ["t < 1.5 ? 5 : -5", 0.5, 0], "body": {"type": "kinematic"}})x",
        3);
    EXPECT_NEAR(track.back().position.x, 2, 0.01);
}

TEST_F(Physics, AColliderOnABodyPushesOthersButNotItsCarrier) {
    const std::string runner =
        R"("mesh": "cube", "position": [0, 0.5, 0], "body": {"lock_rotation": true, "input": [{"at": 0, "move": [1, 0]}]})";
    const std::string shield =
        R"(, "shield": {"mesh": "cube", "parent": "runner", "position": [0.7, 0, 0], "body": {"type": "kinematic"}})";
    const Track track = trackOf(R"("mesh": "cube", "position": [2, 0.5, 0], "body": {})",
                                slab + R"(, "runner": {)" + runner + "}" + shield, 3);
    EXPECT_NEAR(poseAt(track, 3).position.x, 3 + 1.7, 0.02);
}

TEST_F(Physics, PosesDoNotDependOnHowFarItRuns) {
    const std::string pile =
        R"x("mesh": "cube", "count": 30, "position": ["2 * random(i)", "1 + 1.8 * i", 0], "rotation": ["90 * random(i + 50)", 0, "7 * i"], "body": {"bounce": 0.3})x";
    const std::vector<Track> shorter = tracksOf(pile, sheet, 3);
    const std::vector<Track> longer = tracksOf(pile, sheet, 12);
    for (size_t i = 0; i < shorter.size(); ++i) {
        EXPECT_EQ(std::memcmp(shorter[i].data(), longer[i].data(), shorter[i].size() * sizeof(Pose)), 0);
        EXPECT_GT(heightsOf(longer[i]).first, 0.4);
        EXPECT_LT(glm::distance(poseAt(longer[i], 11).position, poseAt(longer[i], 12).position), 0.01);
    }
}

TEST(Tracks, ASleepersPoseDoesNotDependOnWhetherItsWakingIsKnown) {
    const Pose asleep{.rotation = {0.6000001f, 0, 0.8000001f, 0}};
    EXPECT_EQ(poseAt({asleep, asleep, Pose()}, Tracks::step / 2).rotation, poseAt({asleep}, Tracks::step / 2).rotation);
}

TEST_F(Physics, LimitsAreCheckedBeforeAnyStep) {
    const auto refused = [](const char* words) {
        return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
    };
    EXPECT_THAT([&] { trackOf(R"("mesh": "cube", "body": {})", "", 1e9); }, refused("steps, and the limit is 1000000"));
    EXPECT_THAT([&] { trackOf(R"("mesh": "cube", "count": 100001, "body": {})", "", 1); }, refused("100001 bodies"));
    EXPECT_THAT([&] { trackOf(R"("mesh": "cube", "count": 1000, "body": {})", "", 3600); },
                refused("1000 dynamic bodies for 180000 steps"));
}

TEST_F(Physics, ACollidersShapeAndPlaceDecideWhereABodyRests) {
    for (const auto& [members, height] : {
             std::pair(R"("mesh": "cube", "body": {"collider": {"scale": [1, 3, 1]}})", 1.5),
             {R"("scale": 2, "body": {"collider": {"mesh": "sphere", "position": [0, -1, 0]}})", 3},
             {R"("scale": [1, -1, 1], "body": {"collider": {"mesh": "cube", "position": [0, -1, 0]}})", -0.5},
             {R"("body": {"collider": {"mesh": "capsule", "rotation": [0, 0, 90]}})", 0.5},
             {R"("scale": [1, 4, 1], "body": {"collider": {"mesh": "cube", "rotation": [0, 0, 90]}})", 2},
             {R"("mesh": "sphere", "body": {"collider": "crate.obj"})", 0},
         }) {
        EXPECT_NEAR(trackOf(std::string(R"("position": [0, 4, 0], )") + members, slab, 3).back().position.y, height,
                    0.005)
            << members;
    }
}

TEST_F(Physics, ACompoundStandsOnItsLegsOverWhatLiesBetweenThem) {
    const std::string arch = R"("position": [0.3, 30, 0], "body": {"collider": [
        {"mesh": "cube", "position": [-2, -1, 0]}, {"mesh": "cube", "position": [2, -1, 0]},
        {"mesh": "cube", "scale": [5, 1, 1]}]})";
    for (const std::string& floor : {slab, sheet, tiles, triangles}) {
        const Track track = trackOf(arch, floor + R"(, "stone": {"mesh": "cube", "body": "static"})", 4);
        EXPECT_GT(heightsOf(track).first, 1.47) << floor;
        EXPECT_NEAR(track.back().position.y, 1.5, 0.005) << floor;
        EXPECT_LT(tiltOf(track.back()), 0.01) << floor;
    }
}

TEST_F(Physics, ACompoundTurnsAboutItsCentreOfMass) {
    // Volumes of 1 and 3 at x = 0 and 4 put it at x = 3, and half a turn takes the origin to x = 6.
    const Track track = trackOf(R"("body": {"gravity": false, "spin": [0, 90, 0], "collider": [
        "cube", {"mesh": "cube", "position": [4, 0, 0], "scale": [1, 3, 1]}]})",
                                "", 2);
    EXPECT_LT(glm::distance(track.at(100).position, glm::vec3(6, 0, 0)), 1e-3);
}

TEST_F(Physics, AStaticBodyMayHaveSeveralCollidersOrAHull) {
    const auto restOn = [&](const std::string& collider) {
        return trackOf(R"("mesh": "sphere", "position": [0, 5, 0], "body": {})",
                       fmt::format(R"("wall": {{"body": {{"type": "static", "collider": {}}}}})", collider), 3)
            .back()
            .position.y;
    };
    EXPECT_NEAR(restOn(R"([{"mesh": "cube", "position": [5, 0, 0]}, "trough.obj"])"), 0.5 * std::sqrt(2), 0.01);
    EXPECT_NEAR(restOn(R"({"mesh": "trough.obj", "convex": true})"), 3.5, 0.01);
    EXPECT_LT(restOn("[]"), -30);
}

TEST_F(Physics, ABodyWithNoColliderFallsThroughEverything) {
    const Track track = trackOf(R"("position": [0, 2, 0], "body": {"collider": []})", slab, 1);
    EXPECT_NEAR(track.at(50).position.y, 2 - gravity * 0.02 * 0.02 * 50 * 51 / 2, 1e-4);
}

TEST_F(Physics, DragTakesItsShareOfEachStepsVelocity) {
    const Track track = trackOf(
        R"("mesh": "sphere", "body": {"gravity": [0, -2, 0], "velocity": [1, 0, 0], "drag": 5, "spin": [0, 100, 0],
           "angular_drag": 5})",
        "", 4);
    // Each step keeps 0.9, and 0.9 + 0.81 + ... is 9.
    EXPECT_NEAR(track.at(200).position.x, 9 * 0.02, 1e-5);
    EXPECT_NEAR(track[200].position.y - track[199].position.y, 9 * -2 * 0.02 * 0.02, 1e-5);
    EXPECT_NEAR(glm::degrees(glm::angle(track[200].rotation)), 9 * 100 * 0.02, 0.01);
}

TEST_F(Physics, LockedAxesStay) {
    const Track track = trackOf(R"("mesh": "sphere", "body": {"velocity": [1, 1, 1], "spin": [40, 30, 20],
                                   "lock_position": "xy", "lock_rotation": "zx"})",
                                "", 3);
    EXPECT_LT(glm::distance(track.at(150).position, glm::vec3(0, 0, 3)), 1e-4);
    EXPECT_LT(glm::distance(track[150].rotation * glm::vec3(0, 0, 1), glm::vec3(1, 0, 0)), 1e-4);
}

TEST_F(Physics, TheLaterRuleMixesTwoFrictions) {
    for (const auto& [rule, friction] : {std::pair("geometric", 0.25),
                                         {"average", 0.3125},
                                         {"minimum", 0.125},
                                         {"multiply", 0.0625},
                                         {"maximum", 0.5}}) {
        const Track track = trackOf(
            fmt::format(R"("mesh": "cube", "position": [0, 0.5, 0], "body": {{"velocity": [5, 0, 0], "friction": 0.125,
                           "friction_mix": "{}"}})",
                        rule),
            slab, 1);
        EXPECT_NEAR(track.at(40).position.x - track[39].position.x, (5 - friction * gravity * 0.8) * 0.02, 0.003)
            << rule;
    }
}

}  // namespace
}  // namespace wavereel::test
