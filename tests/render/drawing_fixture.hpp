#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "render/frame_plan.hpp"
#include "render/renderer.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {

/// Both standard cameras see -4..4 each way. From above, a picture's y is the world's z.
constexpr int viewSide = 128;
constexpr float viewPixel = 8.0f / viewSide;
constexpr const char* fromFront = R"(camera={"position": [0, 0, -10], "ortho_size": 4, "far": 40})";

/// The colour, from 0 to 1, that a point of the standard view should have; nothing where any will do.
using Expectation = std::function<std::optional<glm::vec3>(float x, float y)>;

/// Whether every pixel is within `steps` of 255 of what is expected of it.
::testing::AssertionResult shows(const Image& picture, const Expectation& expected, float steps = 2);
::testing::AssertionResult showsOnly(const Image& picture, glm::vec3 color, float steps = 1);

/// A pixel's bytes, by its place in the standard view.
glm::ivec4 pixelAt(const Image& picture, float x, float y);

int largestDifference(const Image& a, const Image& b);

inline glm::vec3 grey(double value) {
    return glm::vec3(static_cast<float>(value));
}

/// Positive inside a box around the origin, by the distance to its nearest side.
inline float insideBox(float x, float y, float halfWidth, float halfHeight) {
    return std::min(halfWidth - std::abs(x), halfHeight - std::abs(y));
}

/// `inside` or `outside` by the sign of a distance, and nothing within `pixels` of the edge.
inline std::optional<glm::vec3> either(float distance, float pixels, glm::vec3 inside, glm::vec3 outside) {
    if (std::abs(distance) < pixels * viewPixel) return std::nullopt;
    return distance > 0 ? inside : outside;
}

/// A way through the renderer. Between them, the tests take on any device the branches that every device takes.
enum class DrawingPath { Hardware, HardwareAsOnGpu, Compute };

/// One renderer for each path serves all tests, so that pipelines are compiled once.
Renderer& sharedRenderer(DrawingPath path);

/// Draws small scenes, once on each path.
class DrawingTest : public ::testing::TestWithParam<DrawingPath> {
protected:
    /// Fails a test that its path's rasteriser had no part in, or that made a pipeline while recording.
    void TearDown() override;

    /// `keys` go into a scene that is seen from above, in gamma mode, with one sample, and has no lights unless they
    /// name some. `sets` then change it, as `--set` does.
    SceneState stateOf(const std::string& keys, const std::vector<std::string>& sets = {}, double time = 0);

    static Image draw(const SceneState& state, const View& view = {}, int samples = 1);
    Image draw(const std::string& keys, const std::vector<std::string>& sets = {}, double time = 0) {
        return draw(stateOf(keys, sets, time));
    }

    static FramePlan frameOf(const SceneState& state, const View& view = {}, int samples = 1);

    /// Writes a PNG for scenes to name. `texel` gets uv, with v upwards. Returns its path, which a `--set` needs.
    std::string writeTexture(const std::string& name, Size size,
                             const std::function<glm::vec4(float u, float v)>& texel);

    std::string writeFile(const std::string& name, std::string_view text) { return folder_.write(name, text); }

private:
    TempFolder folder_;
    RenderStats before_ = sharedRenderer(GetParam()).stats();
};

std::string pathName(const ::testing::TestParamInfo<DrawingPath>& info);

// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a type.
#define INSTANTIATE_ON_EVERY_PATH(Fixture)                                                                       \
    INSTANTIATE_TEST_SUITE_P(                                                                                    \
        , Fixture, ::testing::Values(DrawingPath::Hardware, DrawingPath::HardwareAsOnGpu, DrawingPath::Compute), \
        pathName)

#define ON_EVERY_PATH(Suite)   \
    using Suite = DrawingTest; \
    INSTANTIATE_ON_EVERY_PATH(Suite)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace wavereel::test
