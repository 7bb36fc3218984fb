#include <map>
#include <set>

#include "scene/scene_fixture.hpp"
#include "scene/state/particles_state.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Emitters : public SceneTest {
protected:
    static std::string sceneOf(std::string_view keys) {
        return fmt::format(R"({{"particles": {{"p": {{{}}}}}}})", keys);
    }

    EmitterState particlesAt(std::string_view keys, double time) {
        const SceneState state = stateAt(sceneOf(keys), time);
        return state.objects.empty() ? EmitterState() : state.objects.front().particles->emitters.front();
    }

    uint32_t countAt(std::string_view keys, double time) { return particlesAt(keys, time).count; }

    struct Born {
        double time;
        glm::vec3 place;
    };

    /// By serial number, as the device works them out.
    std::map<uint32_t, Born> birthsAt(std::string_view keys, double time) {
        std::map<uint32_t, Born> births;
        for (const Cohort& cohort : particlesAt(keys, time).cohorts) {
            for (uint32_t index = 0; index < cohort.count; ++index) {
                const float share = static_cast<float>(index) / static_cast<float>(std::max(cohort.count - 1, 1u));
                const Born born{time - std::lerp(cohort.firstAge, cohort.lastAge, share),
                                glm::mix(cohort.first.worldFromEmitter[3], cohort.last.worldFromEmitter[3], share)};
                EXPECT_TRUE(births.emplace(cohort.firstSerial + index, born).second);
            }
        }
        return births;
    }
};

TEST_F(Emitters, ARateRunsFromItsStartToItsEnd) {
    const std::string keys = R"("rate": 100, "lifetime": 2, "from": 1, "to": 4)";
    EXPECT_EQ(countAt(keys, 1), 0);
    EXPECT_EQ(countAt(keys, 1.5), 50);
    EXPECT_EQ(countAt(keys, 3.5), 200);
    EXPECT_EQ(countAt(keys, 5.75), 25);
    EXPECT_EQ(countAt(keys, 6), 0);
    EXPECT_EQ(countAt(keys + R"(, "prewarm": true)", 0), 200);
    EXPECT_EQ(countAt(R"("rate": "100 * t", "lifetime": 1)", 3), 250);
}

TEST_F(Emitters, BurstsRepeatWithNewParticles) {
    const std::string keys = R"("bursts": [[0.3, 10], [0.1, 1]], "repeat": 1, "lifetime": 1.5)";
    EXPECT_EQ(countAt(keys, 0.09), 0);
    EXPECT_EQ(countAt(keys, 0.1 * 3), 11);
    EXPECT_EQ(countAt(keys, 1.2), 12);
    EXPECT_EQ(countAt(keys, 1000.7), 21);
    EXPECT_EQ(countAt(keys + R"(, "to": 1.2)", 1.4), 12);
    EXPECT_EQ(countAt(keys + R"(, "prewarm": true)", 0), 11);
    const std::vector<Cohort> cohorts = particlesAt(keys, 1.4).cohorts;
    ASSERT_EQ(cohorts.size(), 4);
    EXPECT_EQ(std::set({0u, cohorts[0].stream, cohorts[1].stream, cohorts[2].stream, cohorts[3].stream}).size(), 5);
}

TEST_F(Emitters, ABurstTakesThePlaceThatItsEmitterJumpsTo) {
    // In doubles, 3 x 0.7 / 0.7 is less than 3.
    const auto cohorts = particlesAt(R"j("bursts": [[0, 1]], "repeat": 0.7, "lifetime": 0.5,
        "position": ["floor(t / 0.7)", 0, 0])j",
                                     2.2)
                             .cohorts;
    ASSERT_EQ(cohorts.size(), 1);
    EXPECT_EQ(cohorts[0].first.worldFromEmitter[3].x, 3);
}

TEST_F(Emitters, TheListFollowsNeitherTheCountNorTheTime) {
    EXPECT_EQ(particlesAt(R"("rate": 1e6)", 1e6).cohorts.size(), 1);
    const EmitterState moving = particlesAt(R"("rate": 1e6, "position": ["t / 1e6", 0, 0])", 1e6);
    EXPECT_EQ(moving.count, 2'000'000);
    EXPECT_LE(moving.cohorts.size(), 33);
}

TEST_F(Emitters, AParticleKeepsItsBirthOnTheEmittersPath) {
    const std::string keys = R"j("rate": "500 + 400 * sin(9 * t)", "position": ["cos(7 * t)", "sin(7 * t)", 0])j";
    const std::map<uint32_t, Born> later = birthsAt(keys, 3.71);
    int shared = 0;
    for (const auto& [serial, born] : birthsAt(keys, 3.013)) {
        ASSERT_TRUE(isNear(born.place, {std::cos(7 * born.time), std::sin(7 * born.time), 0}, 0.005f));
        ASSERT_NEAR(500 * born.time + 400.0 / 9 * (1 - std::cos(9 * born.time)), serial + 0.5, 0.6);
        if (!later.contains(serial)) continue;
        ++shared;
        ASSERT_NEAR(later.at(serial).time, born.time, 1e-3);
    }
    EXPECT_GT(shared, 500);
}

TEST_F(Emitters, AJumpLeavesNoParticlesOnTheWay) {
    const auto births = birthsAt(R"("rate": 1000, "position": ["t < 1.03 ? 0 : 50", 0, 0])", 2);
    EXPECT_EQ(births.size(), 2000);
    for (const auto& [serial, born] : births) ASSERT_NEAR(born.place.x, born.time < 1.03 ? 0 : 50, 1e-4) << born.time;
}

TEST_F(Emitters, EachCopyOfTheirParentHasItsOwnPathAndRandomNumbers) {
    const SceneState state = stateAt(R"j({"objects": {"carts": {"count": 3, "position": ["i * sin(9 * t)", "i", 0]}},
        "particles": {"p": {"parent": "carts", "rate": 100, "lifetime": 1}}})j",
                                     2);
    const EmitterState& particles = state.objects.at(0).particles->emitters.at(0);
    EXPECT_EQ(particles.count, 300);
    std::map<uint32_t, std::vector<Cohort>> byStream;
    for (const Cohort& cohort : particles.cohorts) byStream[cohort.stream].push_back(cohort);
    ASSERT_EQ(byStream.size(), 3);
    EXPECT_EQ(byStream.at(0).size(), 16);  // The first copy stands still, so its past is never halved.
    for (const auto& [stream, cohorts] : byStream) {
        const float copy = cohorts[0].first.worldFromEmitter[3].y;
        // A stretch may stray by a hundredth of its length, and the longest is over a metre.
        for (const Cohort& cohort : cohorts) {
            ASSERT_TRUE(
                isNear(cohort.first.worldFromEmitter[3], {copy * std::sin(9 * (2 - cohort.firstAge)), copy, 0}, 0.02f));
        }
    }
}

TEST_F(Emitters, TooManyCopiesAreRefused) {
    const auto on = [](int copies, std::string_view keys) {
        return fmt::format(R"({{"camera": {{"position": [0, 0, -9]}}, "objects": {{"o": {{"count": {}}}}},
            "particles": {{"p": {{"parent": "o", {}}}}}}})",
                           copies, keys);
    };
    EXPECT_THAT(messages(on(400'001, R"("rate": 1)")), HasSubstr("its parent has 400001 copies"));
    EXPECT_THAT(messages(on(1000, R"("bursts": [[0, 10001]])")), HasSubstr("10001000 particles"));
    EXPECT_THAT(messages(on(2, R"("rate": "i")")), HasSubstr(R"("rate" cannot use i)"));
    EXPECT_THROW(stateAt(on(1000, R"("bursts": [[0, 1]], "repeat": 0.002)"), 1), InputError);
}

TEST_F(Emitters, TheirBoundsHoldTheArcClosely) {
    const Bounds paths = particlesAt(R"("rate": 1000, "velocity": [1, 9.81, 0], "gravity": 1)", 5).paths;
    EXPECT_THAT(paths.high.y, AllOf(testing::Ge(4.905), testing::Le(7.5)));
    EXPECT_THAT(paths.low.y, AllOf(testing::Le(0), testing::Ge(-2.6)));
    EXPECT_NEAR(paths.high.x, 2, 0.01);
}

TEST_F(Emitters, AnAutomaticCameraShowsThem) {
    const SceneState state = stateAt(sceneOf(R"("position": [100, 0, 0], "bursts": [[1, 50]], "lifetime": 0.1)"));
    const glm::vec3 seen = glm::inverse(state.camera.worldFromView) * glm::vec4(100, 0, 0, 1);
    EXPECT_TRUE(isNear(glm::normalize(seen), {0, 0, 1}, 0.1f));
    EXPECT_LT(seen.z, 3);
}

TEST_F(Emitters, TooManyAreRefusedWhenLoading) {
    EXPECT_THAT(messages(sceneOf(R"("bursts": [[1.01, 10000001]], "lifetime": 0.001)")),
                AllOf(HasSubstr("s.json:1:"), HasSubstr("at 1.01 s, 10000001 particles of 4 vertices each")));
    EXPECT_THAT(messages(sceneOf(R"("rate": 1e6, "trail": 1)")), HasSubstr("of 30 vertices each"));
    EXPECT_THAT(messages(sceneOf(R"("bursts": [[0, 1]], "repeat": 0.001, "lifetime": 20)")),
                HasSubstr("20000 bursts overlap"));
    EXPECT_THROW(countAt(R"("rate": "t^4")", 1000), InputError);
}

TEST_F(Emitters, MistakesAreNamed) {
    EXPECT_THAT(messages(sceneOf(R"("bursts": [1, 5])")), HasSubstr("must be [time, count]"));
    EXPECT_THAT(messages(sceneOf(R"("size_over_life": [[0.5, 1], [0.25, 0]])")), HasSubstr("0.25 follows 0.5"));
    EXPECT_THAT(messages(sceneOf(R"("flipbook": {"grid": [2, 2], "frames": 5})")), HasSubstr("its grid is 3"));
    EXPECT_THAT(messages(sceneOf(R"("from": 2, "to": 1)")), HasSubstr(R"(must not be less than "from")"));
    EXPECT_THAT(messages(sceneOf(R"("lifetime": 0)")), HasSubstr("lifetime"));
    EXPECT_THAT(messages(sceneOf(R"("mesh": "none.obj")")), HasSubstr("none.obj"));
    EXPECT_THAT(messages(sceneOf(R"("shape": {"type": "box", "radius": 2})")),
                HasSubstr("no effect on a point or a box"));
}

}  // namespace
}  // namespace wavereel::test
