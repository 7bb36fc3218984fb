// The depth, normal and id passes, and what all passes have in common.

#include "render/aov_fixture.hpp"

namespace wavereel::test {
namespace {

class Aovs : public AovTest {};

INSTANTIATE_ON_EVERY_PATH(Aovs);

TEST_P(Aovs, ASlantedPlaneInPerspectiveAndTheSkyBeyondIt) {
    const AovFrame frame = planesOf(R"("objects": {"floor": {"mesh": "plane", "position": [0, -2, 0], "scale": 2}})",
                                    {R"(camera={"position": [0, 0, -10], "fov": 90})"});
    frame.forEach([](float, float y, const AovPixel& pixel) {
        if (y > -0.3f) {
            EXPECT_EQ(pixel.depth, skyDepth);
            EXPECT_EQ(pixel.normal, glm::vec3(0));
            EXPECT_EQ(pixel.name, "");
        } else if (y < -1) {
            EXPECT_NEAR(pixel.depth, -8 / y, 5e-3);
            EXPECT_THAT(pixel.normal, LiesNear(glm::vec3(0, 1, 0), 1e-4f));
            EXPECT_EQ(pixel.name, "floor");
        }
        EXPECT_THAT(pixel.motion, movesBy(0, 0, 1e-4f));
    });
}

TEST_P(Aovs, NormalsAreInTheWorldAndFaceTheCamera) {
    planesOf(R"("objects": {"ball": {"mesh": {"shape": "sphere", "size": 8, "segments": [96, 48]}}})",
             {R"(camera={"position": [10, 0, 0], "look_at": [0, 0, 0], "ortho_size": 4})"})
        .forEach([](float x, float y, const AovPixel& pixel) {
            if (std::hypot(x, y) > 3.5f) return;
            const float out = std::sqrt(16 - x * x - y * y);
            EXPECT_THAT(pixel.normal, LiesNear(glm::vec3(out, y, x) / 4.0f, 3e-3f));
            EXPECT_NEAR(pixel.depth, 10 - out, 0.02);
        });
    const AovFrame behind = planesOf(R"("materials": {"m": {"cull": "none"}},
        "objects": {"o": {"mesh": "quad", "rotation": [0, 180, 0], "material": "m"}})");
    EXPECT_THAT(behind.at(0, 0).normal, LiesNear(glm::vec3(0, 0, -1), 1e-4f));
}

TEST_P(Aovs, IdsLineUpWithTheColourAndTellAlikeObjectsApart) {
    writeFile("m.shader", aovShader("v.vertex.x += 0.3 * v.vertex.y;",
                                    "clip(0.4 - length(i.uv - 0.5)); return float4(0, 1, 0, 1);"));
    writeTexture("holes.png", {2, 1}, [](float u, float) { return glm::vec4(0, 0, 1, u < 0.5f); });
    const AovFrame frame = planesOf(R"(
        "materials": {"red": {"type": "unlit", "color": [1, 0, 0]}, "m": {"shader": "m.shader"},
                      "holed": {"type": "unlit", "blend": "cutout", "textures": [{"file": "holes.png", "filter": "nearest"}]}},
        "objects": {"left": {"mesh": "sphere", "material": "red", "scale": 3, "position": [-2, 0, 2]},
                    "right": {"mesh": "sphere", "material": "red", "scale": 3, "position": [2, 0, 2]},
                    "disc": {"mesh": "quad", "material": "m", "scale": 4, "position": [1, 1, 0]},
                    "half": {"mesh": "quad", "material": "holed", "scale": 3, "rotation": [0, 0, 20], "position": [-2, -1, -1]}})");
    std::map<std::string, int> counts;
    for (size_t index = 0; index < frame.pixels.size(); ++index) {
        const AovPixel& pixel = frame.pixels[index];
        const char* ball = index % viewSide < viewSide / 2 ? "left" : "right";
        ASSERT_EQ(pixel.name, pixel.color.r > 0   ? ball
                              : pixel.color.g > 0 ? "disc"
                              : pixel.color.b > 0 ? "half"
                                                  : "")
            << index;
        ++counts[pixel.name];
    }
    EXPECT_EQ(counts.size(), 5);
}

TEST_P(Aovs, BlendedThingsCountWhereTheyAreHalfOpaque) {
    const std::string keys = R"("materials": {"m": {"type": "unlit", "blend": "alpha", "color": [1, 1, 1, 0.6]}},
        "objects": {"o": {"mesh": "quad", "scale": 4, "material": "m"}, "wall": {"mesh": "quad", "scale": 8, "position": [0, 0, 1]}})";
    EXPECT_EQ(planesOf(keys).at(0, 0).name, "o");
    EXPECT_EQ(planesOf(keys, {"materials.m.color=[1,1,1,0.4]"}).at(0, 0).name, "wall");
    EXPECT_EQ(planesOf(keys, {"materials.m.blend=additive"}).at(0, 0).name, "wall");

    const auto withShader = [&](const std::string& shades, const std::string& blend) {
        return planesOf(keys, {"materials.m=" + materialOf(aovShader("", shades, "ZWrite Off Blend " + blend))});
    };
    const AovFrame ramp = withShader("return float4(1, 1, 1, i.uv.x);", "SrcAlpha OneMinusSrcAlpha");
    EXPECT_EQ(ramp.at(-0.1f, 0).name, "wall");
    EXPECT_NEAR(ramp.at(-0.1f, 0).depth, 11, 1e-4);
    EXPECT_EQ(ramp.at(0.1f, 0).name, "o");
    EXPECT_EQ(withShader("return 1;", "One One").at(0, 0).name, "wall");
}

TEST_P(Aovs, AShadersOwnDepthCounts) {
    std::string shader = aovShader("", "clip(i.uv.x - 0.5); depth = 0.5; return 1;");
    shader.replace(shader.find("frag(V i"), 8, "frag(V i, out float depth : SV_Depth");
    writeFile("m.shader", shader);
    const AovFrame frame = planesOf(R"("materials": {"m": {"shader": "m.shader"}}, "objects": {
        "o": {"mesh": "quad", "scale": 4, "material": "m"}, "wall": {"mesh": "quad", "scale": 8, "position": [0, 0, 15]}})",
                                    {"camera.near=0"});
    EXPECT_EQ(frame.at(1, 0).name, "o");
    EXPECT_NEAR(frame.at(1, 0).depth, 20, 1e-3);
    EXPECT_EQ(frame.at(-1, 0).name, "wall");
}

TEST_P(Aovs, ShadersThatChooseTheirDepthsKeepToTheirOwnPixels) {
    std::string shader =
        aovShader("", "clip(_Side * (i.uv.x - 0.5) + 0.1); depth = 0.5 + 0.1 * _Side; return 1;", "", "float _Side;");
    shader.replace(shader.find("frag(V i"), 8, "frag(V i, out float depth : SV_Depth");
    writeFile("m.shader", shader);
    const AovFrame frame = planesOf(R"(
        "materials": {"l": {"shader": "m.shader", "properties": {"_Side": -1}},
                      "r": {"shader": "m.shader", "properties": {"_Side": 1}}},
        "objects": {"left": {"mesh": "quad", "scale": 4, "material": "l", "position": [0, "t", 0]},
                    "right": {"mesh": "quad", "scale": 4, "material": "r"}})");
    EXPECT_EQ(frame.at(-1, 0).name, "left");
    EXPECT_THAT(frame.at(-1, 0).motion, movesBy(0, aovPace));
    EXPECT_EQ(frame.at(0, 0).name, "right") << "the nearer of the two";
    EXPECT_EQ(frame.at(1, 0).name, "right");
    EXPECT_THAT(frame.at(1, 0).motion, movesBy(0, 0));
}

TEST_P(Aovs, HolesShowWhatLiesInTheirOwnPlane) {
    writeTexture("holes.png", {2, 1}, [](float u, float) { return glm::vec4(0, 0, 1, u < 0.5f); });
    std::string shader = aovShader("", "return i.uv.x < 0.5;", "ZWrite Off Blend SrcAlpha OneMinusSrcAlpha");
    writeFile("m.shader", shader.insert(shader.find("Pass"), R"(Tags { "Queue" = "Transparent" } )"));
    for (const char* material :
         {R"({"blend": "cutout", "textures": [{"file": "holes.png"}]})", R"({"shader": "m.shader"})"}) {
        const AovFrame frame = planesOf(R"("objects": {"wall": {"mesh": "quad", "scale": 8},
            "sign": {"mesh": "quad", "scale": 4, "material": "m"}}, "materials": {"m": )" +
                                        std::string(material) + "}");
        EXPECT_EQ(frame.at(-1, 0).name, "sign") << material;
        EXPECT_EQ(frame.at(1, 0).name, "wall") << material;
    }
}

TEST_P(Aovs, AShutterChangesNothingInThem) {
    const std::string keys = R"("objects": {"o": {"mesh": "sphere", "scale": 3, "position": ["8 * t", 0, 0]}})";
    const AovFrame sharp = planesOf(keys, {}, 0.1);
    planesOf(keys, {"output.shutter=1", "output.samples=8"}, 0.1).forEach([&](float x, float y, const AovPixel& pixel) {
        EXPECT_EQ(pixel.depth, sharp.at(x, y).depth);
        EXPECT_EQ(pixel.motion, sharp.at(x, y).motion);
    });
}

TEST_P(Aovs, ViewsFillTheirOwnParts) {
    const AovFrame frame = planesOf(R"("objects": {"wall": {"mesh": "quad", "scale": 20}},
        "views": [{}, {"set": {"objects.wall.position": ["t", 0, 5]}}, {"rect": [0, 0, 0.25, 0.25], "mode": "shadow_map"}])");
    EXPECT_NEAR(frame.at(-2, 0).depth, 10, 1e-4);
    EXPECT_NEAR(frame.at(2, 0).depth, 15, 1e-4);
    EXPECT_THAT(frame.at(2, 0).motion, movesBy(aovPace, 0));
    EXPECT_EQ(frame.at(-3, 3).depth, skyDepth);
}

TEST_P(Aovs, AFilmsShotsKeepTheirOwnMotionAndFadeAtTheHalf) {
    writeFile("a.json", aovScene(R"("objects": {"a": {"mesh": "quad", "scale": 9, "position": ["t", 0, 0]}})"));
    writeFile("b.json", aovScene(R"("objects": {"b": {"mesh": "quad", "scale": 9}})"));
    const Reel film = open(R"({"output": {"size": [128, 128], "fps": 10}, "shots": [
        {"scene": "a.json", "to": 1, "fade": 0.5}, {"scene": "b.json", "to": 1}, {"scene": "a.json", "to": 1, "fade": 0.5}]})");
    EXPECT_EQ(planesOf(film.plan(0.1)).at(0, 0).name, "a") << "a fade from black";
    EXPECT_THAT(planesOf(film.plan(0.9)).at(0, 0).motion, movesBy(aovPace, 0)) << "the frame before a cut";
    EXPECT_EQ(planesOf(film.plan(1.7)).at(0, 0).name, "b");
    EXPECT_EQ(planesOf(film.plan(1.8)).at(0, 0).name, "a");
}

TEST_P(Aovs, OnlyThoseAskedForAreFilledAndTheColourStaysAsItIs) {
    const std::string scene = aovScene(R"("objects": {"o": {"mesh": "quad", "scale": 9, "rotation": [45, 0, 0]}})");
    const std::vector<std::string> tall{"output.size=[5, 600]"};
    const auto plain = sharedRenderer(GetParam()).submit(open(scene, tall, {}).plan(0), PixelFormat::Rgb);
    const auto deep = sharedRenderer(GetParam()).submit(open(scene, tall, {.depth = true}).plan(0), PixelFormat::Rgb);
    const AovPlanes planes = deep->wait().aovs;
    EXPECT_TRUE(plain->wait().aovs.depth.empty() && planes.normal.empty() && planes.id.empty() &&
                planes.motion.empty());
    EXPECT_TRUE(std::ranges::equal(plain->wait().bytes, deep->wait().bytes));
    ASSERT_EQ(planes.depth.size(), 3000);
    for (const int row : {100, 511, 512, 530}) EXPECT_NEAR(planes.depth[5 * row + 2], 14 - (row + 0.5) / 75, 1e-3);
}

}  // namespace
}  // namespace wavereel::test
