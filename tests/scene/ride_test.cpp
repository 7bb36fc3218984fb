#include <cmath>

#include "scene/evaluation/moving_surface.hpp"
#include "scene/evaluation/placer.hpp"
#include "scene_fixture.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

class Riders : public SceneTest {
protected:
    /// The sea lies at y = -1, and rises by 0.5 sin(x + t). The rider has almost no footprint.
    std::shared_ptr<const Scene> sea(const Sets& sets = {}) { return load(text, sets); }

    static glm::mat4 placeOf(const Scene& scene, std::string_view name, double time, int copy = 0) {
        const auto index = std::ranges::find(scene.objects, name, &Object::name) - scene.objects.begin();
        return Placer(scene, time).worldFromObject(static_cast<int>(index))[copy];
    }

    static glm::vec3 normalAt(double angle) { return glm::normalize(glm::vec3(-0.5 * std::cos(angle), 1, 0)); }

    const char* text = R"({
        "camera": {"parent": "child"},
        "lights": {"lamp": {"type": "point", "parent": "child"}},
        "materials": {"sea": {"waves": [{"amplitude": 0.5, "speed": 1, "direction": [1, 0, 0]}]}},
        "objects": {
            "child": {"parent": "rider", "position": [0, 2, 0]},
            "rider": {"position": [1, 0, 0.3], "ride": {"on": "sea"}},
            "sea": {"mesh": {"shape": "plane", "size": [16, 4], "segments": [800, 4]}, "material": "sea", "position": [0, -1, 0]}}})";
};

TEST_F(Riders, TakeTheHeightAndTheSlopeAndCarryAllThatHangsOnThem) {
    const auto scene = sea();
    for (const double time : {0.0, 1.3, 4.0}) {
        const glm::vec3 point(1, 0.5 * std::sin(1 + time) - 1, 0.3);
        EXPECT_TRUE(isNear(placeOf(*scene, "rider", time)[3], point, 2e-3f));
        const SceneState state = evaluate(*scene, time);
        EXPECT_TRUE(isNear(state.camera.worldFromView[1], normalAt(1 + time), 5e-3f));
        EXPECT_TRUE(isNear(state.lights[0].worldFromLight[3], point + 2.0f * normalAt(1 + time), 0.01f));
    }
}

TEST_F(Riders, KeepTheirOwnHeightAboveItAndMayStayUpright) {
    const glm::mat4 place =
        placeOf(*sea({"objects.rider.position=[1, 3, 0]", "objects.rider.ride.tilt=0"}), "rider", 2);
    EXPECT_TRUE(isNear(place[3], {1, 2 + 0.5 * std::sin(3), 0}, 2e-3f));
    EXPECT_TRUE(isNear(place[1], {0, 1, 0}));
}

TEST_F(Riders, EachCopyRidesAtItsOwnPlaceAndTheEdgeHoldsBeyondIt) {
    const auto scene = sea({"objects.rider.count=5", R"(objects.rider.position=["3 * i", 0, 0])"});
    for (int copy = 0; copy < 5; ++copy) {
        const glm::vec3 point(3 * copy, 0.5 * std::sin(std::min(3 * copy, 8) + 1) - 1, 0);
        EXPECT_TRUE(isNear(placeOf(*scene, "rider", 1, copy)[3], point, 2e-3f)) << copy;
    }
}

TEST_F(Riders, CircleWithAGerstnerWaveOrStayOverOnePlace) {
    Sets sets{"materials.sea.waves[0].type=gerstner", "materials.sea.waves[0].steepness=1.8"};
    const auto swaying = sea(sets);
    sets.emplace_back("objects.rider.ride.sway=0");
    const auto moored = sea(sets);
    for (int step = 0; step < 20; ++step) {
        const double time = step / 3.0;
        const glm::vec3 circling(1 + 0.9 * std::cos(1 + time), 0.5 * std::sin(1 + time) - 1, 0.3);
        EXPECT_TRUE(isNear(placeOf(*swaying, "rider", time)[3], circling, 3e-3f));
        double rest = 1;
        for (int round = 0; round < 300; ++round) rest = 1 - 0.9 * std::cos(rest + time);
        EXPECT_TRUE(isNear(placeOf(*moored, "rider", time)[3], {1, 0.5 * std::sin(rest + time) - 1, 0.3}, 3e-3f));
    }
}

TEST_F(Riders, FollowTheTrianglesThatAreDrawnAndNotTheFormula) {
    const float height = placeOf(*sea({"objects.sea.mesh.segments=4"}), "rider", 0)[3].y;
    EXPECT_NEAR(height, 0.5 * std::sin(4) / 4 - 1, 1e-4);
}

TEST_F(Riders, FindASurfaceThatIsTurnedScaledAndTiled) {
    const auto scene = sea({"objects.sea.rotation=[0, 90, 0]", "objects.sea.scale=2", "objects.sea.count=3",
                            R"(objects.sea.position=["8 * i", "i", 0])", "objects.rider.position=[17, 0, 3]"});
    EXPECT_TRUE(isNear(placeOf(*scene, "rider", 1)[3], {17, 2 + std::sin(1 - 1.5), 3}, 2e-3f));
}

TEST_F(Riders, EachFindsItsOwnAmongManyTiles) {
    const auto scene = sea({R"x(objects.sea={"mesh": {"shape": "plane", "size": 1, "segments": 1}, "count": 100,
                                            "position": ["i % 10", "random(i)", "floor(i / 10)"]})x",
                            "objects.rider.count=100", R"x(objects.rider.position=["i % 10", 0, "floor(i / 10)"])x"});
    for (int copy = 0; copy < 100; ++copy)
        EXPECT_TRUE(isNear(placeOf(*scene, "rider", 0, copy)[3], placeOf(*scene, "sea", 0, copy)[3], 1e-4f)) << copy;
}

TEST_F(Riders, StandOnTheTopOfAStillSolid) {
    const auto scene = sea({R"(objects.sea={"mesh": "cube", "scale": 4, "rotation": [0, 0, 20]})"});
    const double angle = glm::radians(20.0);
    const glm::mat4 place = placeOf(*scene, "rider", 0);
    EXPECT_TRUE(isNear(place[3], {1, 2 / std::cos(angle) + std::tan(angle), 0.3}, 1e-4f));
    EXPECT_TRUE(isNear(place[1], {-std::sin(angle), std::cos(angle), 0}, 1e-4f));
    EXPECT_NE(scene->objects[1].fixed, nullptr);
}

TEST_F(Riders, ALongHullIgnoresRipples) {
    const auto heaveWith = [&](const std::string& change) {
        const auto scene = sea({"materials.sea.waves[0].frequency=4", change});
        float most = 0;
        for (int time = 0; time < 7; ++time) most = std::max(most, std::abs(placeOf(*scene, "rider", time)[3].y + 1));
        return most;
    };
    EXPECT_GT(heaveWith("objects.rider.ride.size=[0, 0]"), 0.45f);
    const float heave = heaveWith("objects.rider.ride.size=[4, 1]");
    EXPECT_LT(heave, 0.15f);
    EXPECT_NEAR(heaveWith(R"(objects.rider.mesh={"shape": "cube", "size": [4, 1, 1]})"), heave, 1e-4);
    EXPECT_NEAR(heaveWith(R"(objects.child.mesh={"shape": "cube", "size": [4, 1, 1]})"), heave, 1e-4);
}

TEST_F(Riders, TakeOnlyTheirHeadingFromWhatTheyLookAt) {
    const auto scene = sea({"objects.rider.look_at=[1, 9, -5]", "objects.rider.ride.tilt=0"});
    EXPECT_TRUE(isNear(placeOf(*scene, "rider", 1)[2], {0, 0, -1}));
}

TEST_F(Riders, MistakesAreNamed) {
    EXPECT_THAT(messages(text, {"objects.rider.ride=see"}), HasSubstr(R"("sea")"));
    EXPECT_THAT(messages(text, {"objects.sea.ride=rider"}), HasSubstr("in a cycle"));
    EXPECT_THAT(messages(text, {"objects.sea={}"}), HasSubstr(R"("sea" has no "mesh" to ride on)"));
    EXPECT_THAT(messages(text, {"objects.rider.count=90000", "objects.sea.count=300"}), HasSubstr("their product"));
    EXPECT_THAT(messages(text, {"objects.rider.ride.drag=2"}), HasSubstr("without a dynamic body"));
    EXPECT_THAT(messages(text, {R"(objects.rider.body={"collider": []})"}), HasSubstr("no volume to float with"));
}

class ShaderRiders : public Riders {
protected:
    Sets shaded(const std::string& body, const std::string& properties = "{}") {
        const auto file = folder.write("sea.shader", R"(Shader "Sea" {
            Properties { _Height ("", Float) = 0.5 _Map ("", 2D) = "black" {} }
            SubShader { CGPROGRAM
            #pragma surface surf Lambert vertex:vert
            struct Input { float3 worldPos; };
            float _Height; sampler2D _Map; float4x4 _Lens; struct Big { float4x4 parts[16384]; };
            void vert(inout appdata_full v) { )" + body + R"( }
            void surf(Input IN, inout SurfaceOutput o) { o.Albedo = 1; }
            ENDCG } })");
        return {fmt::format(R"(materials.sea={{"shader": "{}", "properties": {}}})", file.string(), properties)};
    }

    /// `body` may change the clip position `p`.
    Sets projected(const std::string& body) {
        const auto file = folder.write("sea.shader", R"(Shader "Sea" { SubShader { Pass { CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            float4 vert(float4 v : POSITION) : SV_POSITION { float4 p = UnityObjectToClipPos(v); )" +
                                                         body + R"( return p; }
            float4 frag() : SV_Target { return 1; }
            ENDCG } } })");
        return {fmt::format(R"(materials.sea={{"shader": "{}"}})", file.string()),
                R"(camera={"position": [2, 3, -9]})"};
    }
};

TEST_F(ShaderRiders, FollowAVertexFunctionWithItsAnimatedProperties) {
    const auto scene = sea(shaded("v.vertex.y += _Height * sin(v.vertex.x + _Time.y);", R"({"_Height": "t / 4"})"));
    const glm::mat4 place = placeOf(*scene, "rider", 2);
    EXPECT_TRUE(isNear(place[3], {1, 0.5 * std::sin(3) - 1, 0.3}, 2e-3f));
    EXPECT_TRUE(isNear(place[1], normalAt(3), 5e-3f));
}

TEST_F(ShaderRiders, SeeTheCameraEvenIfItHangsOnThem) {
    Sets sets = shaded("v.vertex.y += _WorldSpaceCameraPos.x;");
    EXPECT_NEAR(placeOf(*sea(sets), "rider", 0)[3].y, 0, 1e-4);
    sets.emplace_back(R"(camera={"position": ["t", 5, -9]})");
    EXPECT_NEAR(placeOf(*sea(sets), "rider", 3)[3].y, 2, 1e-4);
}

TEST_F(ShaderRiders, AreToldOfAPictureThatOnlyADeviceHas) {
    const auto messagesOf = [&](const std::string& body) {
        Sets sets = shaded(body, R"({"_Map": {"camera": "above"}})");
        sets.emplace_back(R"(cameras={"above": {}})");
        return messages(text, sets);
    };
    EXPECT_THAT(messagesOf("v.vertex.y += tex2Dlod(_Map, v.texcoord).r;"),
                HasSubstr("by the picture of the camera above in _Map"));
    EXPECT_EQ(messagesOf("v.normal.x += tex2Dlod(_Map, v.texcoord).r;"), "");
}

TEST_F(ShaderRiders, AreToldOfValuesThatOnlyTheRendererHas) {
    EXPECT_THAT(messages(text, shaded("v.vertex.y += _ScreenParams.x;")), HasSubstr("by _ScreenParams"));
    EXPECT_THAT(messages(text, shaded("v.vertex.y += _WorldSpaceLightPos0.x;")), HasSubstr("by _WorldSpaceLightPos0"));
    Sets sets = shaded("v.vertex.y += _Lens[0][0];", R"({"_Lens": {"camera": "above", "matrix": "view"}})");
    sets.emplace_back(R"(cameras={"above": {}})");
    EXPECT_THAT(messages(text, sets), HasSubstr("by the camera matrix _Lens"));
}

TEST_F(ShaderRiders, AndLabelsAreToldOfASimulationThatMovesTheSurface) {
    folder.write("step.shader", R"(Shader "Step" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #include "UnityCG.cginc"
        float4 frag() : SV_Target { return 1; }
        ENDCG } } })");
    Sets sets = shaded("v.vertex.y += tex2Dlod(_Map, v.texcoord).r;", R"({"_Map": {"simulation": "ripples"}})");
    sets.push_back(fmt::format(R"(simulations={{"ripples": "{}"}})", (folder.path() / "step.shader").string()));
    EXPECT_THAT(messages(text, sets), HasSubstr("by the simulation ripples in _Map, which riders cannot read"));
    sets.insert(sets.end(), {"objects.rider={}", R"(overlays=[{"type": "label", "text": "a", "object": "sea"}])"});
    EXPECT_THAT(messages(text, sets), HasSubstr("by the simulation ripples in _Map, which labels cannot read"));
}

TEST_F(ShaderRiders, FollowAShaderThatWorksInClipSpace) {
    const auto placeWith = [&](const std::string& body) { return placeOf(*sea(projected(body)), "rider", 0)[3]; };
    EXPECT_TRUE(isNear(placeWith("v.y += p.w / 10; p = UnityObjectToClipPos(v);"), {1, -0.07, 0.3}, 1e-3f));
    EXPECT_TRUE(isNear(placeWith("p.z = 0.9 * p.w;"), {1, -1, 0.3}, 1e-3f));
    EXPECT_TRUE(isNear(placeWith("p.y += 0.1 * p.w;"), {1, 0.93 * std::tan(glm::radians(30.0)) - 1, 0.3}, 1e-3f));
}

TEST_F(ShaderRiders, TheCameraIsFoundOnlyIfItHasASayOrForTheScreen) {
    const auto check = [&](const Sets& sets, bool isForScreen) {
        const auto scene = sea(sets);
        Placer placer(*scene, 0);
        int finds = 0;
        const auto find = [&] {
            ++finds;
            return evaluateCamera(scene->camera, placer);
        };
        const Object& object = scene->objects[2];
        MovingSurface surface(*scene, object, *object.triangles, placer.worldFromObject(2), {}, {find, isForScreen});
        EXPECT_TRUE(isNear(surface.carried(0, {1, 0, 1}), {1, -1, 1}, 1e-3f));
        EXPECT_EQ(finds, isForScreen ? 1 : 0);
    };
    check(shaded(""), false);
    check(projected(""), false);
    check(projected("p.z = 0;"), true);
}

TEST_F(ShaderRiders, FollowTheTangents) {
    const auto scene = sea(shaded("v.vertex.y += abs(v.tangent.x) * _Time.y;"));
    for (const double time : {1.0, 2.0}) EXPECT_NEAR(placeOf(*scene, "rider", time)[3].y, time - 1, 1e-4);
}

TEST_F(ShaderRiders, GetBothPartsOfModf) {
    const auto heightWith = [&](const std::string& sum) {
        const auto scene = sea(shaded("float whole; float part = modf(-5.5 * _Height, whole); v.vertex.y = " + sum));
        return placeOf(*scene, "rider", 0)[3].y + 1;
    };
    EXPECT_NEAR(heightWith("whole;"), -2, 1e-4);
    EXPECT_NEAR(heightWith("part;"), -0.75, 1e-4);
}

TEST_F(ShaderRiders, TooMuchMemoryOrWorkIsRefused) {
    // Its size is 2^32 numbers.
    EXPECT_THAT(messages(text, shaded("Big all[16384]; int n = _Height; all[n].parts[n] = _Height; "
                                      "v.vertex.y = all[n + 1].parts[n][0][0];")),
                HasSubstr("holds more than"));
    EXPECT_THAT(messages(text, shaded("float a[9000], b[9000]; for (int n = 0; n < 9000 * _Height; ++n) "
                                      "{ b = a; b[n] = n; a = b; } v.vertex.y = a[(int)_Height];")),
                HasSubstr("works out more than"));
    EXPECT_THAT(messages(text, shaded("while (_Height > 0 && v.vertex.y < 9) v.vertex.y *= _Height;")),
                HasSubstr("works out more than"));
}

}  // namespace
}  // namespace wavereel::test
