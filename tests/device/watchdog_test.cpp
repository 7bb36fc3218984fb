// How frames are submitted under default settings.

#include "device/fake_device_test.hpp"

namespace wavereel::test {
namespace {

using Watchdog = FakeDeviceTest;

TEST_F(Watchdog, AnOrdinaryFrameIsOneSubmission) {
    // The layer counts too: it would lose the device at a second one.
    const std::string harbor = (sourcePath() / "scenes/harbor.json").string() + " -o a.png";
    for (const char* raster : {" --raster hardware", " --raster compute"})
        EXPECT_EQ(render("gpu=1 lostAt=2", harbor + raster)["stats"]["submissions"], 1) << raster;
}

TEST_F(Watchdog, AGpuGetsEvenTheFirstFrameOfARayMarcherInPieces) {
    // Nothing tells that the loop ends early.
    folder.write("march.shader", R"(Shader "March" { SubShader { CGPROGRAM
        #pragma surface surf Lambert
        struct Input { float3 worldPos; };
        void surf(Input i, inout SurfaceOutput o) {
            float3 p = i.worldPos;
            while (length(p) < 2) p += 0.1 + 0.05 * sin(9 * p.yzx);
            o.Albedo = frac(p);
        }
        ENDCG } })");
    const std::string scene = R"(cube.json --size 512x384 --set materials.m={"shader":"march.shader"})";
    const nlohmann::json onGpu = render("gpu=1", scene + " -o split.png")["stats"];
    EXPECT_GT(onGpu["submissions"], 4);
    EXPECT_GT(onGpu["longest_submission_seconds"], 0);
    EXPECT_EQ(render("gpu=1 lostAt=2", scene + " -o whole.png --split 0")["stats"]["submissions"], 1);
    EXPECT_EQ(folder.read("split.png"), folder.read("whole.png"));
    EXPECT_EQ(render("lostAt=2", scene + " -o cpu.png --device cpu")["stats"]["submissions"], 1);
}

}  // namespace
}  // namespace wavereel::test
