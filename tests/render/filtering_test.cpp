#include <numbers>

#include <fmt/format.h>

#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(Filters);

/// Its texture has a texel a pixel before any tiling.
const std::string stripedFloor = R"("materials": {"m": {"type": "unlit", "textures": [{"file": "stripes.png"}]}},
    "objects": {"o": {"material": "m", "mesh": {"shape": "plane", "size": 16, "segments": 1}}})";

/// Red has a period of 16 texels along u, and green one of 2 along v.
glm::vec4 stripesAt(float u, float v) {
    return {0.5f + 0.5f * std::sin(32 * std::numbers::pi_v<float> * u), static_cast<int>(256 * v) % 2, 0, 1};
}

TEST_P(Filters, AveragesAlongAPixelsFootprintAndNotAcrossIt) {
    writeTexture("stripes.png", {256, 256}, stripesAt);
    for (const float degrees : {0.0f, 35.0f, 90.0f}) {
        const SceneState state = stateOf(stripedFloor, {"materials.m.textures.0.tiling=[1,16]",
                                                        fmt::format("objects.o.rotation=[0,{},0]", degrees)});
        const float turn = glm::radians(degrees);
        const auto sharp = [&](float x, float z) {
            return glm::vec3(stripesAt((x * std::cos(turn) - z * std::sin(turn)) / 16, 0).r, 0.5, 0);
        };
        EXPECT_TRUE(shows(draw(state), sharp, 4)) << degrees;
    }
    EXPECT_TRUE(showsOnly(
        draw(stripedFloor, {"materials.m.textures.0.tiling=[1,16]", "materials.m.textures.0.filter=trilinear"}),
        {0.5, 0.5, 0}, 2));
}

TEST_P(Filters, BlursRatherThanAliasesPastTheLastTap) {
    writeTexture("stripes.png", {256, 256}, stripesAt);
    EXPECT_TRUE(showsOnly(draw(stripedFloor, {"materials.m.textures.0.tiling=[1,301]"}), {0.5, 0.5, 0}, 2));
}

TEST_P(Filters, KeepsAPlainColourWhereTheNumberOfTapsChanges) {
    writeTexture("stripes.png", {256, 256}, [](float, float) { return glm::vec4(0.4, 0.4, 0.4, 1); });
    EXPECT_TRUE(showsOnly(
        draw(stripedFloor + R"(, "background": [0.4, 0.4, 0.4])",
             {R"(camera={"position": [0, 0.5, -7], "rotation": [15, 10, 0]})", "materials.m.textures.0.tiling=20"}),
        grey(0.4)));
}

TEST_P(Filters, IsTrilinearOnWhatFacesTheCamera) {
    writeTexture("stripes.png", {256, 256}, stripesAt);
    for (const std::string tiling : {"0.3", "4", "[0.2,0.9]"}) {
        const std::string set = "materials.m.textures.0.tiling=" + tiling;
        EXPECT_LE(largestDifference(draw(stripedFloor, {set}),
                                    draw(stripedFloor, {set, "materials.m.textures.0.filter=trilinear"})),
                  1)
            << tiling;
    }
}

TEST_P(Filters, TilesOfAnAtlasShowNothingOfTheirNeighbours) {
    writeTexture("atlas.png", {2, 1}, [](float u, float) { return glm::vec4(u > 0.5, u < 0.5, 0, 1); });
    const SceneState state = stateOf(R"x("background": "#00ff00", "materials": {"m": {"type": "unlit",
            "textures": [{"file": "atlas.png", "tiling": [0.498, 1], "offset": [0.001, 0], "filter": "nearest"}]}},
        "objects": {"o": {"mesh": {"shape": "plane", "size": 1, "segments": 1}, "material": "m", "count": 100,
                          "position": ["i % 10 - 5", 0, "floor(i / 10) - 5"]}})x",
                                     {R"(camera={"position": [1.3, 1.5, -6], "look_at": [0, 0, 0]})"});
    for (const int samples : {4, 12, 64}) EXPECT_TRUE(showsOnly(draw(state, {}, samples), {0, 1, 0}, 0)) << samples;
}

TEST_P(Filters, SamplesAndSmallTrianglesDoNotMoveATexture) {
    // A step is a sixteenth of a pixel. A pixel that only some passes find on an edge may be off by two.
    writeTexture("ramp.png", {256, 1}, [](float u, float) { return glm::vec4(u, 0, 0, 1); });
    const SceneState state =
        stateOf(R"("materials": {"m": {"type": "unlit", "textures": [{"file": "ramp.png", "tiling": 8}]}},
        "objects": {"o": {"material": "m", "mesh": {"shape": "plane", "size": 8, "segments": 93}}})");
    const auto ramp = [](float x, float) -> std::optional<glm::vec3> {
        const float u = x - std::floor(x);
        return u > 0.1f && u < 0.9f ? std::optional(glm::vec3(u, 0, 0)) : std::nullopt;
    };
    for (const int samples : {4, 8, 12, 20, 32}) EXPECT_TRUE(shows(draw(state, {}, samples), ramp, 3)) << samples;
}

}  // namespace
}  // namespace wavereel::test
