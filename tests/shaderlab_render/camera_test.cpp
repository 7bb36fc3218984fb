#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;
using testing::AllOf;
using testing::HasSubstr;

class Cameras : public ShaderTest {
protected:
    /// "m" shows what the camera "eye" sees of a red square in the layer "seen", up and to the right of its axis.
    Picture through(const std::string& camera, std::vector<std::string> settings = {}) {
        writeShader("m", pass("return tex2Dproj(_Seen, mul(_ToSeen, float4(i.world, 1)));", "",
                              "sampler2D _Seen; float4x4 _ToSeen;"));
        settings.insert(
            settings.begin(),
            {R"(cameras.eye={"position": [0, 0, -20], "ortho_size": 4, "near": 0, "far": 10, "size": [32, 32], "layers": "seen", )" +
                 camera + "}",
             R"(materials.m.properties={"_Seen": {"camera": "eye"}, "_ToSeen": {"camera": "eye", "matrix": "texture"}})",
             R"(materials.red={"type": "unlit", "color": "#ff0000"})",
             R"(objects.square={"mesh": "quad", "scale": 2, "position": [2, 1, -16], "material": "red", "layer": "seen"})",
             R"(objects.other={"mesh": "quad", "scale": 8, "position": [0, 0, -18]})"});
        return draw(settings);
    }

    static auto square(vec3 inside, vec3 outside) {
        return [=](float x, float y) { return x > 1 && x < 3 && y > 0 && y < 2 ? inside : outside; };
    }
};

TEST_F(Cameras, DrawChosenLayersIntoATexture) {
    EXPECT_LE(through(R"("background": "#00ff00")").errorFrom(square(red, green)), 1);
    EXPECT_LE(through(R"("format": "depth")").errorFrom(square({0.6f, 0, 0}, vec3(0))), 1);
}

TEST_F(Cameras, AReplacementShaderSeesEachMaterialsTagAndProperties) {
    folder.write("r.shader", R"(Shader "R" { SubShader { Tags { "RenderType" = "Transparent" } )" +
                                 pass("return float4(0, 1, 0, 1);") +
                                 R"(} SubShader { Tags { "RenderType" = "Opaque" } )" +
                                 pass("return _Color.grgr / 2;", "", "float4 _Color;") + "} }");
    const std::string byTag = R"("shader": "r.shader", "tag": "RenderType")";
    EXPECT_LE(through(R"("shader": "r.shader")").errorFrom(square(green, vec3(0))), 1);
    EXPECT_LE(through(byTag).errorFrom(square({0, 0.5f, 0}, vec3(0))), 1);
    EXPECT_LE(through(byTag, {R"(materials.red.blend="cutout")"}).errorFrom(square(vec3(0), vec3(0))), 1);
}

TEST_F(Cameras, PackedNumbersSurviveLinearMode) {
    writeShader("r", pass("return EncodeFloatRGBA(0.123456);"));
    writeShader("m",
                pass("return abs(DecodeFloatRGBA(tex2D(_Seen, i.uv)) - 0.123456) < 1e-6;", "", "sampler2D _Seen;"));
    const Picture seen = draw({R"(output.color_space="linear")", R"(materials.m.properties._Seen={"camera": "eye"})",
                               R"(cameras.eye={"position": [0, 0, -1], "size": [8, 8], "shader": "r.shader"})"});
    EXPECT_THAT(seen.at(0, 0), shows(1.0f));
}

TEST_F(Cameras, HalvesKeepNegativeAndLargeValues) {
    writeShader("r", pass("return float4(-0.5, 3, 0, -1);"));
    writeShader("m", pass("return tex2D(_Seen, 0.5).rgab / 8 + 0.25;", "", "sampler2D _Seen;"));
    std::vector<std::string> settings{
        R"(materials.m.properties._Seen={"camera": "eye"})",
        R"(cameras.eye={"position": [0, 0, -1], "size": [8, 8], "format": "half", "shader": "r.shader"})"};
    EXPECT_THAT(draw(settings).at(0, 0), shows({0.1875f, 0.625f, 0.125f}));

    settings[1] = R"(cameras.eye={"position": [0, 0, 1], "size": [8, 8], "format": "half", "layers": "lamps"})";
    settings.emplace_back(R"(materials.lamp={"type": "unlit", "intensity": 4})");
    settings.emplace_back(
        R"(objects.lamp={"mesh": "quad", "position": [0, 0, 2], "material": "lamp", "layer": "lamps"})");
    EXPECT_THAT(draw(settings).at(0, 0), shows({0.75f, 0.75f, 0.375f}));
}

TEST_F(Cameras, OneThatSeesItsOwnPictureIsRefusedWhereThatIsNamed) {
    writeShader("m", pass("return tex2D(_Seen, i.uv);", "", "sampler2D _Seen;"));
    const std::string screen = R"(materials.m.properties._Seen={"camera": "eye"})";
    EXPECT_THAT(refusal({screen, R"(cameras.eye={"position": [0, 0, -1], "size": [8, 8]})"}),
                AllOf(HasSubstr("scene.json:1:"), HasSubstr(R"("eye" would read its own picture while it draws "o")")));
    const std::string facingAway = R"(cameras.eye={"position": [0, 0, 1], "size": [8, 8], "background": "#00ff00"})";
    EXPECT_THAT(draw({screen, facingAway}).at(0, 0), shows(green));
}

TEST_F(Cameras, ADepthCameraMayDrawWhatReadsIt) {
    writeShader("m", pass("return tex2D(_Seen, i.uv).r;", "ColorMask R", "sampler2D _Seen;") +
                         pass("return _Seen_TexelSize.x;", "ColorMask G", "float4 _Seen_TexelSize;"));
    EXPECT_THAT(
        draw(
            {R"(materials.m.properties._Seen={"camera": "eye"})",
             R"(cameras.eye={"position": [0, 0, -1], "ortho_size": 1, "near": 0, "far": 4, "size": [8, 8], "format": "depth"})"})
            .at(0, 0),
        shows({0.75f, 0.125f, 0}));
}

}  // namespace
}  // namespace wavereel::test
