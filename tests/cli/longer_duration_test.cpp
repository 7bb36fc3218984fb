// A sequence that is made longer keeps exactly the frames that would come out the same.

#include <fmt/format.h>

#include "cli/program_test.hpp"

namespace wavereel::test {
namespace {

struct Lengthening {
    const char* name;
    int kept;          ///< Of the four frames of the first second.
    const char* keys;  ///< Beside `output`.
};

void PrintTo(const Lengthening& lengthening, std::ostream* out) {
    *out << lengthening.name;
}

constexpr const char* tintShader =
    R"(Shader "tint" { Properties { _Tint ("", Float) = 0 _MainTex ("", 2D) = "black" {} }
    SubShader { Pass { Cull Off CGPROGRAM
    #pragma vertex vert_img
    #pragma fragment frag
    #include "UnityCG.cginc"
    float _Tint;
    sampler2D _MainTex;
    float4 frag(v2f_img i) : SV_Target { return float4(tex2D(_MainTex, i.uv).rgb + _Tint, 1); }
    ENDCG } } })";

constexpr Lengthening lengthenings[] = {
    {"Expression", 0, R"("background": ["1 / duration", 0, 0])"},
    {"Param", 0, R"("params": {"a": "2 * b", "b": "0.5 / duration"}, "background": ["a", 0, 0])"},
    {"UnusedParamAndMarker", 4, R"("params": {"a": "duration"}, "markers": {"end": "duration"})"},
    {"Marker", 0, R"("markers": {"end": "duration"}, "background": ["1 / end", 0, 0])"},
    {"Include", 0, R"("include": "included.json")"},
    {"View", 0, R"("views": [{"set": {"background": ["1 / duration", 0, 0]}}])"},
    {"ShaderProperty", 0, R"("materials": {"m": {"shader": "tint.shader", "properties": {"_Tint": "1 / duration"}}},
        "objects": {"o": {"mesh": "cube", "material": "m"}})"},
    {"Simulation", 4, R"("simulations": {"s": {"shader": "tint.shader", "size": [4, 4], "rate": 4,
        "properties": {"_Tint": 0.1}}}, "objects": {"o": {"mesh": "cube", "material": "m"}},
        "materials": {"m": {"shader": "tint.shader", "properties": {"_MainTex": {"simulation": "s"}}}})"},
    {"SimulationOfTheDuration", 0, R"("simulations": {"s": {"shader": "tint.shader", "size": [4, 4], "rate": 4,
        "properties": {"_Tint": "0.1 / duration"}}}, "objects": {"o": {"mesh": "cube", "material": "m"}},
        "materials": {"m": {"shader": "tint.shader", "properties": {"_MainTex": {"simulation": "s"}}}})"},
    {"FramedStillLife", 4, R"("objects": {"o": {"mesh": "cube"}, "floor": {"mesh": "plane"}})"},
    {"FramedMotion", 0, R"("objects": {"o": {"mesh": "cube", "position": ["3 * t", 0, 0]}})"},
    {"FramedBodies", 0, R"("objects": {"o": {"mesh": "cube", "body": {"velocity": [12, 0, 0], "gravity": [0, 0, 0]}},
        "floor": {"mesh": "plane", "position": [0, -1, 0]}})"},
    {"FramedParticles", 0, R"("particles": {"p": {"lifetime": 5, "speed": 3, "rate": 50, "size": 0.3}})"},
    {"Shadows", 4, R"("camera": {"position": [0, 4, -9], "look_at": [0, 0, 0]},
        "objects": {"o": {"mesh": "cube", "position": ["3 * t", 1, 0]}, "floor": {"mesh": "plane"}})"},
    {"Physics", 4, R"("camera": {"position": [0, 4, -9], "look_at": [0, 0, 0]},
        "objects": {"o": {"mesh": "cube", "position": [0, 3, 0], "rotation": [20, 0, 30], "body": "dynamic"},
                    "floor": {"mesh": "plane", "body": "static"}},
        "particles": {"p": {"parent": "o", "rate": 50, "size": 0.3, "trail": 0.3}})"},
    {"OverlayWithNoEnd", 4, R"("overlays": {"type": "title", "text": "A"})"},
    {"OverlayThatFadesAtTheEnd", 3, R"("overlays": {"type": "title", "text": "A", "to": "duration"})"},
    {"LateReadout", 2, R"("overlays": {"type": "readout", "value": "t / duration", "from": 0.5, "fade": 0})"},
    {"Layout", 0, R"("overlays": [{"type": "label", "text": "A", "from": "3 - duration"},
        {"type": "label", "text": "B", "to": 1.5}])"},
    {"Caption", 4, R"("captions": {"text": "A", "to": "duration"})"},
    {"PlotWithARange", 4, R"("overlays": {"type": "plot", "curves": "x * t", "y": [0, 2]})"},
    {"PlotThatFitsItself", 0, R"("overlays": {"type": "plot", "curves": "x * t"})"},
    {"FormulaThatNeedsNoMoreRoom", 4, R"("overlays": {"type": "formula", "tex": "a = \\value{t}"})"},
    {"FormulaThatNeedsMoreRoom", 0, R"("overlays": {"type": "formula", "tex": "a = \\value{8 * t}"})"},
    {"CodeValue", 0, R"("overlays": {"type": "code", "file": "code.py", "values": [{"name": "k", "value": "8 * t"}]})"},
    {"VideoOverlay", 4, R"("overlays": {"type": "video", "file": "clip.mp4"})"},
    {"FilmThatRunsOn", 4, R"("shots": [{"scene": "ramp.json", "to": 0.5}, {"scene": "ramp.json", "from": 1, "to": 1.5}],
        "overlays": {"type": "title", "text": "A"})"},
    {"FilmsOverlay", 0, R"("shots": ["ramp.json"], "overlays": {"type": "readout", "value": "duration"})"},
};

class LongerDuration : public ProgramTest {
protected:
    LongerDuration() {
        folder.write("tint.shader", tintShader);
        folder.write("included.json", R"({"background": ["1 / duration", 0, 0]})");
        folder.write("code.py", "k = k + 1");
    }

    void writeScene(const std::string& keys, int seconds) const {
        constexpr const char* output = R"("size": [256, 144], "fps": 4, "samples": 1)";
        folder.write("s.json", fmt::format(R"({{"output": {{{}, "duration": {}}}, {}}})", output, seconds, keys));
    }

    /// `longer` gives the arguments for eight frames of what `shorter` has four of, and may edit files.
    void expectKept(int kept, const std::string& shorter, const std::function<std::string()>& longer) const {
        const auto file = [](const char* name, int frame) { return fmt::format("{}/{}.png", name, frame); };
        ASSERT_EQ(render(shorter + " -o resumed/#.png").frames, 4);
        copy(folder / "resumed", folder / "short");
        const std::string arguments = longer();
        EXPECT_EQ(render(arguments + " -o resumed/#.png").reused, kept);
        ASSERT_EQ(render(arguments + " -o fresh/#.png").rendered, 8);

        bool changes = false;
        for (int frame = 0; frame < 8; ++frame) {
            const Image fresh = picture(file("fresh", frame));
            EXPECT_TRUE(picture(file("resumed", frame)).rgba == fresh.rgba) << "frame " << frame << " is stale";
            changes = changes || (frame < 4 && picture(file("short", frame)).rgba != fresh.rgba);
        }
        EXPECT_EQ(changes, kept < 4);
    }
};

class EachWayOfTheDuration : public LongerDuration, public testing::WithParamInterface<Lengthening> {};

TEST_P(EachWayOfTheDuration, IsFollowed) {
    if (std::string_view(GetParam().keys).find("clip.mp4") != std::string_view::npos) render("ramp.json -o clip.mp4");
    writeScene(GetParam().keys, 1);
    expectKept(GetParam().kept, "s.json", [&] {
        writeScene(GetParam().keys, 2);
        return "s.json";
    });
}

INSTANTIATE_TEST_SUITE_P(, EachWayOfTheDuration, testing::ValuesIn(lengthenings), testing::PrintToStringParamName());

TEST_F(LongerDuration, CountsAlikeFromEveryOption) {
    folder.write("s.json", R"({"background": "#123456"})");
    const std::string job = "s.json --size 16x16 --fps 1 -o f/#.png ";
    EXPECT_EQ(render(job).rendered, 5);
    EXPECT_EQ(render(job + "--duration 6").rendered, 1);
    EXPECT_EQ(render(job + "--set output.duration=8").rendered, 2);
    EXPECT_EQ(render(job + "--duration 2").rendered, 0);
}

TEST_F(LongerDuration, SlowsAStagesTurntable) {
    folder.write("a.obj", "v 0 0 0\nv 2 0 0\nv 0 1 1\nf 1 2 3\nf 3 2 1\n");
    const std::string job = "a.obj --size 64x48 --fps 4 --samples 1 --duration ";
    expectKept(0, job + "1", [&] { return job + "2"; });
}

TEST_F(LongerDuration, MovesTheFadeOfAShot) {
    writeScene(R"("background": "#ffffff")", 1);
    folder.write("film.json", R"({"output": {"size": [64, 48], "fps": 4},
        "shots": [{"scene": "s.json", "fade_out": 0.5}]})");
    expectKept(2, "film.json", [&] {
        writeScene(R"("background": "#ffffff")", 2);
        return "film.json";
    });
}

TEST_F(LongerDuration, KeepsAFilmsSegments) {
    folder.write("film.json", R"({"output": {"size": [64, 48], "fps": 10},
        "shots": [{"scene": "ramp.json", "to": 1}, {"scene": "ramp.json", "from": 1}]})");
    render("film.json -o a.mp4");
    EXPECT_EQ(render("film.json -o a.mp4 --duration 3").reused, 20);
    render("film.json -o b.mp4 --duration 3");
    EXPECT_EQ(folder.read("a.mp4"), folder.read("b.mp4"));
    expectRamp("a.mp4", 0, 30);
}

}  // namespace
}  // namespace wavereel::test
