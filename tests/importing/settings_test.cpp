// Cameras, lights, and what a scene and its project say of the look.

#include <fmt/format.h>

#include "importing/unity_project.hpp"

namespace wavereel::test {
namespace {

class Settings : public UnityProjectTest {
protected:
    static std::string camera(const std::string& fields = {}, std::vector<Component> scripts = {}) {
        scripts.insert(scripts.begin(), {"Camera", fields});
        return gameObject(100, "Eye", scripts, "m_LocalPosition: {z: -5}");
    }

    static std::string light(int64_t id, const std::string& fields) {
        return gameObject(id, "Lamp", {{"Light", fields}});
    }

    const std::string defaultSky = "m_SkyboxMaterial: {fileID: 10304, guid: 0000000000000000f000000000000000}";
};

TEST_F(Settings, TheLastCameraThatClearsTheScreenIsSeen) {
    import(camera("m_Depth: 0") +
           gameObject(10, "Wide",
                      {{"Camera", "m_Depth: 1, field of view: 90, m_ClearFlags: 2, m_BackGroundColor: {r: 1, a: 0}"}}) +
           gameObject(20, "Hud", {{"Camera", "m_Depth: 2, m_ClearFlags: 3"}}));
    EXPECT_EQ(at("camera"), R"({"fov": 90, "frame": false})");
    EXPECT_EQ(at("background"), R"("#ff0000")");
    EXPECT_THAT(messages(), HasSubstr(R"("Eye", "Hud": Camera)"));
}

TEST_F(Settings, MasksBecomeLayers) {
    setting("TagManager", "layers: [Default, '', '', '', Water]");
    import(camera("m_CullingMask: {m_Bits: 17}") + gameObject(10, "Sea", cube(), "", "m_Layer: 4") +
           gameObject(20, "Box", cube()) + gameObject(30, "Unseen", cube(assetRef("Lost.mat")), "", "m_Layer: 5") +
           light(40, "m_CullingMask: {m_Bits: 16}") +
           gameObject(50, "Blob", {{"Projector", "m_IgnoreLayers: {m_Bits: 1}, m_Material: " + assetRef("Red.mat")}}));
    EXPECT_EQ(at("objects.Unseen"), "");
    EXPECT_EQ(at("camera.layers"), "");
    EXPECT_EQ(at("lights.Lamp.layers"), R"(["Water"])");
    EXPECT_EQ(at("projectors.Blob"), R"({"material": "Red", "ignore": ["Default"]})");
}

TEST_F(Settings, ACameraDrawsTheRenderTextureThatAMaterialShows) {
    serialized("Mirror.renderTexture", document(1, "RenderTexture", "m_Width: 64, m_Height: 32, m_AntiAliasing: 4"));
    material("Mirror.mat", "m_TexEnvs: [{_MainTex: {m_Texture: " + assetRef("Mirror.renderTexture", 1) + "}}]");
    import(camera() + gameObject(10, "Rear", {{"Camera", "m_TargetTexture: " + assetRef("Mirror.renderTexture", 1)}}) +
           gameObject(20, "Glass", cube(assetRef("Mirror.mat"))) + gameObject(30, "Box", cube()));
    EXPECT_EQ(at("materials.Mirror.properties._MainTex"), R"({"camera": "Rear"})");
    EXPECT_EQ(at("cameras.Rear"), R"({"size": [64, 32], "layers": ["Default"]})");
    EXPECT_EQ(at("objects.Glass.layer"), R"("Default screens")");
}

TEST_F(Settings, ASpriteASkyOrACookieMayShowARenderTexture) {
    const std::string texture = assetRef("Rear.renderTexture", 1);
    serialized("Rear.renderTexture", document(1, "RenderTexture", ""));
    material("Screen.mat", "m_TexEnvs: [{_Unread: {m_Texture: " + texture + "}}]");
    image("a.png", 4, 4, "spriteMode: 1");
    const std::string cameras = camera() + gameObject(10, "Rear", {{"Camera", "m_TargetTexture: " + texture}});
    import(cameras + document(1, "RenderSettings", "m_SkyboxMaterial: " + assetRef("Screen.mat")));
    EXPECT_NE(at("cameras.Rear"), "");
    import(cameras + light(20, "m_Type: 0, m_Cookie: " + texture));
    EXPECT_NE(at("cameras.Rear"), "");

    // The camera may not see the sprite, and there is nothing else.
    import(cameras + gameObject(20, "Sprite",
                                {{"SpriteRenderer", fmt::format("m_Materials: [{}], m_Sprite: {}",
                                                                assetRef("Screen.mat"), assetRef("a.png"))}}));
    EXPECT_EQ(at("objects.Sprite.layer"), R"("Default screens")");
    EXPECT_EQ(at("cameras.Rear.layers"), R"(["Nothing"])");
}

TEST_F(Settings, AnIncludedScenesProbesJoinTheOthers) {
    import(gameObject(10, "Hall", {{"ReflectionProbe", ""}}));
    folder.write("s.json", R"({"include": "Assets/Main.unity", "probes": {"own": {"size": [1, 1, 1]}}})");
    EXPECT_EQ(load("s.json")->probes.size(), 2);
}

TEST_F(Settings, LinearProjectsDecodeColorTimesIntensity) {
    const std::string lamp = light(10, "m_Type: 1, m_Color: {r: 1, g: 0.25, b: 0}, m_Intensity: 2");
    import(lamp);
    EXPECT_EQ(at("lights.Lamp"), R"({"color": [1, 0.25, 0], "intensity": 2, "shadows": "none"})");
    setting("ProjectSettings", "m_ActiveColorSpace: 1");
    import(lamp);
    const double intensity = numberAt("lights.Lamp.intensity");
    EXPECT_NEAR(intensity, std::pow(2, 2.2), 1e-4);
    EXPECT_NEAR(intensity * linearFromSrgb(static_cast<float>(numberAt("lights.Lamp.color.1"))), linearFromSrgb(0.5f),
                1e-4);
    useUrp("m_MSAA: 4");
    import(lamp);
    EXPECT_EQ(at("lights.Lamp.intensity"), "2");
}

TEST_F(Settings, ATemperatureTintsALight) {
    useUrp("m_MSAA: 4");
    import(light(10, "m_UseColorTemperature: 1, m_ColorTemperature: 3000"));
    // A black body of 3000 K is about (255, 185, 110) in sRGB.
    EXPECT_NEAR(255 * numberAt("lights.Lamp.color.1"), 185, 3);
    EXPECT_NEAR(255 * numberAt("lights.Lamp.color.2"), 110, 3);
}

TEST_F(Settings, QualityChoosesShadowsAndSamples) {
    setting("QualitySettings",
            "m_CurrentQuality: 1, m_QualitySettings: [{shadows: 0}, {shadows: 1, shadowResolution: 1, shadowDistance: "
            "40, antiAliasing: 8}]");
    const std::string sun = light(10, "m_Type: 1, m_Shadows: {m_Type: 2, m_Strength: 0.5}");
    import(sun + camera());
    EXPECT_EQ(at("lights.Lamp.shadows"), R"({"mode": "hard", "resolution": 1024, "strength": 0.5, "distance": 40})");
    EXPECT_EQ(at("output"), R"({"color_space": "gamma", "samples": 8})");
    useUrp("m_MSAA: 2, m_MainLightShadowsSupported: 0");
    import(sun + camera());
    EXPECT_EQ(at("lights.Lamp.shadows"), R"("none")");
    EXPECT_EQ(at("output"), R"({"samples": 2})");
}

TEST_F(Settings, TheStrongestLightsStayWithinTheLimits) {
    std::string lamps;
    for (int64_t lamp = 1; lamp <= 40; ++lamp)
        lamps += light(10 * lamp, fmt::format("m_Intensity: {}, m_Color: {{r: 1}}, m_Shadows: {{m_Type: 2}}", lamp));
    import(lamps);
    ASSERT_EQ(scene->lights.size(), 32);
    EXPECT_EQ(scene->lights.back().intensity.at({}), 9);
    EXPECT_THAT(messages(), testing::AllOf(HasSubstr("the limit is 32"), HasSubstr("only 8 can")));
}

TEST_F(Settings, SkyAmbientAndFog) {
    import(camera("m_ClearFlags: 2, m_BackGroundColor: {b: 1}") +
           document(1, "RenderSettings", defaultSky + ", m_Fog: 1, m_FogMode: 1, m_LinearFogEnd: 20"));
    EXPECT_EQ(at("background"), R"({"shader": "Skybox/Procedural", "backdrop": "#0000ff"})");
    EXPECT_EQ(at("ambient.type"), R"("sky")");
    EXPECT_EQ(at("fog"), R"({"mode": "linear", "color": [0.5, 0.5, 0.5], "end": 20})");
    import(document(1, "RenderSettings", "m_AmbientMode: 0, m_AmbientSkyColor: {r: 2, g: 0.8}"));
    EXPECT_EQ(at("ambient"), R"({"color": "#ff6600", "intensity": 2})");
    import(document(1, "RenderSettings", defaultSky + ", m_AmbientMode: 1, m_AmbientGroundColor: {g: 1}"));
    EXPECT_EQ(at("ambient"), R"({"top": "#000000", "horizon": "#000000", "bottom": "#00ff00", "intensity": 1})");
}

TEST_F(Settings, ALightHasItsCookie) {
    image("bars.png", 4, 4);
    import(light(10, "m_Type: 1, m_CookieSize: 3, m_Cookie: " + assetRef("bars.png")));
    EXPECT_THAT(at("lights.Lamp.cookie"), HasSubstr("Assets/bars.png"));
    EXPECT_EQ(at("lights.Lamp.cookie_size"), "3");
}

TEST_F(Settings, OnlyUrpUsesASpotsInnerAngle) {
    const std::string spot = light(10, "m_Type: 0, m_SpotAngle: 60, m_InnerSpotAngle: 20");
    import(spot);
    EXPECT_EQ(at("lights.Lamp.inner_angle"), "");
    useUrp("m_MSAA: 4");
    import(spot);
    EXPECT_EQ(at("lights.Lamp.inner_angle"), "20");
}

TEST_F(Settings, AJsonSceneIncludesAUnityScene) {
    serialized("Main.unity", camera("field of view: 30") + gameObject(10, "Box", cube()));
    folder.write(
        "s.json",
        R"({"include": "Assets/Main.unity", "output": {"duration": 2}, "objects": {"more": {"mesh": "sphere"}}})");
    load("s.json");
    EXPECT_EQ(scene->objects.size(), 2);
    EXPECT_EQ(scene->camera.lens.fov.at({}), 30);
    EXPECT_EQ(scene->output.colorSpace, ColorSpace::Gamma);
}

TEST_F(Settings, AnHdrCameraBlendsUnclampedLight) {
    material("Glow.mat", "", "m_CustomRenderQueue: 3000");
    const std::string glow = gameObject(10, "Glow", cube(assetRef("Glow.mat")));
    import(camera("m_HDR: 1") + glow);
    EXPECT_EQ(at("output.tone_mapping"), R"("clamp")");
    import(camera("m_HDR: 0") + glow);
    EXPECT_EQ(at("output.tone_mapping"), "");
}

TEST_F(Settings, AReflectionProbe) {
    import(gameObject(10, "Room",
                      {{"ReflectionProbe", "m_BoxSize: {x: 4, y: 3, z: 2}, m_BoxProjection: 1, m_Resolution: 256"}},
                      "m_LocalPosition: {y: 1}"));
    EXPECT_EQ(at("probes.Room"),
              R"({"position": [0, 1, 0], "size": [4, 3, 2], "box_projection": true, "resolution": 256})");
}

TEST_F(Settings, VolumesGiveToneMappingAndExposure) {
    useUrp("m_MSAA: 4");
    serialized(
        "Look.asset",
        document(1, "MonoBehaviour", "components: [{fileID: 2}, {fileID: 3}, {fileID: 4}]") +
            document(2, "MonoBehaviour", "m_Name: Tonemapping, active: 1, mode: {m_OverrideState: 1, m_Value: 1}") +
            document(3, "MonoBehaviour",
                     "m_Name: ColorAdjustments, active: 1, postExposure: {m_OverrideState: 1, m_Value: 2}") +
            document(4, "MonoBehaviour", "m_Name: Vignette, active: 1, intensity: {m_OverrideState: 1, m_Value: 1}"));
    const std::string volume = gameObject(
        10, "Volume", {script("Volume.cs", "m_IsGlobal: 1, weight: 0.5, sharedProfile: " + assetRef("Look.asset", 1))});
    import(volume + camera("", {script("Data.cs", "m_RenderShadows: 1, m_RenderPostProcessing: 1")}));
    EXPECT_EQ(at("output"), R"({"tone_mapping": "neutral", "exposure": 2})");
    EXPECT_THAT(messages(), HasSubstr("\"Volume\": its volume's Vignette"));
    import(volume + camera("", {script("Data.cs", "m_RenderShadows: 1, m_RenderPostProcessing: 0")}));
    EXPECT_EQ(at("output") + messages(), "");
}

TEST_F(Settings, VolumesGiveBloom) {
    const auto importWith = [&](const std::string& bloom, const std::string& cameraData) {
        serialized("Look.asset", document(1, "MonoBehaviour", "components: [{fileID: 2}]") +
                                     document(2, "MonoBehaviour", "m_Name: Bloom, active: 1, " + bloom));
        const std::string fields = "m_IsGlobal: 1, weight: 0.5, sharedProfile: " + assetRef("Look.asset", 1);
        import(gameObject(10, "Volume", {script("Volume.cs", fields)}) + camera("", {script("Data.cs", cameraData)}));
    };
    // Half of 20 doubles the light, so each of 7 blurs adds all of it.
    importWith("intensity: {overrideState: 1, value: 20}, anamorphicRatio: {overrideState: 1, value: 1}",
               "volumeLayer: {m_Bits: 1}");
    EXPECT_EQ(at("output.bloom"), R"({"intensity": 7, "spread": 0.35, "clamp": 65472})");
    EXPECT_THAT(messages(), HasSubstr("\"Volume\": its volume's Bloom"));

    useUrp("m_MSAA: 4");
    const std::string urp = "m_RenderShadows: 1, m_RenderPostProcessing: 1";
    importWith(
        "intensity: {m_OverrideState: 1, m_Value: 3}, threshold: {m_OverrideState: 1, m_Value: 1.1}, "
        "scatter: {m_OverrideState: 1, m_Value: 0.3}, highQualityFiltering: {m_OverrideState: 1, m_Value: 1}",
        urp);
    EXPECT_EQ(at("output.bloom") + messages(), R"({"intensity": 1.5, "spread": 0.275, "clamp": 65472})");
    importWith("intensity: {m_OverrideState: 0, m_Value: 3}", urp);
    EXPECT_EQ(at("output") + messages(), "");
}

TEST_F(Settings, AFullScreenPassOfUrpIsAnEffect) {
    useUrp("m_MSAA: 4", document(1, "MonoBehaviour", "m_RendererFeatures: [{fileID: 2}, {fileID: 3}]") +
                            document(2, "MonoBehaviour", "injectionPoint: 600, passMaterial: " + assetRef("Red.mat")) +
                            document(3, "MonoBehaviour", "m_Name: SSAO"));
    import(camera());
    EXPECT_EQ(at("camera.effects"), R"([{"shader": "Assets/Tinted.shader", "properties": {"_Color": "#ff0000"}}])");
    EXPECT_THAT(messages(), HasSubstr("the renderer feature SSAO"));
}

TEST_F(Settings, OneNoteListsWhatIsLeftOut) {
    asset("Spin.cs", "class Spin : MonoBehaviour {}");
    import(camera("", {{"AudioListener", ""}}) + gameObject(10, "A", {script("Spin.cs")}) +
           gameObject(20, "B", {script("Spin.cs")}) +
           gameObject(30, "Smoke", {{"TrailRenderer", ""}, script("Spin.cs", "m_Enabled: 0")}) +
           gameObject(40, "Menu", {{"Canvas", ""}}) +
           gameObject(50, "Button", {script("Button.cs")}, "m_Father: {fileID: 41}"));
    EXPECT_THAT(messages(),
                testing::EndsWith("note: scripts are not run, and these are left out:\n  \"A\", \"B\": Spin.cs\n"
                                  "  \"Smoke\": TrailRenderer\n  \"Menu\": Canvas, with all that is on it\n"));
}

TEST_F(Settings, AScriptsShaderIsProbablyAnEffect) {
    asset("Glow.cs", "class Glow : MonoBehaviour { void OnRenderImage() {} }");
    asset("Glow.shader", R"(Shader "Glow" { SubShader {
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _MainTex, _Blurred; float _Threshold; float4x4 _FrustumRays;
        float4 blur(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv) - _Threshold * _FrustumRays[0]; }
        float4 add(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv) + tex2D(_Blurred, i.uv); }
        ENDCG
        Pass { CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment blur
        ENDCG }
        Pass { CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment add
        ENDCG } } })");
    const std::string fields =
        "threshold: 0.75, iterations: 2, downSample: 4, blurredShader: " + assetRef("Glow.shader");
    import(camera("", {script("Glow.cs", fields)}));
    EXPECT_EQ(at("camera.effects.0.properties"),
              R"({"_Threshold": 0.75, "_FrustumRays": {"matrix": "frustum_corners"}})");
    EXPECT_EQ(at("camera.effects.0.passes") + at("camera.effects.0.into") + at("camera.effects.0.downsample"),
              R"([0, 0]"_Blurred"4)");
    EXPECT_EQ(at("camera.effects.1.passes"), "1");
    EXPECT_THAT(messages(), HasSubstr("\"Eye\": Glow.cs is probably an image effect"));
    EXPECT_THAT(messages(), Not(HasSubstr("warning")));

    asset("Glow.cs", "class Glow : MonoBehaviour { void Start() { camera.SetReplacementShader(shader, null); } }");
    import(camera("", {script("Glow.cs", fields)}));
    EXPECT_EQ(at("camera.effects"), "");
}

}  // namespace
}  // namespace wavereel::test
