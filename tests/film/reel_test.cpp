#include <thread>

#include "reels.hpp"
#include "scene/state/shader_state.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using SceneReel = Reels;

constexpr const char* copyingShader = R"(Shader "S" { SubShader { Pass { CGPROGRAM
    #pragma vertex vert_img
    #pragma fragment frag
    #include "UnityCG.cginc"
    sampler2D _Other;
    float4 frag(v2f_img i) : SV_Target { return tex2D(_Other, i.uv); }
    ENDCG } } })";

std::vector<double> instantsOf(const Panel& panel) {
    std::vector<double> times;
    times.reserve(panel.instants.size());
    for (const SceneState& state : panel.instants) times.push_back(state.time);
    return times;
}

TEST_F(SceneReel, IsOnePanelAtTheTimeAskedFor) {
    const Reel reel = open(R"("output": {"size": [64, 32], "duration": 4.1}, "background": [0, 0, 0, 0])");
    const FramePlan plan = reel.plan(1e6 + 0.01);
    EXPECT_EQ(reel.frameCount(), 123);
    EXPECT_TRUE(plan.transparent);
    EXPECT_TRUE(plan.sprites.empty());
    ASSERT_EQ(plan.panels.size(), 1);
    EXPECT_EQ(plan.panels[0].size, (Size{64, 32}));
    EXPECT_THAT(instantsOf(plan.panels[0]), ElementsAre(1e6 + 0.01));
}

TEST_F(SceneReel, APlanHoldsWhatItsSimulationsReferTo) {
    folder.write("s.shader", copyingShader);
    const std::string keys = R"("simulations": {"s": {"shader": "s.shader", "rate": 10},
        "reader": {"shader": "s.shader", "properties": {"_Other": {"simulation": "s"}}}})";
    for (const char* shutter : {"output.shutter=0", "output.shutter=0.5"}) {
        std::optional<Reel> reel = open(keys, {.sets = {shutter}});
        FramePlan plan = reel->plan(1);
        const SimulationState& simulation = plan.panels.at(0).instants.at(0).shaders->simulations.at(0);
        const std::weak_ptr<const Texture> output = simulation.rules->outputs.at(0).texture;
        reel.reset();
        ASSERT_FALSE(output.expired()) << shutter;
        EXPECT_EQ(simulation.evaluate(5, false).scene.time, 0.5);
        plan = {};
        EXPECT_TRUE(output.expired());
    }
}

TEST_F(SceneReel, AStillBeforeASimulationStartsHasTheBodiesThatItsSetupSees) {
    folder.write("s.shader", copyingShader);
    const Reel reel = open(R"("camera": {"position": [0, 0, -9]}, "cameras": {"c": {}},
        "objects": {"ball": {"mesh": "sphere", "body": {"velocity": [1, 0, 0], "gravity": false}}},
        "simulations": {"s": {"shader": "s.shader", "start": 2, "setup": 0, "properties": {"_Other": {"camera": "c"}}}})",
                           {.lastFrame = 0});
    const FramePlan plan = reel.plan(0);
    const SceneState seen = plan.panels.at(0).instants.at(0).shaders->simulations.at(0).evaluate(0, true).scene;
    EXPECT_NEAR(seen.objects.at(0).worldFromObject.at(0)[3].x, 2, 1e-3);
}

TEST_F(SceneReel, OptionsReplaceTheFilesOutput) {
    const Reel reel =
        open(R"("output": {"size": [64, 32]}, "test": {"size": [8, 8]})",
             {.sets = {"output.samples=2"}, .fps = "29.97", .duration = 10.01, .samples = 9, .testSize = true});
    EXPECT_EQ(reel.size(), (Size{8, 8}));
    EXPECT_EQ(reel.fps(), (Rational{30000, 1001}));
    EXPECT_EQ(reel.frameCount(), 300);
    EXPECT_EQ(reel.plan(0).panels.at(0).samples, 9);
    EXPECT_THAT(errorOf("", {.size = Size{0, 4}}), HasSubstr("--size 0x4"));
}

TEST_F(SceneReel, TheShutterIsCentredOnTheFrame) {
    const std::string keys = R"("output": {"fps": 1, "shutter": 0.5})";
    EXPECT_THAT(instantsOf(open(keys, {.samples = 1}).plan(1).panels.at(0)), ElementsAre(0.875, 1.125));
    EXPECT_THAT(instantsOf(open(keys, {.samples = 13}).plan(1).panels.at(0)),
                ElementsAre(0.8125, 0.9375, 1.0625, 1.1875));
}

TEST_F(SceneReel, UnderAShutterEffectsGetTheFramesOwnTime) {
    folder.write("e.shader", R"(Shader "E" { SubShader { Pass {} } })");
    const std::string keys = R"("output": {"fps": 1, "shutter": 0.5})";
    EXPECT_FALSE(open(keys).plan(1).panels.at(0).atFrameTime);
    EXPECT_EQ(open(keys + R"(, "camera": {"effects": "e.shader"})").plan(1).panels.at(0).atFrameTime.value().time, 1);
}

TEST_F(SceneReel, BodiesGoOnFallingPastTheDuration) {
    const Reel reel =
        open(R"("output": {"duration": 1}, "objects": {"ball": {"mesh": "sphere", "body": {}}})", {.latestTime = 3});
    // After n steps of h, a body has fallen g h^2 n (n + 1) / 2.
    EXPECT_NEAR(reel.plan(3).panels.at(0).instants[0].objects.at(0).worldFromObject[0][3].y,
                -9.81 * 0.0004 * 150 * 151 / 2, 0.01);
}

TEST_F(SceneReel, TheHashFollowsThePicturesAlone) {
    folder.write("a.wav", silentWave());
    const std::string scene = R"("objects": {"o": {"mesh": "a.obj"}})";
    const auto hash = [&](const std::string& keys, const ReelOptions& options = {}) {
        return open(keys, options).contentHash({0, 29});
    };
    folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const Hash plain = hash(scene);
    EXPECT_EQ(hash(scene + " /* A comment. */ , \"audio\": \"a.wav\""), plain);
    EXPECT_EQ(hash(scene + R"(, "captions": {"text": "later", "from": 1})"), plain);
    EXPECT_NE(hash(scene + R"(, "captions": {"text": "now", "from": 0.9})"), plain);
    EXPECT_NE(hash(scene + R"(, "overlays": {"type": "title", "text": "now"})"), plain);
    EXPECT_NE(hash(scene, {.samples = 8}), plain);
    EXPECT_NE(hash(scene, {.view = {.mode = ViewMode::Depth}}), plain);
    EXPECT_NE(open(scene).contentHash({30, 59}), plain);

    const TempFolder elsewhere;
    elsewhere.write("a.obj", folder.read("a.obj"));
    EXPECT_EQ(Reel(elsewhere.write("b.json", "{" + scene + "}"), {}, assets, inputs, warnings).contentHash({0, 29}),
              plain);
    folder.write("a.obj", "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_NE(hash(scene), plain);
}

TEST_F(SceneReel, TheHashFollowsTheCodeThatIsShown) {
    const auto hash = [&](std::string_view source) {
        folder.write("a.json", source);
        return open(R"("overlays": {"type": "code", "file": "a.json", "lines": 1})").contentHash({0, 0});
    };
    EXPECT_EQ(hash("one\ntwo"), hash("one\nthree"));
    EXPECT_NE(hash("one\ntwo"), hash("uno\ntwo"));
}

TEST_F(SceneReel, SoundsAreCheckedAndFadeAtTheirOwnEnd) {
    folder.write("a.wav", silentWave());
    folder.write("b.wav", "no sound");
    const AudioClip clip =
        open(R"("audio": [{"file": "a.wav", "at": 2, "gain": 0.5, "fade_out": 0.25}])").tracks().audio.at(0);
    EXPECT_THAT((std::vector{clip.at, clip.gain, clip.from, clip.to, clip.fadeOut}), ElementsAre(2, 0.5, 2, 3, 0.25));
    EXPECT_THAT(errorOf(R"("audio": "b.wav")"), AllOf(HasSubstr("main.json:1:"), HasSubstr("b.wav")));
    EXPECT_THAT(errorOf(R"("audio": "c.wav")"), HasSubstr("c.wav"));
    EXPECT_TRUE(inputs.all().contains(folder / "c.wav"));
}

TEST_F(SceneReel, ThreadsGetTheSamePlansInAnyOrder) {
    const Reel reel =
        open(R"("overlays": {"type": "readout", "value": "t"}, "captions": {"text": "a"})", {.size = Size{320, 180}});
    std::vector<std::vector<Image>> seen(4, std::vector<Image>(600));  // More than the cache holds.
    {
        std::vector<std::jthread> threads;
        for (size_t thread = 0; thread < seen.size(); ++thread) {
            threads.emplace_back([&, thread] {
                for (size_t step = 0; step < 600; ++step) {
                    const size_t frame = (step + 150 * thread) % 600;
                    seen[thread][frame] = *picturesIn(reel.plan(frameTime(frame, reel.fps()))).at(1).image;
                }
            });
        }
    }
    for (const auto& images : seen) EXPECT_TRUE(images == seen.front());
}

/// Films at 10 frames a second, of a scene whose ambient light tells which shot shows.
class Film : public Reels {
protected:
    Film() {
        folder.write("scenes/a.json",
                     R"({"output": {"duration": 2}, "params": {"a": 0}, "ambient": {"intensity": "a"}})");
    }

    static std::string keysOf(const std::string& shots, const std::string& more) {
        return R"("output": {"size": [64, 36], "fps": 10}, "shots": [)" + shots + "]" + more;
    }

    Reel film(const std::string& shots, const std::string& more = "", const ReelOptions& options = {}) {
        return open(keysOf(shots, more), options);
    }

    static std::string shot(const std::string& keys) { return R"({"scene": "scenes/a.json", )" + keys + "}"; }
};

TEST_F(Film, CutsFromShotToShot) {
    const Reel reel =
        film(R"("scenes/a.json",)" + shot(R"("from": 5, "to": 6, "set": {"params.a": 1}, "chapter": "Two")"));
    EXPECT_TRUE(reel.isFilm());
    EXPECT_EQ(reel.frameCount(), 30);
    EXPECT_THAT(reel.cutPoints(), ElementsAre(20));
    const auto before = reel.plan(1.9).panels;
    const auto after = reel.plan(2).panels;
    ASSERT_EQ(before.size() + after.size(), 2);
    EXPECT_THAT(instantsOf(before[0]), ElementsAre(1.9));
    EXPECT_THAT(instantsOf(after[0]), ElementsAre(5));
    EXPECT_EQ(after[0].instants[0].ambient.intensity, 1);
    EXPECT_EQ(after[0].size, (Size{64, 36}));
    ASSERT_EQ(reel.tracks().chapters.size(), 1);
    EXPECT_EQ(reel.tracks().chapters[0].from, 2);
}

TEST_F(Film, TimesThatAreSumsStillFallOnFrames) {
    folder.write("a.srt", "0:00,1 --> 0:01\nHello");
    EXPECT_THAT(instantsOf(film(shot(R"("from": 0.1)")).plan(0.2).panels.at(0)), ElementsAre(0.3));
    EXPECT_FALSE(film(shot(R"("to": 1)"), R"(, "captions": {"file": "a.srt", "at": 0.2})").plan(0.3).sprites.empty());
}

TEST_F(Film, ACrossFadeOverlapsTheShotsAndTheirText) {
    const Reel reel =
        film(shot(R"("captions": {"text": "Out"})") + "," + shot(R"("fade": 1, "captions": {"text": "In"})"));
    EXPECT_EQ(reel.frameCount(), 30);
    EXPECT_THAT(reel.cutPoints(), ElementsAre(10, 20));
    const FramePlan plan = reel.plan(1.2);
    ASSERT_EQ(plan.panels.size(), 2);
    EXPECT_EQ(plan.panels[0].opacity, 1);
    EXPECT_FLOAT_EQ(plan.panels[1].opacity, 0.2f);
    EXPECT_THAT(instantsOf(plan.panels[1]), ElementsAre(0.2));
    EXPECT_FLOAT_EQ(picturesIn(plan).at(0).tint.a, 0.8f);
    EXPECT_FLOAT_EQ(picturesIn(plan).at(1).tint.a, 0.2f);
}

TEST_F(Film, FadesFromAndToBlack) {
    const Reel reel = film(shot(R"("fade": 0.5, "fade_out": 1)"));
    EXPECT_TRUE(reel.plan(0).panels.empty());
    EXPECT_EQ(reel.plan(0.5).panels.at(0).opacity, 1);
    EXPECT_FLOAT_EQ(reel.plan(1.4).panels.at(0).opacity, 0.5f);
    EXPECT_TRUE(reel.plan(1.9).panels.empty());
}

TEST_F(Film, AShotKeepsItsHashAndItsTimesWhenItMoves) {
    const std::string rest = "," + shot(R"("from": 0.3, "to": 2.3, "set": {"params.a": 1}, "fade": 0.5)");
    const std::string logo = R"(, "overlays": {"type": "label", "text": "Always"}, "captions": {"text": "a", "from": )";
    const Reel early = film(shot(R"("to": 1)") + rest, logo + "1.5}");
    const Reel late = film(shot(R"("to": 1.7)") + rest, logo + "2.2}");
    EXPECT_EQ(early.contentHash({10, 24}), late.contentHash({17, 31}));
    EXPECT_EQ(early.contentHash({0, 4}), late.contentHash({0, 4}));
    EXPECT_NE(early.contentHash({5, 9}), late.contentHash({12, 16}));  // The first shot is further on.
    for (int frame = 10; frame < 25; ++frame) {
        EXPECT_EQ(instantsOf(early.plan(frameTime(frame, early.fps())).panels.at(0)),
                  instantsOf(late.plan(frameTime(frame + 7, late.fps())).panels.at(0)));
    }
}

TEST_F(Film, ChangingAShotChangesOnlyTheFramesThatShowIt) {
    const auto changed = [&](const std::string& keys) {
        const auto withSecond = [&](const std::string& second) {
            return film(R"("scenes/a.json",)" + shot(R"("fade": 0.5)" + second) + R"(, "scenes/a.json")");
        };
        const Reel before = withSecond("");
        const Reel after = withSecond("," + keys);
        std::vector<bool> differs;
        for (const FrameRange range : {FrameRange{0, 14}, {15, 19}, {20, 34}, {35, 54}}) {
            differs.push_back(before.contentHash(range) != after.contentHash(range));
        }
        return differs;
    };
    EXPECT_THAT(changed(R"("set": {"params.a": 1})"), ElementsAre(false, true, true, false));
    EXPECT_THAT(changed(R"("fade_out": 1)"), ElementsAre(false, false, true, false));
    EXPECT_THAT(changed(R"("overlays": {"type": "title", "text": "a", "from": 1})"),
                ElementsAre(false, false, true, false));
    EXPECT_THAT(changed(R"("chapter": "New")"), ElementsAre(false, false, false, false));
}

TEST_F(Film, AShotsSoundAndSubtitlesMoveWithIt) {
    folder.write("a.wav", silentWave());
    const Reel reel =
        film(R"("scenes/a.json",)" + shot(R"("from": 1, "to": 3, "fade": 0.5, "audio": {"file": "a.wav", "at": 0.75},
                                                           "captions": {"text": "a", "from": 2, "mode": "track"})"));
    const AudioClip& clip = reel.tracks().audio.at(0);
    EXPECT_THAT((std::vector{clip.at, clip.from, clip.to, clip.fadeIn}), ElementsAre(1.25, 1.5, 3.5, 0.5));
    const SubtitleCue& cue = reel.tracks().subtitles.at(0).cues.at(0);
    EXPECT_THAT((std::vector{cue.from, cue.to}), ElementsAre(2.5, 3.5));
}

TEST_F(Film, ItsOutputAndTheOptionsReachEveryShot) {
    const std::string shots = R"("scenes/a.json",)" + shot(R"("set": {"output.samples": 16})");
    const Reel reel = film(shots, "", {.sets = {"output.samples=2"}, .duration = 6});
    EXPECT_EQ(reel.plan(0).panels.at(0).samples, 2);
    EXPECT_EQ(reel.plan(3).panels.at(0).samples, 16);
    EXPECT_EQ(reel.frameCount(), 60);
    EXPECT_THAT(instantsOf(reel.plan(5.55).panels.at(0)), ElementsAre(DoubleNear(3.55, 1e-12)));
    EXPECT_EQ(film(shots, "", {.samples = 1}).plan(3).panels.at(0).samples, 1);
}

TEST_F(Film, MistakesInEveryShotAreFoundOnOpening) {
    const auto error = [&](const std::string& shots, const std::string& more = "") {
        return errorOf(keysOf(shots, more));
    };
    EXPECT_THAT(error(R"("gone.json",)" + shot(R"("set": {"params.b": 1})")),
                AllOf(HasSubstr("gone.json"), HasSubstr(R"("b")")));
    EXPECT_TRUE(inputs.all().contains(folder / "gone.json"));
    EXPECT_THAT(error(R"("main.json")"), HasSubstr("is a film"));
    EXPECT_THAT(error(""), HasSubstr("at least one shot"));
    EXPECT_THAT(error(shot(R"("from": 3)")), HasSubstr("ends at 2 s"));
    EXPECT_THAT(error(shot(R"("fade": 3)")), HasSubstr("longer than its shot"));
    EXPECT_THAT(error(shot(R"("to": 1)") + "," + shot(R"("fade": 2)")), HasSubstr("shot before"));
    EXPECT_THAT(error(shot(R"("to": 1e8)")), HasSubstr("limit"));
    EXPECT_THAT(error(R"("scenes/a.json")", R"(, "camera": {})"), HasSubstr("not to a film"));
    EXPECT_THAT(error(R"("scenes/a.json")", R"(, "test": {"frames": [20]})"), HasSubstr("its last is 19"));
    EXPECT_THAT(error(R"("scenes/a.json")", R"(, "overlays": {"type": "label", "text": "a", "point": [0, 0, 0]})"),
                HasSubstr("its shot's"));
}

}  // namespace
}  // namespace wavereel::test
