#include "scene_fixture.hpp"

#include "scene/description/shader_settings.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

class VectorParams : public SceneTest {
protected:
    static std::string sceneWith(std::string_view keys) {
        return fmt::format(R"({{"params": {{"far": "2 * way", "way": {{"keys": [[0, [0, 0, 0]], [2, [2, 4, 6]]]}},
            "flat": [3, 4], "red": "#f00", "mist": "#0000ff00", "k": 0.5}}, {}}})",
                           keys);
    }

    glm::vec3 positionAt(std::string_view json, const Sets& sets = {}) {
        const std::string keys = fmt::format(R"("objects": {{"o": {{"mesh": "cube", "position": {}}}}})", json);
        return stateAt(sceneWith(keys), 1, sets).objects[0].worldFromObject[0][3];
    }

    Color backgroundOf(std::string_view json, const Sets& sets = {}) {
        return stateAt(sceneWith(fmt::format(R"("background": {})", json)), 1, sets).background.color;
    }
};

TEST_F(VectorParams, ServeWholeInSumsAndByPart) {
    EXPECT_TRUE(isNear(positionAt(R"("way")"), {1, 2, 3}));
    EXPECT_TRUE(isNear(positionAt(R"("far + way * flat.x + t")"), {6, 11, 16}));
    EXPECT_TRUE(isNear(positionAt(R"(["flat.y", "way.z+.5", "red.r + red.a"])"), {4, 3.5, 2}));
    EXPECT_TRUE(isNear(positionAt(R"({"keys": [[0, [0, 0, 0]], [2, "far"]]})"), {1, 2, 3}));
}

TEST_F(VectorParams, ColoursMixAndStayInRange) {
    EXPECT_EQ(backgroundOf(R"("red * 0.5")"), Color(0.5, 0, 0, 1));
    EXPECT_EQ(backgroundOf(R"j("lerp(red, mist, k)")j"), Color(0.5, 0, 0.5, 0.5));
    EXPECT_EQ(backgroundOf(R"("way / 2")"), Color(0.5, 1, 1, 1));
}

TEST_F(VectorParams, AreSetWholeOrByPart) {
    EXPECT_TRUE(isNear(positionAt(R"("far")", {"params.way=[1,1,2]"}), {2, 2, 4}));
    EXPECT_TRUE(isNear(positionAt(R"(["flat.x", "flat.y", 0])", {"params.flat.1=9"}), {3, 9, 0}));
    EXPECT_EQ(backgroundOf(R"("red")", {"params.red=#0f0"}), Color(0, 1, 0, 1));
    EXPECT_EQ(backgroundOf(R"("red")", {"params.red.3=0.5"}), Color(1, 0, 0, 0.5));
}

TEST_F(VectorParams, AnObjectsNameComesFirstInLookAt) {
    const auto scene = load(sceneWith(R"("objects": {"way": {}, "a": {"look_at": "way"}, "b": {"look_at": "far"}})"));
    EXPECT_EQ(scene->objects[1].placement.aim, Aim::Object);
    EXPECT_EQ(scene->objects[2].placement.aim, Aim::Point);
}

TEST_F(VectorParams, ReachAShaderAsWhatTheyAre) {
    folder.write("a.shader", R"(Shader "a" { Properties { _A ("", Vector) = (0,0,0,0) _B ("", Vector) = (0,0,0,0) }
        SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 _A, _B;
        float4 vert(float4 p : POSITION) : SV_POSITION { return p; }
        float4 frag() : SV_Target { return _A + _B; }
        ENDCG } } })");
    const auto scene =
        load(sceneWith(R"("materials": {"m": {"shader": "a.shader", "properties": {"_A": "flat", "_B": "red"}}})"));
    const auto valueOf = [&](const char* name) {
        return *std::ranges::find(scene->materials[0].shader->values, name, &ShaderValue::name);
    };
    EXPECT_EQ(valueOf("_A").rows[0].at({}), glm::vec4(3, 4, 0, 0));
    EXPECT_FALSE(valueOf("_A").srgb);
    EXPECT_EQ(valueOf("_B").rows[0].at({}), glm::vec4(1, 0, 0, 1));
    EXPECT_TRUE(valueOf("_B").srgb);
}

TEST_F(VectorParams, MistakesAreNamed) {
    for (const auto& [keys, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"("fog": {"end": "way"})", R"(name one, such as "way.x")"},
             {R"("fog": {"end": "flat.z"})", R"("flat" has only 2 numbers)"},
             {R"("fog": {"end": "way.q"})", R"("way" has no part "q")"},
             {R"("fog": {"end": "k.x"})", "has no parts"},
             {R"("fog": {"color": "rde"})", R"(closest is "red")"},
             {R"("fog": {"color": "red * 2"})", "from 0 to 1, not 2"},
             {R"("camera": {"position": "flat"})", "has 2 numbers, and 3 are wanted"},
             {R"("camera": {"position": "flat + way"})", R"("flat" has only 2 numbers)"}}) {
        EXPECT_THAT(messages(sceneWith(keys)), HasSubstr(message)) << keys;
    }
    EXPECT_THAT(messages(R"({"params": {"a": [1, 2, 3, 4, 5]}})"), HasSubstr("a list of 2 to 4 numbers"));
    EXPECT_THAT(messages(R"({"params": {"a": [1, "a.x"]}})"), HasSubstr("depends on itself"));
}

}  // namespace
}  // namespace wavereel::test
