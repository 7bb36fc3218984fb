// What a shader is expected to cost, and that splitting its draws changes no byte.

#include "gpu/shader_cost.hpp"
#include "render/plan/draw_costs.hpp"
#include "render/plan/panel_plan.hpp"
#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

class ShaderCost : public ShaderTest {
protected:
    bool checksLoops = false;

    /// Of the first item.
    gpu::DrawCost costOf(const std::vector<std::string>& settings = {}, double time = 0) {
        const FramePlan frame = frameOf(settings, time);
        std::vector<PanelPlan> panels = planPanels(frame, checksLoops);
        estimateCosts(panels[0].views.front());
        return panels[0].views.front().items.at(0).cost;
    }

    /// How many times WORK, a texture's reading, is counted in this code, in which `n` is a uniform of 500.
    double rounds(const std::string& code, double time = 0) {
        const auto with = [&](const std::string& work) {
            writeShader("m",
                        pass("float4 sum = i.uv.xyxy; " + code + " return sum;", "",
                             "float n; int4 range; sampler2D _MainTex;\n#define WORK " + work),
                        mainTexture + R"( n ("", Float) = 500 range ("", Vector) = (0, 0, 30, 0))");
            return costOf({}, time).perPixel;
        };
        const std::string read = "sum += tex2Dlod(_MainTex, sum);";
        return (with("{" + read + read + "}") - with("{" + read + "}")) / (32 + 4 + 2);
    }
};

testing::Matcher<double> about(double count) {
    return testing::AllOf(testing::Ge(0.9 * count), testing::Le(1.1 * count + 1));
}

TEST_F(ShaderCost, ALoopRunsToTheBoundOfItsCounter) {
    EXPECT_THAT(rounds("WORK"), about(1));
    EXPECT_THAT(rounds("for (int k = 0; k < 200; k++) { WORK if (sum.x > 3) break; }"), about(200));
    EXPECT_THAT(rounds("for (float x = 1; x >= -1 && sum.x < 3; x -= 0.01) WORK"), about(200));
    EXPECT_THAT(rounds("int k = 0; while (true) { WORK if (sum.x > 3 || ++k == 70) break; }"), about(70));
    EXPECT_THAT(rounds("for (int a = 0; a < 40; a++) for (int b = 0; b < 50; b++) WORK"), about(2000));
    EXPECT_THAT(rounds("for (int a = 0; a < 40; a++) { WORK if (sum.x > 3) return 1; }"), about(40));
    checksLoops = true;  // That adds a function to the module.
    EXPECT_THAT(rounds("for (int k = 0; k < 200; k++) WORK"), about(200));
}

TEST_F(ShaderCost, AnExitThatIsNotTakenShortensNoLoop) {
    for (const std::string exit :
         {"if (k == -n) break;", "if (2.5 == k) break;", "if (k < -3) break;", "if (uint(k) > uint(int(-n))) break;",
          "if (sum.x > 0) continue; if (k >= 3) break;"}) {
        EXPECT_THAT(rounds("for (int k = 0; k < 2000; k++) { WORK " + exit + "}"), about(2000)) << exit;
    }
    EXPECT_THAT(rounds("for (int k = 0; k - 2000 < 0; k++) WORK"), about(2000));
    EXPECT_THAT(rounds("int k = 0; do { WORK if (sum.x > 0) continue; sum *= 2; } while (++k < 300);"), about(300));
}

TEST_F(ShaderCost, UniformsCountAsTheyAreInThisFrame) {
    EXPECT_THAT(rounds("for (int k = 0; k < n; k++) WORK"), about(500));
    EXPECT_THAT(rounds("for (int k = -range.z; k <= range.z; k++) WORK"), about(61));
    EXPECT_THAT(rounds("for (int k = 0; k < min(n * n, 9000); k += 3) WORK"), about(3000));
    const std::string sudden = "for (int k = 0; k < (_Time.y < 1 ? 20 : 1000000); k++) WORK";
    EXPECT_THAT(rounds(sudden, 0), about(20));
    EXPECT_THAT(rounds(sudden, 1), about(1000000));
    EXPECT_LT(rounds("if (n < 0) for (int k = 0; k < 200; k++) WORK"), 1);
    EXPECT_THAT(rounds("int last; if (n > 0) last = 90; else last = sum.x; for (int k = 0; k < last; k++) WORK"),
                about(90));
}

TEST_F(ShaderCost, ALoopWithNoBoundIsTakenToBeLong) {
    EXPECT_THAT(rounds("while (sum.x < 3) WORK"), about(gpu::openLoopRounds));
    EXPECT_THAT(rounds("for (int k = 0; ; k++) { WORK if (k > 5 && sum.x > 3) break; }"), about(gpu::openLoopRounds));
}

TEST_F(ShaderCost, OurOwnIncludesCostWhatTheSceneUsesOfThem) {
    writeShader("m", R"(CGPROGRAM
        #pragma surface surf Standard
        struct Input { float3 worldPos; };
        void surf(Input i, inout SurfaceOutputStandard o) { o.Albedo = i.worldPos; }
        ENDCG)",
                "", R"(FallBack "Diffuse")");
    const auto withShadows = [&](const std::string& shadows) {
        return costOf({R"(lights.sun={"direction": [0, -1, 1], "shadows": )" + shadows + "}"}).perPixel;
    };
    EXPECT_LT(withShadows(R"({"mode": "soft"})"), 4000);
    EXPECT_LT(withShadows(R"({"mode": "hard"})"), withShadows(R"({"mode": "soft"})"));

    const std::vector<std::string> deepScene{R"(lights.sun={"direction": [0, -1, 1]})",
                                             R"(camera={"position": [0, 1, 0], "far": 1000})",
                                             R"(objects.o.mesh={"shape": "plane", "size": 1000})"};
    const FramePlan frame = frameOf(deepScene);
    ASSERT_EQ(planPanels(frame)[0].middle->maps.lights[0].kind & LAYOUT_MASK, LAYOUT_CASCADES);
    EXPECT_LT(costOf(deepScene).perPixel, 5000);
}

TEST_F(ShaderCost, EachLayerCountsAndAVertexFunctionMayFillThePicture) {
    writeShader("m", pass("return 1;"));
    const std::string size = "output.size=[512, 512]";
    EXPECT_THAT(costOf({size, "objects.o.count=1000"}).pixels, about(1000 * 512 * 512));
    EXPECT_EQ(costOf({size, "objects.o.mesh.size=0.01"}).pixels, 512 * 512);
}

TEST_F(ShaderCost, ACopyThatIsDrawnByItselfCostsItsOwnPixels) {
    writeShader("m", transparent + pass("return 1;") + pass("return 0;"));
    // The farthest is drawn first.
    EXPECT_GE(costOf({"output.size=[512, 512]", "objects.o.count=200", R"(objects.o.position=[0, 0, "-i / 1000"])",
                      R"-(objects.o.scale="max(1 - i, 0.0001)")-"})
                  .pixels,
              512 * 512);
}

using ShaderSplit = ShaderTest;

TEST_F(ShaderSplit, StencilsGrabsDepthTexturesAndEffectsKeepTheirBytes) {
    writeShader("m",
                pass("return float4(frac(3 * i.uv), 40 * fwidth(i.uv.x * i.uv.y), 1);",
                     "Stencil { Ref 1 Pass Replace } Offset 1, 1"),
                "", R"(FallBack "Diffuse")");
    writeShader("lens",
                transparent + "GrabPass {} " +
                    pass("return tex2D(_GrabTexture, 1 - i.uv).bgra * float4(1, 1, 1, 0.6);",
                         "Stencil { Ref 1 Comp Equal } Blend SrcAlpha OneMinusSrcAlpha", "sampler2D _GrabTexture;"));
    writeShader("blur",
                pass(R"(float4 sum = 0; for (int k = 0; k < 5; k++) sum += tex2D(_MainTex, i.uv + 0.01 * k);
                                return sum / 5 * (0.5 + tex2D(_CameraDepthTexture, i.uv).r);)",
                     "", "sampler2D _MainTex, _CameraDepthTexture;"),
                mainTexture);
    const FramePlan frame = frameOf(
        {"output.size=[200, 150]", "output.samples=8", R"(objects.o.mesh={"shape": "sphere", "size": 6})",
         R"(materials.lens={"shader": "lens.shader"})", R"(camera.effects=[{"shader": "blur.shader"}])",
         R"(objects.lens={"mesh": {"shape": "quad", "size": 4}, "material": "lens", "count": 3, "position": ["i", 0, "-4-i"]})"});
    Renderer splitting({.raster = testedRaster(), .split = 100000});
    EXPECT_EQ(splitting.render(frame).rgba, renderer().render(frame).rgba);
    EXPECT_GT(splitting.stats().submissions, 100);
}

}  // namespace
}  // namespace wavereel::test
