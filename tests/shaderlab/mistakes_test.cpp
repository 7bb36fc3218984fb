// What is refused, with which message and place.

#include "shaderlab/shader_fixture.hpp"

namespace wavereel::shaderlab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Shaders, MistakesInTypesAreReportedHoweverDeepTheyLie) {
    const std::pair<std::string, std::string> cases[] = {
        {"sin(1, 2)", "no matching"},
        {"v[9]", "out of range"},
        {"pair + 1", R"("+" takes numbers, and this is Pair)"},
        {"2 % list", R"("%" takes numbers, and this is an array of float)"},
        {"float(float(turn << 1))", "takes integers, and this is float4x4"},
        {"-pair", R"("-" takes numbers)"},
        {"pair++", R"("++" takes numbers)"},
        {"--1", "can change only a variable"},
        {"floor(v.x)++", "can change only a variable"},
        {"turn._11_22++", "can change only a variable"},
        {"(kept.y = 1)", "that is not const"},
        {"flag++", "cannot count a bool"},
        {"nothing()", "takes numbers, and this is void"},
        {"float()", "needs a value"},
        {"pair ? 1 : 2", R"("?" takes numbers)"},
        {"v.x ? pair : 1", "cannot choose between Pair and int"},
        {"v.x ? turn : v", "cannot choose between float4x4 and float4"},
        {"v.x ? pair.aa : 1", R"(Pair has no field "aa"; closest is "a")"},
        {"v.x ? 1 : pair.colour", R"(Pair has no field "colour")"},
        {"v.x ? list.x : 1", R"(an array of float has no field "x")"},
        {"v.x ? v.colour : 1", R"(float4 has no field "colour")"},
    };
    for (const auto& [value, message] : cases) {
        EXPECT_THAT(programMessages("struct Pair { float a, b; }; float list[2]; float4x4 turn; void nothing() {}\n"
                                    "float4 frag(float4 v : SV_POSITION) : COLOR { Pair pair = {1, 2};"
                                    "const float4 kept = v; bool flag = true;\n"
                                    "return float4(float3(float2(" +
                                    value + ", 0), 0), 1); }"),
                    AllOf(StartsWith("s.shader:7:"), HasSubstr(message)));
    }
}

TEST_F(Shaders, WhatTheTypeChecksCannotKnowIsLeftToTheCompiler) {
    for (const std::string value :
         {"tone(_T.Sample(sampler_T, v.xy)) * 2", "tone(asfloat((int4)v)).wzyx", "_T.mips[0][uint2(v.xy)]"}) {
        EXPECT_EQ(programMessages("Texture2D _T; SamplerState sampler_T; struct Pair { float a, b; };\n"
                                  "Pair tone(Pair p) { return p; } float4 tone(float4 c) { return c * c; }\n"
                                  "float4 frag(float4 v : SV_POSITION) : COLOR { return " +
                                  value + "; }"),
                  "");
    }
}

TEST_F(Shaders, MistakesNameTheUsersLine) {
    const std::pair<std::string, std::string> cases[] = {
        {"float _Speed;\nfloat4 frag() : COLOR { return _Sped; }",
         R"(s.shader:6:32: error: "_Sped" is not declared; closest is "_Speed")"},
        {"float4 frag() : COLOR {\nfloat a = 1\nreturn a; }", R"(s.shader:6:11: error: expected ";" after "1")"},
        {"float4 frag() : COLOR {\n\nreturn missing(1); }", R"(s.shader:7:1: error: "missing": no matching)"},
        {"#define BAD(x) (x + nothing)\nfloat4 frag() : COLOR {\nreturn BAD(1); }", "s.shader:7:8: error: \"nothing\""},
        {"float4 frag() : COLOR {\nfloat4 wide = float3(1, 2, 3); return wide; }", "s.shader:6:1: error:"},
        {"flaot4 frag() : COLOR { return 1; }", R"(s.shader:5:1: error: there is no type "flaot4")"},
        {"float4 farg() : COLOR { return 1; }",
         R"(s.shader:3:18: error: there is no function "frag"; closest is "farg")"},
        {"#if A\nfloat4 frag() : COLOR { return 1; }", "s.shader:5:1: error: this #if has no #endif"},
        {"#include \"lost.cginc\"", R"(s.shader:5:1: error: cannot include "lost.cginc")"},
        {"float _A = 2;\nfloat4 frag() : COLOR { return _A; }",
         R"(s.shader:5:7: warning: as in Unity, the uniform "_A")"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(programMessages(text), StartsWith(message));
    EXPECT_THAT(messages(withPass("\nZWrit Off")),
                StartsWith(R"(s.shader:2:1: error: there is no command "ZWrit"; closest is "ZWrite")"));
    EXPECT_THAT(
        messages("Shader \"S\" { SubShader {\nCGPROGRAM\n#pragma surface surf Toon\nstruct Input { float2 uv; };\n"
                 "void surf(Input i, inout SurfaceOutput o) {}\nENDCG } }"),
        AllOf(StartsWith("s.shader:3:"), HasSubstr("LightingToon")));
}

TEST_F(Shaders, WhatIsNotSupportedIsRefusedByName) {
    const std::pair<std::string, std::string> cases[] = {
        {withPass(
             programWith("#include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/Particles.hlsl\"")),
         "this one of URP's files"},
        {withPass(
             programWith("#include \"Packages/com.unity.render-pipelines.high-definition/Runtime/Material.hlsl\"")),
         "HDRP"},
        {R"(Shader "S" { SubShader { Tags { "RenderPipeline" = "HDRenderPipeline" } Pass {} } })", "HDRP"},
        {withPass("GLSLPROGRAM void main() {} ENDGLSL"), "GLSLPROGRAM"},
        {withPass("BlendOp Multiply"), "\"Multiply\" is not supported by BlendOp"},
        {withPass(programWith("RWStructuredBuffer<float4> _B; float4 frag() : COLOR { return _B[0]; }")),
         "RWStructuredBuffer"},
        {withPass(programWith("float4 frag(uint id : SV_Coverage) : COLOR { return id; }")), "sv_coverage"},
    };
    for (const auto& [text, name] : cases) EXPECT_THAT(messages(text), AllOf(HasSubstr("error: "), HasSubstr(name)));
    EXPECT_THAT(messages(R"(Shader "S" { SubShader { Pass { Tags { "LightMode" = "Deferred" } } Pass {} } })"),
                AllOf(HasSubstr("note: this pass is not drawn"), HasSubstr("deferred")));
}

TEST_F(Shaders, InputPastALimitIsRefused) {
    folder.write("self.cginc", "#include \"self.cginc\"");
    EXPECT_THAT(programMessages("#include \"self.cginc\""), HasSubstr("includes nest more than 32 deep"));

    std::string macros = "#define M0 x\n";
    std::string functions = "float f0(float x) { return x * x; }\n";
    for (int level = 1; level <= 40; ++level) {
        const std::string n = std::to_string(level);
        const std::string below = std::to_string(level - 1);
        macros.append("#define M").append(n).append(" M").append(below).append(" M").append(below).append("\n");
        functions.append("float f")
            .append(n)
            .append("(float x) { return f")
            .append(below)
            .append("(f")
            .append(below)
            .append("(x)); }\n");
    }
    EXPECT_THAT(programMessages(macros + "M40"), HasSubstr("longer than 1000000 tokens"));
    EXPECT_THAT(programMessages(functions + "float4 frag() : COLOR { return f40(1); }"),
                HasSubstr("with all that it calls"));
    EXPECT_THAT(programMessages("float4 frag() : COLOR { return " + std::string(9999, '(') + "1" +
                                std::string(9999, ')') + "; }"),
                HasSubstr("nests more than"));
    EXPECT_THAT(programMessages("float4 frag() : COLOR { float a[9999][9999]; a[1][1] = 1; return a[1][1]; }"),
                HasSubstr("at most 16384 elements"));
}

}  // namespace
}  // namespace wavereel::shaderlab
