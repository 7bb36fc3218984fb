#include <fmt/format.h>

#include "shaderlab_render/graph_fixture.hpp"

// The host's answer against the device's. The surface is seen from above and shows its own height, which must be that
// of a rider at the same place.

namespace wavereel::test {
namespace {

class RiddenShader : public graphs::GraphTest {
protected:
    /// `height` is the body of a function of `appdata_full v`, whose values lie from 0 to 1.
    void writeSurface(const std::string& height, const std::string& stages = "", const std::string& globals = "") {
        writeShader(
            "m",
            fmt::format(R"(Pass {{ CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _MainTex; float4 _MainTex_ST; float4 _Waves[3]; {}
            struct v2f {{ float4 position : SV_POSITION; float height : TEXCOORD0; }};
            float heightOf(appdata_full v) {{ {} }}
            v2f lifted(appdata_full v) {{
                v2f o;
                o.height = v.vertex.y = heightOf(v);
                o.position = UnityObjectToClipPos(v.vertex);
                return o;
            }}
            {}
            float4 frag(v2f i) : SV_Target {{ return i.height; }}
            ENDCG }})",
                        globals, height, stages.empty() ? "v2f vert(appdata_full v) { return lifted(v); }" : stages),
            mainTexture);
    }

    void expectRidersOnIt(std::vector<std::string> settings = {}, float steps = 2.5f) {
        settings.insert(
            settings.begin(),
            {R"(camera={"position": [0, 9, 0], "rotation": [90, 0, 0], "ortho_size": 4})",
             R"(objects.o={"mesh": {"shape": "plane", "size": 9, "segments": 24}, "material": "m", "position": [0.3, 0, 0.1]})",
             R"(objects.riders={"mesh": "cube", "scale": 0.001, "count": 9, "ride": "o", "cast_shadows": "only",
                               "position": ["0.75 * i - 3.125", 0, "i % 4 * 1.5 - 2.375"]})"});
        const Picture picture = draw(settings, 1.7);
        const FramePlan frame = frameOf(settings, 1.7);
        const std::vector<ObjectState>& objects = frame.panels.at(0).instants.at(0).objects;
        Bounds heights;
        for (const glm::mat4& rider : std::ranges::find(objects, "riders", &ObjectState::name)->worldFromObject) {
            EXPECT_THAT(picture.at(rider[3].x, rider[3].z), shows(rider[3].y, steps));
            heights.add(glm::vec3(rider[3]));
        }
        EXPECT_GT(heights.size().y, 0.15f);
    }
};

TEST_F(RiddenShader, Arithmetic) {
    for (const char* height : {
             "float3 p = mul(unity_ObjectToWorld, v.vertex); return 0.5 + 0.4 * sin(p.x + _Time.y) * cos(p.z * "
             "_SinTime.w);",
             "float2 p = mul(float2x2(0.8, -0.6, 0.6, 0.8), v.vertex.xz); return smoothstep(-4, 4, p.x) * "
             "exp(-abs(p.y) / 9);",
             "float3x3 m = float3x3(v.normal, v.tangent.xyz, v.vertex.xyz); return 0.5 + determinant(transpose(m)) / "
             "10;",
             "return 0.5 + 0.4 * normalize(cross(v.vertex.xyz + 2, float3(1, 2, 3))).y * "
             "saturate(length(v.texcoord.xy) + 0.5);",
             "uint n = (uint)(v.vertex.x * 1.1 + 9); n = n * 747796405u + 2891336453u; return ((n >> 9 ^ n) & 255) / "
             "255.0;",
             "float a[3] = {0.2, 0.9, 0.5}; int n = (int)(v.vertex.x + 5.01) % 3; a[n] *= 0.9; return a[n];",
             "switch ((int)(v.vertex.x + 4.6) / 3) { case 0: return 0.1; case 1: return v.texcoord.y; default: return "
             "0.9; }",
             "return distance(_WorldSpaceCameraPos.xz, v.vertex.xz) / 9 - UnityObjectToViewPos(v.vertex).z / 50;",
         }) {
        SCOPED_TRACE(height);
        writeSurface(height);
        expectRidersOnIt();
    }
}

TEST_F(RiddenShader, LoopsOverArraysAndBuffers) {
    writeSurface(
        "float y = 0.5; for (int n = 0; n < _Count; ++n) { if (n == 1) continue; "
        "y += _Sizes[n] * sin(dot(_Waves[n].xy, v.vertex.xz)); } return y;",
        "", "int _Count; StructuredBuffer<float> _Sizes;");
    expectRidersOnIt({R"(materials.m.properties={"_Count": 3, "_Sizes": [0.1, 5, 0.3],
                          "_Waves": [[1, 0, 0, 0], [5, 5, 0, 0], [0.3, 0.9, 0, 0]]})"});
}

TEST_F(RiddenShader, Textures) {
    writeImage("map.png", {16, 8}, [](glm::vec2 uv) { return Color(uv.x * uv.y, uv.y, 0, 1); });
    for (const char* level : {"0", "1.5"}) {
        writeSurface(fmt::format(
            "return dot(tex2Dlod(_MainTex, float4(TRANSFORM_TEX(v.texcoord, _MainTex), 0, {})).rg, 0.5);", level));
        for (const char* keys :
             {R"("tiling": 1.7)", R"("tiling": 2.3, "wrap": "mirror")", R"("tiling": 1.3, "wrap": "clamp")"}) {
            SCOPED_TRACE(fmt::format("{} {}", level, keys));
            expectRidersOnIt({fmt::format(R"(materials.m.properties._MainTex={{"file": "map.png", {}}})", keys)});
        }
    }
}

TEST_F(RiddenShader, AShaderGraph) {
    using namespace graphs;
    for (const char* pipeline : {"Universal", "BuiltIn"}) {
        SCOPED_TRACE(pipeline);
        GraphBuilder graph("Unlit", "", pipeline);
        const Wire height =
            graph.add("DotProduct", {dynamic("A", uvOf(graph)), dynamic("B", vec4(0.6f, 0.3f, 0, 0)), out(1)});
        const Wire lift = graph.add("Vector3", {out(3), in("X", 0), in("Y", "Vector1", height), in("Z", 0)});
        const Wire place = graph.add("Position", {out(3)}, field("m_Space", 0));
        graph.set(in("Position", "Position", graph.add("Add", {dynamic("A", place), dynamic("B", lift)})));
        graph.show(height);
        expectRidersOnIt({material("m", graph)});
    }
}

TEST_F(RiddenShader, Tessellation) {
    needsHardware = true;
    writeSurface("return 0.5 + 0.4 * sin(v.vertex.x + v.vertex.z / 2);", R"(
        #pragma hull hull
        #pragma domain domain
        struct Corner { float4 vertex : TEXCOORD0; };
        struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
        Corner vert(appdata_full v) { Corner o; o.vertex = v.vertex; return o; }
        Factors factors() { Factors f; f.edges[0] = f.edges[1] = f.edges[2] = f.inside = 32; return f; }
        [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
        [patchconstantfunc("factors")]
        Corner hull(InputPatch<Corner, 3> p, uint n : SV_OutputControlPointID) { return p[n]; }
        [domain("tri")] v2f domain(Factors f, OutputPatch<Corner, 3> p, float3 w : SV_DomainLocation) {
            appdata_full v = (appdata_full)0;
            v.vertex = p[0].vertex * w.x + p[1].vertex * w.y + p[2].vertex * w.z;
            return lifted(v);
        })");
    expectRidersOnIt({"objects.o.mesh.segments=2"});
}

TEST_F(RiddenShader, AGeometryStage) {
    needsHardware = true;
    writeSurface("return 0.5 + 0.4 * sin(v.vertex.x + v.vertex.z / 2);", R"(
        #pragma geometry geom
        v2f vert(appdata_full v) { return lifted(v); }
        [maxvertexcount(3)] void geom(triangle v2f corners[3], inout TriangleStream<v2f> stream) {
            for (int n = 0; n < 3; ++n) stream.Append(corners[n]);
        })");
    expectRidersOnIt();
}

}  // namespace
}  // namespace wavereel::test
