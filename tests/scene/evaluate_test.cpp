#include "scene_fixture.hpp"

#include <future>
#include <numbers>

#include "scene/state/view.hpp"
#include "scene/state/waves.hpp"

namespace wavereel::test {
namespace {

using std::numbers::pi;

using Animation = SceneTest;
using Placing = SceneTest;
using Materials = SceneTest;
using Objects = SceneTest;
using Cameras = SceneTest;

const ObjectState& objectNamed(const SceneState& state, std::string_view name) {
    return state.objects.at(std::ranges::find(state.objects, name, &ObjectState::name) - state.objects.begin());
}

TEST_F(Animation, ExpressionsFollowHlsl) {
    for (const auto& [text, wanted] : std::initializer_list<std::pair<const char*, double>>{
             {"8*cos(pi*t) + i", 11},
             {"-t^2", -4},
             {"2^-t", 0.25},
             {"+t - -1", 3},
             {"7 % (t + 1) * 3", 3},
             {"-7 % (t + 1)", -1},
             {"frac(-t/8)", 0.75},
             {"round(t + 0.5) + round(t + 1.5)", 6},
             {"lerp(10, 20, t)", 30},
             {"smoothstep (1,\\t5, t)", 0.15625},
             {"step(2, t) + step(3, t)", 1},
             {"atan2(t, 0)", pi / 2},
             {"log(exp(t))", 2},
             {"clamp(t, 3, 4) + saturate(t) + sign(-t)", 3},
             {"t > 1 && i != 3 ? 5 : (t <= 2 ? 6 : 7)", 6},
             {"t == 2 ? 1 : 1 / (t - 2)", 1},
             {"duration + .5e1", 10},
         }) {
        EXPECT_NEAR(number(fmt::format("\"{}\"", text)).exact({2, 3}), wanted, 1e-12) << text;
    }
}

TEST_F(Animation, RandomIsEvenAndRepeatable) {
    std::vector<double> values(10000);
    number("\"random(i)\"").fill({}, values);
    EXPECT_THAT(values, testing::Each(testing::AllOf(testing::Ge(0), testing::Lt(1))));
    EXPECT_NEAR(std::ranges::count_if(values, [](double each) { return each < 0.25; }), 2500, 150);
    // SplitMix64's first output. Users' goldens depend on it.
    EXPECT_EQ(values[0], static_cast<double>(0xE220A8397B1DCDAF >> 11) * 0x1p-53);
    EXPECT_EQ(number("\"random(-0)\"").exact({}), values[0]);
}

TEST_F(Animation, ParamsFoldOrAnimateInAnyOrder) {
    const auto scene = load(R"({"output": {"duration": "length"},
        "params": {"a": "2 * b", "b": "duration + 1", "length": 3, "c": "a * d", "d": {"keys": [[0, 0], ["length", "b"]]}}})");
    EXPECT_TRUE(scene->params[0].value.isConstant());
    EXPECT_EQ(scene->params[3].value.exact({1.5}), 16);
}

TEST_F(Animation, KeysEaseHoldAndLoop) {
    const auto keyed = [&](const char* rest) {
        return number(fmt::format(R"({{"keys": [[1, 10], [3, 30]]{}}})", rest));
    };
    EXPECT_EQ(keyed("").exact({0}), 10);
    EXPECT_EQ(keyed("").exact({1.5}), 15);
    EXPECT_EQ(keyed("").exact({9}), 30);
    EXPECT_EQ(keyed(R"(, "ease": "smooth")").exact({1.5}), 13.125);
    EXPECT_EQ(keyed(R"(, "ease": "step")").exact({2.99}), 10);
    EXPECT_EQ(keyed(R"(, "ease": "step")").exact({3}), 30);
    EXPECT_EQ(keyed(R"(, "loop": "repeat")").exact({3.5}), 15);
    EXPECT_EQ(keyed(R"(, "loop": "pingpong")").exact({3.5}), 25);
    EXPECT_EQ(keyed(R"(, "loop": "pingpong")").exact({4e6 + 1.5}), 15);
    EXPECT_EQ(number(R"({"keys": [[0, 0], [1, 1], [1, 5]]})").exact({1}), 5);
}

TEST_F(Animation, AFrameOnALoopedKeyShowsThatKey) {
    const AnimatedNumber blink = number(R"({"keys": [[0, 0], [0.1, 1], [0.2, 0]], "ease": "step", "loop": "repeat"})");
    for (int frame = 0; frame < 300; ++frame) EXPECT_EQ(blink.exact({frameTime(frame, {})}), frame / 3 % 2) << frame;
}

TEST_F(Animation, KeysIntegrateInClosedForm) {
    EXPECT_DOUBLE_EQ(number(R"({"keys": [[1, 2], [3, 6]]})").integral({5}), 2 + 8 + 12);
    EXPECT_DOUBLE_EQ(number(R"({"keys": [[1, 2], [3, 6]]})").integral({-1}), -2);
    EXPECT_DOUBLE_EQ(number(R"({"keys": [[0, 0], [2, 1]], "ease": "smooth"})").integral({1}), 0.1875);
    EXPECT_DOUBLE_EQ(number(R"({"keys": [[0, 0], [2, 4]], "loop": "repeat"})").integral({1e6 + 1}), 2e6 + 1);
    EXPECT_DOUBLE_EQ(number(R"({"keys": [[0, 0], [2, 4]], "loop": "pingpong"})").integral({1e6 + 3}), 2e6 + 7);
}

TEST_F(Animation, ExpressionsIntegrateAccuratelyEvenLate) {
    const AnimatedNumber wavy = number("\"1 + cos(t)\"");
    for (const double time : {0.37, -2.0, 1024.0, 100000.3}) {
        EXPECT_NEAR(wavy.integral({time}), time + std::sin(time), 1e-6);
    }
    EXPECT_NEAR(number("\"t > 1.01 && t < 1.11 ? 10 : 0\"").integral({9}), 1, 1e-7);
    EXPECT_NEAR(number("\"min(t, 2)\"").integral({1e9}), 2e9 - 2, 1e-4);
    EXPECT_NEAR(number("\"i * t\"").integral({2, 5}), 10, 1e-12);
}

TEST_F(Animation, AnExpressionIsHeldInsideItsKeysRange) {
    const SceneState state = stateAt(R"({"background": ["t", "-t", 0], "fog": {"start": "t", "end": 1}})", 2);
    EXPECT_EQ(state.background.color, Color(1, 0, 0, 1));
    EXPECT_GT(state.fog.end, state.fog.start);
}

TEST_F(Animation, BeforeTimeZeroAnExpressionWithNoValueHoldsItsFirst) {
    EXPECT_EQ(number("\"1 + sqrt(t)\"").exact({-0.01}), 1);
    EXPECT_EQ(number("\"1 + t\"").exact({-0.5}), 0.5);
}

TEST_F(Placing, EulerAnglesAreUnitys) {
    const auto view = [&](const char* aim) {
        return stateAt(fmt::format(R"({{"camera": {{"position": [0.1, 5, 0.1], {}}}}})", aim)).camera.worldFromView;
    };
    const glm::mat4 down = view(R"("rotation": [90, 0, 0])");
    EXPECT_EQ(down[2], glm::vec4(0, -1, 0, 0));
    EXPECT_EQ(down[1], glm::vec4(0, 0, 1, 0));
    EXPECT_EQ(view(R"("look_at": [0.1, 0, 0.1])"), down);
    EXPECT_EQ(view(R"("direction": [0, -3, 0])"), down);
    EXPECT_EQ(view(R"("direction": [0, 1, 0])"), view(R"("rotation": [-90, 0, 0])"));
    EXPECT_EQ(view(R"("rotation": [0, 360000090, 0])")[2], glm::vec4(1, 0, 0, 0));
    // Z takes +X to +Y, then X takes that to +Z, then Y takes that back to +X.
    EXPECT_EQ(view(R"("rotation": [90, 90, 90])")[0], glm::vec4(1, 0, 0, 0));
}

TEST_F(Placing, ChildrenInheritAllButFollowersOnlyPosition) {
    const SceneState state = stateAt(R"({"objects": {
        "hand": {"mesh": "cube", "parent": "arm", "position": [1, 0, 0]},
        "tag": {"mesh": "quad", "follow": "arm", "position": [1, 0, 0]},
        "eye": {"mesh": "sphere", "parent": "arm", "look_at": "tag"},
        "arm": {"position": {"keys": [[0, [0, 0, 0]], [2, [0, 0, 8]]]}, "rotation": [0, 0, "90*t"], "scale": 2}}})",
                                     1);
    EXPECT_TRUE(isNear(objectNamed(state, "hand").worldFromObject[0][3], {0, 2, 4}));
    EXPECT_TRUE(isNear(objectNamed(state, "tag").worldFromObject[0] * glm::vec4(1), {2, 1, 5}));
    EXPECT_TRUE(isNear(objectNamed(state, "eye").worldFromObject[0][2], {2, 0, 0}));
    EXPECT_TRUE(isNear(objectNamed(state, "eye").worldFromObject[0][1], {0, 2, 0}));
}

TEST_F(Placing, AParentsScaleMovesALensButDoesNotSkewIt) {
    const SceneState state = stateAt(R"({"objects": {"rig": {"scale": [-1, 5, 1]}},
        "camera": {"parent": "rig", "position": [1, 1, 0], "direction": [0, -1, 1], "scale": 3}})");
    EXPECT_TRUE(isNear(state.camera.worldFromView[3], {-1, 5, 0}));
    EXPECT_TRUE(isNear(state.camera.worldFromView[2], glm::normalize(glm::vec3(0, -1, 1))));
    EXPECT_TRUE(isNear(state.camera.worldFromView[0], {1, 0, 0}));
}

TEST_F(Placing, EachCopyOfAParentCarriesItsOwnChild) {
    const SceneState state = stateAt(R"({"objects": {"trunk": {"count": 600, "position": ["i", 0, "t"]},
        "crown": {"mesh": "cube", "parent": "trunk", "position": [0, "2 * i", 0]}}})",
                                     3);
    ASSERT_EQ(state.objects[0].worldFromObject.size(), 600U);
    EXPECT_TRUE(isNear(state.objects[0].worldFromObject[599][3], {599, 1198, 3}));
}

TEST_F(Placing, AChainAsLongAsTheSceneDoesNotOverflowTheStack) {
    constexpr int links = 30000;
    std::string scene = R"({"camera": {"parent": "o0"}, "objects": {)";
    for (int n = 0; n < links; ++n) {
        scene += fmt::format(R"("o{}": {{"parent": "o{}", "position": [1, 0, 0]}},)", n, n + 1);
    }
    scene += fmt::format(R"("o{}": {{"position": [0, "t", 0]}}}}}})", links);
    EXPECT_TRUE(isNear(stateAt(scene, 2).camera.worldFromView[3], {links, 2, 0}));
}

TEST_F(Placing, TracksMoveBodiesAndWhatHangsOnThem) {
    const auto scene = load(R"({"camera": {"follow": "ball", "position": [0, 0, -5]},
        "objects": {"ball": {"mesh": "sphere", "scale": [-2, 2, 2], "body": {}}}})");
    const Tracks tracks{{{0, {{Pose(), {.position = {4, 0, 0}, .rotation = {0, 0, 0, 1}}}}}}};
    const SceneState halfway = evaluate(*scene, Tracks::step / 2, tracks);
    EXPECT_TRUE(isNear(halfway.objects[0].worldFromObject[0] * glm::vec4(1, 0, 0, 1), {2, -2, 0}));
    EXPECT_TRUE(isNear(halfway.camera.worldFromView[3], {2, 0, -5}));
    EXPECT_TRUE(isNear(halfway.camera.worldFromView[1], {0, 1, 0}));
    EXPECT_TRUE(isNear(evaluate(*scene, 99, tracks).objects[0].worldFromObject[0][3], {4, 0, 0}));
}

TEST_F(Materials, PhasesAndScrollsLoseNothingAfterAMillionSeconds) {
    const auto scene = load(R"({"materials": {"m": {"waves": [{"speed": "pi", "phase": 1}],
        "textures": [{"file": "a.pgm", "scroll": [0.5, -0.5], "tiling": [2, 3], "offset": [0.25, 0]},
                     {"file": "a.pgm", "scroll": [0.5, 0], "wrap": "mirror"},
                     {"file": "a.pgm", "scroll": [0.5, 0], "wrap": "clamp"}]}}})");
    const MaterialState late = evaluate(*scene, frameTime(60'000'121, {60, 1})).materials[0];
    EXPECT_NEAR(late.waves[0].phase, 1 + pi / 60, 1e-6);
    EXPECT_TRUE(isNear({late.layers[0].sampleFromUv * glm::vec3(1), 0}, {2.25f + 1 / 120.0f, 4 - 1 / 120.0f, 0}));
    EXPECT_NEAR(late.layers[1].sampleFromUv[2].x, 1 + 1 / 120.0, 1e-6);
    EXPECT_NEAR(late.layers[2].sampleFromUv[2].x, 500001, 0.1);
}

TEST_F(Materials, ASuddenChangeOfSpeedMakesNoJump) {
    const char* scene = R"({"materials": {"m": {"waves": [{"speed": {"keys": [[0, 1], [2, 3]], "ease": "step"}}]}}})";
    EXPECT_NEAR(stateAt(scene, 2.1).materials[0].waves[0].phase, 2.3, 1e-6);
}

TEST_F(Materials, DefaultsFollowFromOtherKeys) {
    const SceneState state = stateAt(R"({"materials": {
        "leaf": {"blend": "cutout"}, "glass": {"blend": "alpha"}, "first": {"blend": "alpha", "queue": 1},
        "land": {"lightmap": "a.pgm", "splat": {"control": "a.pgm", "layers": [{"file": "a.pgm", "tiling": 9}]}},
        "metal": {"type": "pbr", "metallic_roughness_map": "a.pgm", "roughness": 0.3},
        "ground": {"type": "shadow_catcher"}}})");
    const std::vector<MaterialState>& materials = state.materials;
    EXPECT_EQ(materials[0].queue, 2450);
    EXPECT_EQ(materials[1].queue, 3000);
    EXPECT_EQ(materials[2].queue, 1);
    EXPECT_EQ(materials[3].lightmap.uvSet, 1);
    EXPECT_EQ(materials[3].splatControl.wrapU, Wrap::Clamp);
    EXPECT_EQ(materials[3].splatLayers.at(0).wrapU, Wrap::Repeat);
    EXPECT_EQ(materials[4].pbr.metallic, 1);
    EXPECT_EQ(materials[4].pbr.roughness, 0.3f);
    EXPECT_TRUE(materials[5].shadowCatcher);
}

TEST_F(Materials, OneThatUsesIDiffersFromCopyToCopy) {
    const SceneState state = stateAt(R"({"params": {"shade": "i / 4"}, "materials": {"m": {"color": ["shade", 0, 0]}},
        "objects": {"o": {"mesh": "cube", "material": "m", "count": 3, "position": ["i", 0, 0]}}})");
    ASSERT_EQ(state.objects.size(), 3U);
    for (const ObjectState& copy : state.objects) {
        EXPECT_EQ(state.materials[copy.material].color.r, copy.worldFromObject.at(0)[3].x / 4);
    }
}

TEST_F(Materials, BackgroundsComeInThreeForms) {
    EXPECT_TRUE(stateAt(R"({"background": "#00000000"})").transparent);
    EXPECT_TRUE(stateAt(R"({"background": {"keys": [[0, "#000000"], [1, "#00000000"]]}})").transparent);
    EXPECT_FALSE(stateAt(R"({"background": {"keys": [[0, "#000000"], [1, "#ffffff"]]}})").transparent);
    EXPECT_EQ(stateAt(R"({"background": {"top": "#fff", "bottom": "#000"}})").background.horizon.g, 0.5f);
    EXPECT_EQ(stateAt(R"({"background": "a.pgm"})").background.type, BackgroundType::Environment);
}

TEST(Waves, MoveAPointAsTheirFormulasSay) {
    const WaveState sine{.amplitude = 2, .frequency = 0.5f, .phase = 0.1f, .direction = {1, 0, 1}};
    const WaveState radial{.type = WaveType::Radial, .amplitude = 2, .frequency = 0.5f, .center = {1, 9, 0}};
    const WaveState gerstner{.type = WaveType::Gerstner, .amplitude = 2, .steepness = 0.5f, .direction = {3, 0, 0}};
    EXPECT_TRUE(isNear(displace({1, 0, 2}, {&sine, 1}), {1, 2 * std::sin(1.6f), 2}));
    EXPECT_TRUE(isNear(displace({4, 0, 4}, {&radial, 1}), {4, 2 * std::sin(-2.5f), 4}));
    EXPECT_TRUE(isNear(displace({0, 0, 0}, {&gerstner, 1}), {1, 0, 0}));
    EXPECT_TRUE(isNear(displacedBounds({glm::vec3(0), glm::vec3(1)}, std::vector{sine, gerstner}).high, {2, 5, 1}));
}

TEST_F(Objects, ThoseThatDifferOnlyInPlaceAreDrawnAsOne) {
    const SceneState state = stateAt(R"({"objects": {"a": {"mesh": "cube"}, "b": {"mesh": "cube", "count": 2},
        "c": {"mesh": "cube", "cast_shadows": false}, "none": {"mesh": "sphere", "count": 0}, "empty": {},
        "d": {"mesh": "cube", "position": ["t", 0, 0]}, "e": {"mesh": "cube", "position": ["2*t", 0, 0]}}})",
                                     1);
    ASSERT_EQ(state.objects.size(), 3U);
    EXPECT_EQ(state.objects[0].worldFromObject.size(), 3U);
    EXPECT_EQ(state.objects[1].casting, Casting::Off);
    EXPECT_EQ(state.objects[2].worldFromObject.at(1)[3].x, 2);
    EXPECT_EQ(state.materials.size(), 1U);
}

TEST_F(Objects, AModelBringsItsMaterialsUnlessOneIsNamed) {
    folder.write("m.mtl", "newmtl red\nKd 1 0 0\nnewmtl glass\nKd 0 0 1\nd 0.5\n");
    folder.write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\nusemtl glass\nf 3 2 1\n");
    const SceneState state = stateAt(R"({"materials": {"m": {}},
        "objects": {"own": {"mesh": "m.obj"}, "painted": {"mesh": "m.obj", "material": "m"}}})");
    ASSERT_EQ(state.objects.size(), 4U);
    EXPECT_EQ(state.materials[state.objects[0].material].color, Color(1, 0, 0, 1));
    EXPECT_EQ(state.materials[state.objects[1].material].blend, Blend::Alpha);
    EXPECT_EQ(state.objects[3].material, 0);
}

TEST_F(Objects, ProjectorsTakeInLayersAndChildren) {
    const SceneState state = stateAt(R"({"objects": {
        "hat": {"mesh": "quad", "parent": "hero"}, "hero": {"mesh": "cube"}, "pet": {"mesh": "sphere", "follow": "hero"},
        "fern": {"mesh": "plane", "layer": "plants"}},
        "projectors": {"blob": {"follow": "hero", "ignore": ["plants"]},
                       "outline": {"parent": "pet", "cookie": {"silhouette": ["hero"]}}}})");
    const auto masks = [&](const char* name) {
        const ObjectState& object = objectNamed(state, name);
        return std::array<int, 3>{object.ignoredBy, object.silhouetteOf, object.casterOf};
    };
    EXPECT_EQ(masks("hero"), (std::array{3, 2, 3}));
    EXPECT_EQ(masks("hat"), (std::array{3, 2, 3}));
    EXPECT_EQ(masks("pet"), (std::array{2, 0, 0}));
    EXPECT_EQ(masks("fern"), (std::array{1, 0, 0}));
    EXPECT_EQ(state.projectors[0].lens.far, 10);
}

TEST_F(Objects, ManyThreadsGetWhatOneDoes) {
    const char* text = R"x({"materials": {"m": {"waves": [{"speed": "2 + sin(t)"}]}},
        "objects": {"o": {"mesh": "cube", "material": "m", "count": 1000, "position": ["i * cos(t)", 0, 0]}}})x";
    const auto shared = load(text);
    const auto digest = [](const Scene& scene, int second) {
        const SceneState state = evaluate(scene, second * 7.3);
        return std::pair(state.materials[0].waves[0].phase, state.objects[0].worldFromObject[999][3].x);
    };
    std::vector<std::future<std::pair<float, float>>> results;
    for (int n = 16; n > 0; --n) results.push_back(std::async(std::launch::async, digest, std::cref(*shared), n));
    for (int n = 16; n > 0; --n) EXPECT_EQ(results[16 - n].get(), digest(*load(text), n));
}

/// The largest share of the way from the picture's centre to its edge that a corner of an object reaches.
float reachInPicture(const SceneState& state, float aspect) {
    const LensState& camera = state.camera;
    float reach = 0;
    for (const ObjectState& object : state.objects) {
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec4 world = object.worldFromObject[0] * glm::vec4(object.mesh->bounds.corner(corner), 1);
            const glm::vec3 seen = glm::vec3(world - camera.worldFromView[3]) * glm::mat3(camera.worldFromView);
            EXPECT_TRUE(seen.z > camera.near && seen.z < camera.far);
            const float half = seen.z * std::tan(camera.fovDegrees * static_cast<float>(pi) / 360);
            reach = std::max({reach, std::abs(seen.y) / half, std::abs(seen.x) / half / aspect});
        }
    }
    return reach;
}

TEST_F(Cameras, FramingHoldsTheAnimationAtAnyScaleAndShape) {
    for (const char* change :
         {"params.s=0.001", "params.s=5000", "output.size=[90,160]", "camera.orbit=72", "camera.fov=90"}) {
        const auto scene = load(R"x({"params": {"s": 1},
            "objects": {"o": {"mesh": "cube", "scale": "s", "position": ["s * (30 + 4 * sin(2 * pi * t))", 0, 0]}}})x",
                                {change});
        const float aspect =
            static_cast<float>(scene->output.size.width) / static_cast<float>(scene->output.size.height);
        float reach = 0;
        for (int frame = 0; frame < 150; ++frame) {
            reach = std::max(reach, reachInPicture(evaluate(*scene, frame / 30.0), aspect));
        }
        EXPECT_THAT(reach, testing::AllOf(testing::Gt(0.7f), testing::Lt(1))) << change;
    }
}

TEST_F(Cameras, FramingIsStillAndLeavesOutWhatIsNotFramed) {
    const char* cube = R"("cube": {"mesh": "cube", "position": ["t", 0, 0]})";
    const auto alone = load(fmt::format(R"({{"objects": {{{}}}}})", cube));
    const auto onFloor =
        load(fmt::format(R"({{"objects": {{{}, "floor": {{"mesh": "plane", "framed": false}}}}}})", cube));
    EXPECT_EQ(evaluate(*alone, 0).camera.worldFromView, evaluate(*onFloor, 3).camera.worldFromView);
    EXPECT_GT(evaluate(*alone, 0).camera.worldFromView[2].z, 0.5f);
}

TEST_F(Cameras, OneInTheFileIsTakenAsWritten) {
    const LensState lens = stateAt(R"({"camera": {"ortho_size": 4}, "objects": {"o": {"mesh": "cube"}}})").camera;
    EXPECT_EQ(lens.worldFromView, glm::mat4(1));
    EXPECT_EQ(lens.far, 1000);
}

TEST_F(Cameras, AnOrbitGoesRoundWhatItLooksAt) {
    const LensState lens =
        stateAt(R"({"camera": {"position": [1, 2, -5], "look_at": [1, 2, 0], "orbit": 45}})", 2).camera;
    EXPECT_TRUE(isNear(lens.worldFromView[3], {-4, 2, 0}));
    EXPECT_TRUE(isNear(lens.worldFromView[2], {1, 0, 0}));
}

TEST_F(Cameras, FollowAloneKeepsTheObjectInTheMiddle) {
    const SceneState state = stateAt(R"({"camera": {"follow": "o"},
        "objects": {"o": {"mesh": "cube", "position": ["100 * t + 7", 0, 0]}}})",
                                     4);
    EXPECT_THAT(reachInPicture(state, 16 / 9.0f), testing::AllOf(testing::Gt(0.15f), testing::Lt(0.5f)));
}

TEST_F(Cameras, AViewFindsItsSubjectOrSaysWhyNot) {
    const SceneState state = stateAt(R"({"lights": {"fill": {"shadows": "none"}, "lamp": {"type": "spot"}}})");
    EXPECT_EQ(findSubject(parseView("shadow_map"), state), 1);
    EXPECT_EQ(findSubject(parseView("depth"), state), -1);
    for (const auto& each : std::initializer_list<std::pair<const char*, const char*>>{
             {"normal", R"(closest is "normals")"},
             {"depth:lamp", "takes no name"},
             {"shadow_map:lamb", R"(closest is "lamp")"},
             {"shadow_map_rgba:fill", R"("fill" is not one)"},
             {"cascades", "needs a directional light with shadows"},
             {"cookie", "the scene has none"}}) {
        EXPECT_THAT([&] { findSubject(parseView(each.first), state); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr(each.second)));
    }
}

}  // namespace
}  // namespace wavereel::test
