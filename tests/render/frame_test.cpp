#include <set>
#include <thread>

#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(Frames);

/// A white square whose right side is at x = 1 + t.
const std::string slidingSquare = R"("materials": {"m": {"type": "unlit"}},
    "objects": {"o": {"mesh": {"shape": "plane", "size": 4, "segments": 1}, "material": "m", "position": ["t-1", 0, 0]}})";

TEST_P(Frames, SamplesMeasureAPixelsCoverage) {
    for (const int samples : {2, 4, 16, 64}) {
        for (const double share : {0.0, 0.3, 0.55}) {
            const Image picture = draw(stateOf(slidingSquare, {}, share * viewPixel), {}, samples);
            EXPECT_NEAR(pixelAt(picture, 1.01f, 0).r, 255 * share, 128.0 / samples + 1) << samples << " samples";
            EXPECT_EQ(pixelAt(picture, 0.99f, 0).r, 255);
            EXPECT_EQ(pixelAt(picture, 1.01f + viewPixel, 0).r, 0);
        }
    }
}

TEST_P(Frames, InstantsAverageInLinearLight) {
    FramePlan frame = frameOf({}, {}, 16);
    frame.panels[0].instants.clear();
    for (int instant = 0; instant < 4; ++instant) {
        frame.panels[0].instants.push_back(stateOf(slidingSquare, {"output.color_space=linear"}, 0.5 * instant));
    }
    const Image picture = sharedRenderer(GetParam()).render(frame);
    for (int missed = 0; missed <= 4; ++missed) {
        const auto count = static_cast<float>(missed);
        EXPECT_NEAR(pixelAt(picture, 0.75f + 0.5f * count, 0).r, 255 * srgbFromLinear(1 - count / 4), 1);
    }
}

TEST_P(Frames, ToneMappingRollsOffAndKeepsEdgesSmooth) {
    const std::vector<std::string> sets{"output.tone_mapping=reinhard", "materials.m.intensity=6",
                                        "output.exposure=0.5"};
    const Image picture = draw(stateOf(slidingSquare, sets, 0.5 * viewPixel), {}, 4);
    EXPECT_NEAR(pixelAt(picture, 0, 0).r, 255 * 0.75, 1);
    EXPECT_NEAR(pixelAt(picture, 1.01f, 0).r, 255 * 0.375, 1);
}

TEST_P(Frames, DitherKeepsWhatLiesBetweenLevels) {
    const Image picture = draw(R"("background": [0.3931, 0, 0])", {"output.dither=true"});
    double sum = 0;
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 8; ++x) sum += picture.at(x, y)[0];
    }
    EXPECT_NEAR(sum / 64, 255 * 0.3931, 0.06);
}

TEST_P(Frames, TransparentEdgesKeepTheirColour) {
    const Image picture = draw(stateOf(slidingSquare + R"(, "background": [0, 0, 0, 0])",
                                       {"output.color_space=linear", "objects.o.rotation=[0,20,0]",
                                        "materials.m.blend=alpha", "materials.m.color=[1,0.6,0.2,0.5]"}),
                               {}, 4);
    std::set<int> alphas;
    EXPECT_TRUE(shows(
        picture,
        [&](float x, float z) {
            const int alpha = pixelAt(picture, x, z).a;
            alphas.insert((alpha + 16) / 32);
            return alpha > 0 ? glm::vec3(1, 0.6, 0.2) : grey(0);
        },
        1));
    EXPECT_EQ(alphas, std::set<int>({0, 1, 2, 3, 4}));
}

TEST_P(Frames, PanelsWipeAndFade) {
    FramePlan frame = frameOf(stateOf(R"("background": "#ff0000")"));
    Panel wiped = frameOf(stateOf(R"("background": "#0000ff")")).panels[0];
    wiped.edge = {1, 0, -96};
    Panel corner = frameOf(stateOf(R"("background": "#00ff00")")).panels[0];
    corner.origin = {-8, 96};
    corner.size = {40, 64};
    corner.opacity = 0.2f;
    frame.panels.insert(frame.panels.end(), {wiped, corner});
    EXPECT_TRUE(shows(
        sharedRenderer(GetParam()).render(frame),
        [](float x, float y) {
            return x > 2 ? glm::vec3(0, 0, 1) : x < -2 && y < -2 ? glm::vec3(0.8, 0.2, 0) : glm::vec3(1, 0, 0);
        },
        1));
}

TEST_P(Frames, SpritesLieUprightOnWholePixels) {
    auto image = std::make_shared<Image>(Size{1, 2});
    image->rgba = {255, 0, 0, 255, 0, 255, 0, 51};
    FramePlan frame = frameOf(stateOf(R"("background": "#0000ff")", {"output.color_space=linear"}));
    frame.sprites = {{.image = image, .origin = {3, 5}, .size = {1, 2}}};
    const Image picture = sharedRenderer(GetParam()).render(frame);
    const auto at = [&](int x, int y) {
        return glm::ivec3(picture.at(x, y)[0], picture.at(x, y)[1], picture.at(x, y)[2]);
    };
    EXPECT_EQ(at(3, 5), glm::ivec3(255, 0, 0));
    EXPECT_EQ(at(3, 6), glm::ivec3(0, 51, 204));
    EXPECT_EQ(at(4, 5), glm::ivec3(0, 0, 255));
    EXPECT_EQ(at(3, 4), glm::ivec3(0, 0, 255));
}

TEST_P(Frames, VideoIsBt709WithOddSidesRepeated) {
    for (const Size size : {Size{16, 4}, Size{13, 3}, Size{1, 1}}) {
        FramePlan frame = frameOf(stateOf(R"("background": "#ff0000")"));
        frame.size = frame.panels[0].size = size;
        const auto pending = sharedRenderer(GetParam()).submit(frame, PixelFormat::Yuv420);
        const std::span<const uint8_t> bytes = pending->wait().bytes;
        const size_t luma = evenSize(size).area();
        std::vector<uint8_t> expected(luma, 63);
        expected.insert(expected.end(), luma / 4, 102);
        expected.insert(expected.end(), luma / 4, 240);
        EXPECT_EQ(std::vector(bytes.begin(), bytes.end()), expected);
    }
}

TEST_P(Frames, RgbIsRgbaWithoutAlpha) {
    FramePlan frame = frameOf(stateOf(slidingSquare + R"(, "background": "#123456")"));
    frame.size = frame.panels[0].size = {7, 5};
    std::vector<uint8_t> expected;
    const Image whole = sharedRenderer(GetParam()).render(frame);
    for (size_t index = 0; index < whole.rgba.size(); ++index) {
        if (index % 4 != 3) expected.push_back(whole.rgba[index]);
    }
    const auto pending = sharedRenderer(GetParam()).submit(frame, PixelFormat::Rgb);
    EXPECT_EQ(std::vector(pending->wait().bytes.begin(), pending->wait().bytes.end()), expected);
}

TEST_P(Frames, ThreadsGetTheirOwnFrames) {
    std::vector<SceneState> states;
    states.reserve(4);
    for (int index = 0; index < 4; ++index) states.push_back(stateOf(slidingSquare, {}, 0.5 * index));
    Renderer& renderer = sharedRenderer(GetParam());
    std::vector<std::jthread> threads;
    threads.reserve(states.size());
    for (const SceneState& state : states) {
        threads.emplace_back([&renderer, frame = frameOf(state), alone = draw(state)] {
            for (int round = 0; round < 5; ++round) EXPECT_TRUE(renderer.render(frame) == alone);
        });
    }
}

TEST_P(Frames, ViewsShowDepthNormalsEdgesAndMaps) {
    const SceneState state = stateOf(R"("lights": {"sun": {"rotation": [90, 0, 0]}},
        "objects": {"floor": {"mesh": {"shape": "plane", "size": 6, "segments": 1}},
                    "low": {"mesh": "cube", "position": [-2, 0.5, 2]}, "high": {"mesh": "cube", "position": [2, 3.5, 2]}})");
    const Image depth = draw(state, {.mode = ViewMode::Depth});
    EXPECT_NEAR(pixelAt(depth, 2, 2).r, 0, 1);
    EXPECT_NEAR(pixelAt(depth, -2, 2).r, 191, 1);
    EXPECT_NEAR(pixelAt(draw(state, {.mode = ViewMode::Normals}), 0, 0).r, 127.5, 1);
    EXPECT_EQ(pixelAt(draw(state, {.mode = ViewMode::Normals}), 0, 0).g, 255);

    const Image wires = draw(state, {.mode = ViewMode::Wireframe}, 4);
    EXPECT_GT(std::max(pixelAt(wires, 0, -2.99f).b, pixelAt(wires, 0, -3.01f).b), 128);
    EXPECT_LT(pixelAt(wires, 0, -2).b, 100);

    // The map is 10.4 m wide where the view is 8.
    const Image map = draw(state, {.mode = ViewMode::ShadowMap});
    const Image packed = draw(state, {.mode = ViewMode::PackedShadowMap});
    EXPECT_LT(pixelAt(map, 1.5, 1.5).r, pixelAt(map, -1.5, 1.5).r);
    EXPECT_LT(pixelAt(map, -1.5, 1.5).r, pixelAt(map, 0, 0).r);
    EXPECT_EQ(pixelAt(map, 3.9f, 3.9f).r, 255);
    EXPECT_NEAR(pixelAt(packed, 0, 0).r + pixelAt(packed, 0, 0).g / 255.0, pixelAt(map, 0, 0).r, 0.6);
}

TEST_P(Frames, FrustaAreOutlined) {
    const SceneState state =
        stateOf(R"("projectors": {"p": {"position": [0.03125, 5, 0], "rotation": [90, 0, 0], "ortho_size": 2}})");
    const Image picture = draw(state, {.frusta = true});
    EXPECT_GT(pixelAt(picture, 2.03f, 0).b, 250);
    EXPECT_EQ(pixelAt(picture, 1, 0).b, 0);
}

}  // namespace
}  // namespace wavereel::test
