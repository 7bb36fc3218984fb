#include "scene_fixture.hpp"

#include "scene/animation/ease.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

class Easing : public SceneTest {
protected:
    AnimatedNumber rising(std::string_view ease) {
        return number(fmt::format(R"({{"keys": [[0, 0], [1, 1]], "ease": {}}})", ease));
    }
};

TEST_F(Easing, EachFamilyHasItsUsualShape) {
    for (const auto& [name, part, wanted] :
         std::initializer_list<std::tuple<const char*, double, double>>{{"in_sine", 2.0 / 3, 0.5},
                                                                        {"in_out_sine", 1.0 / 3, 0.25},
                                                                        {"out_quad", 0.5, 0.75},
                                                                        {"in_cubic", 0.5, 0.125},
                                                                        {"in_out_cubic", 0.75, 0.9375},
                                                                        {"in_quart", 0.5, 0.0625},
                                                                        {"in_quint", 0.5, 0.03125},
                                                                        {"in_expo", 0.5, 1.0 / 33},
                                                                        {"out_circ", 0.4, 0.8},
                                                                        {"out_back", 0.58, 1.1},
                                                                        {"in_out_back", 0.76, 1.1},
                                                                        {"out_elastic", 0.075, 1},
                                                                        {"out_bounce", 4.0 / 11, 1},
                                                                        {"out_bounce", 6.0 / 11, 0.75},
                                                                        {"out_bounce", 9.0 / 11, 0.9375},
                                                                        {"out_bounce", 10.5 / 11, 0.984375}}) {
        EXPECT_NEAR(rising(jsonString(name)).exact({part}), wanted, 2e-4) << name;
    }
}

TEST_F(Easing, NoneButStepJumps) {
    for (const std::string& name : easeNames()) {
        if (name == "step") continue;
        const AnimatedNumber value = rising(jsonString(name));
        for (const double time : {0.0, 0.5, 1.0})
            EXPECT_NEAR(value.exact({time - 1e-8}), value.exact({time + 1e-8}), 3e-4) << name;
    }
}

TEST_F(Easing, ABezierFollowsItsHandles) {
    // With x a third and two thirds of the way, x is the curve's own parameter.
    EXPECT_NEAR(rising(R"(["1/3", 0, "2/3", 1])").exact({0.25}), 0.15625, 1e-12);
    EXPECT_NEAR(rising("[1, 0, 1, 1]").exact({0.875}), 0.5, 1e-12);
}

TEST_F(Easing, AKeysOwnEaseShapesTheWayToIt) {
    const AnimatedNumber value = number(R"({"keys": [[0, 0], [1, 4, "in_quad"], [2, 8], [3, 0, "step"]]})");
    EXPECT_EQ(value.exact({0.5}), 1);
    EXPECT_EQ(value.exact({1.5}), 6);
    EXPECT_EQ(value.exact({2.5}), 8);
    EXPECT_EQ(value.exact({2.99, 0, 3}), 0);
    EXPECT_NEAR(value.integral({4}), 4.0 / 3 + 6 + 8, 1e-6);
}

TEST_F(Easing, AnOvershootStaysInItsKeysRangeAndSoDoesItsIntegral) {
    const auto scene = load(R"({"particles": {"p": {"rate": {"keys": [[0, 0], [1, 100]], "ease": "in_back"}}}})");
    EXPECT_EQ(scene->emitters[0].rate.exact({0.4}), 0);
    EXPECT_EQ(scene->emitters[0].rate.integral({0.6}), 0);
}

TEST_F(Easing, MistakesAreNamed) {
    const auto said = [&](const char* keys) { return messages(fmt::format(R"({{"params": {{"a": {}}}}})", keys)); };
    EXPECT_THAT(said(R"({"keys": [[0, 0]], "ease": "out_bounse"})"), HasSubstr(R"(closest is "out_bounce")"));
    EXPECT_THAT(said(R"({"keys": [[0, 0]], "ease": [2, 0, 1, 1]})"), HasSubstr("from 0 to 1, not 2"));
    EXPECT_THAT(said(R"({"keys": [[0, 0, "smooth"], [1, 1]]})"), HasSubstr("has no effect on the first key"));
}

using Noise = SceneTest;

TEST_F(Noise, IsSmoothBoundedAndCentred) {
    const AnimatedNumber noise = number(R"j("noise(t, i, t / 3)")j");
    constexpr int steps = 20'000;
    constexpr double near = 1e-4;
    double sum = 0;
    double squares = 0;
    for (int step = 0; step < steps; ++step) {
        const auto at = [&](double shift) { return noise.exact({(step - 1000) / 8.0 + shift, step % 7}); };
        ASSERT_LT(std::abs(at(0)), 1);
        ASSERT_LT(std::abs(at(-near) - 2 * at(0) + at(near)) / (near * near), 100);
        sum += at(0);
        squares += at(0) * at(0);
    }
    EXPECT_NEAR(sum / steps, 0, 0.03);
    EXPECT_NEAR(std::sqrt(squares / steps), 0.45, 0.1);
}

TEST_F(Noise, KeepsItsValues) {
    // Worked out apart from this code, in Python.
    EXPECT_NEAR(number(R"j("noise(0.3)")j").exact({}), -0.4946379075185931, 1e-14);
    EXPECT_NEAR(number(R"j("noise(-7.25, 1000.5, 2.1)")j").exact({}), -0.027902389980047383, 1e-14);
}

TEST_F(Noise, TakesOneToThreeArgumentsAndLeavesItsNameFree) {
    EXPECT_EQ(number(R"j("2 + noise(t)")j").exact({0.3}), number(R"j("2 + noise(0.3, 0, 0)")j").exact({}));
    EXPECT_NE(number(R"j("noise(3)")j").exact({}), number(R"j("noise(3, 1)")j").exact({}));
    EXPECT_THAT(messages(R"j({"params": {"a": "noise(1, 2, 3, 4)"}})j"),
                HasSubstr(R"(too many arguments for "noise")"));
    EXPECT_THAT(messages(R"j({"params": {"a": "noise()"}})j"), HasSubstr(R"(too few arguments for "noise")"));
    EXPECT_EQ(load(R"j({"params": {"a": "noise * noise(noise)", "noise": 2, "b": "2 * noise(2)"}})j")
                  ->params[0]
                  .value.exact({}),
              number(R"j("2 * noise(2)")j").exact({}));
}

}  // namespace
}  // namespace wavereel::test
