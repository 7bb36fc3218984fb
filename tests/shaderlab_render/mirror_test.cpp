#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;

class ShaderMirrors : public ShaderTest {
protected:
    /// "m" faces the camera. It can only mirror the card "c", which is behind the camera, up and to the right.
    Picture mirroring(std::vector<std::string> settings) {
        settings.insert(
            settings.begin(),
            {R"(materials.c={"type": "unlit", "color": "#ff0000"})", "camera.far=41",
             R"(objects.card={"mesh": "quad", "scale": 2, "position": [2, 1, -12], "rotation": [0, 180, 0], "material": "c"})",
             R"(objects.beyond={"mesh": "cube", "scale": 8, "position": [0, 0, 5]})"});
        return draw(settings);
    }

    void writeMirror() const {
        writeShader("m", pass("return tex2Dproj(_ReflectionTex, i.screen);", "", "sampler2D _ReflectionTex;"));
    }

    static auto card(vec3 color) {
        return [=](float x, float y) { return x > 1 && x < 3 && y > 0 && y < 2 ? color : vec3(0); };
    }

    const std::string planar = R"(materials.m.reflection="planar")";
};

TEST_F(ShaderMirrors, GetTheReflectionAtTheirPlaceOnTheScreen) {
    writeMirror();
    EXPECT_LE(mirroring({planar}).errorFrom(card(red)), 1);
}

TEST_F(ShaderMirrors, GetAPictureOfTheirScale) {
    writeShader("m", pass("return float4(_ReflectionTex_TexelSize.zw / _ScreenParams.xy, "
                          "tex2Dproj(_ReflectionTex, i.screen).r, 1);",
                          "", "sampler2D _ReflectionTex; float4 _ReflectionTex_TexelSize;"));
    const Picture picture = mirroring({planar, "materials.m.reflection_scale=0.5"});
    EXPECT_THAT(picture.at(2, 1), shows({0.5f, 0.5f, 1}));
    EXPECT_THAT(picture.at(-2, 1), shows({0.5f, 0.5f, 0}));
}

TEST_F(ShaderMirrors, ATextureCameraIsOneWithAnySizeAndHasItsMatrix) {
    const std::string camera = R"(cameras.eye={"mirror": "o", "size": [64, 32]})";
    writeMirror();
    EXPECT_LE(
        mirroring({camera, R"(materials.m.properties={"_ReflectionTex": {"camera": "eye"}})"}).errorFrom(card(red)), 1);
    writeShader("m", pass("return tex2Dproj(_Seen, mul(_ToSeen, float4(i.world, 1)));", "",
                          "sampler2D _Seen; float4x4 _ToSeen;"));
    EXPECT_LE(
        mirroring(
            {camera,
             R"(materials.m.properties={"_Seen": {"camera": "eye"}, "_ToSeen": {"camera": "eye", "matrix": "texture"}})"})
            .errorFrom(card(red)),
        1);
}

TEST_F(ShaderMirrors, ShadersInThemFindTheDepthOfTheWholeWay) {
    writeMirror();
    const std::string fog = R"(fog={"mode": "linear", "start": 0, "end": 44, "color": "#000000"})";
    const std::string shaded = R"(materials.c={"shader": "c.shader"})";
    writeShader("c", pass("float4 color = 1; UNITY_APPLY_FOG(i.fogCoord, color); return color;", "",
                          "#pragma multi_compile_fog"));
    EXPECT_LE(mirroring({planar, fog, shaded}).errorFrom(card(vec3(0.5))), 1);
    EXPECT_LE(mirroring({planar, fog, R"(materials.c={"shader": "Standard", "keywords": "_EMISSION",
                                         "properties": {"_EmissionColor": [1, 1, 1], "_Color": [0, 0, 0]}})"})
                  .errorFrom(card(vec3(0.5))),
              2);

    // In a parallel view, the depth runs evenly from 1 at the near plane to 0 at the far one.
    writeShader("c", pass("return tex2Dproj(_CameraDepthTexture, i.screen).r;", "", "sampler2D _CameraDepthTexture;"),
                "", R"(FallBack "Diffuse")");
    EXPECT_LE(mirroring({planar, shaded}).errorFrom(card(vec3((41.0f - 22) / 40))), 1);
}

}  // namespace
}  // namespace wavereel::test
