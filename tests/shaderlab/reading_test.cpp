// What a .shader file says, and the files that it borrows from.

#include "shaderlab/shader_fixture.hpp"

namespace wavereel::shaderlab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

RenderState stateOf(const std::string& commands, float property = 0) {
    return parsed(withPass(commands))->drawn().passes[0].settings.resolve([&](const std::string&) { return property; });
}

TEST(Properties, HaveTheirTypesDefaultsAndAttributes) {
    const auto shader = parsed(R"(Shader "S" { properties {
        [Header(Look, and feel)] [HDR] _Tint ("Tint", color) = (1, .5, 2e-1)
        [Gamma] _Metal ("Metal", Range (-1, 1)) = -0.25
        _Where ("Where", Vector) = (1, 2, 3, 4)
        [NoScaleOffset] [Normal] _Bumps ("Bumps", 2D) = "" {}
        _Sky ("Sky", CUBE) = "Black" { TexGen CubeReflect }
        [Toggle] _Shiny ("Shiny", Int) = 1
        [ToggleOff] _Gloss ("Gloss", Float) = 1
        [KeywordEnum(None, Soft Light)] _Mode ("Mode", Float) = 0
    } SubShader { Pass {} } })");
    const std::vector<Property>& all = shader->properties;
    ASSERT_EQ(all.size(), 8u);
    EXPECT_EQ(all[0].value, glm::vec4(1, 0.5f, 0.2f, 1));
    EXPECT_TRUE(all[1].srgb && all[4].srgb);
    EXPECT_FALSE(all[0].srgb || all[2].srgb || all[3].srgb);
    EXPECT_EQ(all[1].value.x, -0.25f);
    EXPECT_EQ(all[4].kind, TextureKind::Cube);
    EXPECT_EQ(all[4].defaultTexture, "black");
    EXPECT_EQ(keywordOf(all[5], 1), "_SHINY_ON");
    EXPECT_EQ(keywordOf(all[5], 0), "");
    EXPECT_EQ(keywordOf(all[6], 0), "_GLOSS_OFF");
    EXPECT_EQ(keywordOf(all[7], 1), "_MODE_SOFT_LIGHT");
}

TEST(State, StartsAtUnitysDefaults) {
    EXPECT_EQ(stateOf(""), RenderState());
    EXPECT_EQ(stateOf("Blend Off Cull Back ZWrite On ZTest LEqual Lighting Off Fog { Mode Off }"), RenderState());
}

TEST(State, ReadsEveryCommandInAnyCase) {
    const RenderState state = stateOf(R"(cull FRONT zwrite off ZTest Greater Offset -1, 2.5 ColorMask RB AlphaToMask On
        Blend SrcAlpha OneMinusSrcAlpha, One Zero BlendOp RevSub, Max Blend 1 One One
        Stencil { Ref 3 ReadMask 7 WriteMask 1 Comp NotEqual Pass Replace ZFailBack IncrWrap })");
    EXPECT_EQ(
        state,
        (RenderState{.cull = CullMode::Front,
                     .depthWrite = false,
                     .depthTest = Comparison::Greater,
                     .offsetFactor = -1,
                     .offsetUnits = 2.5f,
                     .colorMask = 10,
                     .alphaToCoverage = true,
                     .color = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha, BlendOp::ReverseSubtract},
                     .alpha = {BlendFactor::One, BlendFactor::Zero, BlendOp::Max},
                     .stencilReference = 3,
                     .stencilReadMask = 7,
                     .stencilWriteMask = 1,
                     .front = {Comparison::NotEqual, StencilOp::Replace},
                     .back = {Comparison::NotEqual, StencilOp::Replace, StencilOp::Keep, StencilOp::IncrementWrap}}));
}

TEST(State, TakesPropertiesByUnitysNumbers) {
    EXPECT_EQ(stateOf("Blend [_Src] One", 5).color.source, BlendFactor::SrcAlpha);
    EXPECT_EQ(stateOf("Cull [_Cull]", 0).cull, CullMode::Off);
    EXPECT_EQ(stateOf("Stencil { Comp [_Comp] }", 3).back.comparison, Comparison::Equal);
    EXPECT_THAT([] { stateOf("Cull [_Cull]", 7); },
                testing::ThrowsMessage<InputError>(HasSubstr(R"("_Cull" is 7, but Cull takes 0 to 2)")));
}

TEST(Structure, CategoriesAndSubShadersHandDownStateAndTags) {
    const auto shader = parsed(R"(shader "S" { Category { Tags { "Queue" = "Transparent + 5" } Cull Off
        Subshader { ZWrite Off Pass { Name "First" } GrabPass { "_Behind" }
                    pass { Cull Front tags { "lightmode" = "FORWARDBASE" } } } } })");
    const SubShader& drawn = shader->drawn();
    const auto state = [&](int pass) { return drawn.passes[pass].settings.resolve({}); };
    EXPECT_EQ(drawn.queue, 3005);
    EXPECT_EQ(drawn.passes[0].name, "first");
    EXPECT_EQ(drawn.passes[1].grabTexture, "_Behind");
    EXPECT_EQ(drawn.passes[2].mode->tags, "forwardbase");
    EXPECT_EQ(state(0).cull, CullMode::Off);
    EXPECT_EQ(state(2).cull, CullMode::Front);
    EXPECT_FALSE(state(2).depthWrite);
}

TEST(Structure, AFallBackGivesItsFamilysCaster) {
    const auto casterOf = [](const std::string& name) {
        return parsed("Shader \"S\" { SubShader { Pass {} } FallBack " + name + " }")->shadowCaster;
    };
    EXPECT_TRUE(casterOf("\"VertexLit\""));
    EXPECT_TRUE(casterOf("\"Legacy Shaders/Bumped Specular\""));
    EXPECT_TRUE(casterOf("\"Transparent/Cutout/VertexLit\"")->mentions("_Cutoff"));
    EXPECT_FALSE(casterOf("\"Transparent/VertexLit\""));
    EXPECT_FALSE(casterOf("Off"));
    EXPECT_EQ(parsed(R"(Shader "S" { FallBack "Diffuse" })")->drawn().passes[0].mode->tags, "forwardbase");
}

TEST_F(Shaders, SharedTextServesEveryProgramBetweenItsBraces) {
    const std::string pass = "Pass { " + programWith("float4 frag() : SV_Target { return shade(); }") + " }";
    // Neither the ENDCG in the comment nor the HLSL block may count.
    EXPECT_EQ(messages("Shader \"S\" { SubShader { " + pass + " } HLSLINCLUDE nonsense ENDHLSL " +
                       "CGINCLUDE /* ENDCG */ float shade() { return 1; } ENDCG }"),
              "");
    EXPECT_EQ(
        messages(withPass("HLSLPROGRAM\n" + stages + plainVertex + "half4 frag() : SV_Target { return 1; } ENDHLSL")),
        "");
}

TEST_F(Shaders, BorrowFromTheirFolderAndProject) {
    folder.write("Assets/Other/lender.shader", R"(Shader "My/Lender" { Properties { _Width ("", Float) = 3 }
        SubShader { Pass { Name "Outline" Cull Front } } FallBack "Diffuse" })");
    EXPECT_EQ(messages(R"(Shader "S" { SubShader { UsePass "My/Lender/OUTLINE" } FallBack "My/Lender" })",
                       "Assets/Mine/s.shader"),
              "");
    EXPECT_EQ(shader->drawn().passes[0].settings.resolve({}).cull, CullMode::Front);
    EXPECT_EQ(shader->findProperty("_Width")->value.x, 3);
    EXPECT_TRUE(shader->shadowCaster);
    EXPECT_TRUE(inputs.all().contains(folder / "Assets/Other/lender.shader"));

    EXPECT_THAT(messages(R"(Shader "S" { SubShader { UsePass "My/Lender/OUTLIN" } })", "Assets/s.shader"),
                HasSubstr(R"(closest is "outline")"));
    EXPECT_THAT(messages(R"(Shader "S" { SubShader { UsePass "S/A" } })"), HasSubstr("borrows from itself"));
    EXPECT_THAT(messages(R"(Shader "S" { SubShader { Pass {} } FallBack "Lost" })"),
                AllOf(HasSubstr("warning"), HasSubstr("casts no shadow")));
}

TEST_F(Shaders, IncludeTheUsersFilesAsWindowsWould) {
    folder.write("Assets/Lib/Tone.cginc", "#pragma once\n#include \"more.cginc\"\nstruct Tone { float value; };");
    folder.write("Assets/Lib/more.cginc", "float tone() { return 1; }\n\nfloat broken() { return mistake; }");
    const std::string includes =
        "#include \"..\\lib\\tone.cginc\"\n#include \"Assets/Lib/Tone.cginc\"\n#include <unitycg.cginc>\n";
    const auto calling = [&](const std::string& name) {
        return messages(withPass(programWith(includes + "float4 frag() : SV_Target { return " + name + "(); }")),
                        "Assets/Mine/s.shader");
    };
    EXPECT_EQ(calling("tone"), "");
    EXPECT_THAT(calling("broken"), StartsWith("Assets/Lib/more.cginc:3:25: error: \"mistake\" is not declared"));
    EXPECT_TRUE(inputs.all().contains(folder / "Assets/Lib/more.cginc"));
}

TEST_F(Shaders, ReadAsPeopleSaveAndPasteThem) {
    // A byte-order mark, CRLF, no-break and ideographic spaces, and a GBK comment that ends in a backslash's byte.
    EXPECT_EQ(messages("\xEF\xBB\xBF" + withPass(programWith("// \xB1\x5C\r\nfloat4\xC2\xA0"
                                                             "frag()\xE3\x80\x80: COLOR { return 1; }\r\n"))),
              "");
    EXPECT_THAT(messages(std::string("\xFF\xFES\0h\0", 6)), HasSubstr("UTF-16"));
    EXPECT_THAT(programMessages("float4 frag() : COLOR { return 1\xEF\xBC\x9B }"),
                AllOf(StartsWith("s.shader:5:33"), HasSubstr("outside ASCII")));
}

}  // namespace
}  // namespace wavereel::shaderlab
