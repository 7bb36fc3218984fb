#include <cmath>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

using Properties = ShaderTest;

TEST_F(Properties, TakeDefaultsValuesAndAnimation) {
    writeShader(
        "m", pass("return float4(_Number, _Vector.y, _Tint.b, 1);", "", "float _Number; float2 _Vector; fixed4 _Tint;"),
        R"(_Number ("", Float) = 0.25 _Vector ("", Vector) = (0, 0.5, 0, 0) _Tint ("", Color) = (0, 0, 0.75, 1))");
    EXPECT_THAT(draw().at(0, 0), shows({0.25f, 0.5f, 0.75f}));
    const std::string animated =
        R"(materials.m.properties={"_Number": "t / 4", "_Vector": {"keys": [[0, [0, 0]], [4, [0, 0.5]]]}, "_Tint": "#000033"})";
    EXPECT_THAT(draw({animated}, 2).at(0, 0), shows({0.5f, 0.25f, 0.2f}));
    // Only the colour is decoded, and all three are encoded.
    EXPECT_THAT(draw({R"(output.color_space="linear")"}).at(0, 0),
                shows({srgbFromLinear(0.25f), srgbFromLinear(0.5f), 0.75f}));
    EXPECT_THAT(refusal({"materials.m.properties._Numbr=1"}),
                HasSubstr(R"(no property "_Numbr" in m.shader; closest is "_Number")"));
}

TEST_F(Properties, TimeIsUnitys) {
    writeShader("m", pass("return float4(_Time.x + _Time.w / 12, _SinTime.z, 10 * unity_DeltaTime.x, 1);"));
    EXPECT_THAT(draw({"output.fps=25"}, 2).at(0, 0), shows({0.6f, std::sin(1.0f), 0.4f}));
}

TEST_F(Properties, UniformsThatAScriptWouldSet) {
    writeShader("m", pass("return float4(_Weights[_Index], _Points[1].y * _On, mul(_Turn, float3(0, 1, 0)).x, 1);", "",
                          "float _Weights[4]; int _Index; bool _On; float4 _Points[2]; float3x3 _Turn;"));
    EXPECT_THAT(
        draw(
            {R"(materials.m.properties={"_Weights": [0, 0, 0.25], "_Index": 2, "_On": true, "_Points": [[1, 1], [0, 0.5]],
        "_Turn": [[0, 0.75, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]})"})
            .at(0, 0),
        shows({0.25f, 0.5f, 0.75f}));
}

TEST_F(Properties, KeywordsAndTogglesChooseTheVariant) {
    writeShader("m",
                pass("float4 c = 0;\n#if RED\nc.r = 1;\n#endif\n#if _GREEN_ON\nc.g = 1;\n#endif\nreturn c;", "",
                     "#pragma multi_compile _ RED\n#pragma shader_feature _GREEN_ON"),
                R"([Toggle] _Green ("", Float) = 0)");
    EXPECT_THAT(draw().at(0, 0), shows(0.0f));
    EXPECT_THAT(draw({R"(materials.m.keywords=["RED"])"}).at(0, 0), shows(red));
    EXPECT_THAT(draw({R"(materials.m.properties._Green="t > 1")"}, 2).at(0, 0), shows(green));
    EXPECT_THAT(refusal({R"(materials.m.keywords="REED")"}), HasSubstr(R"(closest is "RED")"));
}

TEST_F(Properties, EachCopyHasItsOwnPlaceAndValues) {
    writeShader("m", pass("return float4(unity_ObjectToWorld._14 / 4, _Value, 0, 1);", "", "float _Value;"));
    const std::string copies =
        R"(objects.o={"mesh": "quad", "material": "m", "count": 3, "position": ["i + 1", 0, 0]})";
    EXPECT_THAT(draw({copies}).at(3, 0), shows({0.75f, 0, 0}));
    EXPECT_THAT(draw({copies, R"(materials.m.properties._Value="i / 4")"}).at(2, 0), shows({0.5f, 0.25f, 0}));
}

}  // namespace
}  // namespace wavereel::test
