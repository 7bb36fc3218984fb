// The motion pass, for each way in which something can move.

#include "render/aov_fixture.hpp"

namespace wavereel::test {
namespace {

class AovMotion : public AovTest {};

INSTANTIATE_ON_EVERY_PATH(AovMotion);

TEST_P(AovMotion, MotionRefusesMoreVectorsThanItCanFollow) {
    writeFile("m.shader", R"(Shader "m" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma geometry geom
        #pragma fragment frag
        struct P { float4 at : POSITION; float4 more[11] : TEXCOORD0; };
        struct V { float4 at : SV_POSITION; };
        P vert(float4 at : POSITION) { P p = (P)0; p.at = at; p.more[10].x = _Time.y; return p; }
        [maxvertexcount(3)] void geom(triangle P p[3], inout TriangleStream<V> stream) {
            for (int n = 0; n < 3; ++n) { V o; o.at = UnityObjectToClipPos(p[n].at + p[n].more[10]); stream.Append(o); } }
        float4 frag(V i) : SV_Target { return 1; }
        ENDCG } } })");
    FramePlan plan = open(aovScene(shadedQuad)).plan(0);
    plan.panels[0].instants[0].objects.clear();
    EXPECT_THAT([&] { planesOf(plan); }, testing::ThrowsMessage<InputError>(testing::HasSubstr("at most 14")));
    plan.aovs.motion = false;
    const auto pending = sharedRenderer(GetParam()).submit(plan, PixelFormat::Rgb);
    EXPECT_EQ(pending->wait().aovs.id[viewSide * (viewSide + 1) / 2], plan.objectIds->at("o"));
}

TEST_P(AovMotion, EachCopyMovesByItself) {
    const std::string keys = R"*("materials": {"m": {}}, "objects": {"o": {"mesh": "quad", "material": "m", "count": 3,
        "position": ["2 * i - 2 + (i + 1) * t", "-t", "3 - i"], "visible": "i != 1"}})*";
    for (const std::string& material :
         std::vector<std::string>{"{}", materialOf(aovShader("")), R"({"blend": "alpha"})"}) {
        const AovFrame frame = planesOf(keys, {"materials.m=" + material});
        EXPECT_THAT(frame.at(-2, 0).motion, movesBy(aovPace, -aovPace)) << material;
        EXPECT_EQ(frame.at(0, 0).name, "");
        EXPECT_THAT(frame.at(2, 0).motion, movesBy(3 * aovPace, -aovPace)) << material;
    }
}

TEST_P(AovMotion, TheCameraMovesNearThingsAndTurnsTheSky) {
    const std::string keys = R"("objects": {"o": {"mesh": "quad", "scale": 4}})";
    const AovFrame slid = planesOf(keys, {R"(camera={"position": ["5 * t", 0, -10], "fov": 90})"});
    EXPECT_THAT(slid.at(0, 0).motion, movesBy(-64 * 0.5f / 10, 0));
    EXPECT_THAT(slid.at(3, 3).motion, movesBy(0, 0));

    const float turn = glm::radians(2.0f);
    planesOf(keys, {R"(camera={"position": [0, 0, -10], "rotation": [0, "20 * t", 0], "fov": 90})"})
        .forEach([&](float x, float y, const AovPixel& pixel) {
            const glm::vec2 ray = glm::vec2(x, y) / 4.0f;
            const glm::vec2 later =
                glm::vec2(ray.x * std::cos(turn) - std::sin(turn), ray.y) / (std::cos(turn) + ray.x * std::sin(turn));
            EXPECT_THAT(pixel.motion, LiesNear(64.0f * (later - ray), 2e-3f));
        });
}

TEST_P(AovMotion, WavesMoveTheirVertices) {
    planesOf(
        R"("materials": {"m": {"waves": [{"amplitude": 0.5, "speed": 2, "axis": [0, 1, 0], "direction": [1, 0, 0]}]}},
        "objects": {"o": {"mesh": {"shape": "quad", "size": 10, "segments": 128}, "material": "m"}})",
        {}, 1)
        .forEach([](float x, float, const AovPixel& pixel) {
            EXPECT_THAT(pixel.motion, movesBy(0, 8 * (std::sin(x + 2.2f) - std::sin(x + 2)), 5e-3f));
        });
}

TEST_P(AovMotion, ARiderRisesWithItsWave) {
    const AovFrame frame = planesOf(R"("materials": {"m": {"waves": [{"amplitude": 0.5, "speed": 2, "frequency": 0}]}},
        "objects": {"sea": {"mesh": "plane", "material": "m"}, "boat": {"mesh": "cube", "position": [0, 2, 0], "ride": "sea"}})");
    EXPECT_THAT(frame.at(0, 2).motion, movesBy(0, 8 * std::sin(0.2f)));
}

TEST_P(AovMotion, AVertexFunctionSeesTheLaterTimePropertiesAndCamera) {
    writeFile("m.shader", aovShader("v.vertex.xy += float2(_Time.y * v.texcoord.x, _Lift) / 4; v.vertex.z -= 0.5;",
                                    "return 1;", "", "float _Lift;"));
    const AovFrame frame =
        planesOf(shadedQuad, {R"(materials.m.properties._Lift="3 * t")", R"(camera.position=[0, "t", -10])"});
    frame.forEach([](float x, float y, const AovPixel& pixel) {
        if (insideBox(x, y, 2, 2) < 0) return;
        EXPECT_THAT(pixel.motion, movesBy(aovPace * (x + 2) / 4, 2 * aovPace));
        EXPECT_NEAR(pixel.depth, 8, 1e-4);
    });
}

TEST_P(AovMotion, AVertexFunctionSeesTheLaterStateOfASimulation) {
    writeFile("step.shader", aovShader("", "return tex2D(_MainTex, i.uv) + 0.01 * i.uv.y;", "", "sampler2D _MainTex;"));
    writeFile("m.shader", aovShader("v.vertex.x += tex2Dlod(_Map, float4(0.5, 0.75, 0, 0)).r / 4;", "return 1;", "",
                                    "sampler2D _Map;"));
    const AovFrame frame =
        planesOf(shadedQuad + R"(, "simulations": {"s": {"shader": "step.shader", "size": [2, 2], "rate": 50}})",
                 {R"(materials.m.properties._Map={"simulation": "s"})"}, 0.5);
    EXPECT_THAT(frame.at(0, 0).motion, movesBy(16 * 5 * 0.0075f, 0));
}

TEST_P(AovMotion, TessellationAndGeometryStagesMoveWhatTheyMake) {
    writeFile("m.shader", R"(Shader "m" { SubShader { Pass { Cull Off CGPROGRAM
        #pragma vertex vert
        #pragma hull hull
        #pragma domain domain
        #pragma geometry geom
        #pragma fragment frag
        struct P { float4 at : POSITION; };
        struct V { float4 at : SV_POSITION; };
        struct F { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
        P vert(P p) { p.at.x += _Time.y / 4; return p; }
        F factors(InputPatch<P, 3> p) { F f; f.edges[0] = f.edges[1] = f.edges[2] = f.inside = 3 + 20 * _Time.y; return f; }
        [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
        [patchconstantfunc("factors")]
        P hull(InputPatch<P, 3> p, uint n : SV_OutputControlPointID) { return p[n]; }
        [domain("tri")] P domain(F f, OutputPatch<P, 3> p, float3 w : SV_DomainLocation) {
            P o; o.at = p[0].at * w.x + p[1].at * w.y + p[2].at * w.z; o.at.y += _Time.y * o.at.y; return o; }
        [maxvertexcount(6)] void geom(triangle P p[3], inout TriangleStream<V> stream) {
            for (int side = -1; side <= 1; side += 2) {
                for (int n = 0; n < 3; ++n) {
                    V o; o.at = UnityObjectToClipPos(p[n].at + float4(side * (0.55 + _Time.y), 0, 0, 0)); stream.Append(o); }
                stream.RestartStrip(); } }
        float4 frag(V i) : SV_Target { return 1; }
        ENDCG } } })");
    // The colour shows nothing, since the compute rasteriser has no such stages.
    FramePlan plan = open(aovScene(shadedQuad)).plan(0);
    plan.panels[0].instants[0].objects.clear();
    planesOf(plan).forEach([](float x, float y, const AovPixel& pixel) {
        if (std::abs(y) > 2 || std::abs(x) < 0.25f) return;
        EXPECT_THAT(pixel.motion, movesBy(aovPace * (x > 0 ? 5 : -3), aovPace * y, 5e-3f));
    });
}

TEST_P(AovMotion, SkinsAndMorphsMove) {
    // One triangle, whose only joint goes along x at 1 m/s while a morph lifts its last vertex by 2 m/s.
    const std::vector<float> numbers{-3, -3, 0, 3, -3, 0, 0, 3, 0,           // Positions.
                                     0,  0,  0, 0, 0,  0, 0, 2, 0,           // The morph.
                                     1,  0,  0, 0, 1,  0, 0, 0, 1, 0, 0, 0,  // Weights.
                                     0,  0,  0,                              // Joints.
                                     0,  1,                                  // Times.
                                     0,  0,  0, 1, 0,  0};                   // Translations.
    writeFile("rig.bin", bytesOf(numbers.data(), numbers.size()));
    writeFile("rig.gltf",
              R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0, "skin": 0}, {}],
        "skins": [{"joints": [1]}], "materials": [{"doubleSided": true}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 2, "JOINTS_0": 3}, "targets": [{"POSITION": 1}], "material": 0}]}],
        "animations": [{"name": "go", "samplers": [{"input": 4, "output": 5}, {"input": 4, "output": 4}],
                        "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}},
                                     {"sampler": 1, "target": {"node": 0, "path": "weights"}}]}],
        "buffers": [{"uri": "rig.bin", "byteLength": 164}], "bufferViews": [{"buffer": 0, "byteLength": 164}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 3, "type": "VEC4"},
                      {"bufferView": 0, "byteOffset": 120, "componentType": 5121, "count": 3, "type": "VEC4"},
                      {"bufferView": 0, "byteOffset": 132, "componentType": 5126, "count": 2, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 140, "componentType": 5126, "count": 2, "type": "VEC3"}]})");
    writeFile("m.shader", aovShader("", "return 1;", "Cull Off"));
    const std::string keys =
        R"("materials": {"m": {"shader": "m.shader"}}, "objects": {"o": {"mesh": "rig.gltf", "clip": "go"}})";
    const float y = viewPixel / 2;
    // glTF's x is ours negated.
    for (const AovFrame& frame : {planesOf(keys), planesOf(keys, {"objects.o.material=m"})})
        EXPECT_THAT(frame.at(0, y).motion, movesBy(-aovPace, 2 * aovPace * (y + 3) / 6, 5e-3f));
}

TEST_P(AovMotion, ABodyAndItsChildFallInTheLastFrameToo) {
    const std::string keys = R"("objects": {"box": {"mesh": "cube", "position": [0, 3, 0], "body": "dynamic"},
                                            "child": {"mesh": "cube", "parent": "box", "position": [2, 0, 0]}})";
    const AovFrame frame = planesOf(keys, {"output.duration=0.75"}, 0.7);
    const auto fallen = [](float steps) { return 9.81f * 0.02f * 0.02f * steps * (steps + 1) / 2; };
    for (const float x : {0.0f, 2.0f})
        EXPECT_THAT(frame.at(x, 3 - fallen(35)).motion, movesBy(0, -16 * (fallen(40) - fallen(35)), 0.01f));
}

TEST_P(AovMotion, ParticlesFlyOnPastTheirDeathAndGoWithALocalEmitter) {
    const std::string keys =
        R"("particles": {"p": {"rate": 0, "bursts": [[0, 1]], "speed": 0, "velocity": [2, 0, 0], "size": 3,
                                                    "lifetime": 0.55, "position": [0, "t", 0]}})";
    const AovFrame frame = planesOf(keys, {}, 0.5);
    EXPECT_EQ(frame.at(1, 0).name, "p");
    EXPECT_THAT(frame.at(1, 0).motion, movesBy(2 * aovPace, 0));
    EXPECT_EQ(frame.at(2.3f, 0).name, "") << "the dot's faint rim";
    EXPECT_THAT(planesOf(keys, {"particles.p.space=local"}, 0.5).at(1, 0.5f).motion, movesBy(2 * aovPace, aovPace));
}

TEST_P(AovMotion, JumpsAndVanishingGiveNoMotion) {
    const AovFrame frame = planesOf(R"*("objects": {
        "comes": {"mesh": "quad", "position": [0, 3, 0], "visible": "t > 0.95"},
        "goes": {"mesh": "quad", "position": [-2, "t - 0.9", 0], "visible": "t < 0.95"},
        "jumps": {"mesh": "quad", "position": {"keys": [[1, [2, 0, 0]], [1, [2, 3, 0]]]}}})*",
                                    {}, 0.9);
    EXPECT_EQ(frame.at(0, 3).name, "");
    EXPECT_THAT(frame.at(-2, 0).motion, movesBy(0, aovPace));
    EXPECT_EQ(frame.at(2, 0).name, "jumps");
    EXPECT_THAT(frame.at(2, 0).motion, movesBy(0, 0));
}

}  // namespace
}  // namespace wavereel::test
