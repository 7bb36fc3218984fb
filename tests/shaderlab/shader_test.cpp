#include "shaderlab/shader.hpp"

#include <sys/stat.h>

#include <cstdlib>

#include <gmock/gmock.h>

#include "shaderlab/hlsl/outline.hpp"
#include "shaderlab/text/preprocessor.hpp"
#include "support/process.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::shaderlab {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

const std::string stages = "#pragma vertex vert\n#pragma fragment frag\n";
const std::string plainVertex = "float4 vert(float4 p : POSITION) : SV_POSITION { return p; }\n";

/// `text` starts on line 5.
std::string programWith(const std::string& text) {
    return "CGPROGRAM\n" + stages + plainVertex + text + "\nENDCG";
}

std::string withPass(const std::string& pass) {
    return "Shader \"S\" { SubShader { Pass { " + pass + " } } }";
}

std::shared_ptr<const Shader> parsed(const std::string& text) {
    Diagnostics diagnostics;
    return parseShader(text, "s.shader", diagnostics);
}

RenderState stateOf(const std::string& commands, float property = 0) {
    return parsed(withPass(commands))->drawn().passes[0].settings.resolve([&](const std::string&) { return property; });
}

class Shaders : public testing::Test {
protected:
    void SetUp() override { setenv("XDG_CACHE_HOME", (folder / "cache").c_str(), 1); }

    /// Every message from loading and compiling, one a line, with paths relative to the folder.
    std::string messages(const std::string& text, const fs::path& name = "s.shader") {
        Diagnostics diagnostics;
        try {
            shader = loadShader(folder.write(name, text), inputs, diagnostics);
            checkPasses(shader->drawn(), {}, diagnostics);
        } catch (const InputError& failure) {
            diagnostics.add(failure);
        }
        std::string all;
        for (Diagnostic diagnostic : diagnostics.all()) {
            diagnostic.where.file = fs::path(diagnostic.where.file).lexically_relative(folder.path());
            all += toString(diagnostic) + "\n";
        }
        return all;
    }

    std::string programMessages(const std::string& text) { return messages(withPass(programWith(text))); }

    test::TempFolder folder;
    InputFiles inputs;
    std::shared_ptr<const Shader> shader;
};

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
    EXPECT_TRUE(all[0].srgb && all[1].srgb && all[4].srgb);
    EXPECT_FALSE(all[2].srgb || all[3].srgb);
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
        {withPass(programWith("#pragma geometry geom")), "geometry shaders"},
        {withPass(programWith("#pragma hull hs")), "tessellation"},
        {"Shader \"S\" { SubShader { CGPROGRAM\n#pragma surface s Lambert tessellate:t\nENDCG } }", "tessellation"},
        {withPass(programWith("#include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl\"")),
         "URP or HDRP"},
        {R"(Shader "S" { SubShader { Tags { "RenderPipeline" = "UniversalPipeline" } Pass {} } })", "URP or HDRP"},
        {withPass("SetTexture [_MainTex] { combine texture * primary }"),
         "\"SetTexture\" makes this a fixed-function pass"},
        {withPass("GLSLPROGRAM void main() {} ENDGLSL"), "GLSLPROGRAM"},
        {withPass("BlendOp Multiply"), "\"Multiply\" is not supported by BlendOp"},
        {withPass(programWith("StructuredBuffer<float4> _B; float4 frag() : COLOR { return _B[0]; }")),
         "StructuredBuffer"},
        {withPass(programWith("float4 frag(uint id : SV_PrimitiveID) : COLOR { return id; }")), "sv_primitiveid"},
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

std::string preprocessed(const std::string& text) {
    const Sources sources(text, "s", false);
    Tokens output;
    Preprocessor(sources).run(sources.root().tokens, output);
    return spelled(output);
}

TEST(Preprocessing, FollowsC) {
    EXPECT_EQ(preprocessed("#define F(a, b) a##b (b)\n#define X 1\nF(y, X) F"), "yX ( 1 ) F");
    EXPECT_EQ(preprocessed("#define A A B\n#define B A\nA"), "A A");
    EXPECT_EQ(preprocessed("#define G F\n#define F(x) [x]\nG((1, 2)) F(F(3))"), "[ ( 1 , 2 ) ] [ [ 3 ] ]");
    EXPECT_EQ(preprocessed("#define L a \\\n b\n#undef L\n#define M (x)\nL M"), "L ( x )");
    EXPECT_EQ(preprocessed(
                  "#define N 3\n#if N * 2 > 7 || !defined N\na\n#elif (N << 1) % 4 == 2 ? 1 : 0\nb\n#else\nc\n#endif"),
              "b");
    EXPECT_EQ(preprocessed("#if 0\n#if 1\na\n#else\nb\n#endif\n#nonsense\n#endif\nc"), "c");
}

TEST(Preprocessing, ForgivesWhatUnityDoes) {
    EXPECT_EQ(preprocessed("#define A 1\n#define A 2\nA"), "2");
    EXPECT_EQ(preprocessed("#define EMPTY\n#if EMPTY\na\n#endif\n#if EMPTY || 1\nb\n#endif"), "b");
    EXPECT_EQ(preprocessed("#define F(o) o##.pos\nF(v)"), "v . pos");
}

TEST_F(Shaders, KeywordsChooseOneOfEachSet) {
    ASSERT_EQ(programMessages(R"(#pragma multi_compile LOW HIGH
        #pragma shader_feature_local GLOW
        sampler2D _Low, _High, _Glow;
        float4 frag() : COLOR { float4 c = 0;
        #if LOW
            c += tex2D(_Low, 0);
        #elif HIGH
            c += tex2D(_High, 0);
        #endif
        #ifdef GLOW
            c += tex2D(_Glow, 0);
        #endif
            return c; })"),
              "");
    const auto textures = [&](std::set<std::string> keywords) {
        std::vector<std::string> names;
        for (const TextureSlot& slot : shader->drawn().passes[0].program({std::move(keywords)}).textures)
            names.push_back(slot.name);
        return names;
    };
    EXPECT_THAT(shader->keywords, ElementsAre("GLOW", "HIGH", "LOW"));
    EXPECT_THAT(textures({}), ElementsAre("_Low"));
    EXPECT_THAT(textures({"HIGH", "GLOW", "OTHER"}), ElementsAre("_High", "_Glow"));
}

TEST_F(Shaders, ReflectionFindsWhatIsUsed) {
    ASSERT_EQ(programMessages(R"(float _Unused; float3x3 _Turns[2]; int _Counts[3]; samplerCUBE _Sky;
        Texture2D _Map; SamplerState sampler_Map, my_point_clamp;
        float4 frag() : COLOR { return texCUBE(_Sky, _Turns[1][0]) * _Counts[2] + _Map.Sample(sampler_Map, 0) + _Map.Sample(my_point_clamp, 0); })"),
              "");
    const Program& program = shader->drawn().passes[0].program({});
    std::map<std::string, Uniform> uniforms;
    for (const Uniform& uniform : program.stages.back()->uniforms) uniforms[uniform.name] = uniform;
    EXPECT_FALSE(uniforms.contains("_Unused"));
    EXPECT_EQ(uniforms["_Turns"].count, 2u);
    EXPECT_EQ(uniforms["_Turns"].rows, 3u);
    EXPECT_EQ(uniforms["_Counts"].offset, uniforms["_Turns"].offset + 96);
    EXPECT_TRUE(uniforms["_Counts"].integer);
    ASSERT_EQ(program.textures.size(), 3u);
    EXPECT_EQ(program.textures[0].kind, TextureKind::Cube);
    EXPECT_EQ(program.textures[1].name, "_Map");
    EXPECT_TRUE(program.textures[2].samplerOnly);
}

TEST_F(Shaders, TheCacheServesEqualTextAndSurvivesDamage) {
    const auto compile = [](const std::string& value) {
        const std::string text = withPass(programWith("float4 frag() : COLOR { return " + value + "; }"));
        return parsed(text)->drawn().passes[0].program({}).stages.back()->spirv;
    };
    const auto inodes = [&] {
        std::map<fs::path, ino_t> found;
        for (const auto& entry : fs::directory_iterator(folder / "cache/wavereel/shaders")) {
            struct stat status{};
            stat(entry.path().c_str(), &status);
            found[entry.path()] = status.st_ino;
        }
        return found;
    };
    const std::vector<uint32_t> first = compile("0.25");
    const auto written = inodes();
    EXPECT_EQ(written.size(), 2u);
    EXPECT_EQ(compile("/* the same */ 0.25"), first);
    EXPECT_EQ(inodes(), written) << "nothing should have been written again";
    EXPECT_NE(compile("0.5"), first);

    for (const auto& [path, inode] : written) fs::resize_file(path, fs::file_size(path) - 8);
    EXPECT_EQ(compile("0.25"), first);
    setenv("XDG_CACHE_HOME", folder.write("not a folder", "").c_str(), 1);
    EXPECT_EQ(compile("0.25"), first);
}

TEST_F(Shaders, AFullCacheDropsItsOldestFiles) {
    const auto oldFile = [&](const std::string& name, int days) {
        fs::path path = folder.write("cache/wavereel/shaders/" + name, "");
        fs::resize_file(path, 20 << 20);
        fs::last_write_time(path, fs::last_write_time(path) - std::chrono::days(days));
        return path;
    };
    const fs::path old = oldFile(hashOf("old").hex(), 1);
    const fs::path older = oldFile(hashOf("older").hex(), 2);
    const fs::path foreign = oldFile("notes.txt", 3);
    for (int value = 0; value < 64 && fs::exists(older); ++value) {
        const std::string function = "float4 frag() : COLOR { return " + std::to_string(value) + ".125; }";
        parsed(withPass(programWith(function)))->drawn().passes[0].program({});
    }
    EXPECT_FALSE(fs::exists(older));
    EXPECT_TRUE(fs::exists(old));
    EXPECT_TRUE(fs::exists(foreign));
}

/// A function or constant that nothing reaches is never compiled, so this reaches them all.
TEST_F(Shaders, EveryBuiltInFunctionCompiles) {
    std::string includes;
    for (const auto& entry : fs::directory_iterator(test::sourcePath() / "shaders/unity")) {
        const std::string name = entry.path().filename();
        if (name.ends_with(".cginc") && !name.starts_with("Wavereel")) includes += "#include \"" + name + "\"\n";
    }
    const Sources sources("#include \"UnityShaderVariables.cginc\"\n" + includes, "s", false);
    Tokens tokens;
    Preprocessor(sources).run(sources.root().tokens, tokens);
    const Outline outline(tokens);
    std::string calls;
    for (const Declaration& declaration : outline.declarations()) {
        if (declaration.kind == Declaration::Kind::Variable && declaration.self.has("static"))
            calls += declaration.name() + ";\n";
        if (declaration.kind != Declaration::Kind::Function) continue;
        std::string arguments;
        calls += "{ ";
        for (const Variable& parameter : declaration.members) {
            const std::map<std::string, std::string> resources{{"wr_sampler1D", "_1D"},
                                                               {"wr_sampler2D", "_2D"},
                                                               {"wr_sampler3D", "_3D"},
                                                               {"wr_samplerCUBE", "_Cube"},
                                                               {"TextureCube", "unity_SpecCube0"},
                                                               {"SamplerState", "samplerunity_SpecCube0"}};
            const auto resource = resources.find(parameter.type.name);
            if (resource == resources.end()) calls += parameter.type.spelling() + " a_" + parameter.name.text + "; ";
            arguments += (arguments.empty() ? "" : ", ") +
                         (resource != resources.end() ? resource->second : "a_" + parameter.name.text);
        }
        calls += declaration.name() + "(" + arguments + "); }\n";
    }
    EXPECT_THAT(calls,
                AllOf(HasSubstr("BRDF1_Unity_PBS("), HasSubstr("EncodeFloatRGBA("), HasSubstr("unity_MatrixITMV;")));
    EXPECT_THAT(programMessages(includes + "sampler1D _1D; sampler2D _2D; sampler3D _3D; samplerCUBE _Cube;\n" +
                                "float4 frag() : COLOR {\n" + calls + "return 0; }"),
                IsEmpty());
}

}  // namespace
}  // namespace wavereel::shaderlab
