// Frames of more than 8 bits, and frames that hold light.

#include <cmath>
#include <cstring>

#include <glm/gtc/packing.hpp>

#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(DeepFrames);

/// A frame's samples in order, as numbers.
std::vector<float> samplesOf(DrawingPath path, const FramePlan& frame, PixelFormat format) {
    const auto pending = sharedRenderer(path).submit(frame, format);
    const std::span<const uint8_t> bytes = pending->wait().bytes;
    std::vector<float> samples(bytes.size() / sampleBytes(format));
    if (format == PixelFormat::RgbaFloat) {
        std::memcpy(samples.data(), bytes.data(), bytes.size());
        return samples;
    }
    for (size_t index = 0; index < samples.size(); ++index) {
        const auto word = static_cast<uint16_t>(bytes[2 * index] | bytes[2 * index + 1] << 8);
        samples[index] = format == PixelFormat::RgbaHalf ? glm::unpackHalf1x16(word) : static_cast<float>(word);
    }
    return samples;
}

/// Of RGBA samples, by its place in the standard view.
glm::vec4 deepPixel(const std::vector<float>& samples, float x = 0, float y = 0) {
    const auto row = static_cast<size_t>((4 - y) / viewPixel);
    const size_t first = 4 * (row * viewSide + static_cast<size_t>((x + 4) / viewPixel));
    return {samples[first], samples[first + 1], samples[first + 2], samples[first + 3]};
}

::testing::AssertionResult isWithin(glm::vec4 found, glm::vec4 wanted, float error) {
    for (int channel = 0; channel < 4; ++channel) {
        if (!(std::abs(found[channel] - wanted[channel]) <= error))
            return ::testing::AssertionFailure()
                   << "channel " << channel << ": " << found[channel] << " is not " << wanted[channel];
    }
    return ::testing::AssertionSuccess();
}

/// Its right side is at x = 1 + t. Its colour lies between the values of half floats.
const std::string deepSquare = R"("materials": {"m": {"type": "unlit", "color": [0.75024, 0.50024, 0.25]}},
    "objects": {"o": {"mesh": {"shape": "plane", "size": 4, "segments": 1}, "material": "m", "position": ["t-1", 0, 0]}})";
constexpr glm::vec3 deepColor{0.75024f, 0.50024f, 0.25f};
const glm::vec3 deepLight = toWorkingSpace(Color(deepColor, 1), ColorSpace::Linear);
const std::string inLinear = "output.color_space=linear";

/// Red lies over blue on one side, and under it on the other.
const std::string crossedSheets = R"("materials": {
        "a": {"type": "unlit", "blend": "alpha", "color": [0.9003, 0, 0, 0.6003]},
        "b": {"type": "unlit", "blend": "alpha", "color": [0, 0, 0.8002, 0.7002]}},
    "objects": {"a": {"mesh": {"shape": "plane", "size": 9}, "material": "a", "rotation": [0, 0, 20]},
                "b": {"mesh": {"shape": "plane", "size": 9}, "material": "b", "rotation": [0, 0, -20]}})";

std::string shaderGiving(const std::string& color) {
    return R"(Shader "Deep" { Properties { _MainTex ("", 2D) = "white" {} _Zero ("", Float) = 0 } SubShader { Pass {
        CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #include "UnityCG.cginc"
        sampler2D _MainTex;
        float _Zero;
        float4 frag(v2f_img i) : SV_Target { return )" +
           color + "; }\nENDCG } } }";
}

TEST_P(DeepFrames, HaveSixteenBits) {
    for (const int samples : {1, 4, 8}) {
        const auto drawn = [&](const std::vector<std::string>& sets) {
            return deepPixel(
                samplesOf(GetParam(), frameOf(stateOf(deepSquare, sets), {}, samples), PixelFormat::Rgba16));
        };
        EXPECT_TRUE(isWithin(drawn({}), 65535.0f * glm::vec4(deepColor, 1), 1));
        EXPECT_TRUE(isWithin(drawn({inLinear}), 65535.0f * glm::vec4(deepColor, 1), 2));
        EXPECT_TRUE(isWithin(drawn({"output.tone_mapping=reinhard"}),
                             65535.0f * glm::vec4(deepColor / (1.0f + deepColor), 1), 1));
    }
}

TEST_P(DeepFrames, KeepThemThroughLayers) {
    const auto samples = samplesOf(GetParam(), frameOf(stateOf(crossedSheets), {}, 4), PixelFormat::Rgba16);
    const float red = 0.9003f * 0.6003f;
    const float blue = 0.8002f * 0.7002f;
    EXPECT_TRUE(isWithin(deepPixel(samples, 2), 65535.0f * glm::vec4(red, 0, blue * (1 - 0.6003f), 1), 2));
    EXPECT_TRUE(isWithin(deepPixel(samples, -2), 65535.0f * glm::vec4(red * (1 - 0.7002f), 0, blue, 1), 2));
}

TEST_P(DeepFrames, KeepThemThroughCamerasAndEffects) {
    const std::string shader = writeFile("Plain.shader", shaderGiving("tex2D(_MainTex, i.uv)"));
    const SceneState state = stateOf(R"(
        "cameras": {"c": {"size": [4, 4], "layers": "away", "background": [0.75024, 0.50024, 0.25]}},
        "materials": {"m": {"shader": "Plain.shader", "properties": {"_MainTex": {"camera": "c"}}}},
        "objects": {"o": {"mesh": "plane", "material": "m"},
                    "unseen": {"mesh": "cube", "layer": "away", "position": [0, 0, -20]}})",
                                     {R"(camera.effects=[{"shader": ")" + shader + R"("}])"});
    EXPECT_TRUE(isWithin(deepPixel(samplesOf(GetParam(), frameOf(state), PixelFormat::Rgba16)),
                         65535.0f * glm::vec4(deepColor, 1), 1));
}

TEST_P(DeepFrames, RoundToTheOrdinaryPicture) {
    const std::vector<std::vector<std::string>> changes{
        {},
        {inLinear},
        {"materials.a.intensity=3", "materials.b.blend=additive", "materials.b.intensity=3"},
        {inLinear, "background=[0,0,0,0]"},
        {inLinear, "materials.a.intensity=5", "output.tone_mapping=aces", "output.bloom=true"}};
    for (const std::vector<std::string>& sets : changes) {
        const FramePlan frame = frameOf(stateOf(crossedSheets, sets), {}, 4);
        Image rounded(frame.size);
        std::ranges::transform(samplesOf(GetParam(), frame, PixelFormat::Rgba16), rounded.rgba.begin(),
                               [](float value) { return static_cast<uint8_t>(std::lround(value / 257)); });
        EXPECT_LE(largestDifference(rounded, sharedRenderer(GetParam()).render(frame)), 1) << &sets - changes.data();
    }
}

TEST_P(DeepFrames, RgbIsRgbaWithoutAlpha) {
    FramePlan frame = frameOf(stateOf(deepSquare + R"(, "background": "#123456")"));
    frame.size = frame.panels[0].size = {7, 5};
    std::vector<float> expected = samplesOf(GetParam(), frame, PixelFormat::Rgba16);
    std::erase_if(expected, [](float value) { return value == 65535; });
    EXPECT_EQ(samplesOf(GetParam(), frame, PixelFormat::Rgb16), expected);
}

TEST_P(DeepFrames, VideoIsBt709InTenBits) {
    for (const Size size : {Size{16, 4}, Size{13, 3}, Size{1, 1}}) {
        FramePlan frame = frameOf(stateOf(R"("background": "#ff0000")"));
        frame.size = frame.panels[0].size = size;
        const size_t luma = evenSize(size).area();
        std::vector<float> expected(luma, 250);
        expected.insert(expected.end(), luma / 4, 409);
        expected.insert(expected.end(), luma / 4, 960);
        EXPECT_EQ(samplesOf(GetParam(), frame, PixelFormat::Yuv420p10), expected);
    }
}

TEST_P(DeepFrames, DitherByOneOfTheirOwnLevels) {
    const FramePlan frame = frameOf(stateOf(R"("background": [0.3931, 0.3931, 0.3931])", {"output.dither=true"}));
    const std::vector<float> samples = samplesOf(GetParam(), frame, PixelFormat::Yuv420p10);
    const double wanted = 64 + 876 * 0.3931;
    double sum = 0;
    for (size_t index = 0; index < frame.size.area(); ++index) {
        ASSERT_NEAR(samples[index], wanted, 1);
        sum += samples[index];
    }
    EXPECT_NEAR(sum / static_cast<double>(frame.size.area()), wanted, 0.03);
}

TEST_P(DeepFrames, HoldLightThatIsExposedAndNotMapped) {
    const auto drawn = [&](std::vector<std::string> sets, PixelFormat format = PixelFormat::RgbaFloat) {
        sets.emplace_back("materials.m.intensity=20");
        return deepPixel(samplesOf(GetParam(), frameOf(stateOf(deepSquare, sets), {}, 4), format));
    };
    EXPECT_TRUE(isWithin(drawn({inLinear}), {20.0f * deepLight, 1}, 1e-5f));
    EXPECT_TRUE(
        isWithin(drawn({inLinear, "output.tone_mapping=aces", "output.exposure=3"}), {60.0f * deepLight, 1}, 1e-4f));
    EXPECT_EQ(drawn({inLinear}, PixelFormat::RgbaHalf), glm::unpackHalf4x16(glm::packHalf4x16({20.0f * deepLight, 1})));

    // Gamma mode clamps as it blends, unless it has a curve.
    EXPECT_TRUE(isWithin(drawn({}), glm::vec4(1), 1e-5f));
    EXPECT_TRUE(isWithin(drawn({"output.tone_mapping=clamp", "output.exposure=0.1"}),
                         toWorkingSpace(Color(2.0f * deepColor, 1), ColorSpace::Linear), 1e-4f));
}

TEST_P(DeepFrames, LightIsPremultipliedAndAveragedOverSamplesAndInstants) {
    const std::vector<std::string> sets{inLinear, "materials.m.intensity=8", "background=[0,0,0,0]"};
    FramePlan frame = frameOf(stateOf(deepSquare, sets, 0.5 * viewPixel), {}, 4);
    const glm::vec4 whole(8.0f * deepLight, 1);
    EXPECT_TRUE(isWithin(deepPixel(samplesOf(GetParam(), frame, PixelFormat::RgbaFloat), 1.01f), whole / 2.0f, 1e-5f));

    for (const double time : {0.5, 1.0, 2.0}) frame.panels[0].instants.push_back(stateOf(deepSquare, sets, time));
    const std::vector<float> blurred = samplesOf(GetParam(), frame, PixelFormat::RgbaFloat);
    EXPECT_TRUE(isWithin(deepPixel(blurred, 2.5f), whole / 4.0f, 1e-5f));
    EXPECT_EQ(deepPixel(blurred, 3.5f), glm::vec4(0));

    const FramePlan inGamma = frameOf(
        stateOf(deepSquare, {"materials.m.blend=alpha", "materials.m.color=[0.5,1,0,0.5]", "background=[0,0,0,0]"}));
    EXPECT_TRUE(isWithin(deepPixel(samplesOf(GetParam(), inGamma, PixelFormat::RgbaFloat)),
                         {linearFromSrgb(0.5f) / 2, 0.5f, 0, 0.5f}, 1e-4f));
}

TEST_P(DeepFrames, LightStaysFinite) {
    // Decoding this much from sRGB overflows a float.
    const FramePlan frame =
        frameOf(stateOf(deepSquare, {"materials.m.intensity=1e6", "output.tone_mapping=aces", "output.exposure=1e12"}));
    EXPECT_EQ(deepPixel(samplesOf(GetParam(), frame, PixelFormat::RgbaHalf)), glm::vec4(glm::vec3(65504), 1));
    EXPECT_EQ(deepPixel(samplesOf(GetParam(), frame, PixelFormat::RgbaFloat)), glm::vec4(glm::vec3(1e30f), 1));

    const std::string shader = writeFile("Wild.shader", shaderGiving("float4(sqrt(_Zero - 1), 1 / _Zero, -3, 1)"));
    const FramePlan wild = frameOf(stateOf(deepSquare, {inLinear, R"(materials.m={"shader": ")" + shader + R"("})"}));
    EXPECT_EQ(deepPixel(samplesOf(GetParam(), wild, PixelFormat::RgbaFloat)), glm::vec4(0, 65504, 0, 1));
}

TEST_P(DeepFrames, BloomAddsLightAndCoversNothing) {
    std::vector<std::string> sets{inLinear, "materials.m.color=#fff", "materials.m.intensity=5", "background=[0,0,0,0]",
                                  R"(output.bloom={"threshold": 1, "intensity": 0.5})"};
    const glm::vec4 beside =
        deepPixel(samplesOf(GetParam(), frameOf(stateOf(deepSquare, sets)), PixelFormat::RgbaFloat), 1.2f);
    EXPECT_GT(beside.r, 0.1);
    EXPECT_EQ(beside.a, 0);
    sets.emplace_back("objects.o.scale=9");
    EXPECT_TRUE(isWithin(deepPixel(samplesOf(GetParam(), frameOf(stateOf(deepSquare, sets)), PixelFormat::RgbaFloat)),
                         {7, 7, 7, 1}, 0.03f));
}

TEST_P(DeepFrames, FadesAndSpritesMixInLinearLight) {
    FramePlan frame = frameOf(stateOf(deepSquare, {inLinear, "materials.m.intensity=8"}));
    frame.panels.push_back(frameOf(stateOf(R"("background": [0, 0, 0.5])")).panels[0]);
    frame.panels[1].opacity = 0.25f;
    frame.sprites = {{.size = {viewSide / 2, viewSide}, .tint = {1, 0, 0, 0.5f}}};
    const std::vector<float> samples = samplesOf(GetParam(), frame, PixelFormat::RgbaFloat);
    const float middle = linearFromSrgb(0.5f);
    const glm::vec3 faded = 6.0f * deepLight + glm::vec3(0, 0, middle / 4);
    EXPECT_TRUE(isWithin(deepPixel(samples, 0.5f), {faded, 1}, 1e-4f));
    EXPECT_TRUE(isWithin(deepPixel(samples, -1), {(faded + glm::vec3(1, 0, 0)) / 2.0f, 1}, 1e-4f));
}

TEST_P(DeepFrames, ACaptionsBoxIsAsDarkInLight) {
    FramePlan frame = frameOf(stateOf(R"("background": "#fff")"));
    frame.sprites = {{.size = {viewSide, viewSide}, .tint = {0, 0, 0, 0.7f}}};
    EXPECT_TRUE(isWithin(deepPixel(samplesOf(GetParam(), frame, PixelFormat::RgbaFloat)),
                         {glm::vec3(linearFromSrgb(0.3f)), 1}, 1e-4f));
}

TEST_P(DeepFrames, TexturesKeepTheirLight) {
    // Four rows of (8, 4, 2) over four of (2, 4, 8).
    std::string hdr = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 16\n";
    for (int pixel = 0; pixel < 128; ++pixel) hdr += pixel < 64 ? "\x80\x40\x20\x84" : "\x20\x40\x80\x84";
    writeFile("light.hdr", hdr);
    const auto drawn = [&](const std::string& scene, float y = 0) {
        return deepPixel(samplesOf(GetParam(), frameOf(stateOf(scene, {inLinear})), PixelFormat::RgbaFloat), 0, y);
    };
    const std::string plane = R"("materials": {"m": {"type": "unlit", "textures": "light.hdr"}},
        "objects": {"o": {"mesh": {"shape": "plane", "size": 8}, "material": "m"}})";
    EXPECT_TRUE(isWithin(drawn(plane, 2) + drawn(plane, -2), {10, 8, 10, 2}, 0.01f));
    for (const std::string texture : {R"("light.hdr")", R"({"file": "light.hdr", "max_size": 2})"}) {
        // The camera looks down.
        const std::string sky =
            R"("background": {"shader": "Skybox/Cubemap", "properties": {"_Tex": )" + texture + "}}";
        EXPECT_TRUE(isWithin(drawn(sky), {2, 4, 8, 1}, 0.2f)) << texture;
    }
}

TEST_P(DeepFrames, ViewsAndMarksLookAsTheyDoInBytes) {
    const SceneState state = stateOf(R"("lights": {"sun": {"rotation": [60, 0, 0]}},
        "objects": {"floor": {"mesh": {"shape": "plane", "size": 6}}, "ball": {"mesh": "sphere", "position": [0, 2, 0]}},
        "projectors": {"p": {"position": [0.03125, 5, 0], "rotation": [90, 0, 0], "ortho_size": 2}})");
    for (const View& view : {View{.mode = ViewMode::Depth}, {.mode = ViewMode::ShadowMap}, {.frusta = true}}) {
        const glm::ivec4 bytes = pixelAt(draw(state, view), 2.03f, 0);
        const glm::vec4 light =
            deepPixel(samplesOf(GetParam(), frameOf(state, view), PixelFormat::RgbaFloat), 2.03f, 0);
        for (int channel = 0; channel < 3; ++channel)
            EXPECT_NEAR(255 * srgbFromLinear(light[channel]), bytes[channel], 1) << static_cast<int>(view.mode);
    }
}

}  // namespace
}  // namespace wavereel::test
