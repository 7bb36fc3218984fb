// Compiled programs: their variants, their reflection and the built-in includes.

#include "shaderlab/hlsl/outline.hpp"
#include "shaderlab/shader_fixture.hpp"
#include "shaderlab/text/preprocessor.hpp"
#include "support/process.hpp"

namespace wavereel::shaderlab {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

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

TEST_F(Shaders, ASubscriptThatWasNeverSetCompiles) {
    for (const std::string body : {"int i; return _A[i];", "uint2 i; return _A[i.y];", "int i[2]; return _A[i[1]];"})
        EXPECT_EQ(programMessages("float4 _A[4]; float4 frag() : COLOR { " + body + " }"), "") << body;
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
