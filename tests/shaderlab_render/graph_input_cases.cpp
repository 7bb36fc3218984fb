// The nodes that read the mesh, the scene or a texture.

#include <cmath>

#include "shaderlab_render/graph_cases.hpp"

namespace wavereel::test::graphs {
namespace {

enum Space { Object, View, World, Tangent, AbsoluteWorld, Screen };

constexpr vec3 eye{0, 0, -10};
constexpr vec3 objectPlace{1, 2, 0};
constexpr vec3 objectScale{2, 3, 4};

/// A camera with perspective that sees the standard picture's square, and a quad that is turned so that its x is up.
void placeAskew(NodeCases& cases) {
    cases.settings = {R"(camera={"position": [0, 0, -10], "fov": 43.602819, "near": 1, "far": 21})",
                      "objects.o.position=[1, 2, 0]", "objects.o.scale=[2, 3, 4]", "objects.o.rotation=[0, 0, 90]"};
}

vec3 vectorIn(int space, vec3 world) {
    if (space == Object) return vec3(world.y, -world.x, world.z) / objectScale;
    if (space == Tangent) return {world.y, -world.x, -world.z};
    return space == View ? world * vec3(1, 1, -1) : world;
}

vec3 pointIn(int space, vec3 world, Pixel at) {
    const vec3 origins[] = {objectPlace, eye, vec3(0), at.world(), vec3(0)};
    return vectorIn(space, world - origins[space]);
}

/// Depth is reversed, between planes at 1 and 21.
float rawDepthAt(float distance) {
    return (21 / distance - 1) / 20;
}

Port image(const std::string& name, const std::string& guid) {
    return unwired(name, "Texture2DInput", imageField("m_Texture", guid));
}

const Port ownSampler = unwired("Sampler", "SamplerState");

vec4 rampAt(vec2 uv) {
    return {uv, 0.2f, 1};
}

vec4 faceColor(float index) {
    return {index / 5, 0, 1, 1};
}

}  // namespace

void addGeometryCases(NodeCases& cases) {
    placeAskew(cases);
    for (const int space : {Object, View, World, Tangent}) {
        const std::string chosen = field("m_Space", space);
        const auto read = [&](const char* node, const std::string& version = "") {
            return cases.add(node, {out(3)}, chosen + version);
        };
        cases.expectEverywhere(read("Position"), [=](Pixel at) { return pointIn(space, at.world(), at); });
        cases.expect(read("NormalVector"), normalize(vectorIn(space, {0, 0, -1})));
        cases.expect(read("TangentVector"), normalize(vectorIn(space, {0, 1, 0})));
        cases.expect(read("BitangentVector"), normalize(vectorIn(space, {-1, 0, 0})));
        cases.expectEverywhere(read("ViewVector"), [=](Pixel at) { return vectorIn(space, eye - at.world()); });
        cases.expectEverywhere(read("ViewDirection", R"(, "m_SGVersion": 1)"),
                               [=](Pixel at) { return normalize(vectorIn(space, eye - at.world())); });
    }
    // Before version 11, URP left it unnormalised.
    cases.expectEverywhere(cases.add("ViewDirection", {out(3)}), [](Pixel at) { return eye - at.world(); });

    const auto screen = [&](int mode) {
        return cases.add("ScreenPosition", {out(4)}, field("m_ScreenSpaceType", mode));
    };
    cases.expectEverywhere(screen(0), [](Pixel at) { return vec4(at.uv, 0, 0); });
    cases.expectEverywhere(screen(1), [](Pixel at) { return 10.0f * vec4(at.uv, rawDepthAt(10), 1); });
    cases.expectEverywhere(screen(2), [](Pixel at) { return vec4(2.0f * at.uv - 1.0f, 0, 0); });
    cases.expectEverywhere(screen(3), [](Pixel at) { return vec4(fract(2.0f * at.uv - 1.0f), 0, 0); });
    cases.expectEverywhere(screen(4), [](Pixel at) { return vec4(at.uv * float{casesSide}, 0, 0); });

    const auto uvAt = [](Pixel at) { return vec2(pointIn(Object, at.world(), at)) / 8.0f + 0.5f; };
    cases.expectEverywhere(cases.add("UV", {out(4)}), uvAt);
    cases.expect(cases.add("VertexColor", {out(4)}), vec4(1));
    cases.expect(cases.add("IsFrontFace", {out("Boolean")}), true);
    cases.expect(cases.add("InstanceID", {out(1)}), 0);
    cases.expect(cases.add("EyeIndex", {out(1)}), 0);

    // An unwired port of these classes reads the mesh.
    const auto bound = [&](const char* type, const std::string& fields) {
        return cases.function("Out = In;", {unwired("In", type, fields + ", " + stored(vec3(9))), out(3)});
    };
    cases.expectEverywhere(bound("Position", field("m_Space", AbsoluteWorld)), [](Pixel at) { return at.world(); });
    cases.expect(bound("Normal", field("m_Space", View)), vec3(0, 0, 1));
    cases.expect(bound("Tangent", field("m_Space", World)), vec3(0, 1, 0));
    cases.expect(bound("Bitangent", field("m_Space", Object)), vec3(0, 1, 0));
    cases.expectEverywhere(bound("ViewDirection", field("m_Space", World)),
                           [](Pixel at) { return normalize(eye - at.world()); });

    // These belong to the vertex stage, so a custom interpolator carries them.
    const auto carried = [&](Wire value, const std::function<Numbers(Pixel)>& expected,
                             float tolerance = NodeCases::exact) {
        const std::string name = fmt::format("Carried {}", cases.all.size());
        cases.set(in(name + "#3", "Vector3", value));
        cases.expectEverywhere(
            cases.add("CustomInterpolator", {out(3)}, R"("customBlockNodeName": )" + jsonString(name)), expected,
            tolerance);
        cases.all.back().node = cases.typeOf(value);
    };
    const auto inObject = [](Pixel at) { return pointIn(Object, at.world(), at); };
    carried(cases.add("ComputeDeform", {out(3, "Deformed Position")}), inObject);
    carried(cases.add("LinearBlendSkinning", {unwired("Vertex Position", "Position"), out(3, "Skinned Position")}),
            inObject);
    const Wire skinned = cases.add("SpriteSkinning", {unwired("Position", "Position"), unwired("Normal", "Normal"),
                                                      out(3, "Skinned Position"), out(3, "Skinned Normal")});
    carried(cases.output(skinned, "Skinned Normal"), [](Pixel) { return vec3(0, 0, -1); });

    // The quad's vertices are in rows, from the bottom left.
    carried(cases.add("VertexID", {out(1)}), [=](Pixel at) { return vec3(uvAt(at).x + 2 * uvAt(at).y); });
}

void addTransformCases(NodeCases& cases) {
    placeAskew(cases);
    const auto transformed = [&](const Port& value, int from, int to, int kind, const std::string& settings) {
        return cases.add("Transform", {value, out(3)},
                         fmt::format(R"("m_Conversion": {{"from": {}, "to": {}}}, "m_ConversionType": {}, {})", from,
                                     to, kind, settings));
    };
    const std::string keepsLength = R"("m_SGVersion": 2, "m_Normalize": false)";
    const std::string normalises = R"("m_SGVersion": 2, "m_Normalize": true)";
    const vec3 point{2, -1, 3};
    for (const int from : {Object, View, World, Tangent}) {
        for (const int to : {Object, View, AbsoluteWorld, Tangent}) {
            cases.expectEverywhere(
                transformed(in("In", pointIn(from, point, {vec2(0.5f)})), from, to, 0, normalises),
                [=](Pixel at) { return pointIn(to, point + (from == Tangent ? at.world() : vec3(0)), at); });
            cases.expect(transformed(in("In", vectorIn(from, point)), from, to, 1, keepsLength), vectorIn(to, point));
        }
    }
    cases.expect(transformed(in("In", point), World, Object, 1, normalises), normalize(vectorIn(Object, point)));
    cases.expect(transformed(in("In", point), World, Object, 2, keepsLength),
                 vectorIn(Object, point) * objectScale * objectScale);
    cases.expect(transformed(in("In", vec3(2, 3, 4)), Object, World, 2, keepsLength), vec3(-1, 1, 1));
    cases.expect(transformed(in("In", point), World, Object, 1, field("m_SGVersion", 0)),
                 normalize(vectorIn(Object, point)));
    cases.expect(transformed(in("In", point), World, Tangent, 0, field("m_SGVersion", 0)), vectorIn(Tangent, point));
    const vec3 onScreen{0.75f, 0.25f, rawDepthAt(10)};
    cases.expect(transformed(in("In", vec3(2, -2, 0)), World, Screen, 0, normalises), onScreen);
    cases.expect(transformed(in("In", onScreen), Screen, World, 0, normalises), vec3(2, -2, 0));

    // Each matrix is followed by its inverse.
    const vec4 world(point, 1);
    const vec4 view(pointIn(View, point, {}), 1);
    const vec4 clip(2.5f * vec2(point), 13 * rawDepthAt(13), 13);
    const std::pair<vec4, vec4> steps[] = {
        {vec4(pointIn(Object, point, {}), 1), world}, {world, view}, {view, clip}, {world, clip}};
    for (int index = 0; index < 8; ++index) {
        const auto [before, after] = steps[index / 2];
        cases.expectProduct(cases.add("TransformationMatrix", {out("Matrix4")}, field("m_MatrixType", index)),
                            index % 2 == 0 ? before : after, index % 2 == 0 ? after : before);
    }
}

void addSceneCases(NodeCases& cases) {
    placeAskew(cases);
    cases.settings.emplace_back("materials.m.queue=3000");
    cases.settings.insert(
        cases.settings.end(),
        {R"(materials.b.shader="backdrop.shadergraph")",
         R"(objects.b={"mesh": "quad", "scale": 30, "position": [0, 0, 5], "material": "b"})",
         R"(lights.sun={"direction": [3, 0, 4], "shadows": "none"})", R"(ambient={"color": "#336699", "intensity": 1})",
         R"(background={"top": "#ff6600", "horizon": "#ff6600", "bottom": "#ff6600"})",
         R"(fog={"start": 0, "end": 40, "color": "#00ff00"})"});
    const auto expectOutputs = [&](const char* node, const std::vector<std::pair<const char*, Numbers>>& outputs,
                                   const std::vector<Port>& inputs = {}) {
        std::vector<Port> ports = inputs;
        for (const auto& [name, value] : outputs) ports.push_back(out(value.width, name));
        const Wire first = cases.add(node, ports);
        for (const auto& [name, value] : outputs) cases.expect(cases.output(first, name), value);
    };
    const vec3 ambient{0.2f, 0.4f, 0.6f};
    expectOutputs("Time", {{"Time", 2},
                           {"Sine Time", std::sin(2)},
                           {"Cosine Time", std::cos(2)},
                           {"Delta Time", 1 / 30.0},
                           {"Smooth Delta", 1 / 30.0}});
    expectOutputs("Camera", {{"Position", eye},
                             {"Direction", vec3(0, 0, 1)},
                             {"Orthographic", 0},
                             {"Near Plane", 1},
                             {"Far Plane", 21},
                             {"Z Buffer Sign", -1}});
    expectOutputs("Object", {{"Position", objectPlace},
                             {"Scale", objectScale},
                             {"World Bounds Min", vec3(-11, -6, 0)},
                             {"World Bounds Max", vec3(13, 10, 0)},
                             {"Bounds Size", vec3(24, 16, 0)}});
    expectOutputs("Screen", {{"Width", casesSide}, {"Height", casesSide}});
    expectOutputs("Ambient", {{"Color/Sky", ambient}, {"Equator", ambient}, {"Ground", ambient}});
    expectOutputs("BakedGI", {{"Out", ambient}}, {unwired("StaticUV", "UV", field("m_Channel", 1))});
    expectOutputs("MainLightDirection", {{"Direction", vec3(0.6f, 0, 0.8f)}});
    expectOutputs("Fog", {{"Color", vec4(0, 1, 0, 1)}, {"Density", 0.25}}, {unwired("Position", "Position")});
    cases.expect(cases.add("ReflectionProbe",
                           {unwired("ViewDir", "ViewDirection"), unwired("Normal", "Normal"), in("LOD", 0), out(3)}),
                 vec3(1, 0.4f, 0), NodeCases::eightBits);

    const Port here = unwired("UV", "ScreenPosition");
    cases.expect(cases.add("SceneColor", {here, out(3)}), vec3(0.2f, 0.4f, 0.6f), NodeCases::eightBits);
    cases.expect(cases.add("UniversalSampleBuffer", {here, out(3, "Output")}), vec3(0, 0, -1), NodeCases::eightBits);
    const double depths[] = {15 / 21.0, rawDepthAt(15), 15};
    const double differences[] = {5 / 21.0, rawDepthAt(10) - rawDepthAt(15), 5};
    for (int mode = 0; mode < 3; ++mode) {
        const std::string chosen = field("m_DepthSamplingMode", mode);
        cases.expect(cases.add("SceneDepth", {here, out(1)}, chosen), depths[mode]);
        cases.expect(cases.add("SceneDepthDifference",
                               {out(1), unwired("SceneUV", "ScreenPosition"),
                                unwired("PositionWS", "Position", field("m_Space", World))},
                               chosen),
                     differences[mode]);
    }
}

void addTextureCases(NodeCases& cases) {
    const auto expect = [&](Wire output, const Numbers& expected, int line = __builtin_LINE()) {
        cases.expect(output, expected, NodeCases::eightBits, line);
    };
    const vec2 point{0.3f, 0.6f};
    const Port ramp = image("Texture", "ramp");
    const auto sampled = [&](const char* node, std::vector<Port> ports, const std::string& settings = "") {
        ports.insert(ports.end(), {out(4, "RGBA"), out(1, "R"), out(1, "G"), out(1, "B"), out(1, "A")});
        if (std::ranges::count(ports, "Sampler", &Port::name) == 0) ports.push_back(ownSampler);
        return cases.add(node, ports, settings);
    };
    const Wire plain = sampled("SampleTexture2D", {ramp, in("UV", point)});
    for (int part = 0; part < 4; ++part) expect(cases.output(plain, {"RGBA"[part]}), rampAt(point)[part]);
    const vec2 slope = 2.0f * point - 1.0f;
    expect(sampled("SampleTexture2D", {image("Texture", "bumps"), in("UV", point)}, field("m_TextureType", 1)),
           vec4(slope, std::sqrt(1 - dot(slope, slope)), point.x));  // Unity keeps a normal map's x in alpha.

    // The last mip level is the image's mean.
    const vec4 mean = rampAt(vec2(0.5f));
    const auto inMode = [](int mode) { return field("m_MipSamplingMode", mode); };
    expect(sampled("SampleTexture2DLOD", {ramp, in("UV", point), in("LOD", 0)}), rampAt(point));
    expect(sampled("SampleTexture2DLOD", {ramp, in("UV", point), in("LOD", 4)}), mean);
    expect(sampled("SampleTexture2D", {ramp, in("UV", point), in("LOD", 4)}, inMode(1)), mean);
    expect(
        sampled("SampleTexture2D", {ramp, in("UV", point), in("DDX", vec2(99, 0)), in("DDY", vec2(0, 99))}, inMode(2)),
        mean);
    expect(sampled("SampleTexture2D", {ramp, unwired("UV", "UV"), in("Bias", 12)}, inMode(3)), mean);
    for (const bool clamps : {false, true}) {
        expect(cases.add("CalculateLevelOfDetailTexture2D", {ramp, unwired("UV", "UV"), ownSampler, out(1, "LOD")},
                         field("m_Clamp", clamps)),
               clamps ? 0 : -2);
    }
    expect(sampled("GatherTexture2D", {ramp, in("UV", vec2(0.25f)), in("Offset", vec2(1, 0))}),
           vec4(4.5f, 5.5f, 5.5f, 4.5f) / 16.0f);

    const auto beyond = [&](int filter, int wrap) {
        const Wire state =
            cases.add("SamplerState", {out("SamplerState")}, field("m_filter", filter) + ", " + field("m_wrap", wrap));
        return sampled("SampleTexture2D", {ramp, in("UV", vec2(1.3f, 0.6f)), in("Sampler", "SamplerState", state)});
    };
    expect(beyond(0, 0), rampAt(point));
    expect(beyond(1, 1), rampAt({15.5f / 16, 4.5f / 8}));
    expect(beyond(2, 2), rampAt({0.7f, 0.6f}));

    const Port tiled =
        in("Texture", "Texture2DInput",
           cases.property("Texture2D", "_Tiled", imageField("m_Value", "ramp") + R"(, "useTilingAndOffset": true)"));
    cases.settings = {R"(materials.m.properties._Tiled={"tiling": [2, 0.5], "offset": [0.1, 0.2]})"};
    expect(sampled("SampleTexture2D", {tiled, in("UV", point)}), rampAt({0.7f, 0.5f}));
    const Wire split = cases.add("SplitTextureTransform", {in("In", "Texture2DInput", *tiled.source), out(2, "Tiling"),
                                                           out(2, "Offset"), out("Texture2D", "TextureOnly")});
    expect(split, vec2(2, 0.5f));
    expect(cases.output(split, "Offset"), vec2(0.1f, 0.2f));
    expect(sampled("SampleTexture2D",
                   {in("Texture", "Texture2DInput", cases.output(split, "TextureOnly")), in("UV", point)}),
           rampAt(point));

    const auto asset = [&](const std::string& type, const std::string& name, const std::string& holds) {
        return in(name, type + "Input", cases.add(type + "Asset", {out(type)}, holds));
    };
    const Wire size = cases.add("Texture2DProperties",
                                {asset("Texture2D", "Texture", imageField("m_Texture", "ramp")), out(1, "Width"),
                                 out(1, "Height"), out(1, "Texel Width"), out(1, "Texel Height")});
    expect(size, 16);
    expect(cases.output(size, "Height"), 8);
    expect(cases.output(size, "Texel Width"), 1 / 16.0);
    expect(cases.output(size, "Texel Height"), 1 / 8.0);

    const Port cube = asset("Cubemap", "Cube", imageField("m_Cubemap", "faces", "cubemap"));
    expect(cases.add("SampleRawCubemap", {cube, in("Dir", vec3(0, 1, 0)), ownSampler, in("LOD", 0), out(4)}),
           faceColor(2));
    expect(cases.add("SampleCubemap", {cube, in("ViewDir", vec3(1, 0, 0)), in("Normal", vec3(0, 0, 1)), ownSampler,
                                       in("LOD", 0), out(4)}),
           faceColor(1));
    const Port layers = asset("Texture2DArray", "Texture Array", imageField("m_Texture", "faces", "textureArray"));
    const Port volume = asset("Texture3D", "Texture", imageField("m_Texture", "faces"));
    for (int mode = 0; mode < 4; ++mode) {
        expect(sampled("SampleTexture2DArray",
                       {layers, in("UV", point), in("Index", mode + 1), in("LOD", 0), in("Bias", 0), in("DDX", vec2(0)),
                        in("DDY", vec2(0))},
                       inMode(mode)),
               faceColor(mode + 1));
        if (mode < 2)
            expect(sampled("SampleTexture3D", {volume, in("UV", vec3(point, 0.5f)), in("LOD", 0)}, inMode(mode)),
                   faceColor(2.5f));
    }
}

void addReliefCases(NodeCases& cases) {
    placeAskew(cases);
    const vec2 point{0.4f, 0.6f};
    cases.expect(cases.add("NormalFromTexture", {image("Texture", "slope"), in("UV", point), ownSampler,
                                                 in("Offset", 1.2), in("Strength", 3), out(3)}),
                 normalize(vec3(-3 * 0.1f * 1.728f, 0, 1)), 2 * NodeCases::eightBits);

    const vec3 place{0.1f, 0.2f, 0.3f};
    const vec3 normal{0.48f, -0.6f, 0.64f};
    const vec3 weights = normal * normal;
    const auto projected = [&](const char* guid, int type) {
        return cases.add("Triplanar",
                         {out(4), image("Texture", guid), ownSampler, in("Position", place), in("Normal", normal),
                          in("Tile", 2), in("Blend", 2)},
                         field("m_TextureType", type));
    };
    const vec3 at = 2.0f * place;
    const vec2 uvs[] = {{at.z, at.y}, {at.x, at.z}, {at.x, at.y}};
    cases.expect(projected("ramp", 0),
                 weights.x * rampAt(uvs[0]) + weights.y * rampAt(uvs[1]) + weights.z * rampAt(uvs[2]),
                 NodeCases::eightBits);
    const auto bent = [&](int plane, vec3 base) {
        const vec2 slope = 2.0f * uvs[plane] - 1.0f;
        return weights[plane] * vec3(slope + vec2(base), std::sqrt(1 - dot(slope, slope)) * base.z);
    };
    const vec3 x = bent(0, {normal.z, normal.y, normal.x});
    const vec3 y = bent(1, {normal.x, normal.z, normal.y});
    cases.expect(projected("bumps", 1),
                 vectorIn(Tangent, normalize(vec3(x.z, x.y, x.x) + vec3(y.x, y.z, y.y) + bent(2, normal))),
                 2 * NodeCases::eightBits);

    // Amplitudes are in centimetres. The height at any place is its u.
    const auto toEye = [](Pixel pixel) { return normalize(vectorIn(Tangent, eye - pixel.world())); };
    const std::vector<Port> relief{image("Heightmap", "slope"),
                                   unwired("HeightmapSampler", "SamplerState"),
                                   in("UVs", point),
                                   in("Amplitude", 80),
                                   in("Steps", 8),
                                   in("LOD", 0),
                                   out(2, "ParallaxUVs"),
                                   out(1, "PixelDepthOffset")};
    cases.expectEverywhere(
        cases.add("ParallaxMapping", relief),
        [=](Pixel pixel) { return point + (point.x - 0.5f) * 0.8f * vec2(toEye(pixel)) / (toEye(pixel).z + 0.42f); },
        2 * NodeCases::exact);
    const auto sweep = [=](Pixel pixel) {
        return -0.8f * vec2(toEye(pixel)) / toEye(pixel).z / vec2(objectScale.x, objectScale.z);
    };
    const auto sunk = [=](Pixel pixel) { return (1 - point.x) / (1 + sweep(pixel).x); };
    const Wire hit = cases.add("ParallaxOcclusionMapping", relief);
    cases.expectEverywhere(hit, [=](Pixel pixel) { return point + sunk(pixel) * sweep(pixel); }, 2 * NodeCases::exact);
    cases.expectEverywhere(
        cases.output(hit, "PixelDepthOffset"), [=](Pixel pixel) { return 0.8f * sunk(pixel) / toEye(pixel).z; },
        NodeCases::eightBits);
}

}  // namespace wavereel::test::graphs
