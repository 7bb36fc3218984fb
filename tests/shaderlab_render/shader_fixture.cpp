#include "shaderlab_render/shader_fixture.hpp"

#include <cstdlib>
#include <map>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "media/picture/png.hpp"
#include "scene/evaluation/evaluate.hpp"
#include "scene/load.hpp"

namespace wavereel::test {
namespace {

constexpr int side = 32;

std::map<Raster, std::unique_ptr<Renderer>> renderers;

/// The validation layer must see the devices closed before its own statics go.
class RendererCloser : public testing::Environment {
    void TearDown() override { renderers.clear(); }
};
const auto* const closer = testing::AddGlobalTestEnvironment(new RendererCloser);

constexpr std::string_view standardScene = R"({
    "output": {"size": [32, 32], "samples": 1, "color_space": "gamma"},
    "camera": {"position": [0, 0, -10], "ortho_size": 4, "near": 1, "far": 21},
    "ambient": {"intensity": 0},
    "lights": {},
    "materials": {"m": {"shader": "m.shader"}},
    "objects": {"o": {"mesh": {"shape": "quad", "size": 8}, "material": "m"}}
})";

/// Unlike `--set`, this may add a named entry.
void applySetting(Json& document, const std::string& setting, Diagnostics& diagnostics) {
    const size_t equals = setting.find('=');
    Json* value = &document;
    for (size_t start = 0, end = 0; start < equals; start = end + 1) {
        end = std::min(setting.find('.', start), equals);
        const std::string key = setting.substr(start, end - start);
        if (value->find(key) == nullptr)
            value->items.push_back({.type = Json::Type::Object, .key = key, .source = document.source});
        value = value->find(key);
    }
    const std::string key = value->key;
    *value = parseJson(setting.substr(equals + 1), *document.source, diagnostics);
    value->key = key;
}

float largestOf(glm::vec3 value) {
    return std::max({value.x, value.y, value.z});
}

}  // namespace

Color Picture::at(float x, float y) const {
    const uint8_t* pixel = image_.at(static_cast<int>((x + 4) * side / 8), static_cast<int>((4 - y) * side / 8));
    return Color(pixel[0], pixel[1], pixel[2], pixel[3]) / 255.0f;
}

float Picture::errorFrom(const std::function<glm::vec3(float, float)>& formula) const {
    float error = 0;
    for (int pixel = 0; pixel < side * side; ++pixel) {
        const glm::vec2 point = (glm::vec2(pixel % side, pixel / side) + 0.5f) * 8.0f / float{side} - 4.0f;
        const glm::vec3 wanted = glm::clamp(formula(point.x, point.y), 0.0f, 1.0f);
        error = std::max(error, 255 * largestOf(glm::abs(glm::vec3(at(point.x, point.y)) - wanted)));
    }
    return error;
}

testing::Matcher<Color> shows(glm::vec3 color, float steps) {
    const auto channel = [&](const char* name, int index) {
        return testing::ResultOf(
            name, [index](const Color& seen) { return seen[index]; }, testing::FloatNear(color[index], steps / 255));
    };
    return testing::AllOf(channel("red", 0), channel("green", 1), channel("blue", 2));
}

testing::Matcher<Color> shows(float grey, float steps) {
    return shows(glm::vec3(grey), steps);
}

Raster ShaderTest::testedRaster() {
    return std::getenv("TEST_IN_COMPUTE") != nullptr ? Raster::Compute : Raster::Hardware;
}

Renderer& ShaderTest::renderer(Raster raster) {
    std::unique_ptr<Renderer>& shared = renderers[raster];
    if (shared == nullptr) shared = std::make_unique<Renderer>(RendererOptions{.raster = raster});
    return *shared;
}

void ShaderTest::TearDown() {
    const RenderStats after = renderer().stats();
    EXPECT_EQ(after.pipelinesMadeWhileRecording, before_.pipelinesMadeWhileRecording);
    if (testedRaster() == Raster::Compute && !needsHardware) {
        EXPECT_EQ(after.raster.hardwareViews, before_.raster.hardwareViews)
            << testing::PrintToString(after.raster.hardwareReasons);
    }
}

Picture ShaderTest::draw(const std::vector<std::string>& settings, double time, const View& view) {
    return Picture(renderer().render(frameOf(settings, time, view)));
}

FramePlan ShaderTest::frameOf(const std::vector<std::string>& settings, double time, const View& view) {
    AssetCache assets;
    InputFiles inputs;
    Diagnostics diagnostics;
    Json document = parseJson(standardScene, {.name = "scene.json", .folder = folder.path()}, diagnostics);
    for (const std::string& setting : settings) applySetting(document, setting, diagnostics);
    const auto scene = loadSceneJson(std::move(document), {assets, inputs, diagnostics});
    scenes_.push_back(scene);

    FramePlan plan{.size = scene->output.size, .transparent = scene->transparent};
    plan.panels.push_back(
        {.instants = {evaluate(*scene, time)}, .view = view, .samples = scene->output.samples, .size = plan.size});
    return plan;
}

std::string ShaderTest::refusal(const std::vector<std::string>& settings) {
    try {
        draw(settings);
    } catch (const InputError& failure) {
        return failure.what();
    }
    return "it was drawn";
}

void ShaderTest::writeShader(const std::string& name, const std::string& subShader, const std::string& properties,
                             const std::string& after) const {
    folder.write(name + ".shader", fmt::format("Shader \"{}\" {{ Properties {{ {} }} SubShader {{\n{}\n}} {} }}", name,
                                               properties, subShader, after));
}

void ShaderTest::writeImage(const std::string& name, Size size, const std::function<Color(glm::vec2)>& colorAt) const {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const Color color =
                colorAt((glm::vec2(x, size.height - 1 - y) + 0.5f) / glm::vec2(size.width, size.height));
            for (int channel = 0; channel < 4; ++channel)
                image.at(x, y)[channel] = static_cast<uint8_t>(std::lround(255 * color[channel]));
        }
    }
    folder.write(name, encodePng(image.view()));
}

std::string ShaderTest::pass(const std::string& body, const std::string& commands, const std::string& globals) {
    return fmt::format(R"(Pass {{ {}
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "UnityCG.cginc"
        {}
        struct Pixel {{ float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 world : TEXCOORD1; float3 normal : NORMAL;
                        float4 screen : TEXCOORD2; UNITY_FOG_COORDS(3) }};
        Pixel vert(appdata_base v) {{
        #ifdef MOVE
            MOVE;
        #endif
            Pixel o;
            o.pos = UnityObjectToClipPos(v.vertex);
            o.uv = v.texcoord;
            o.world = mul(unity_ObjectToWorld, v.vertex);
            o.normal = UnityObjectToWorldNormal(v.normal);
            o.screen = ComputeScreenPos(o.pos);
            UNITY_TRANSFER_FOG(o, o.pos);
            return o;
        }}
        fixed4 frag(Pixel i) : SV_Target {{ {} }}
        ENDCG }})",
                       commands, globals, body);
}

}  // namespace wavereel::test
