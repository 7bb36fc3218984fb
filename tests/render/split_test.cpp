// A frame in many submissions has the bytes of the same frame in one.

#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

class Split : public DrawingTest {
protected:
    /// Returns the number of submissions.
    static int64_t expectSameBytes(const FramePlan& frame, int split, PixelFormat format = PixelFormat::Rgba) {
        Renderer& whole = sharedRenderer(GetParam());
        const int64_t before = whole.stats().submissions;
        const std::unique_ptr<PendingFrame> expected = whole.submit(frame, format);
        const FrameView wanted = expected->wait();
        EXPECT_EQ(whole.stats().submissions, before + 1);

        Renderer splitting({.raster = GetParam() == DrawingPath::Compute ? Raster::Compute : Raster::Hardware,
                            .timePasses = true,
                            .tuning = GetParam() == DrawingPath::Hardware ? Tuning::Software : Tuning::Gpu,
                            .split = split});
        EXPECT_TRUE(std::ranges::equal(splitting.submit(frame, format)->wait().bytes, wanted.bytes));
        return splitting.stats().submissions;
    }

    SceneState busyScene() {
        writeTexture("holes.png", {16, 16}, [](float u, float v) { return glm::vec4(u, v, 1, u * v > 0.2f); });
        return stateOf(R"x("background": {"top": [0.1, 0.2, 0.4], "bottom": [0.5, 0.2, 0]},
            "lights": {"sun": {"direction": [1, -2, 1], "shadows": {"mode": "soft", "resolution": 128}},
                       "lamp": {"type": "spot", "position": [0, 6, 0], "rotation": [90, 0, 0], "shadows": {"resolution": 64}}},
            "materials": {"sea": {"waves": [{"amplitude": 0.2, "frequency": 3}]},
                          "leaf": {"blend": "cutout", "textures": [{"file": "holes.png"}]},
                          "glass": {"blend": "alpha", "color": [1, 0.3, 0.2, 0.3], "cull": "none"}},
            "objects": {"sea": {"mesh": {"shape": "plane", "size": 7, "segments": 48}, "material": "sea"},
                        "leaf": {"mesh": {"shape": "plane", "size": 5, "segments": 1}, "material": "leaf", "position": [0, 1, 0]},
                        "glass": {"mesh": {"shape": "sphere", "size": 2, "segments": [12, 6]}, "material": "glass",
                                  "count": 9, "position": ["0.5*i - 2", "2 + 0.1*i", "sin(i)"]}})x");
    }
};

INSTANTIATE_ON_EVERY_PATH(Split);

TEST_P(Split, EachPassOfAHeavyFrameGoesByItself) {
    // The budget holds a few passes of this picture.
    const SceneState state = stateOf(R"("objects": {"o": {"mesh": {"shape": "plane", "size": 7, "segments": 1}}})");
    const int64_t submissions = expectSameBytes(frameOf(state, {}, 64), 400);
    EXPECT_GE(submissions, 12);
    EXPECT_LE(submissions, 17);
}

TEST_P(Split, ADrawStaysInsideAMapsWindow) {
    const SceneState state = stateOf(R"("lights": {"sun": {"direction": [1, -2, 1], "shadows": {"resolution": 512}}},
        "objects": {"floor": {"mesh": "plane"}, "o": {"mesh": "cube", "position": [3, -0.8, -3], "scale": 2},
                    "beam": {"mesh": "cube", "position": [3, 1, 0], "scale": [1, 1, 30]}})");
    EXPECT_GT(expectSameBytes(frameOf(state), 100000), 10);
}

TEST_P(Split, MapsDrawsAndDispatchesGoInPieces) {
    FramePlan frame = frameOf(busyScene(), {}, 8);
    frame.size = frame.panels[0].size = {202, 150};
    frame.sprites.push_back({.origin = {10, 20}, .size = {100, 80}, .tint = {0, 1, 0, 0.5f}, .rotation = 0.3f});
    EXPECT_GT(expectSameBytes(frame, 20000, PixelFormat::Yuv420), 100);
}

}  // namespace
}  // namespace wavereel::test
