#include <fmt/format.h>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;

/// Its vertex function passes on `world` and `color`, and its fragment function shows the latter.
std::string stagedPass(const std::string& pragmas, const std::string& functions, const std::string& commands = "") {
    return fmt::format(R"(Pass {{ {} CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        {}
        #include "UnityCG.cginc"
        struct V {{ float4 pos : SV_POSITION; float3 world : TEXCOORD0; float3 color : TEXCOORD1; }};
        V at(float3 world, float3 color) {{ V o = {{UnityWorldToClipPos(world), world, color}}; return o; }}
        V vert(float4 p : POSITION) {{ return at(mul(unity_ObjectToWorld, p).xyz, 1); }}
        float4 frag(V i) : SV_Target {{ return float4(i.color, 1); }}
        {}
        ENDCG }})",
                       commands, pragmas, functions);
}

std::string geometryPass(const std::string& functions, const std::string& commands = "") {
    return stagedPass("#pragma geometry geom", functions, commands);
}

const std::string tessellationPragmas = "#pragma hull hull\n#pragma domain domain\n";

/// `vertex` is the domain function's result. It sees the flat `world`, and `f.extra` from the patch's function.
std::string tessellation(const std::string& factor, const std::string& vertex,
                         const std::string& attributes = R"([partitioning("integer")])") {
    return fmt::format(R"(
        struct F {{ float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float extra : TEXCOORD0; }};
        F factors(InputPatch<V, 3> patch, uint id : SV_PrimitiveID) {{
            F f; f.edges[0] = f.edges[1] = f.edges[2] = f.inside = {}; f.extra = 0.25 + 0.5 * id; return f;
        }}
        [domain("tri")] {} [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("factors")]
        V hull(InputPatch<V, 3> patch, uint k : SV_OutputControlPointID) {{ V o = patch[k]; o.color = 0.5; return o; }}
        [domain("tri")] V domain(F f, const OutputPatch<V, 3> patch, float3 w : SV_DomainLocation) {{
            float3 world = w.x * patch[0].world + w.y * patch[1].world + w.z * patch[2].world;
            return {};
        }})",
                       factor, attributes, vertex);
}

/// Moves each triangle 2 to the right.
const std::string shifted = R"([maxvertexcount(3)] void geom(triangle V c[3], inout TriangleStream<V> s) {
    for (int k = 0; k < 3; ++k) s.Append(at(c[k].world + float3(2, 0, 0), float3(1, 0, 0)));
})";

const std::string smallQuad = R"(objects.o.mesh={"shape": "quad", "size": 2})";

class Stages : public ShaderTest {
protected:
    Stages() { needsHardware = true; }
};

TEST_F(Stages, AGeometryFunctionAppendsStripsThroughItsHelpers) {
    writeShader("m", geometryPass(R"(static const int copies = 2;
        void copy(V c[3], float by, inout TriangleStream<V> stream) {
            for (int k = 0; k < 3; ++k) stream.Append(at(c[k].world + float3(by, 0, 0), float3(by > 0, by < 0, 0)));
            stream.RestartStrip();
        }
        [maxvertexcount(3 * copies)] void geom(triangle V c[3], inout TriangleStream<V> s) { copy(c, 2, s); copy(c, -2, s); copy(c, 0, s); })"));
    EXPECT_LT(draw({smallQuad}).errorFrom([](float x, float y) {
        return std::abs(y) < 1 && std::abs(std::abs(x) - 2) < 1 ? (x > 0 ? red : green) : vec3(0);
    }),
              1);
}

TEST_F(Stages, AStripPastOneInvocationsRoomIsWholeAndKeepsItsWinding) {
    for (const int first : {0, 1}) {  // With and without a vertex before the strip, so that it is cut at both parities.
        writeShader("m", geometryPass(fmt::format(R"([maxvertexcount(131)]
            void geom(point V c[1], uint id : SV_PrimitiveID, inout TriangleStream<V> s) {{
                if (id > 0) return;
                if ({}) {{ s.Append(c[0]); s.RestartStrip(); }}
                for (int k = 0; k < 130; ++k) s.Append(at(float3(k / 2 / 8.0 - 4, k % 2 * 8 - 4, 0), 0.25));
            }})",
                                                  first),
                                      "Blend One One"));
        EXPECT_LT(draw().errorFrom([](float, float) { return vec3(0.25f); }), 1) << first;
    }
}

TEST_F(Stages, StripsThatAreTooShortDrawNothing) {
    for (const auto& [most, body] :
         {std::pair{3, "s.Append(c[k]); s.RestartStrip();"}, {1, "s.Append(c[k]);"}, {2, "s.Append(c[k]);"}, {3, ""}}) {
        writeShader("m", geometryPass(fmt::format("[maxvertexcount({})] void geom(triangle V c[3], inout "
                                                  "TriangleStream<V> s) {{ for (int k = 0; k < 3; ++k) {{ {} }} }}",
                                                  most, body)));
        EXPECT_LT(
            draw({R"(objects.o.mesh={"shape": "sphere", "size": 8})"}).errorFrom([](float, float) { return vec3(0); }),
            1)
            << most << body;
    }
}

TEST_F(Stages, GeometryIsInstancedAndMayDrawLinesAndPoints) {
    writeShader("m", geometryPass(R"([instance(3)] [maxvertexcount(2)]
        void geom(triangle V c[3], uint copy : SV_GSInstanceID, inout LineStream<V> s) {
            s.Append(at(float3(-4, copy + 0.125, 0), (copy + 1) / 4.0));
            s.Append(at(float3(4, copy + 0.125, 0), (copy + 1) / 4.0));
        })"));
    const Picture lines = draw();
    for (const float copy : {0.0f, 1.0f, 2.0f}) EXPECT_THAT(lines.at(1, copy + 0.125f), shows((copy + 1) / 4));
    EXPECT_THAT(lines.at(1, 0.6f), shows(0.0f));

    writeShader("m", geometryPass(R"([maxvertexcount(1)]
        void geom(triangle V c[3], inout PointStream<V> s) { s.Append(at(float3(1.125, 2.125, 0), 1)); })"));
    EXPECT_LT(draw().errorFrom([](float x, float y) { return vec3(x == 1.125f && y == 2.125f); }), 1);
}

TEST_F(Stages, AGeometryStageKnowsItsCopysMatrix) {
    writeShader("m", geometryPass(R"([maxvertexcount(3)] void geom(triangle V c[3], inout TriangleStream<V> s) {
        for (int k = 0; k < 3; ++k) s.Append(at(c[k].world, 0.5 + unity_ObjectToWorld[0][3] / 8));
    })"));
    const Picture seen = draw({smallQuad, "objects.o.count=2", R"(objects.o.position=["4*i - 2", 0, 0])"});
    EXPECT_THAT(seen.at(-2, 0), shows(0.25f));
    EXPECT_THAT(seen.at(2, 0), shows(0.75f));
}

TEST_F(Stages, ShadowsAndViewsFollowAGeometryStage) {
    writeShader("c", geometryPass(shifted) + geometryPass(shifted, R"(Tags { "LightMode" = "ShadowCaster" })"));
    const std::vector<std::string> scene{sun, caster, R"(materials.c={"shader": "c.shader"})", "materials.m={}"};
    const Picture seen = draw(scene);
    EXPECT_THAT(seen.at(1, 0), shows(red));
    EXPECT_THAT(seen.at(3, 0), shows(0.0f));
    EXPECT_THAT(seen.at(-1, 0), shows(sunlit));

    writeShader("m", geometryPass(shifted));
    const Picture normals = draw({smallQuad}, 0, {.mode = ViewMode::Normals});
    EXPECT_THAT(normals.at(2, 0), shows({0.5f, 0.5f, 0}));
    EXPECT_THAT(normals.at(0, 0), shows(0.0f));
}

TEST_F(Stages, ADomainFunctionRunsAtEachNewVertexWithThePatchsConstants) {
    writeShader(
        "m",
        stagedPass(tessellationPragmas,
                   tessellation(
                       "64", "at(world, float3(0.5 + 0.5 * sin(world.x), f.extra, patch[patch.Length - 1].color.b))")));
    const Picture seen = draw();
    for (const float x : {-3.125f, -1.375f, 0.625f, 2.875f}) {
        EXPECT_THAT(seen.at(x, 3.5f), shows({0.5f + 0.5f * std::sin(x), 0.25f, 0.5f}));
        EXPECT_THAT(seen.at(x, -3.5f), shows({0.5f + 0.5f * std::sin(x), 0.75f, 0.5f}));
    }
}

TEST_F(Stages, AFactorIsLimitedRoundedOrCullsItsPatch) {
    // With n cuts, the parabola x^2 / 16 is drawn as n chords.
    const auto atOne = [&](const std::string& factor, const std::string& attributes) {
        writeShader("m", stagedPass(tessellationPragmas,
                                    tessellation(factor, "at(world, world.x * world.x / 16)", attributes)));
        return draw().at(1.125f, -3.875f);
    };
    EXPECT_THAT(atOne("0", R"([partitioning("integer")])"), shows(0.0f));
    EXPECT_THAT(atOne("64", R"([partitioning("integer")] [maxtessfactor(1)])"), shows(1.0f));
    EXPECT_THAT(atOne("3", R"([partitioning("pow2")])"), shows(1.125f / 8, 3));
}

TEST_F(Stages, ManyFinePatchesAreWholeAndKeepTheirNumbers) {
    // 32 patches of 3,169 vertices each. One triangle out of place would add its light twice, or leave a hole.
    const std::string columns = R"(objects.o.mesh={"shape": "quad", "size": 8, "segments": [8, 2]})";
    writeShader("m", stagedPass(tessellationPragmas, tessellation("64", "at(world, floor(f.extra) / 32)"),
                                "Cull Off Blend One One"));
    EXPECT_LT(draw({columns}).errorFrom(
                  [](float x, float y) { return vec3(std::floor(x + 4) + (y > 0 ? 8.0f : 0.0f)) / 32.0f; }),
              1);
}

TEST_F(Stages, AGeometryStageNumbersAndDrawsEveryTriangleOfALargeMesh) {
    writeShader(
        "m",
        geometryPass(
            R"([maxvertexcount(60)] void geom(triangle V c[3], uint id : SV_PrimitiveID, inout TriangleStream<V> s) {
        for (int layer = 0; layer < 20; ++layer) {
            for (int k = 0; k < 3; ++k) s.Append(at(c[k].world, (1 + id / 512) / 255.0));
            s.RestartStrip();
        }
    })",
            "Blend One One"));
    const Picture seen = draw({R"(objects.o.mesh={"shape": "quad", "size": 8, "segments": [2048, 1]})"});
    EXPECT_LT(seen.errorFrom([](float x, float /*y*/) { return vec3(20 * std::floor(x + 5) / 255); }), 1);
}

TEST_F(Stages, AGeometryStageFollowsTessellation) {
    writeShader("m", stagedPass(tessellationPragmas + "#pragma geometry geom",
                                tessellation("4", "at(2 * world, 0)") + shifted));
    EXPECT_LT(draw({smallQuad}).errorFrom([](float x, float y) { return x > 0 && std::abs(y) < 2 ? red : vec3(0); }),
              1);
}

TEST_F(Stages, ASurfaceShaderIsTessellatedAndCastsItsNewShape) {
    // Only new vertices, in the middle of the quad's edges, move.
    writeShader("c", R"(CGPROGRAM
        #pragma surface surf Lambert vertex:bulge tessellate:cuts tessphong:_Phong addshadow
        #include "Tessellation.cginc"
        struct Input { float3 worldPos; };
        struct Data { float4 vertex : POSITION; float3 normal : NORMAL; };
        float _Phong;
        float4 cuts(Data a, Data b, Data c) { return UnityDistanceBasedTess(a.vertex, b.vertex, c.vertex, 20, 30, 15); }
        void bulge(inout Data v) { v.vertex.y *= 3 - 8 * v.vertex.x * v.vertex.x; }
        void surf(Input IN, inout SurfaceOutput o) { o.Emission = float3(1, 0, 0); }
        ENDCG)");
    const Picture seen =
        draw({sun, caster, R"(materials.c={"shader": "c.shader", "properties": {"_Phong": 1}})", "materials.m={}"});
    EXPECT_THAT(seen.at(-1, 2.5f), shows(red));
    EXPECT_THAT(seen.at(1, 2.5f), shows(0.0f));
    EXPECT_THAT(seen.at(1.9f, 2.5f), shows(sunlit));
}

TEST_F(Stages, TheTessellationIncludesGiveTheirFactors) {
    const auto value = [&](const std::string& include, const std::string& expression) {
        writeShader("m", pass("float4 a = float4(0, 0, 0, 1), b = float4(0, 0, 4, 1), c = float4(0, 3, 0, 1); return " +
                                  expression + ";",
                              "", "#include \"" + include + "\""));
        return draw().at(0, 0);
    };
    const float toC = std::hypot(10.0f, 3.0f);
    const vec3 corners = (vec3(18) - vec3(10, 14, toC)) / 10.0f;
    EXPECT_THAT(value("Tessellation.cginc", "UnityDistanceBasedTess(a, b, c, 8, 18, 1)"),
                shows(vec3(corners.y + corners.z, corners.x + corners.z, corners.x + corners.y) / 2.0f));
    EXPECT_THAT(value("Tessellation.cginc", "UnityEdgeLengthBasedTess(a, b, c, 4) / 8"),
                shows(vec3(5 / std::hypot(12.0f, 1.5f), 3 / std::hypot(10.0f, 1.5f), 4 / 12.0f)));
    EXPECT_THAT(value("Tessellation.cginc",
                      "float4(UnityWorldViewFrustumCull(a + 5, b + 5, c + 5, 0.5), UnityWorldViewFrustumCull(a + 5, b "
                      "+ 5, c + 5, 2), 0, 1)"),
                shows(red));
    const std::string urp = "Packages/com.unity.render-pipelines.core/ShaderLibrary/Tessellation.hlsl";
    EXPECT_THAT(value(urp, "float4(GetDistanceBasedTessFactor(a, b, c, 0, 1, 3), 1)"), shows({0.25f, 0.75f, 0.5f}));
    EXPECT_THAT(value(urp, "float4(PhongTessellation(0.5, a, a, a, float3(0, 1, 0), 0, 0, float3(1, 0, 0), 0.5), 1)"),
                shows({0.5f, 0.25f, 0.5f}));
}

TEST_F(Stages, TrianglesKeepTheirNumbersInASplitDraw) {
    writeShader("m", R"(Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
        float4 frag(uint id : SV_PrimitiveID) : SV_Target { return id / 512 / 8.0; }
        ENDCG })");
    const FramePlan frame = frameOf({R"(objects.o.mesh={"shape": "quad", "size": 8, "segments": [2048, 1]})"});
    const auto columns = [](float x, float /*y*/) { return vec3(std::floor(x + 4) / 8); };
    EXPECT_LT(Picture(renderer().render(frame)).errorFrom(columns), 1);
    EXPECT_LT(Picture(Renderer({.raster = Raster::Hardware, .split = 10000000}).render(frame)).errorFrom(columns), 1);
}

TEST_F(Stages, ALongFragmentFunctionMayBranchOnItsPixelsRow) {
    std::string pass = geometryPass(shifted);
    std::string steps;
    for (int step = 0; step < 60; ++step) steps += "i.color.g = frac(i.color.g * i.color.g + i.pos.x); ";
    const std::string start = "SV_Target {";
    pass.insert(pass.find(start) + start.size(), steps + "if (i.pos.y > 1) { " + steps + "i.color.b = 1; }");
    writeShader("m", pass);
    const Color seen = draw().at(0, 0);
    EXPECT_EQ(glm::vec2(seen.r, seen.b), glm::vec2(1));
}

TEST_F(Stages, MistakesAreNamed) {
    const auto complaint = [&](const std::string& subShader) {
        writeShader("m", subShader);
        return refusal({});
    };
    using testing::HasSubstr;
    EXPECT_THAT(complaint(geometryPass(
                    "[maxvertexcount(2 * SEG + 1)] void geom(triangle V c[3], inout TriangleStream<V> s) {}")),
                HasSubstr("\"SEG\" is not a constant"));
    EXPECT_THAT(complaint(geometryPass("[maxvertexcount(3)] void geom(V c[3], inout TriangleStream<V> s) {}")),
                HasSubstr("takes its vertices as"));
    EXPECT_THAT(complaint(geometryPass("[maxvertexcount(3)] void geom(point V c, inout TriangleStream<V> s) {}")),
                HasSubstr("are an array"));
    EXPECT_THAT(complaint("CGPROGRAM\n#pragma surface s Lambert\n#pragma geometry g\nENDCG"),
                HasSubstr("cannot have a geometry stage"));
    EXPECT_THAT(complaint(geometryPass("void geom(triangle V c[3], inout TriangleStream<V> s) {}")),
                HasSubstr("[maxvertexcount(...)]"));
    EXPECT_THAT(
        complaint(geometryPass("[maxvertexcount(2000)] void geom(triangle V c[3], inout TriangleStream<V> s) {}")),
        HasSubstr("from 1 to 1024"));
    EXPECT_THAT(
        complaint(geometryPass("[maxvertexcount(3)] void geom(triangleadj V c[6], inout TriangleStream<V> s) {}")),
        HasSubstr("without their neighbours"));
    EXPECT_THAT(complaint(geometryPass("[maxvertexcount(3)] void geom(triangle V c[3], out V o) {}")),
                HasSubstr("needs a TriangleStream"));
    EXPECT_THAT(complaint(stagedPass("#pragma hull hull", tessellation("1", "patch[0]"))),
                HasSubstr("no \"#pragma domain\""));
    EXPECT_THAT(complaint(stagedPass(tessellationPragmas, tessellation("1", "patch[0]", R"([partitioning("even")])"))),
                HasSubstr("[partitioning] takes one of"));
}

}  // namespace
}  // namespace wavereel::test
