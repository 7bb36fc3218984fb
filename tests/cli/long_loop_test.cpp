#include "cli/program_test.hpp"

namespace wavereel::test {
namespace {

/// From frame 3 on, the shader's loop is too long for lavapipe.
class LongLoop : public ProgramTest {
protected:
    LongLoop() {
        folder.write("slow.shader", R"(Shader "Tests/Slow" { SubShader { CGPROGRAM
            #pragma surface surf Lambert
            struct Input { float3 worldPos; };
            void surf(Input i, inout SurfaceOutput o) {
                for (int k = 0; k < (_Time.y < 0.25 ? 10 : 100000); k++) o.Albedo.r += 0.00001;
            }
            ENDCG } })");
        folder.write("slow.json",
                     R"({"output": {"size": [16, 16], "fps": 10, "duration": 0.5}, "test": {"frames": [0, 4]},
            "materials": {"m": {"shader": "slow.shader"}}, "objects": {"o": {"mesh": "cube", "material": "m"}}})");
    }

    const std::string message = "slow.shader:5:17: error: the shader \"Tests/Slow\" loops too long";
};

TEST_F(LongLoop, LeavesNoWrongFrameForTheNextRun) {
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
    EXPECT_THAT(outcome.out + outcome.err, testing::HasSubstr(message));
}

}  // namespace
}  // namespace wavereel::test
