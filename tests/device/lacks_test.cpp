// What a device lacks is named, or else done without.

#include <vulkan/vulkan_core.h>

#include "device/fake_device_test.hpp"

namespace wavereel::test {
namespace {

std::string without(VkFormat format, VkFormatFeatureFlags uses) {
    return "format" + std::to_string(format) + '=' + std::to_string(uses);
}

class Lacks : public FakeDeviceTest {
protected:
    /// Gives the cube a shader whose fragment function has this body, and which passes on `count` more vectors.
    std::string shaded(const std::string& body, const std::string& commands = "", int count = 1) const {
        folder.write("m.shader",
                     R"(Shader "Tests/Needy" { Properties { _MainTex ("", 2D) = "white" {} } SubShader { Pass { )" +
                         commands + R"( CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            Texture2D _MainTex; SamplerState sampler_MainTex;
            struct Pixel { float4 pos : SV_POSITION; float4 more[)" +
                         std::to_string(count) + R"(] : TEXCOORD0; };
            Pixel vert(float4 v : POSITION) { Pixel o = (Pixel)0; o.pos = UnityObjectToClipPos(v); o.more[0] = v; return o; }
            float4 frag(Pixel i) : SV_Target { )" +
                         body + " } ENDCG } } FallBack \"Diffuse\" }");
        return R"(cube.json --set materials.m={"shader":"m.shader"})";
    }

    void expectNamed(const std::string& device, const std::string& arguments, const std::string& pattern) const {
        expectMachineFailure(device, "render -o never.png " + arguments, pattern);
    }
};

TEST_F(Lacks, ADeviceThatCanDrawNothingSaysWhy) {
    for (const std::string name :
         {"storageBuffer8BitAccess", "maxPerStageDescriptorSamplers", "maxUniformBufferRange"}) {
        const std::string device = name + (name.starts_with("max") ? "=16" : "=0");
        expectNamed(device, "cube.json", "\"Fake\" lacks " + name);
        EXPECT_THAT(run(device, "devices").out, testing::HasSubstr(name));
    }
}

TEST_F(Lacks, TheLeastThatVulkanPromisesOtherwiseIsEnough) {
    const std::string least =
        "gpu=1 maxImageDimension2D=4096 maxFramebufferWidth=4096 maxFramebufferHeight=4096 "
        "maxStorageBufferRange=134217728 "
        "maxMemoryAllocationCount=4096 maxPerStageDescriptorStorageBuffers=4 maxVertexOutputComponents=64 "
        "maxFragmentInputComponents=64 maxComputeSharedMemorySize=16384 maxComputeWorkGroupInvocations=128 "
        "maxDrawIndexedIndexValue=16777215 timestampValidBits=0 shaderFloat64=0 shaderInt64=0 "
        "shaderImageGatherExtended=0 "
        "fillModeNonSolid=0 depthClamp=0 shaderStorageImageWriteWithoutFormat=0 shaderBufferInt64Atomics=0";
    EXPECT_EQ(picture(least, "cube.json"), picture("gpu=1", "cube.json"));
    EXPECT_EQ(render(least, "cube.json -o a.mp4 --samples 8")["frames_rendered"], 12);
    EXPECT_EQ(render(least, "cube.json -o map.png --view shadow_map")["frames_rendered"], 1);
}

TEST_F(Lacks, AShadersFeatureIsTurnedOnOrNamed) {
    const std::pair<std::string, const char*> uses[] = {
        {"shaderFloat64", "double big = 1e10L * i.pos.x; return (float)((big + 0.5L) - big);"},
        {"shaderImageGatherExtended",
         "return 0.5 * _MainTex.GatherRed(sampler_MainTex, i.more[0].xy, int2(i.pos.xy) % 2);"}};
    const std::string grey = picture("", shaded("return 0.5;"));
    for (const auto& [feature, body] : uses) {
        EXPECT_EQ(picture("", shaded(body)), grey) << feature;
        expectNamed(feature + "=0", shaded(body), R"(the shader "Tests/Needy" needs what "Fake" lacks: )" + feature);
    }
}

TEST_F(Lacks, AShadersLimitsAreNamed) {
    expectNamed("maxTexelGatherOffset=7", shaded("return _MainTex.Gather(sampler_MainTex, i.more[0].xy, int2(0, 8));"),
                "Tests/Needy.*maxTexelGatherOffset");
    expectNamed("", shaded("return _MainTex.SampleLevel(sampler_MainTex, i.more[0].xy, 1, int2(-100, 0));"),
                "Tests/Needy.*maxTexelOffset");
    expectNamed("maxVertexOutputComponents=64", shaded("return i.more[15];", "", 16),
                R"(Tests/Needy.*maxVertexOutputComponents of at least [0-9]+ \(it has 64\))");
    expectNamed("maxFragmentInputComponents=64", shaded("return i.more[15];", "", 16), "maxFragmentInputComponents");
    expectNamed("depthClamp=0", shaded("return 1;"), "depthClamp");
    expectNamed("maxStorageBufferRange=65536", shaded("return 1;") + " --set objects.cube.count=600",
                "maxStorageBufferRange of at least 76800");
}

TEST_F(Lacks, AScenesNeedsAreNamed) {
    expectNamed("fillModeNonSolid=0", "cube.json --view wireframe", "fillModeNonSolid");
    expectNamed("maxImageDimension2D=4096", "cube.json --size 4100x8", R"(\(4100x8\).*maxImageDimension2D)");
    expectNamed("maxFramebufferHeight=4096", "cube.json --size 8x4100", "maxFramebufferHeight");
    expectNamed("maxDrawIndexedIndexValue=15", "cube.json", "maxDrawIndexedIndexValue");
    expectNamed("maxMemoryAllocationSize=2000000", "cube.json --size 512x512", "maxMemoryAllocationSize");
    expectNamed("samples=1", "cube.json", "4 samples a pixel in R8G8B8A8");
    expectNamed(without(VK_FORMAT_D32_SFLOAT, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT), "cube.json",
                "depth attachments of D32_SFLOAT");
    expectNamed(without(VK_FORMAT_R16G16B16A16_UNORM, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT),
                "cube.json --set output.dither=true --set materials.m.blend=alpha", "blending into R16G16B16A16_UNORM");
    expectNamed(without(VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT),
                shaded("return _MainTex.Sample(sampler_MainTex, i.more[0].xy);"),
                "linear filtering of R16G16B16A16_SFLOAT");
}

TEST_F(Lacks, ADeepFramesFormatsAreNamed) {
    expectNamed(without(VK_FORMAT_R16G16B16A16_UNORM, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT), "cube.json --bits 16",
                "colour attachments of R16G16B16A16_UNORM");
    const std::string device = without(VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT);
    expectNamed(device, R"(cube.json --bits 16 --set overlays={"type":"label","text":"a"})",
                "blending into R32G32B32A32_SFLOAT");
    EXPECT_EQ(picture(device, "cube.json --bits 16"), picture("", "cube.json --bits 16"));
}

TEST_F(Lacks, ASimulationsMipmapsNeedItsFormatFiltered) {
    shaded("return 1;");
    const std::string device =
        without(VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT);
    const std::string scene =
        R"(cube.json --set simulations={"s":{"shader":"m.shader","size":[4,4],"filter":"nearest"}} )"
        R"(--set materials.m.textures={"simulation":"s","filter":"nearest"})";
    expectNamed(device, scene, "the simulation s.*linear filtering of R32G32B32A32_SFLOAT");
    EXPECT_EQ(render(device, scene + " --set simulations.s.format=half -o a.png")["frames_rendered"], 1);
}

TEST_F(Lacks, TheHardwareRasteriserStandsInForCompute) {
    EXPECT_EQ(render("gpu=1 h100=1", "cube.json -o a.png")["stats"]["raster"], "compute");
    for (const std::string device :
         {"shaderBufferInt64Atomics=0", "shaderStorageImageWriteWithoutFormat=0", "maxComputeWorkGroupInvocations=128",
          "maxComputeSharedMemorySize=1024", "maxPerStageDescriptorStorageBuffers=4", "maxStorageBufferRange=16384"}) {
        EXPECT_EQ(render("gpu=1 h100=1 " + device, "cube.json -o a.png")["stats"]["raster"], "hardware") << device;
        expectNamed(device, "cube.json --raster compute",
                    "in compute, since it lacks " + device.substr(0, device.find('=')));
    }
}

TEST_F(Lacks, ComputeLeavesACrowdOfBlendedCopiesToTheHardware) {
    const nlohmann::json stats =
        render("gpu=1 h100=1",
               "cube.json -o a.png --set materials.m.blend=alpha --set objects.cube.count=30000 "
               "--set objects.cube.scale=0.01")["stats"];
    EXPECT_EQ(stats["raster"], "hardware");
    EXPECT_THAT(stats["hardware_reasons"].dump(), testing::HasSubstr("drawn in order"));
}

TEST_F(Lacks, TheOtherStencilFormatWillDo) {
    const std::string scene = shaded("return 0.5;", "Stencil { Ref 1 Comp NotEqual Pass Replace } Cull Off");
    EXPECT_EQ(picture(without(VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT), scene),
              picture("", scene));
}

TEST_F(Lacks, MoreMeshesThanAllocationsShareMemory) {
    nlohmann::json scene = nlohmann::json::parse(folder.read("cube.json"));
    for (int index = 0; index < 40; ++index) {
        scene["objects"][std::to_string(index)] = {{"mesh", {{"shape", "sphere"}, {"size", 0.3 + 0.01 * index}}},
                                                   {"position", {index % 8 * 0.5 - 2, 0, index / 8}}};
    }
    folder.write("many.json", scene.dump());
    EXPECT_EQ(picture("maxMemoryAllocationCount=24", "many.json"), picture("", "many.json"));
}

}  // namespace
}  // namespace wavereel::test
