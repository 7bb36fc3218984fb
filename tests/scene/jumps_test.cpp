#include "scene_fixture.hpp"

namespace wavereel::test {
namespace {

class Jumps : public SceneTest {
protected:
    /// The value at `time`, as part of the frame at `frameTime`.
    double seen(std::string_view json, double time, double frameTime) {
        return number(json).exact({time, 0, frameTime});
    }
};

TEST_F(Jumps, TheShutterStaysOnItsFramesSide) {
    // Each goes from 1 to 0 at 1 s.
    for (const char* json :
         {R"({"keys": [[0, 1], [1, 0]], "ease": "step"})", R"({"keys": [[0, 0], [1, 1], [1, 0], [2, 0]]})",
          R"({"keys": [[0, 0], [1, 1]], "loop": "repeat"})", R"({"keys": [[0, "t < 1"], [2, "t < 1"]]})",
          R"j("frac(t)")j", R"("t % 1")", R"j("1 - floor(t)")j", R"("t < 1 ? t : 0")", R"j("1 - step(1, t)")j"}) {
        EXPECT_NEAR(seen(json, 0.99, 1), 0, 1e-6) << json;
        EXPECT_NEAR(seen(json, 1.01, 0.995), 1, 1e-6) << json;
    }
}

TEST_F(Jumps, MotionOnThatSideAndAcrossASeamIsKept) {
    EXPECT_NEAR(seen(R"j("frac(t)")j", 1.01, 1), 0.01, 1e-9);
    EXPECT_NEAR(seen(R"({"keys": [[0, 0], [0.5, 1], [1, 0]], "loop": "repeat"})", 0.99, 1), 0.02, 1e-9);
    EXPECT_NEAR(seen(R"({"keys": [[0, 0], [1, 1]], "loop": "pingpong"})", 0.99, 1), 0.99, 1e-9);
    EXPECT_NEAR(seen(R"("t < 1 ? t : 2 - t")", 0.99, 1), 0.99, 1e-9);
}

TEST_F(Jumps, EachCopyHasItsOwnAndAWholeTurnIsNone) {
    const auto scene = load(R"j({"params": {"loop": {"keys": [[0, 0], [1, 360]], "loop": "repeat"}},
        "objects": {"o": {"mesh": "cube", "count": 2, "position": ["frac(t + i / 2)", 0, 0], "rotation": [0, "loop", 0]}}})j");
    const std::vector<glm::mat4> copies = evaluate(*scene, 0.75, {}, 1).objects[0].worldFromObject;
    EXPECT_NEAR(copies[0][3].x, 0, 1e-6);
    EXPECT_NEAR(copies[1][3].x, 0.25, 1e-6);
    EXPECT_TRUE(isNear(copies[0][2], {-1, 0, 0}));
}

}  // namespace
}  // namespace wavereel::test
