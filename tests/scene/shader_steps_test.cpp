#include "scene/state/shader_state.hpp"
#include "scene_fixture.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ShaderSteps : public SceneTest {
protected:
    ShaderSteps() {
        write("flat.shader", "Geometry", "", "0");
        write("raised.shader", "Transparent", R"(_Height ("", Float) = 1)", "_Height");
    }

    void write(const std::string& name, const char* queue, const char* properties, const char* rise) {
        folder.write(name,
                     fmt::format(R"(Shader "S" {{ Properties {{ {} }} SubShader {{ Tags {{ "Queue" = "{}" }} Pass {{
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            {}
            float4 vert(float4 p : POSITION) : SV_POSITION {{ p.y += {}; return UnityObjectToClipPos(p); }}
            float4 frag() : SV_Target {{ return 1; }}
            ENDCG }} }} }})",
                                 properties, queue, *properties != 0 ? "float _Height;" : "", rise));
    }

    static std::string sceneWith(const std::string& keys) {
        return R"({"materials": {"m": {)" + keys + R"(}}, "objects": {"sea": {"mesh": "plane", "material": "m"},
                   "boat": {"mesh": "cube", "ride": "sea"}}})";
    }

    const std::string steps = R"("steps": [{"at": 2, "file": "raised.shader"}, {"at": 1, "file": "flat.shader"}])";
};

TEST_F(ShaderSteps, TheQueueAndRidersFollowTheVersionAndTheShutterCuts) {
    const auto scene = load(sceneWith(steps + R"(, "properties": {"_Height": 3})"));
    const auto height = [&](double time, std::optional<double> frameTime = {}) {
        return evaluate(*scene, time, {}, frameTime).objects.at(1).worldFromObject.at(0)[3].y;
    };
    EXPECT_EQ(evaluate(*scene, 0).materials[0].queue, 2000);
    EXPECT_EQ(evaluate(*scene, 2).materials[0].queue, 3000);
    EXPECT_NEAR(height(2) - height(1.999), 3, 1e-4);
    EXPECT_EQ(height(1.99, 2), height(2));
    EXPECT_EQ(height(2.01, 1.995), height(0));
}

TEST_F(ShaderSteps, EveryVersionIsChecked) {
    EXPECT_THAT(messages(sceneWith(steps + R"(, "properties": {"_Hieght": 3})")),
                HasSubstr(R"(no property "_Hieght" in any of the steps; closest is "_Height")"));
    EXPECT_THAT(messages(sceneWith(steps + R"(, "shader": "flat.shader")")), HasSubstr("cannot go with"));
    EXPECT_THAT(messages(sceneWith(R"("steps": [{"at": 1}])")), HasSubstr(R"(needs a "file")"));
    EXPECT_THAT(messages(sceneWith(R"("steps": [])")), HasSubstr("needs a step"));
    write("broken.shader", "Geometry", "", "missing");
    EXPECT_THAT(messages(sceneWith(R"("steps": [{"file": "flat.shader"}, {"at": 99, "file": "broken.shader"}])")),
                AllOf(HasSubstr("broken.shader:7"), HasSubstr("missing")));
}

TEST_F(ShaderSteps, AShaderThatIsSetReplacesThem) {
    EXPECT_EQ(stateAt(sceneWith(steps), 5, {R"(materials.m.shader="Standard")"}).materials[0].queue, 2000);
}

TEST_F(ShaderSteps, SparePropertiesAreAllowedButASlipIsNoticed) {
    const auto said = [&](const std::string& properties) {
        return messages(
            sceneWith(R"("shader": "raised.shader", "spare_properties": true, "properties": )" + properties));
    };
    EXPECT_EQ(said(R"({"_Foam": 1})"), "");
    EXPECT_EQ(said(R"({"_Height": 1, "_Height2": 1})"), "");
    EXPECT_THAT(said(R"({"_Hieght": 1})"), AllOf(HasSubstr("warning"), HasSubstr(R"(closest is "_Height")")));
}

}  // namespace
}  // namespace wavereel::test
