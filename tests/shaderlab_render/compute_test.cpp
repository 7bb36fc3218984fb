#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

using Compute = ShaderTest;

TEST_F(Compute, LeavesWhatItCannotRunToTheHardwareAndNamesThePass) {
    needsHardware = true;
    writeShader("m",
                pass("return float4(0, 1, 0, 1);") + "\n" +
                    pass("return float4(_MainTex.CalculateLevelOfDetail(sampler_MainTex, i.uv) < 9, 0, 0, 1);", "",
                         "Texture2D _MainTex; SamplerState sampler_MainTex;"),
                mainTexture);
    Renderer own({.raster = Raster::Compute});
    EXPECT_THAT(Picture(own.render(frameOf({}))).at(0, 0), shows(red));
    const RasterUse use = own.stats().raster;
    EXPECT_EQ(use.computeViews, 0);
    EXPECT_THAT(use.hardwareReasons,
                Contains(AllOf(HasSubstr("m.shader:25: the pass of \"m\""), HasSubstr("uses CalculateLevelOfDetail"))));
}

}  // namespace
}  // namespace wavereel::test
