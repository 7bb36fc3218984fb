#pragma once

// Draws a scene's file with its depth, normal, id and motion passes, and reads a frame's planes by place.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "assets/asset_cache.hpp"
#include "film/reel.hpp"
#include "render/drawing_fixture.hpp"

namespace wavereel::test {

constexpr AovSet everyAov{true, true, true, true};
constexpr float skyDepth = 1e10f;

/// At ten frames a second and 16 pixels a metre, the pixels a frame for each metre a second.
constexpr float aovPace = 1.6f;

struct AovPixel {
    float depth = 0;
    glm::vec3 normal{0};
    std::string name;  ///< Empty for the id 0.
    glm::vec2 motion{0};
    glm::ivec3 color{0};
};

struct AovFrame {
    std::vector<AovPixel> pixels;

    const AovPixel& at(float x, float y) const {
        return pixels.at(static_cast<int>((4 - y) / viewPixel) * viewSide + static_cast<int>((x + 4) / viewPixel));
    }

    /// Calls `check` with the place of every fifth pixel's centre, until it fails.
    void forEach(const std::function<void(float x, float y, const AovPixel&)>& check) const {
        for (int index = 0; index < std::ssize(pixels) && !testing::Test::HasFailure(); index += 5) {
            const int row = index / viewSide;
            const float x = (static_cast<float>(index % viewSide) + 0.5f) * viewPixel - 4;
            const float y = 4 - (static_cast<float>(row) + 0.5f) * viewPixel;
            SCOPED_TRACE(fmt::format("at {}, {}", x, y));
            check(x, y, pixels[index]);
        }
    }
};

MATCHER_P2(LiesNear, wanted, reach, "") {
    for (int axis = 0; axis < arg.length(); ++axis) *result_listener << arg[axis] << " for " << wanted[axis] << "; ";
    return glm::distance(arg, wanted) <= reach;
}

inline auto movesBy(float x, float y, float reach = 2e-3f) {
    return LiesNear(glm::vec2(x, y), reach);
}

inline std::string aovScene(const std::string& keys) {
    return R"({"output": {"size": [128, 128], "fps": 10, "duration": 2, "samples": 1, "color_space": "gamma"},
               "camera": {"position": [0, 0, -10], "ortho_size": 4, "far": 40}, "background": [0, 0, 0], )" +
           keys + "}";
}

/// Its vertex function does `moves` to `v`, and its fragment function, which sees `i.uv`, has the body `shades`.
inline std::string aovShader(const std::string& moves, const std::string& shades = "return 1;",
                             const std::string& state = "", const std::string& globals = "") {
    return fmt::format(R"(Shader "m" {{ SubShader {{ Pass {{ {} CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "UnityCG.cginc"
        struct V {{ float4 at : SV_POSITION; float2 uv : TEXCOORD0; }};
        {}
        V vert(appdata_base v) {{ {} V o; o.at = UnityObjectToClipPos(v.vertex); o.uv = v.texcoord; return o; }}
        float4 frag(V i) : SV_Target {{ {} }}
        ENDCG }} }} }})",
                       state, globals, moves, shades);
}

inline const std::string shadedQuad = R"("materials": {"m": {"shader": "m.shader"}},
                                  "objects": {"o": {"mesh": "quad", "scale": 4, "material": "m"}})";

class AovTest : public DrawingTest {
protected:
    Reel open(const std::string& text, const std::vector<std::string>& sets = {}, AovSet aovs = everyAov) {
        InputFiles inputs;
        Diagnostics warnings;
        return {writeFile("main.json", text), {.sets = sets, .aovs = aovs}, assets_, inputs, warnings};
    }

    static AovFrame planesOf(const FramePlan& plan) {
        const auto pending = sharedRenderer(GetParam()).submit(plan, PixelFormat::Rgb);
        const FrameView view = pending->wait();
        const auto& [depth, normal, id, motion] = view.aovs;
        std::map<uint32_t, std::string> names{{0, ""}};
        for (const auto& [name, number] : *plan.objectIds) names[number] = name;
        AovFrame frame;
        for (size_t at = 0; at < view.size.area(); ++at) {
            frame.pixels.push_back({depth[at],
                                    {normal[3 * at], normal[3 * at + 1], normal[3 * at + 2]},
                                    names.at(id[at]),
                                    {motion[2 * at], motion[2 * at + 1]},
                                    {view.bytes[3 * at], view.bytes[3 * at + 1], view.bytes[3 * at + 2]}});
        }
        return frame;
    }

    AovFrame planesOf(const std::string& keys, const std::vector<std::string>& sets = {}, double time = 0) {
        return planesOf(open(aovScene(keys), sets).plan(time));
    }

    /// For a `--set`, whose files are not relative to the scene.
    std::string materialOf(const std::string& shader) {
        return fmt::format(R"({{"shader": "{}"}})", writeFile(hashOf(shader).hex() + ".shader", shader));
    }

private:
    AssetCache assets_;
};

}  // namespace wavereel::test
