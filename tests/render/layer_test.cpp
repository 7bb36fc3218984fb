// Blending in each pixel's own depth order.

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(Layers);

/// An unlit quad, turned about Y and seen from the front.
struct Sheet {
    glm::vec4 color;
    float turnDegrees = 0;
    glm::vec3 position{0};
    glm::vec2 size{40};
    std::string blend = "alpha";

    /// Its z where a ray meets it.
    std::optional<float> depthAt(glm::vec2 point) const {
        const glm::vec2 offset = point - glm::vec2(position);
        const float turn = glm::radians(turnDegrees);
        if (std::abs(offset.x) > size.x / 2 * std::cos(turn) || std::abs(offset.y) > size.y / 2) return std::nullopt;
        return position.z - offset.x * std::tan(turn);
    }
};

std::string sceneOf(const std::vector<Sheet>& sheets) {
    std::vector<std::string> materials;
    std::vector<std::string> objects;
    for (const auto& [color, turn, position, size, blend] : sheets) {
        const size_t index = objects.size();
        materials.push_back(fmt::format(R"("m{}": {{"type": "unlit", "blend": "{}", "color": [{}, {}, {}, {}]}})",
                                        index, blend, color.r, color.g, color.b, color.a));
        objects.push_back(fmt::format(R"("o{0}": {{"mesh": {{"shape": "quad", "size": [{1}, {2}]}}, "material": "m{0}",
                                         "rotation": [0, {3}, 0], "position": [{4}, {5}, {6}]}})",
                                      index, size.x, size.y, turn, position.x, position.y, position.z));
    }
    return fmt::format(R"("materials": {{{}}}, "objects": {{{}}})", fmt::join(materials, ","), fmt::join(objects, ","));
}

/// Over black. Nothing where two of them are too near to call.
std::optional<glm::vec3> traced(const std::vector<Sheet>& sheets, glm::vec2 point) {
    std::vector<std::pair<float, const Sheet*>> hits;
    for (const Sheet& sheet : sheets) {
        if (const auto depth = sheet.depthAt(point)) hits.emplace_back(*depth, &sheet);
    }
    std::ranges::sort(hits, std::greater());
    glm::vec3 color(0);
    for (size_t index = 0; index < hits.size(); ++index) {
        if (index > 0 && hits[index - 1].first - hits[index].first < 0.002f) return std::nullopt;
        const Sheet& sheet = *hits[index].second;
        color = glm::vec3(sheet.color) * sheet.color.a + color * (sheet.blend == "additive" ? 1 : 1 - sheet.color.a);
    }
    return color;
}

/// Each of Vulkan's standard samples, traced by itself.
Expectation tracedSamples(const std::vector<Sheet>& sheets, int samples) {
    return [=](float x, float y) -> std::optional<glm::vec3> {
        if (samples == 1) return traced(sheets, {x, y});
        glm::vec3 sum(0);
        for (const glm::vec2 eighths : {glm::vec2(-1, 3), {3, 1}, {-3, -1}, {1, -3}}) {
            const auto color = traced(sheets, glm::vec2(x, y) + eighths * viewPixel / 8.0f);
            if (!color) return std::nullopt;
            sum += *color / 4.0f;
        }
        return sum;
    };
}

/// Each crosses most of the others, somewhere inside a pixel.
std::vector<Sheet> fanOf(int count, float alpha) {
    std::vector<Sheet> sheets;
    for (int index = 0; index < count; ++index) {
        const float turn = 90.0f * static_cast<float>(index) / static_cast<float>(count) - 45;
        sheets.push_back({{index & 1, index >> 1 & 1, (index >> 2 & 1) ^ 1, alpha}, turn, {0, 0, std::sin(7 * index)}});
    }
    return sheets;
}

TEST_P(Layers, EachSampleHasItsOwnOrder) {
    std::vector<Sheet> sheets = fanOf(8, 0.5f);
    // Edges inside pixels: of a layer, and of a solid thing that cuts through them all.
    sheets[3].size = {40, 3 + 0.8 * viewPixel};
    sheets.push_back({{1, 1, 1, 1}, 70, {1, -2, 0}, {9.1, 2 + 1.2 * viewPixel}, "opaque"});
    for (const int samples : {1, 4})
        EXPECT_TRUE(shows(draw(stateOf(sceneOf(sheets), {fromFront}), {}, samples), tracedSamples(sheets, samples)));
}

TEST_P(Layers, TrianglesSmallerThanAPixelLeaveRoomForEight) {
    const std::vector<Sheet> sheets = fanOf(8, 0.4f);
    SceneState state = stateOf(sceneOf(sheets), {fromFront});
    const SceneState fine = stateOf(R"("objects": {"o": {"mesh": {"shape": "plane", "size": 1, "segments": 64}}})");
    auto mesh = std::make_shared<Mesh>(*fine.objects[0].mesh);
    for (glm::vec3& position : mesh->positions) position = {position.x, position.z, 0};
    mesh->bounds = {{-0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}};
    for (ObjectState& object : state.objects) object.mesh = mesh;
    const Expectation all = tracedSamples(sheets, 4);
    EXPECT_TRUE(shows(draw(state, {}, 4),
                      [&](float x, float y) { return insideBox(x, y, 0.3f, 0.45f) > 0 ? all(x, y) : std::nullopt; }));
}

TEST_P(Layers, PastThoseThatAreKeptTheFarthestBlendAsSorted) {
    // The sort is right for the sixty at the back, so the whole is.
    std::vector<Sheet> sheets = fanOf(4, 0.1f);
    for (int index = 0; index < 60; ++index)
        sheets.push_back({{index % 3 == 0, index % 3 == 1, index > 30, 0.1f}, 0, {0, 0, 6 + 0.1 * index}});
    sheets.push_back({{1, 1, 1, 0.1f}, 70, {0, 0, 13}, {1, 1}});
    sheets.push_back({{1, 0, 1, 0}, 80, {0, 0, 14}, {40, 1}});  // Unseen, but it tangles them all.
    // A target of bytes rounds after each of those that are not kept.
    EXPECT_TRUE(shows(draw(stateOf(sceneOf(sheets), {fromFront}), {}, 4), tracedSamples(sheets, 4), 3));
}

TEST_P(Layers, SheetsInOnePlaneDoNotFlicker) {
    // Two decals on a wall, all cut by a sheet that is not seen.
    const std::vector<Sheet> sheets{{{1, 0, 0, 0.5f}, 33, {0, 0, 0}, {7.3f, 7.7f}},
                                    {{0, 0, 1, 0.5f}, 33, {0, 0, 0}, {5.1f, 6.3f}},
                                    {{0, 1, 0, 0}, -40}};
    for (const char* camera : {fromFront, R"(camera={"position": [0, 0, -10], "fov": 40})"}) {
        EXPECT_TRUE(shows(draw(stateOf(sceneOf(sheets), {camera}), {}, 4), [](float x, float y) {
            return insideBox(x, y, 1.5, 2) > 0 ? std::optional(glm::vec3(0.25, 0, 0.5)) : std::nullopt;
        }));
    }
}

TEST_P(Layers, AddedLightBetweenThemIsDimmedByThoseInFront) {
    const std::vector<Sheet> sheets{{{1, 0, 0, 0.5f}, 30, {0, 0, 1}},
                                    {{0, 0.6f, 0, 1}, 0, {0, 0, 0}, {40, 40}, "additive"},
                                    {{0, 0, 1, 0.5f}, -30, {0, 0, -1}}};
    EXPECT_TRUE(shows(draw(stateOf(sceneOf(sheets), {fromFront}), {}, 4), tracedSamples(sheets, 4)));
}

TEST_P(Layers, AWideSheetBeneathLeavesASortedPaneBetweenItsNeighbours) {
    // The floor's middle is the nearest of all, though it lies behind them all.
    const std::string keys = R"("materials": {
            "red": {"type": "unlit", "blend": "alpha", "color": [1, 0, 0, 0.8]},
            "green": {"type": "unlit", "blend": "alpha", "color": [0, 1, 0, 0.8]},
            "pane": {"type": "unlit", "blend": "multiply", "color": [0.5, 0.5, 1]},
            "floor": {"type": "unlit", "blend": "alpha", "color": [1, 1, 1, 0.5]}},
        "objects": {"far": {"mesh": "quad", "material": "red", "position": [-0.7, 0, 3]},
                    "pane": {"mesh": {"shape": "quad", "size": [4, 2]}, "material": "pane"},
                    "near": {"mesh": "quad", "material": "green", "position": [0.6, 0, -2]},
                    "floor": {"mesh": {"shape": "plane", "size": 20}, "material": "floor", "position": [0, -1.2, -4]}})";
    const char* camera = R"(camera={"position": [0, 0.8, -7], "look_at": [0, 0, 0], "fov": 35})";
    EXPECT_LE(largestDifference(draw(keys, {camera}), draw(keys, {camera, "materials.floor.queue=2999"})), 1);
}

TEST_P(Layers, AQueueStillWins) {
    const std::string keys = sceneOf({{{1, 0, 0, 0.5f}, 30}, {{0, 0, 1, 0.5f}, -30}});
    EXPECT_TRUE(showsOnly(draw(keys, {fromFront, "materials.m0.queue=3001"}), {0.5, 0, 0.25}, 1.5));
}

TEST_P(Layers, AMeshShowsItsNearSideOverItsFarOne) {
    const std::string keys = R"("materials": {"m": {"type": "unlit", "blend": "alpha", "cull": "none",
            "height_ramp": {"from": -0.01, "to": 0.01, "colors": [[0, 0, 1, 0.5], [1, 0, 0, 0.5]]}}},
        "objects": {"o": {"mesh": {"shape": "cube", "size": [9, 0.02, 9]}, "material": "m", "scale": [1, 50, 1]}})";
    EXPECT_TRUE(showsOnly(draw(keys), {0.5, 0, 0.25}, 1.5));
    EXPECT_TRUE(showsOnly(draw(keys, {"objects.o.rotation=[180,0,0]"}), {0.25, 0, 0.5}, 1.5));
}

TEST_P(Layers, BandsLeaveNoSeams) {
    const std::vector<Sheet> sheets = fanOf(3, 0.5f);
    FramePlan frame = frameOf(stateOf(sceneOf(sheets), {fromFront}), {}, 4);
    frame.size = frame.panels[0].size = {803, 797};
    const Image picture = sharedRenderer(GetParam()).render(frame);
    int wrong = 0;
    for (const int column : {0, 401, 802}) {
        const float x = (static_cast<float>(column) - 401) * 8 / 797;
        for (int row = 0; row < 797; ++row) {
            const uint8_t* found = picture.at(column, row);
            wrong += glm::distance(glm::vec3(found[0], found[1], found[2]), 255.0f * *traced(sheets, {x, 0})) > 2;
        }
    }
    EXPECT_EQ(wrong, 0);
}

}  // namespace
}  // namespace wavereel::test
