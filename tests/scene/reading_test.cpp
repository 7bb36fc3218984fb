#include "scene_fixture.hpp"

#include "core/atomic_file.hpp"
#include "scene/reading/describe.hpp"
#include "scene/reading/scene_tables.hpp"
#include "support/process.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Key;
using testing::StartsWith;

using Reading = SceneTest;
using Overrides = SceneTest;
using Includes = SceneTest;
using Stages = SceneTest;

struct Mistake {
    const char* scene;
    const char* message;
};

TEST_F(Reading, AnEmptySceneHasTheDefaults) {
    const auto scene = load("{}");
    EXPECT_EQ(scene->output.size, (Size{1280, 720}));
    EXPECT_EQ(scene->output.frames(), 150);
    const SceneState state = evaluate(*scene, 0);
    ASSERT_EQ(state.lights.size(), 1U);
    EXPECT_EQ(state.lights[0].intensity, 0.75f);
    EXPECT_TRUE(isNear(state.lights[0].worldFromLight[2], {-0.32139f, -0.76604f, 0.55667f}, 1e-4f));
    EXPECT_EQ(state.fog.mode, FogMode::None);
    EXPECT_FALSE(state.transparent);
    EXPECT_TRUE(stateAt(R"({"lights": {}})").lights.empty());
}

TEST_F(Reading, FilesAsPeopleSaveThemMeanTheSame) {
    for (const char* text :
         {"\xEF\xBB\xBF{\"output\": {\"size\": [16, 16]}, \"background\": \"#3366CC\"}",
          "// 场景\r\n{\"output\": {\"size\": [16.0, 1.6e1]},\r\n/* sky */ \"background\": \"#36c\"}",
          "// old\r{\"output\":{\"size\":[16/*w*/,\"4*4\"]},\"background\":[0.2,0.4,0.8,1]}//"}) {
        const auto scene = load(text);
        EXPECT_EQ(scene->output.size, (Size{16, 16})) << text;
        EXPECT_TRUE(isNear(scene->background.color.at({}), {0.2f, 0.4f, 0.8f})) << text;
    }
    folder.write("my maps/b.pgm", folder.read("a.pgm"));
    EXPECT_EQ(messages(R"({"materials": {"m": {"textures": ["my maps\\b.pgm"]}}})"), "");
}

TEST_F(Reading, FrameRatesAreExact) {
    const auto rate = [&](const char* json) {
        return load(fmt::format(R"({{"output": {{"fps": {}}}}})", json))->output.fps;
    };
    EXPECT_EQ(rate("29.97"), (Rational{30000, 1001}));
    EXPECT_EQ(rate("\"30000/1001\""), (Rational{30000, 1001}));
    EXPECT_EQ(rate("23.976"), (Rational{24000, 1001}));
    EXPECT_EQ(rate("59.94"), (Rational{60000, 1001}));
    EXPECT_EQ(rate("12.5"), (Rational{25, 2}));
    EXPECT_EQ(rate("\"100/3\""), (Rational{100, 3}));
    EXPECT_EQ(rate("\"25000/1001\""), (Rational{25000, 1001}));
    EXPECT_EQ(rate("60"), (Rational{60, 1}));
}

TEST_F(Reading, EveryMistakeIsReportedInOneRunWithItsPlace) {
    EXPECT_EQ(messages(R"json({
"output": {"fps": -5, "fps": 60},
"materials": {"水": {"waves": [{"amplitud": 1}]}},
"objects": {"a.b": {"mesh": "cube", "material": "stone", "position": [0, "sin(tyme)", 0]}}})json"),
              R"text(s.json:2:19: error: output.fps: must be a number from 0.001 to 10000, not -5
s.json:2:23: error: duplicate key "fps"
s.json:3:32: error: materials.水.waves.0: unknown key "amplitud"; closest is "amplitude"
s.json:4:49: error: objects["a.b"].material: no material "stone"; known: "水"
s.json:4:74: error: objects["a.b"].position.1: in "sin(tyme)": unknown name "tyme"; known: "t", "i", "pi", "duration", "aspect")text");
}

TEST_F(Reading, SyntaxErrorsNameTheirCause) {
    for (const Mistake& each : std::initializer_list<Mistake>{
             {"", "s.json:1:1: error: there is no JSON here"},
             {"{\"camera\":\n{\"fov\" 45}}", "s.json:2:8: error: unexpected '45'; expected ':'"},
             {"{\"a\": 1\n \"b\": 2}", "s.json:2:2: error: unexpected string; expected '}' or a comma"},
             {"{\"a\": [1, 2,\n]}", "s.json:1:12: error: JSON allows no comma before ']'"},
             {"{'a': 1}", "s.json:1:2: error: strings take double quotes"},
             {"{“a”: 1}", "s.json:1:2: error: this character is not JSON"},
             {"{\"a\": True}", "s.json:1:7: error: \"True\" is not JSON"},
             {"{\"a\": 1e999}", "s.json:1:7: error: this number is too large"},
             {"{\"a\": \"caf\xE9\"}", "s.json:1:7: error: this text is not UTF-8"},
             {R"({"a": "C:\maps"})", "s.json:1:7: error: a backslash in a string must be doubled"},
             {"{\"a\": {", "s.json:1:8: error: unexpected end of input"},
             {R"({"a": "C:\users"})", "s.json:1:7: error: a backslash in a string must be doubled"},
             {R"({"a": "D:\水\"})", "s.json:1:7: error: a backslash in a string must be doubled"},
             {"{\"a\": \"水\n}", "s.json:1:7: error: this string is not closed"},
             {R"({"a": "b)", "s.json:1:7: error: this string is not closed"},
             {R"({"a": .5})", "s.json:1:7: error: \".5\" is not JSON"},
             {R"({"a": 01})", "s.json:1:9: error: unexpected"},
             {R"({"a": [1,,2]})", "s.json:1:10: error: unexpected ','; expected a value"},
             {R"({"a", 1})", "s.json:1:5: error: unexpected ','; expected ':'"},
             {R"({"a": })", "s.json:1:7: error: unexpected '}'; expected a value"},
             {R"({"a": [1})", "s.json:1:9: error: unexpected '}'; expected ']' or a comma"},
             {"{1: 2}", "s.json:1:2: error: unexpected '1'; expected a key in double quotes"},
             {"{}}", "s.json:1:3: error: unexpected '}'; expected the end of the text"},
             {"{} /* a", "s.json:1:4: error: this comment is not closed"},
             {"[]", "s.json:1:1: error: a scene must be an object"},
         }) {
        EXPECT_THAT(messages(each.scene), StartsWith(each.message));
    }
    EXPECT_THAT(messages(std::string_view("\xFF\xFE{\0}\0", 6)), HasSubstr("UTF-16"));
}

TEST_F(Reading, WrongValuesNameTheirCause) {
    for (const Mistake& each : std::initializer_list<Mistake>{
             {R"({"version": 2})", "version: must be"},
             {R"({"output": {"samples": 2.5}})", "must be a whole number from 1 to 256, not 2.5"},
             {R"({"output": {"samples": true}})", "must be a whole number from 1 to 256, not true"},
             {R"({"output": {"shutter": "t"}})", "cannot be animated"},
             {R"({"output": {"color_space": "Gamma"}})", R"(closest is "gamma")"},
             {R"({"background": [255, 0, 0]})", "background.0: must be a number from 0 to 1, not 255"},
             {R"({"background": "red"})", R"(must be a colour: "#rrggbb")"},
             {R"({"background": "#12345"})", "must be a colour"},
             {R"({"fog": {"start": 5, "end": 5}})", "end (5) must lie beyond start (5)"},
             {R"({"camera": {"position": [1, 2]}})", "must be a list of 3 numbers, not [1, 2]"},
             {R"({"camera": {"position": [1e300, 0, 0]}})", "too large"},
             {R"({"camera": {"rotation": [0, 0, 0], "look_at": [0, 0, 1]}})", R"("look_at" cannot go with "rotation")"},
             {R"({"camera": {"direction": [0, 0, 0]}})", "points nowhere"},
             {R"({"camera": {"near": 0}})", "above 0 for a perspective lens"},
             {R"({"camera": {"near": 2000}})", "far (1000) must lie beyond near (2000)"},
             {R"({"params": {"t": 1}})", "already has a meaning"},
             {R"({"params": {"wave-height": 1}})", "an expression could not name"},
             {R"({"params": {"a": "b", "b": "a + t"}})", R"("a" depends on itself)"},
             {R"({"params": {"a": "1,5*t"}})", "a decimal is written 1.5"},
             {R"({"params": {"a": "t=3"}})", "cannot assign"},
             {R"({"params": {"a": "2 t"}})", "an operator such as * is missing"},
             {R"x({"params": {"a": "sine(t)"}})x", R"(no function "sine"; closest is "sin")"},
             {R"x({"params": {"a": "lerp(1, 2)"}})x", R"(too few arguments for "lerp")"},
             {R"({"params": {"a": "(t"}})", "a bracket is not closed"},
             {R"({"params": {"a": ""}})", "it is empty"},
             {R"({"params": {"a": "1/0"}})", R"("1/0" is not a finite number)"},
             {R"x({"params": {"a": "1/(t-2)"}})x", "is not a finite number at t = 2"},
             {R"x({"objects": {"o": {"mesh": "cube", "count": 9, "scale": "1/(i-7)"}}})x", "finite number for i = 7"},
             {R"({"params": {"a": {"keys": [[1, 0], [0, 1]]}}})", "keys must be in order of time"},
             {R"({"params": {"a": {"keys": [1, 2]}}})", "keys.0: must be [time, value]"},
             {R"({"params": {"a": {"key": []}}})", R"(closest is "keys")"},
             {R"({"objects": {"o": {"mesh": "spere"}}})", R"(closest is "sphere")"},
             {R"({"objects": {"o": {"mesh": "gone.obj"}}})", "gone.obj"},
             {R"({"objects": {"o": {"mesh": "height_map"}}})", R"(needs the key "image")"},
             {R"({"objects": {"o": {"mesh": "cube", "clip": "Run"}}})", "only a model file has clips"},
             {R"({"objects": {"o": {"body": {}}}})", R"(a body needs a "mesh")"},
             {R"({"objects": {"a": {"parent": "b"}, "b": {"look_at": "a"}}})", R"(in a cycle: "b" -> "a" -> "b")"},
             {R"({"objects": {"a": {"look_at": "a"}}})", "objects.a.look_at: these depend on each other"},
             {R"({"objects": {"a": {"count": 2}, "b": {"parent": "a", "count": 3}}})", "must be left out, or 2"},
             {R"({"objects": {"a": {"layer": "hero"}}, "projectors": {"p": {"ignore": "heros"}}})", R"(is "hero")"},
             {R"({"projectors": {"p": {"cookie": "blop"}}})", R"(closest is "blob")"},
             {R"({"materials": {"m": {"textures": ["maps\new.png"]}}})", "was read as an escape"},
             {R"({"materials": {"m": {"textures": ["file:///a.png"]}}})", "is a URL"},
             {R"({"materials": {"m": {"textures": [{"tiling": 2}]}}})", R"(needs the key "file")"},
             {R"({"materials": {"m": {"height_ramp": {"from": 1}}}})", "must differ"},
             {R"({"test": {"frames": [150]}})", "the scene's last frame is 149"},
         }) {
        EXPECT_THAT(messages(each.scene),
                    AllOf(StartsWith("s.json:1:"), HasSubstr(": error: "), HasSubstr(each.message)))
            << each.scene;
    }
}

TEST_F(Reading, AKeyThatDoesNothingIsAWarning) {
    const char* scene = R"({"materials": {"m": {"roughness": 0.2}}})";
    EXPECT_EQ(messages(scene), R"(s.json:1:35: warning: materials.m.roughness: has no effect without "type": "pbr")");
    EXPECT_EQ(messages(scene, {"materials.m.type=unlit"}), "");
}

TEST_F(Reading, InputPastALimitIsRefused) {
    for (const Mistake& each : std::initializer_list<Mistake>{
             {R"({"output": {"size": [1000000, 1000000]}})", "16384"},
             {R"({"output": {"size": [16384, 16384]}})", "the limit is 67108864"},
             {R"({"output": {"duration": 1e300}})", "too large"},
             {R"({"output": {"duration": 1e7}})", "the limit is 100000000"},
             {R"({"objects": {"o": {"mesh": {"shape": "plane", "segments": 1000000}}}})", "triangles"},
             {R"({"objects": {"o": {"count": 2000000000}}})", "2000000"},
             {R"({"objects": {"a": {"count": 1500000}, "b": {"parent": "a"}}})", "3000000 copies"},
             {R"({"objects": {"o": {"mesh": {"shape": "plane", "segments": 99}, "count": 1e6}}})", "triangles"},
             {R"({"output": {"duration": 1e5}, "objects": {"o": {"mesh": "cube", "body": {}}}})", "1000000 steps"},
             {R"({"lights": {"a":{}, "b":{}, "c":{}, "d":{}, "e":{}, "f":{}, "g":{}, "h":{}, "i":{}}})", "at most 8"},
         }) {
        EXPECT_THAT(messages(each.scene), AllOf(StartsWith("s.json:1:"), HasSubstr(each.message))) << each.scene;
    }
    EXPECT_THAT(messages("{\"params\":" + std::string(200000, '[')), HasSubstr("nested more than 64 deep"));

    // Each doubles the work of the one before.
    std::string doubling = R"({"params": {"p0": "t")";
    for (int n = 1; n < 60; ++n) doubling += fmt::format(R"(, "p{}": "p{} + p{}")", n, n - 1, n - 1);
    EXPECT_THAT(messages(doubling + "}}"), HasSubstr("limit of 10000 operations"));
}

TEST_F(Reading, AFloodOfMistakesIsCutShort) {
    std::string scene = R"({"objects": {"o": {})";
    for (int n = 0; n < 1000; ++n) scene += fmt::format(R"(, "o{}": {{"parent": "gone"}})", n);
    EXPECT_THAT(messages(scene + "}}"), testing::EndsWith("note: only the first 200 messages are shown"));
    EXPECT_EQ(diagnostics.all().size(), 201U);
}

TEST_F(Reading, TestSettingsAndBodies) {
    const auto scene = load(R"({"test": {"frames": [3], "size": [32, 18], "tolerance": 2, "ignore": [[1, 2, 3, 4]]},
        "objects": {"floor": {"mesh": "plane", "body": "static"},
                    "ball": {"mesh": "sphere", "body": {"input": [{"at": 2, "jump": 5}, {"at": 1, "move": [1, 2]}]}}}})");
    EXPECT_THAT(scene->test.frames, testing::ElementsAre(3));
    EXPECT_EQ(scene->test.size, (Size{32, 18}));
    EXPECT_EQ(scene->test.tolerance, 2);
    EXPECT_EQ(scene->test.ignore.at(0), (Region{1, 2, 3, 4}));
    EXPECT_EQ(scene->objects[0].body->type, BodyType::Static);
    EXPECT_TRUE(scene->objects[0].fixed && !scene->objects[1].fixed);
    EXPECT_EQ(scene->objects[1].body->input.at(0).move, glm::vec2(1, 2));
    EXPECT_EQ(messages(R"({"test": {"frames": [149]}})", {"output.duration=1"}), "");
}

TEST_F(Reading, ShapesTakeTheirSizes) {
    const auto size = [&](const char* mesh) {
        return load(fmt::format(R"({{"objects": {{"o": {{"mesh": {}}}}}}})", mesh))->restBounds.size();
    };
    EXPECT_TRUE(isNear(size(R"("plane")"), {10, 0, 10}));
    EXPECT_TRUE(isNear(size(R"({"shape": "plane", "size": [1, 4]})"), {1, 0, 4}));
    EXPECT_TRUE(isNear(size(R"({"shape": "quad", "size": [2, 3]})"), {2, 3, 0}));
    EXPECT_TRUE(isNear(size(R"({"shape": "cube", "size": 0.5})"), {0.5f, 0.5f, 0.5f}));
    EXPECT_TRUE(isNear(size(R"({"shape": "capsule", "size": 2})"), {2, 4, 2}));
    EXPECT_TRUE(isNear(size(R"({"shape": "cylinder", "size": [3, 1]})"), {3, 1, 3}));
    EXPECT_TRUE(isNear(size(R"({"shape": "height_map", "image": "a.pgm", "size": [4, 255, 6]})"), {4, 254, 6}, 1e-3f));
}

constexpr const char* adjustable = R"({"params": {"h": 1},
    "materials": {"water": {"textures": ["a.pgm"], "waves": [{"amplitude": 1}]}},
    "objects": {"Cube.001": {"mesh": "plane", "material": "water", "scale": 2, "look_at": [1, 0, 0]}}})";

TEST_F(Overrides, ChangeAndAddKeys) {
    const SceneState state =
        stateAt(adjustable, 0,
                {"materials.water.waves.0.amplitude=0.3", "materials.water.waves[0].frequency=2*h", "params.h=4",
                 "materials.water.color=#ff0000", "fog.density=0.5", "lights.sun.shadows.resolution=512"});
    EXPECT_EQ(state.materials[0].waves[0].amplitude, 0.3f);
    EXPECT_EQ(state.materials[0].waves[0].frequency, 8);
    EXPECT_EQ(state.materials[0].color, Color(1, 0, 0, 1));
    EXPECT_EQ(state.fog.mode, FogMode::Exp);
    EXPECT_EQ(state.lights[0].shadowResolution, 512);
}

TEST_F(Overrides, ReachIntoShortFormsAndBeatRivalKeys) {
    const SceneState state = stateAt(adjustable, 0,
                                     {R"(objects["Cube.001"].mesh.segments=1)", R"(objects["Cube.001"].scale.1=5)",
                                      R"(objects["Cube.001"].position.2=7)", R"(objects["Cube.001"].rotation=[0,0,0])",
                                      "materials.water.textures.0.tiling=3"});
    const glm::mat4 world = state.objects[0].worldFromObject[0];
    EXPECT_EQ(state.objects[0].mesh->triangleCount(), 2U);
    EXPECT_TRUE(isNear(world * glm::vec4(1), {2, 5, 9}));
    EXPECT_EQ(state.materials[0].layers[0].sampleFromUv[0].x, 3);
}

TEST_F(Overrides, NullRemoves) {
    const SceneState state = stateAt(adjustable, 0, {"materials.water.waves.0=null", "lights.sun=null"});
    EXPECT_TRUE(state.materials[0].waves.empty());
    EXPECT_TRUE(state.lights.empty());
}

TEST_F(Overrides, MistakesNameTheOption) {
    for (const Mistake& each : std::initializer_list<Mistake>{
             {"materials.watr.cull=none", R"(materials: no material "watr"; closest is "water")"},
             {"params.hh=2", R"(params: no param "hh"; closest is "h")"},
             {"projectors.p.far=2", R"(projectors: no projector "p")"},
             {"objects.Cube.001.scale=2",
              R"(objects: no object "Cube"; a name with a dot is written objects["Cube.001"])"},
             {"output.fsp=2", R"(output: unknown key "fsp"; closest is "fps")"},
             {"output.samples=0", "output.samples: must be a whole number from 1 to 256, not 0"},
             {"materials.water.waves.1.speed=2", R"("1" is no place in this list of 1, which counts from 0)"},
             {"materials.watr=null", R"(there is no "watr" to remove; closest is "water")"},
             {"output.fps", "write PATH=VALUE, as in materials.water.waves.0.amplitude=0.3"},
             {"output..fps=1", "a name is missing from the path"},
         }) {
        EXPECT_EQ(messages(adjustable, {each.scene}), fmt::format("--set {}: error: {}", each.scene, each.message));
    }
}

TEST_F(Overrides, NameFilesFromTheWorkingFolder) {
    messages(adjustable, {"materials.water.textures.0=b.pgm"});
    EXPECT_THAT(inputs.all(), Contains(Key(std::filesystem::current_path() / "b.pgm")));
}

TEST_F(Includes, MergeByNameWithPathsFromTheirOwnFile) {
    folder.write("lib/b.pgm", folder.read("a.pgm"));
    folder.write("lib/base.json", R"({"params": {"a": 1, "b": 2}, "output": {"fps": 12}, "test": {"tolerance": 9}})");
    folder.write("lib/looks.json", R"({"include": "base.json", "camera": {"fov": 10, "near": 5},
        "materials": {"m": {"textures": "b.pgm", "intensity": "a + b"}}})");
    const auto scene = load(R"({"include": ["lib/looks.json", "lib/base.json"], "params": {"b": 20},
        "output": {"duration": 1}, "camera": {"fov": 20}})",
                            {"params.a=3"});
    const SceneState state = evaluate(*scene, 0);
    EXPECT_EQ(state.materials[0].intensity, 23);
    EXPECT_EQ(scene->output.frames(), 12);
    EXPECT_EQ(state.camera.near, 0.1f);
    EXPECT_EQ(scene->test.tolerance, 1);
    EXPECT_THAT(inputs.all(), AllOf(Contains(Key(folder / "lib/b.pgm")), Contains(Key(folder / "lib/base.json"))));
}

TEST_F(Includes, MistakesAreLocatedInTheirFile) {
    folder.write("bad.json", "{\n\"fog\": {\"colour\": \"#fff\"}}");
    EXPECT_THAT(messages(R"({"include": "bad.json"})"), HasSubstr(R"(bad.json:2:9: error: fog: unknown key "colour")"));
    EXPECT_THAT(messages(R"({"include": "gone.json"})"),
                AllOf(StartsWith("s.json:1:13: error"), HasSubstr("gone.json")));
    folder.write("one.json", R"({"include": "two.json"})");
    folder.write("two.json", R"({"include": "./one.json"})");
    EXPECT_THAT(messages(R"({"include": "one.json"})"),
                AllOf(HasSubstr("two.json:1:13"), HasSubstr("includes itself")));
}

TEST_F(Stages, AModelStandsOnATurntable) {
    const auto path = folder.write("far.obj", "v 100 50 0\nv 104 50 0\nv 100 53 2\nf 1 2 3\n");
    const auto scene = loadScene(path, context(), optionsOf({"output.duration=4"}));
    for (const double time : {0.0, 1.0}) {
        const ObjectState model = evaluate(*scene, time).objects[0];
        const Bounds placed = model.mesh->bounds.transformed(model.worldFromObject[0]);
        EXPECT_TRUE(isNear(placed.high, time == 0 ? glm::vec3(2, 3, 1) : glm::vec3(1, 3, 2)));
        EXPECT_EQ(placed.low.y, 0);
    }
    EXPECT_THAT(describeModels(*scene),
                HasSubstr("far.obj: 1 triangle\n  bounds [-104, 50, 0] to [-100, 53, 2], size [4, 3, 2]\n  material"));
}

TEST_F(Stages, AShaderTakesBarePropertiesAndAMesh) {
    const auto path = folder.write("Own.shader", R"(Shader "Own" { Properties { _Speed ("Speed", Float) = 1 }
        SubShader { Pass { CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            float _Speed;
            float4 vert(float4 position : POSITION) : SV_POSITION { return position; }
            float4 frag() : SV_Target { return _Speed; }
        ENDCG } } })");
    LoadOptions options = optionsOf({"_Speed=2", "output.fps=10"});
    options.mesh = "cube";
    const auto scene = loadScene(path, context(), options);
    EXPECT_EQ(scene->output.colorSpace, ColorSpace::Gamma);
    EXPECT_EQ(scene->output.fps.numerator, 10);
    EXPECT_EQ(scene->objects.back().geometry.shape->type, ShapeType::Cube);
    EXPECT_EQ(scene->objects.back().casting, Casting::TwoSided);
    EXPECT_THAT(
        [&] { loadScene(path, context(), optionsOf({"_Sped=2"})); },
        testing::ThrowsMessage<InputError>(AllOf(HasSubstr("--set _Sped=2: error: "), HasSubstr(R"(is "_Speed")"))));
}

TEST_F(Stages, TheStarterSceneLoadsWithoutAWord) {
    EXPECT_EQ(messages(starterScene()), "");
    EXPECT_TRUE(inputs.all().empty());
}

TEST(Schema, HoldsEachKeyWithItsDefault) {
    Diagnostics diagnostics;
    const Json schema = parseJson(sceneSchema(), {"schema"}, diagnostics);
    EXPECT_EQ(toText(*findAtPath(schema, "additionalProperties")), "false");
    EXPECT_NE(findAtPath(schema, "properties.objects"), nullptr);
    EXPECT_EQ(toText(*findAtPath(schema, "definitions.wave.properties.axis.default")), "[0, 1, 0]");
    EXPECT_EQ(toText(*findAtPath(schema, "definitions.camera.properties.far.default")), "1000");
    EXPECT_EQ(toText(*findAtPath(schema, "definitions.projector.properties.far.default")), "10");
}

// After changing a table, run this test with WAVEREEL_UPDATE_DOCS=1.
TEST(Manual, ItsTablesAreCurrent) {
    const bool update = std::getenv("WAVEREEL_UPDATE_DOCS") != nullptr;
    int pagesWithTables = 0;
    for (const auto& entry : std::filesystem::directory_iterator(sourcePath() / "docs")) {
        if (entry.path().extension() != ".md") continue;
        const std::string page = readFile(entry.path(), 1 << 20);
        const std::string current = fillTables(page, sceneKind());
        if (update && current != page) writeFileAtomically(entry.path(), current);
        EXPECT_TRUE(update || current == page) << entry.path() << " is stale; rerun with WAVEREEL_UPDATE_DOCS=1";
        if (page.find("<!-- table ") != std::string::npos) ++pagesWithTables;
    }
    EXPECT_GT(pagesWithTables, 0);
}

}  // namespace
}  // namespace wavereel::test
