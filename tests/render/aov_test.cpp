// The depth, normal, id and motion passes, from a scene's file to a frame's planes.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "assets/asset_cache.hpp"
#include "film/reel.hpp"
#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

constexpr AovSet everyAov{true, true, true, true};
constexpr float skyDepth = 1e10f;

/// At ten frames a second and 16 pixels a metre, the pixels a frame for each metre a second.
constexpr float aovPace = 1.6f;

struct AovPixel {
    float depth = 0;
    glm::vec3 normal{0};
    std::string name;  ///< Empty for the id 0.
    glm::vec2 motion{0};
    glm::ivec3 color{0};
};

struct AovFrame {
    std::vector<AovPixel> pixels;

    const AovPixel& at(float x, float y) const {
        return pixels.at(static_cast<int>((4 - y) / viewPixel) * viewSide + static_cast<int>((x + 4) / viewPixel));
    }

    /// Calls `check` with the place of every fifth pixel's centre, until it fails.
    void forEach(const std::function<void(float x, float y, const AovPixel&)>& check) const {
        for (int index = 0; index < std::ssize(pixels) && !testing::Test::HasFailure(); index += 5) {
            const int row = index / viewSide;
            const float x = (static_cast<float>(index % viewSide) + 0.5f) * viewPixel - 4;
            const float y = 4 - (static_cast<float>(row) + 0.5f) * viewPixel;
            SCOPED_TRACE(fmt::format("at {}, {}", x, y));
            check(x, y, pixels[index]);
        }
    }
};

MATCHER_P2(LiesNear, wanted, reach, "") {
    for (int axis = 0; axis < arg.length(); ++axis) *result_listener << arg[axis] << " for " << wanted[axis] << "; ";
    return glm::distance(arg, wanted) <= reach;
}

auto movesBy(float x, float y, float reach = 2e-3f) {
    return LiesNear(glm::vec2(x, y), reach);
}

std::string aovScene(const std::string& keys) {
    return R"({"output": {"size": [128, 128], "fps": 10, "duration": 2, "samples": 1, "color_space": "gamma"},
               "camera": {"position": [0, 0, -10], "ortho_size": 4, "far": 40}, "background": [0, 0, 0], )" +
           keys + "}";
}

/// Its vertex function does `moves` to `v`, and its fragment function, which sees `i.uv`, has the body `shades`.
std::string aovShader(const std::string& moves, const std::string& shades = "return 1;", const std::string& state = "",
                      const std::string& globals = "") {
    return fmt::format(R"(Shader "m" {{ SubShader {{ Pass {{ {} CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "UnityCG.cginc"
        struct V {{ float4 at : SV_POSITION; float2 uv : TEXCOORD0; }};
        {}
        V vert(appdata_base v) {{ {} V o; o.at = UnityObjectToClipPos(v.vertex); o.uv = v.texcoord; return o; }}
        float4 frag(V i) : SV_Target {{ {} }}
        ENDCG }} }} }})",
                       state, globals, moves, shades);
}

const std::string shadedQuad = R"("materials": {"m": {"shader": "m.shader"}},
                                  "objects": {"o": {"mesh": "quad", "scale": 4, "material": "m"}})";

class Aovs : public DrawingTest {
protected:
    Reel open(const std::string& text, const std::vector<std::string>& sets = {}, AovSet aovs = everyAov) {
        InputFiles inputs;
        Diagnostics warnings;
        return {writeFile("main.json", text), {.sets = sets, .aovs = aovs}, assets_, inputs, warnings};
    }

    static AovFrame planesOf(const FramePlan& plan) {
        const auto pending = sharedRenderer(GetParam()).submit(plan, PixelFormat::Rgb);
        const FrameView view = pending->wait();
        const auto& [depth, normal, id, motion] = view.aovs;
        std::map<uint32_t, std::string> names{{0, ""}};
        for (const auto& [name, number] : *plan.objectIds) names[number] = name;
        AovFrame frame;
        for (size_t at = 0; at < view.size.area(); ++at) {
            frame.pixels.push_back({depth[at],
                                    {normal[3 * at], normal[3 * at + 1], normal[3 * at + 2]},
                                    names.at(id[at]),
                                    {motion[2 * at], motion[2 * at + 1]},
                                    {view.bytes[3 * at], view.bytes[3 * at + 1], view.bytes[3 * at + 2]}});
        }
        return frame;
    }

    AovFrame planesOf(const std::string& keys, const std::vector<std::string>& sets = {}, double time = 0) {
        return planesOf(open(aovScene(keys), sets).plan(time));
    }

    /// For a `--set`, whose files are not relative to the scene.
    std::string materialOf(const std::string& shader) {
        return fmt::format(R"({{"shader": "{}"}})", writeFile(hashOf(shader).hex() + ".shader", shader));
    }

private:
    AssetCache assets_;
};

INSTANTIATE_TEST_SUITE_P(, Aovs,
                         testing::Values(DrawingPath::Hardware, DrawingPath::HardwareAsOnGpu, DrawingPath::Compute),
                         pathName);

TEST_P(Aovs, ASlantedPlaneInPerspectiveAndTheSkyBeyondIt) {
    const AovFrame frame = planesOf(R"("objects": {"floor": {"mesh": "plane", "position": [0, -2, 0], "scale": 2}})",
                                    {R"(camera={"position": [0, 0, -10], "fov": 90})"});
    frame.forEach([](float, float y, const AovPixel& pixel) {
        if (y > -0.3f) {
            EXPECT_EQ(pixel.depth, skyDepth);
            EXPECT_EQ(pixel.normal, glm::vec3(0));
            EXPECT_EQ(pixel.name, "");
        } else if (y < -1) {
            EXPECT_NEAR(pixel.depth, -8 / y, 5e-3);
            EXPECT_THAT(pixel.normal, LiesNear(glm::vec3(0, 1, 0), 1e-4f));
            EXPECT_EQ(pixel.name, "floor");
        }
        EXPECT_THAT(pixel.motion, movesBy(0, 0, 1e-4f));
    });
}

TEST_P(Aovs, NormalsAreInTheWorldAndFaceTheCamera) {
    planesOf(R"("objects": {"ball": {"mesh": {"shape": "sphere", "size": 8, "segments": [96, 48]}}})",
             {R"(camera={"position": [10, 0, 0], "look_at": [0, 0, 0], "ortho_size": 4})"})
        .forEach([](float x, float y, const AovPixel& pixel) {
            if (std::hypot(x, y) > 3.5f) return;
            const float out = std::sqrt(16 - x * x - y * y);
            EXPECT_THAT(pixel.normal, LiesNear(glm::vec3(out, y, x) / 4.0f, 3e-3f));
            EXPECT_NEAR(pixel.depth, 10 - out, 0.02);
        });
    const AovFrame behind = planesOf(R"("materials": {"m": {"cull": "none"}},
        "objects": {"o": {"mesh": "quad", "rotation": [0, 180, 0], "material": "m"}})");
    EXPECT_THAT(behind.at(0, 0).normal, LiesNear(glm::vec3(0, 0, -1), 1e-4f));
}

TEST_P(Aovs, IdsLineUpWithTheColourAndTellAlikeObjectsApart) {
    writeFile("m.shader", aovShader("v.vertex.x += 0.3 * v.vertex.y;",
                                    "clip(0.4 - length(i.uv - 0.5)); return float4(0, 1, 0, 1);"));
    writeTexture("holes.png", {2, 1}, [](float u, float) { return glm::vec4(0, 0, 1, u < 0.5f); });
    const AovFrame frame = planesOf(R"(
        "materials": {"red": {"type": "unlit", "color": [1, 0, 0]}, "m": {"shader": "m.shader"},
                      "holed": {"type": "unlit", "blend": "cutout", "textures": [{"file": "holes.png", "filter": "nearest"}]}},
        "objects": {"left": {"mesh": "sphere", "material": "red", "scale": 3, "position": [-2, 0, 2]},
                    "right": {"mesh": "sphere", "material": "red", "scale": 3, "position": [2, 0, 2]},
                    "disc": {"mesh": "quad", "material": "m", "scale": 4, "position": [1, 1, 0]},
                    "half": {"mesh": "quad", "material": "holed", "scale": 3, "rotation": [0, 0, 20], "position": [-2, -1, -1]}})");
    std::map<std::string, int> counts;
    for (size_t index = 0; index < frame.pixels.size(); ++index) {
        const AovPixel& pixel = frame.pixels[index];
        const char* ball = index % viewSide < viewSide / 2 ? "left" : "right";
        ASSERT_EQ(pixel.name, pixel.color.r > 0   ? ball
                              : pixel.color.g > 0 ? "disc"
                              : pixel.color.b > 0 ? "half"
                                                  : "")
            << index;
        ++counts[pixel.name];
    }
    EXPECT_EQ(counts.size(), 5);
}

TEST_P(Aovs, BlendedThingsCountWhereTheyAreHalfOpaque) {
    const std::string keys = R"("materials": {"m": {"type": "unlit", "blend": "alpha", "color": [1, 1, 1, 0.6]}},
        "objects": {"o": {"mesh": "quad", "scale": 4, "material": "m"}, "wall": {"mesh": "quad", "scale": 8, "position": [0, 0, 1]}})";
    EXPECT_EQ(planesOf(keys).at(0, 0).name, "o");
    EXPECT_EQ(planesOf(keys, {"materials.m.color=[1,1,1,0.4]"}).at(0, 0).name, "wall");
    EXPECT_EQ(planesOf(keys, {"materials.m.blend=additive"}).at(0, 0).name, "wall");

    const auto withShader = [&](const std::string& shades, const std::string& blend) {
        return planesOf(keys, {"materials.m=" + materialOf(aovShader("", shades, "ZWrite Off Blend " + blend))});
    };
    const AovFrame ramp = withShader("return float4(1, 1, 1, i.uv.x);", "SrcAlpha OneMinusSrcAlpha");
    EXPECT_EQ(ramp.at(-0.1f, 0).name, "wall");
    EXPECT_NEAR(ramp.at(-0.1f, 0).depth, 11, 1e-4);
    EXPECT_EQ(ramp.at(0.1f, 0).name, "o");
    EXPECT_EQ(withShader("return 1;", "One One").at(0, 0).name, "wall");
}

TEST_P(Aovs, AShadersOwnDepthCounts) {
    std::string shader = aovShader("", "clip(i.uv.x - 0.5); depth = 0.5; return 1;");
    shader.replace(shader.find("frag(V i"), 8, "frag(V i, out float depth : SV_Depth");
    writeFile("m.shader", shader);
    const AovFrame frame = planesOf(R"("materials": {"m": {"shader": "m.shader"}}, "objects": {
        "o": {"mesh": "quad", "scale": 4, "material": "m"}, "wall": {"mesh": "quad", "scale": 8, "position": [0, 0, 15]}})",
                                    {"camera.near=0"});
    EXPECT_EQ(frame.at(1, 0).name, "o");
    EXPECT_NEAR(frame.at(1, 0).depth, 20, 1e-3);
    EXPECT_EQ(frame.at(-1, 0).name, "wall");
}

TEST_P(Aovs, ShadersThatChooseTheirDepthsKeepToTheirOwnPixels) {
    std::string shader =
        aovShader("", "clip(_Side * (i.uv.x - 0.5) + 0.1); depth = 0.5 + 0.1 * _Side; return 1;", "", "float _Side;");
    shader.replace(shader.find("frag(V i"), 8, "frag(V i, out float depth : SV_Depth");
    writeFile("m.shader", shader);
    const AovFrame frame = planesOf(R"(
        "materials": {"l": {"shader": "m.shader", "properties": {"_Side": -1}},
                      "r": {"shader": "m.shader", "properties": {"_Side": 1}}},
        "objects": {"left": {"mesh": "quad", "scale": 4, "material": "l", "position": [0, "t", 0]},
                    "right": {"mesh": "quad", "scale": 4, "material": "r"}})");
    EXPECT_EQ(frame.at(-1, 0).name, "left");
    EXPECT_THAT(frame.at(-1, 0).motion, movesBy(0, aovPace));
    EXPECT_EQ(frame.at(0, 0).name, "right") << "the nearer of the two";
    EXPECT_EQ(frame.at(1, 0).name, "right");
    EXPECT_THAT(frame.at(1, 0).motion, movesBy(0, 0));
}

TEST_P(Aovs, HolesShowWhatLiesInTheirOwnPlane) {
    writeTexture("holes.png", {2, 1}, [](float u, float) { return glm::vec4(0, 0, 1, u < 0.5f); });
    std::string shader = aovShader("", "return i.uv.x < 0.5;", "ZWrite Off Blend SrcAlpha OneMinusSrcAlpha");
    writeFile("m.shader", shader.insert(shader.find("Pass"), R"(Tags { "Queue" = "Transparent" } )"));
    for (const char* material :
         {R"({"blend": "cutout", "textures": [{"file": "holes.png"}]})", R"({"shader": "m.shader"})"}) {
        const AovFrame frame = planesOf(R"("objects": {"wall": {"mesh": "quad", "scale": 8},
            "sign": {"mesh": "quad", "scale": 4, "material": "m"}}, "materials": {"m": )" +
                                        std::string(material) + "}");
        EXPECT_EQ(frame.at(-1, 0).name, "sign") << material;
        EXPECT_EQ(frame.at(1, 0).name, "wall") << material;
    }
}

TEST_P(Aovs, MotionRefusesMoreVectorsThanItCanFollow) {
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

TEST_P(Aovs, EachCopyMovesByItself) {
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

TEST_P(Aovs, TheCameraMovesNearThingsAndTurnsTheSky) {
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

TEST_P(Aovs, WavesMoveTheirVertices) {
    planesOf(
        R"("materials": {"m": {"waves": [{"amplitude": 0.5, "speed": 2, "axis": [0, 1, 0], "direction": [1, 0, 0]}]}},
        "objects": {"o": {"mesh": {"shape": "quad", "size": 10, "segments": 128}, "material": "m"}})",
        {}, 1)
        .forEach([](float x, float, const AovPixel& pixel) {
            EXPECT_THAT(pixel.motion, movesBy(0, 8 * (std::sin(x + 2.2f) - std::sin(x + 2)), 5e-3f));
        });
}

TEST_P(Aovs, ARiderRisesWithItsWave) {
    const AovFrame frame = planesOf(R"("materials": {"m": {"waves": [{"amplitude": 0.5, "speed": 2, "frequency": 0}]}},
        "objects": {"sea": {"mesh": "plane", "material": "m"}, "boat": {"mesh": "cube", "position": [0, 2, 0], "ride": "sea"}})");
    EXPECT_THAT(frame.at(0, 2).motion, movesBy(0, 8 * std::sin(0.2f)));
}

TEST_P(Aovs, AVertexFunctionSeesTheLaterTimePropertiesAndCamera) {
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

TEST_P(Aovs, AVertexFunctionSeesTheLaterStateOfASimulation) {
    writeFile("step.shader", aovShader("", "return tex2D(_MainTex, i.uv) + 0.01 * i.uv.y;", "", "sampler2D _MainTex;"));
    writeFile("m.shader", aovShader("v.vertex.x += tex2Dlod(_Map, float4(0.5, 0.75, 0, 0)).r / 4;", "return 1;", "",
                                    "sampler2D _Map;"));
    const AovFrame frame =
        planesOf(shadedQuad + R"(, "simulations": {"s": {"shader": "step.shader", "size": [2, 2], "rate": 50}})",
                 {R"(materials.m.properties._Map={"simulation": "s"})"}, 0.5);
    EXPECT_THAT(frame.at(0, 0).motion, movesBy(16 * 5 * 0.0075f, 0));
}

TEST_P(Aovs, TessellationAndGeometryStagesMoveWhatTheyMake) {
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

TEST_P(Aovs, SkinsAndMorphsMove) {
    // One triangle, whose only joint goes along x at 1 m/s while a morph lifts its last vertex by 2 m/s.
    const std::vector<float> numbers{-3,
                                     -3,
                                     0,
                                     3,
                                     -3,
                                     0,
                                     0,
                                     3,
                                     0,
                                     /* morph */ 0,
                                     0,
                                     0,
                                     0,
                                     0,
                                     0,
                                     0,
                                     2,
                                     0,
                                     /* weights */ 1,
                                     0,
                                     0,
                                     0,
                                     1,
                                     0,
                                     0,
                                     0,
                                     1,
                                     0,
                                     0,
                                     0,
                                     /* joints */ 0,
                                     0,
                                     0,
                                     /* times */ 0,
                                     1,
                                     /* places */ 0,
                                     0,
                                     0,
                                     1,
                                     0,
                                     0};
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

TEST_P(Aovs, ABodyAndItsChildFallInTheLastFrameToo) {
    const std::string keys = R"("objects": {"box": {"mesh": "cube", "position": [0, 3, 0], "body": "dynamic"},
                                            "child": {"mesh": "cube", "parent": "box", "position": [2, 0, 0]}})";
    const AovFrame frame = planesOf(keys, {"output.duration=0.75"}, 0.7);
    const auto fallen = [](float steps) { return 9.81f * 0.02f * 0.02f * steps * (steps + 1) / 2; };
    for (const float x : {0.0f, 2.0f})
        EXPECT_THAT(frame.at(x, 3 - fallen(35)).motion, movesBy(0, -16 * (fallen(40) - fallen(35)), 0.01f));
}

TEST_P(Aovs, ParticlesFlyOnPastTheirDeathAndGoWithALocalEmitter) {
    const std::string keys =
        R"("particles": {"p": {"rate": 0, "bursts": [[0, 1]], "speed": 0, "velocity": [2, 0, 0], "size": 3,
                                                    "lifetime": 0.55, "position": [0, "t", 0]}})";
    const AovFrame frame = planesOf(keys, {}, 0.5);
    EXPECT_EQ(frame.at(1, 0).name, "p");
    EXPECT_THAT(frame.at(1, 0).motion, movesBy(2 * aovPace, 0));
    EXPECT_EQ(frame.at(2.3f, 0).name, "") << "the dot's faint rim";
    EXPECT_THAT(planesOf(keys, {"particles.p.space=local"}, 0.5).at(1, 0.5f).motion, movesBy(2 * aovPace, aovPace));
}

TEST_P(Aovs, JumpsAndVanishingGiveNoMotion) {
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

TEST_P(Aovs, AShutterChangesNothingInThem) {
    const std::string keys = R"("objects": {"o": {"mesh": "sphere", "scale": 3, "position": ["8 * t", 0, 0]}})";
    const AovFrame sharp = planesOf(keys, {}, 0.1);
    planesOf(keys, {"output.shutter=1", "output.samples=8"}, 0.1).forEach([&](float x, float y, const AovPixel& pixel) {
        EXPECT_EQ(pixel.depth, sharp.at(x, y).depth);
        EXPECT_EQ(pixel.motion, sharp.at(x, y).motion);
    });
}

TEST_P(Aovs, ViewsFillTheirOwnParts) {
    const AovFrame frame = planesOf(R"("objects": {"wall": {"mesh": "quad", "scale": 20}},
        "views": [{}, {"set": {"objects.wall.position": ["t", 0, 5]}}, {"rect": [0, 0, 0.25, 0.25], "mode": "shadow_map"}])");
    EXPECT_NEAR(frame.at(-2, 0).depth, 10, 1e-4);
    EXPECT_NEAR(frame.at(2, 0).depth, 15, 1e-4);
    EXPECT_THAT(frame.at(2, 0).motion, movesBy(aovPace, 0));
    EXPECT_EQ(frame.at(-3, 3).depth, skyDepth);
}

TEST_P(Aovs, AFilmsShotsKeepTheirOwnMotionAndFadeAtTheHalf) {
    writeFile("a.json", aovScene(R"("objects": {"a": {"mesh": "quad", "scale": 9, "position": ["t", 0, 0]}})"));
    writeFile("b.json", aovScene(R"("objects": {"b": {"mesh": "quad", "scale": 9}})"));
    const Reel film = open(R"({"output": {"size": [128, 128], "fps": 10}, "shots": [
        {"scene": "a.json", "to": 1, "fade": 0.5}, {"scene": "b.json", "to": 1}, {"scene": "a.json", "to": 1, "fade": 0.5}]})");
    EXPECT_EQ(planesOf(film.plan(0.1)).at(0, 0).name, "a") << "a fade from black";
    EXPECT_THAT(planesOf(film.plan(0.9)).at(0, 0).motion, movesBy(aovPace, 0)) << "the frame before a cut";
    EXPECT_EQ(planesOf(film.plan(1.7)).at(0, 0).name, "b");
    EXPECT_EQ(planesOf(film.plan(1.8)).at(0, 0).name, "a");
}

TEST_P(Aovs, OnlyThoseAskedForAreFilledAndTheColourStaysAsItIs) {
    const std::string scene = aovScene(R"("objects": {"o": {"mesh": "quad", "scale": 9, "rotation": [45, 0, 0]}})");
    const std::vector<std::string> tall{"output.size=[5, 600]"};
    const auto plain = sharedRenderer(GetParam()).submit(open(scene, tall, {}).plan(0), PixelFormat::Rgb);
    const auto deep = sharedRenderer(GetParam()).submit(open(scene, tall, {.depth = true}).plan(0), PixelFormat::Rgb);
    const AovPlanes planes = deep->wait().aovs;
    EXPECT_TRUE(plain->wait().aovs.depth.empty() && planes.normal.empty() && planes.id.empty() &&
                planes.motion.empty());
    EXPECT_TRUE(std::ranges::equal(plain->wait().bytes, deep->wait().bytes));
    ASSERT_EQ(planes.depth.size(), 3000);
    for (const int row : {100, 511, 512, 530}) EXPECT_NEAR(planes.depth[5 * row + 2], 14 - (row + 0.5) / 75, 1e-3);
}

}  // namespace
}  // namespace wavereel::test
