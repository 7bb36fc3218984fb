#include "cli/program_test.hpp"

namespace wavereel::test {
namespace {

/// From frame 3 on, the shader's loop is too long for older versions of lavapipe. A finished one draws white.
class LongLoop : public ProgramTest {
protected:
    LongLoop() {
        folder.write("slow.shader", R"(Shader "Tests/Slow" { SubShader { CGPROGRAM
            #pragma surface surf Lambert
            struct Input { float3 worldPos; };
            void surf(Input i, inout SurfaceOutput o) { float sum = 0, n = _Time.y < 0.25 ? 10 : 100000;
                for (int k = 0; k < n; k++) sum += 1;
                o.Emission = sum == n;
            }
            ENDCG } })");
        folder.write("slow.json",
                     R"({"output": {"size": [16, 16], "fps": 10, "duration": 0.5}, "test": {"frames": [0, 4]},
            "materials": {"m": {"shader": "slow.shader"}},
            "objects": {"o": {"mesh": "cube", "material": "m", "scale": 2}}})");
    }

    /// Whether the driver finishes the loop, as the last frame shows.
    bool finishes() const {
        const bool drawn = run("render slow.json -o last.png --frames 4 --device cpu").status == 0;
        if (drawn) {
            EXPECT_EQ(picture("last.png").at(8, 8)[1], 255);
        }
        return drawn;
    }

    const std::string message = "slow.shader:5:17: error: the shader \"Tests/Slow\" loops too long";
};

TEST_F(LongLoop, LeavesNoWrongFrameForTheNextRun) {
    if (finishes()) return;
    for (int attempt = 0; attempt < 2; ++attempt) {
        expectFailure("render slow.json -o f/%d.png --device cpu", 2, message);
        expectFailure("render slow.json -o v.mp4 --device cpu", 2, message);
    }
    EXPECT_THAT(namesIn("f"), testing::Not(testing::Contains(testing::AnyOf("3.png", "4.png"))));
    EXPECT_THAT(namesIn(), testing::Not(testing::Contains("v.mp4")));
}

TEST_F(LongLoop, FailsATest) {
    const Outcome outcome = run("test slow.json --device cpu");
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.out + outcome.err, testing::HasSubstr(finishes() ? "frame 4: there is no golden" : message));
}

}  // namespace
}  // namespace wavereel::test
