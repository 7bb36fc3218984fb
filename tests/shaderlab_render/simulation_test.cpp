#include <cstdlib>
#include <fstream>

#include <fmt/format.h>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

const std::string previousState = "sampler2D _MainTex; float4 _MainTex_TexelSize;";

/// "m" shows the simulation "s", of 32x32 texels and ten steps a second, whose shader is "s.shader".
class Simulations : public ShaderTest {
protected:
    void SetUp() override {
        if (const char* own = std::getenv("XDG_CACHE_HOME")) usersCache_ = own;
        setenv("XDG_CACHE_HOME", (folder / "cache").c_str(), 1);
        writeShader("m", pass("return float4(tex2D(_State, i.uv).rgb, 1);", "", "sampler2D _State;"));
    }

    void TearDown() override {
        usersCache_ ? setenv("XDG_CACHE_HOME", usersCache_->c_str(), 1) : unsetenv("XDG_CACHE_HOME");
        ShaderTest::TearDown();
    }

    /// In `next`, `was` is the texel's previous value.
    static std::string stepTo(const std::string& next, const std::string& commands = "",
                              const std::string& globals = "") {
        return pass(fmt::format("float4 was = tex2D(_MainTex, i.uv); return {};", next), commands,
                    previousState + globals);
    }

    static std::vector<std::string> with(std::vector<std::string> settings = {}) {
        settings.insert(settings.begin(),
                        {R"(simulations.s={"shader": "s.shader", "size": [32, 32], "rate": 10})",
                         R"(materials.m.properties._State={"simulation": "s", "filter": "nearest"})"});
        return settings;
    }

    /// Each step's rounding shows in all later ones.
    void writeChaos() const {
        writeShader("s", stepTo("frac(3.7 * tex2D(_MainTex, i.uv + 0.013) + was.gbra + i.uv.xyxy * _Time.y)"));
    }

    static Renderer freshRenderer(int split = 0) {
        return Renderer({.raster = testedRaster(), .split = split, .mostSoftwareDevices = 1});
    }

private:
    std::optional<std::string> usersCache_;
};

TEST_F(Simulations, ShowTheLastStepThatIsDue) {
    writeShader("s", stepTo("float4(was.r + 0.05, _Time.y / 2, was.b + unity_DeltaTime.x / 4, 1)"));
    EXPECT_THAT(draw(with(), -1).at(0, 0), shows(0));
    EXPECT_THAT(draw(with(), 0.7).at(0, 0), shows({0.35f, 0.35f, 0.175f}));
    EXPECT_THAT(draw(with(), 0.29).at(0, 0), shows({0.1f, 0.1f, 0.05f}));
    EXPECT_THAT(draw(with({"simulations.s.start=-1"}), 0.2).at(0, 0), shows({0.6f, 0.1f, 0.3f}));
}

TEST_F(Simulations, TakePropertiesAtEachStepsTime) {
    writeShader("s", stepTo("was + _Gain", "", "float _Gain;"));
    EXPECT_THAT(draw(with({R"(simulations.s.properties._Gain="t*t")"}), 0.5).at(0, 0), shows(0.55f));
}

TEST_F(Simulations, StartFromNumbersAnImageOrPasses) {
    writeShader("s", stepTo("was.gbra") + stepTo("was / 2", R"(Name "Halve")"));
    writeImage("uv.png", {32, 32}, [](glm::vec2 uv) { return Color(uv, 0, 1); });
    EXPECT_THAT(draw(with({"simulations.s.initial=[0.2, 0.4, 0.6, 1]"}), 0.1).at(0, 0), shows({0.4f, 0.6f, 0.2f}));
    for (const char* space : {R"(output.color_space="gamma")", R"(output.color_space="linear")"})
        EXPECT_LT(draw(with({space, R"(simulations.s.initial="uv.png")"})).errorFrom(uvColor), 1.5f) << space;
    EXPECT_THAT(draw(with({"simulations.s.initial=[1, 2, 3, 1]", R"(simulations.s.setup=["halve", 1])",
                           "simulations.s.passes=[0, 0, 1]"}),
                     0.1)
                    .at(0, 0),
                shows({0.375f, 0.125f, 0.25f}));
}

TEST_F(Simulations, WrapAsTheyAreTold) {
    writeShader("s", stepTo("tex2D(_MainTex, i.uv - float2(0, 8) * _MainTex_TexelSize.xy)") + pass(returnUv));
    const auto moved = [&](const char* wrap) {
        return draw(with({"simulations.s.setup=1", fmt::format(R"(simulations.s.wrap="{}")", wrap)}), 0.1);
    };
    EXPECT_LT(moved("repeat").errorFrom([](float x, float y) { return uvColor(x, y < -2 ? y + 6 : y - 2); }), 1);
    EXPECT_LT(moved("clamp").errorFrom([](float x, float y) { return uvColor(x, std::max(y - 2, -3.875f)); }), 1);
}

TEST_F(Simulations, KeepWholeFloatsAndWhatAPassLeavesAlone) {
    writeShader("s", stepTo("was + 1", "ColorMask RG") + stepTo("float4(was.r - 1e6, -was.g / 10, was.b, 1) / 10"));
    const std::vector<std::string> settings{"simulations.s.initial=[1e6, -53, 2, 0]",
                                            "materials.m.properties._State.pass=1"};
    EXPECT_THAT(draw(with(settings), 0.3).at(0, 0), shows({0.3f, 0.5f, 0.2f}));

    writeShader("s", stepTo("was + 0.0001"));
    EXPECT_THAT(draw(with({"simulations.s.initial=[0.5, 0.5, 0.5, 1]", R"(simulations.s.format="half")"}), 20).at(0, 0),
                shows(0.5f));
}

TEST_F(Simulations, FillABuiltInMaterialsSlots) {
    writeShader("s", stepTo("float4(i.uv, 0, 1)") + stepTo("float4(0.5 + 0.3 * was.a, 0.5, 0.9, 1)"));
    EXPECT_LT(draw(with({R"(materials.m={"type": "unlit", "textures": {"simulation": "s"}})"}), 1).errorFrom(uvColor),
              1);

    writeImage("tilted.png", {1, 1}, [](glm::vec2) { return Color(0.8f, 0.5f, 0.9f, 1); });
    const auto litWith = [&](const std::string& map) {
        return draw(with({sun, R"(materials.m={"type": "pbr", "normal_map": )" + map + "}"}), 1).at(0, 0);
    };
    const Color bent = litWith(R"({"simulation": "s", "pass": 1})");
    EXPECT_THAT(bent, shows(litWith(R"("tilted.png")"), 2));
    EXPECT_LT(bent.r, sunlit / 2);
}

TEST_F(Simulations, HaveMipmaps) {
    writeShader("s", stepTo("frac(4 * i.uv.x) < 0.25"));
    const std::string far = R"(materials.m={"type": "unlit", "textures": {"simulation": "s", "tiling": 32}})";
    EXPECT_THAT(draw(with({far, R"(simulations.s.wrap="repeat")"}), 1).at(1, 1), shows(0.25f));
}

TEST_F(Simulations, ReadEarlierOnesAtTheirOwnRates) {
    writeShader("s", stepTo("was + 0.01"));
    writeShader("sum", stepTo("was + tex2D(_Other, i.uv)", "", "sampler2D _Other;"));
    const std::string sum =
        R"(simulations.sum={"shader": "sum.shader", "size": [4, 4], "rate": 2, "properties": {"_Other": {"simulation": "s"}}})";
    EXPECT_THAT(draw(with({sum, R"(materials.m.properties._State.simulation="sum")"}), 2.2).at(0, 0),
                shows(0.05f + 0.1f + 0.15f + 0.2f));
}

TEST_F(Simulations, KeepTheTrailThatACameraSees) {
    writeShader("s", stepTo("max(was / 2, tex2D(_Seen, i.uv))", "", "sampler2D _Seen;"));
    const Picture picture =
        draw(with({R"(cameras.c={"position": [0, 0, -10], "ortho_size": 4, "size": [32, 32]})",
                   R"(simulations.s.properties._Seen={"camera": "c"})", R"(materials.foot={"type": "unlit"})",
                   R"(objects.foot={"mesh": "quad", "material": "foot", "position": ["20*t - 5", 0, -1]})"}),
             0.4);
    EXPECT_THAT(picture.at(1, 0), shows(0.5f));
    EXPECT_THAT(picture.at(-1, 0), shows(0.25f));
    EXPECT_THAT(picture.at(-3, 0), shows(0.125f));
    EXPECT_THAT(picture.at(0, 0), shows(0));
}

TEST_F(Simulations, RunACustomRenderTexturesShader) {
    writeShader("s", R"(Pass { CGPROGRAM
        #include "UnityCustomRenderTexture.cginc"
        #pragma vertex CustomRenderTextureVertexShader
        #pragma fragment frag
        float4 frag(v2f_customrendertexture IN) : COLOR {
            return tex2D(_SelfTexture2D, IN.globalTexcoord.xy) + IN.localTexcoord.xyzz * 16 / _CustomRenderTextureWidth;
        }
        ENDCG })");
    EXPECT_LT(draw(with(), 0.2).errorFrom(uvColor), 1);
}

TEST_F(Simulations, LeaveACustomRenderTextureItsOwnMainTexture) {
    writeShader("s", R"(Pass { CGPROGRAM
        #include "UnityCustomRenderTexture.cginc"
        #pragma vertex CustomRenderTextureVertexShader
        #pragma fragment frag
        sampler2D _MainTex;
        float4 frag(v2f_customrendertexture IN) : COLOR {
            return tex2D(_SelfTexture2D, IN.localTexcoord.xy) + tex2D(_MainTex, IN.localTexcoord.xy) / 4;
        }
        ENDCG })",
                R"(_MainTex ("", 2D) = "white" {})");
    writeImage("uv.png", {32, 32}, [](glm::vec2 uv) { return Color(uv, 0, 1); });
    EXPECT_THAT(draw(with(), 0.2).at(0, 0), shows(0.5f));
    EXPECT_LT(draw(with({R"(simulations.s.properties._MainTex="uv.png")"}), 0.4).errorFrom(uvColor), 1.5f);
}

TEST_F(Simulations, AreSeenAtEachInstantOfTheShutter) {
    writeShader("s", stepTo("was + 0.1"));
    FramePlan frame = frameOf(with({"output.samples=8"}), 0.2);
    frame.panels[0].instants.push_back(frameOf(with(), 0.7).panels[0].instants[0]);
    EXPECT_THAT(Picture(renderer().render(frame)).at(0, 0), shows(0.45f));
}

TEST_F(Simulations, GiveTheSameBytesByAnyWay) {
    writeChaos();
    const FramePlan last = frameOf(with(), 15);
    const Image direct = freshRenderer().render(last);
    Renderer wandering = freshRenderer(100'000);
    for (const double time : {0.1, 3.3, 20.0, 7.0, 14.9}) wandering.render(frameOf(with(), time));
    EXPECT_EQ(wandering.render(last).rgba, direct.rgba);
    EXPECT_NE(wandering.render(frameOf(with(), 14.9)).rgba, direct.rgba);
}

TEST_F(Simulations, StartAgainOnlyWhenWhatTheyReadChanges) {
    writeShader("s", stepTo("was + _Gain", "", "float _Gain;"));
    const auto stepsFor = [&](const char* gain, float shown, const std::string& other = "camera.far=30") {
        const int64_t before = renderer().stats().simulationSteps;
        EXPECT_THAT(draw(with({gain, R"(simulations.s.properties._Gain="gain")", other}), 1).at(0, 0), shows(shown));
        return renderer().stats().simulationSteps - before;
    };
    EXPECT_EQ(stepsFor("params.gain=0.02", 0.2f), 11);
    EXPECT_EQ(stepsFor("params.gain=0.02", 0.2f, "camera.far=40"), 0);
    EXPECT_EQ(stepsFor("params.gain=0.03", 0.3f), 11);
    writeShader("s", stepTo("was + 2 * _Gain", "", "float _Gain;"));
    EXPECT_EQ(stepsFor("params.gain=0.03", 0.6f), 11);
}

TEST_F(Simulations, GoOnFromWhatAnEarlierRunSaved) {
    writeChaos();
    const FramePlan late = frameOf(with({"simulations.s.size=[4, 4]"}), 420);
    const auto runTakes = [&](int64_t steps) {
        Renderer run = freshRenderer();
        const Image picture = run.render(late);
        EXPECT_EQ(run.stats().simulationSteps, steps);
        return picture.rgba;
    };
    const std::vector<uint8_t> first = runTakes(4201);
    EXPECT_EQ(runTakes(4200 - 4096), first);
    for (const auto& saved : std::filesystem::directory_iterator(folder / "cache/wavereel/simulations"))
        std::fstream(saved.path()).seekp(40) << "damage";
    EXPECT_EQ(runTakes(4201), first);
}

TEST_F(Simulations, CanBeStoppedOnTheWay) {
    writeShader("s", stepTo("was + 0.002"));
    Renderer own = freshRenderer();
    int calls = 0;
    const auto stopSoon = [&] {
        if (++calls == 3) throw std::runtime_error("stopped");
    };
    EXPECT_THROW(own.submit(frameOf(with(), 1e5), PixelFormat::Rgba, stopSoon), std::runtime_error);
    EXPECT_THAT(Picture(own.render(frameOf(with(), 20))).at(0, 0), shows(0.4f));
    EXPECT_EQ(own.stats().simulationSteps, 201);
}

TEST_F(Simulations, RefuseWhatCannotWork) {
    writeShader("s", stepTo("was + tex2D(_Other, i.uv)", R"(Name "Step")", "sampler2D _Other;"));
    const auto why = [&](const std::string& setting) { return refusal(with({setting})); };
    EXPECT_THAT(why(R"(materials.m.properties._State.simulation="t")"), HasSubstr(R"(no simulation "t")"));
    EXPECT_THAT(why(R"(materials.m.properties._State.pass="stop")"), HasSubstr(R"(no pass "stop")"));
    EXPECT_THAT(why(R"(simulations.s.properties._Other={"simulation": "s"})"), HasSubstr("only those before it"));
    EXPECT_THAT(why(R"(simulations.s={"rate": 5})"), HasSubstr(R"(needs a "shader")"));
    EXPECT_THAT(why("simulations.s.size=[5000, 1]"), HasSubstr("4096 texels a side"));
    EXPECT_THAT(why("simulations.s.start=-1e6"), HasSubstr("10000000 steps"));
    EXPECT_THAT(why(R"(lights.l={"cookie": {"simulation": "s"}})"), HasSubstr("cannot be a simulation"));
    EXPECT_THAT(why(R"(materials.m={"textures": {"tiling": 2}})"), HasSubstr(R"("file" or "simulation")"));
}

}  // namespace
}  // namespace wavereel::test
