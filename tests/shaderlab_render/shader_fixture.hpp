#pragma once

#include <cmath>
#include <functional>
#include <string>

#include <gmock/gmock.h>
#include <glm/vec2.hpp>

#include "core/color.hpp"
#include "core/image.hpp"
#include "render/frame_plan.hpp"
#include "render/renderer.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {

/// The standard picture: 32 pixels across -4..4, seen along +Z with parallel rays, in gamma mode with no lights.
class Picture {
public:
    explicit Picture(Image image) : image_(std::move(image)) {}

    /// The pixel that holds this point of the view, from 0 to 1. Pixel centres lie at odd eighths.
    Color at(float x, float y) const;

    /// The largest difference, in steps of 1/255, from the colour that a formula gives for each pixel's centre.
    float errorFrom(const std::function<glm::vec3(float x, float y)>& formula) const;

private:
    Image image_;
};

testing::Matcher<Color> shows(glm::vec3 color, float steps = 1.5f);
testing::Matcher<Color> shows(float grey, float steps = 1.5f);

inline const glm::vec3 red{1, 0, 0};
inline const glm::vec3 green{0, 1, 0};

/// What `returnUv` shows at a point of the standard picture.
inline glm::vec3 uvColor(float x, float y) {
    return {x / 8 + 0.5f, y / 8 + 0.5f, 0};
}

inline const std::string returnUv = "return float4(i.uv, 0, 1);";
inline const std::string mainTexture = R"(_MainTex ("", 2D) = "white" {})";
inline const std::string transparent = R"(Tags { "Queue" = "Transparent" } )";

/// It slants so that a shadow lies 2 to the right of a caster at z = -2.
inline const std::string sun = R"(lights.sun={"direction": [1, 0, 1], "shadows": {"resolution": 256}})";
inline const float sunlit = std::sqrt(0.5f);
inline const std::string caster =
    R"(objects.caster={"mesh": "quad", "scale": 2, "position": [-1, 0, -2], "material": "c"})";

class ShaderTest : public testing::Test {
protected:
    /// The hardware's, unless TEST_IN_COMPUTE is set: CTest runs these tests both ways.
    static Raster testedRaster();

    /// Shared by all tests.
    static Renderer& renderer(Raster raster = testedRaster());

    /// Fails a test that made a pipeline while recording, or that left a view to the other rasteriser.
    void TearDown() override;

    /// `settings` are PATH=VALUE changes to a scene whose object "o", of material "m", fills the picture at z = 0.
    /// "m" has the shader "m.shader".
    Picture draw(const std::vector<std::string>& settings = {}, double time = 0, const View& view = {});

    /// That scene's frame, as `draw` plans it.
    FramePlan frameOf(const std::vector<std::string>& settings, double time = 0, const View& view = {});

    /// Why that scene is refused.
    std::string refusal(const std::vector<std::string>& settings);

    /// Writes NAME.shader around the inside of a SubShader.
    void writeShader(const std::string& name, const std::string& subShader, const std::string& properties = "",
                     const std::string& after = "") const;

    /// `colorAt` takes uv.
    void writeImage(const std::string& name, Size size, const std::function<Color(glm::vec2)>& colorAt) const;

    /// A pass whose fragment function has this body. It sees `i.uv`, `i.world`, `i.normal` and `i.screen`.
    static std::string pass(const std::string& body, const std::string& commands = "", const std::string& globals = "");

    TempFolder folder;
    bool needsHardware = false;

private:
    std::vector<std::shared_ptr<const void>> scenes_;  ///< Simulations refer to theirs.
    RenderStats before_ = renderer().stats();
};

}  // namespace wavereel::test
