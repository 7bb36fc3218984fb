#include "render/drawing_fixture.hpp"

#include <map>

#include <fmt/format.h>

#include "assets/asset_cache.hpp"
#include "media/picture/png.hpp"
#include "scene/evaluation/evaluate.hpp"
#include "scene/load.hpp"

namespace wavereel::test {
namespace {

std::map<DrawingPath, std::unique_ptr<Renderer>> renderers;

/// The validation layer must see the devices closed before its own statics go.
class RendererCloser : public ::testing::Environment {
    void TearDown() override { renderers.clear(); }
};
const auto* const closer = ::testing::AddGlobalTestEnvironment(new RendererCloser);

}  // namespace

::testing::AssertionResult shows(const Image& picture, const Expectation& expected, float steps) {
    int compared = 0;
    int wrong = 0;
    float worst = 0;
    std::string account;
    for (int row = 0; row < picture.size.height; ++row) {
        for (int column = 0; column < picture.size.width; ++column) {
            const float x = (static_cast<float>(column) + 0.5f) * viewPixel - 4;
            const float y = 4 - (static_cast<float>(row) + 0.5f) * viewPixel;
            const std::optional<glm::vec3> color = expected(x, y);
            if (!color) continue;
            const glm::vec3 wanted = 255.0f * glm::clamp(*color, 0.0f, 1.0f);
            const uint8_t* found = picture.at(column, row);
            const glm::vec3 errors = glm::abs(glm::vec3(found[0], found[1], found[2]) - wanted);
            const float error = std::max({errors.r, errors.g, errors.b});
            ++compared;
            if (error <= steps) continue;
            ++wrong;
            if (error <= worst) continue;
            worst = error;
            account = fmt::format("at ({}, {}) it is {},{},{} and should be {:.1f},{:.1f},{:.1f}", x, y, found[0],
                                  found[1], found[2], wanted.r, wanted.g, wanted.b);
        }
    }
    if (compared == 0) return ::testing::AssertionFailure() << "no pixel was compared";
    if (wrong == 0) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << wrong << " of " << compared << " pixels are wrong; " << account;
}

::testing::AssertionResult showsOnly(const Image& picture, glm::vec3 color, float steps) {
    return shows(picture, [&](float, float) { return color; }, steps);
}

glm::ivec4 pixelAt(const Image& picture, float x, float y) {
    const uint8_t* bytes = picture.at(static_cast<int>((x + 4) / viewPixel), static_cast<int>((4 - y) / viewPixel));
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

int largestDifference(const Image& a, const Image& b) {
    int largest = 0;
    for (size_t index = 0; index < a.rgba.size(); ++index)
        largest = std::max(largest, std::abs(a.rgba[index] - b.rgba.at(index)));
    return largest;
}

Renderer& sharedRenderer(DrawingPath path) {
    const RendererOptions options{.raster = path == DrawingPath::Compute ? Raster::Compute : Raster::Hardware,
                                  .tuning = path == DrawingPath::Hardware ? Tuning::Software : Tuning::Gpu};
    std::unique_ptr<Renderer>& renderer = renderers[path];
    if (renderer == nullptr) renderer = std::make_unique<Renderer>(options);
    return *renderer;
}

void DrawingTest::TearDown() {
    const RenderStats after = sharedRenderer(GetParam()).stats();
    EXPECT_EQ(after.raster.computeViews > before_.raster.computeViews, GetParam() == DrawingPath::Compute);
    EXPECT_EQ(after.pipelinesMadeWhileRecording, before_.pipelinesMadeWhileRecording);
}

SceneState DrawingTest::stateOf(const std::string& keys, const std::vector<std::string>& sets, double time) {
    const std::string text = R"({"output": {"color_space": "gamma"},
        "camera": {"position": [0, 10, 0], "rotation": [90, 0, 0], "ortho_size": 4, "far": 40},)" +
                             std::string(keys.find("\"lights\"") == std::string::npos ? R"("lights": {},)" : "") +
                             keys + "}";
    LoadOptions options;
    for (const std::string& set : sets) options.overrides.push_back(parseOverride(set));
    AssetCache assets;
    InputFiles inputs;
    Diagnostics diagnostics;
    return evaluate(*loadSceneText(text, {"scene.json", folder_.path()}, {assets, inputs, diagnostics}, options), time);
}

FramePlan DrawingTest::frameOf(const SceneState& state, const View& view, int samples) {
    const Size size{viewSide, viewSide};
    return {.size = size,
            .transparent = state.transparent,
            .panels = {{.instants = {state}, .view = view, .samples = samples, .size = size}}};
}

Image DrawingTest::draw(const SceneState& state, const View& view, int samples) {
    return sharedRenderer(GetParam()).render(frameOf(state, view, samples));
}

std::string DrawingTest::writeTexture(const std::string& name, Size size,
                                      const std::function<glm::vec4(float u, float v)>& texel) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const glm::vec2 place = (glm::vec2(x, y) + 0.5f) / glm::vec2(size.width, size.height);
            const glm::vec4 color = glm::round(255.0f * texel(place.x, 1 - place.y));
            for (int channel = 0; channel < 4; ++channel)
                image.at(x, y)[channel] = static_cast<uint8_t>(color[channel]);
        }
    }
    folder_.write(name, encodePng(image.view()));
    return (folder_.path() / name).string();
}

std::string pathName(const ::testing::TestParamInfo<DrawingPath>& info) {
    return std::array{"Hardware", "HardwareAsOnGpu", "Compute"}[static_cast<size_t>(info.param)];
}

}  // namespace wavereel::test
