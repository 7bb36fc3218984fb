#include <numbers>

#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(Mirrors);

/// From 45 degrees above, a picture's y is the world's (y + z) / root 2.
const std::string slanted = R"(camera={"position": [0, 10, -10], "look_at": [0, 0, 0], "ortho_size": 4, "far": 60})";
const std::string throughLens = R"(camera={"position": [1, 3, -7], "look_at": [0, 0, 0], "fov": 60})";
constexpr float root2 = std::numbers::sqrt2_v<float>;

/// A red card, from 1 to 3 across and up, stands over a perfect mirror. Anything else goes in `more`.
std::string cardOverMirror(const std::string& more = "") {
    return R"("materials": {"m": {"metallic": 1, "reflection": "planar"}, "red": {"type": "unlit", "color": "#f00", "cull": "none"},
                            "sharp": {"metallic": 1, "reflection": "planar"}},
        "objects": {"floor": {"mesh": {"shape": "plane", "size": 40, "segments": 1}, "material": "m"},
                    "card": {"mesh": {"shape": "quad", "size": 2}, "material": "red", "position": [2, 2, 0]})" +
           more + "}";
}

std::optional<glm::vec3> cardAndImage(float x, float y) {
    return either(insideBox(x - 2, std::abs(y) - root2, 1, 1 / root2), 1, {1, 0, 0}, grey(0));
}

int pixelsThatDiffer(const Image& a, const Image& b) {
    int count = 0;
    for (size_t index = 0; index < a.rgba.size(); index += 4) count += std::abs(a.rgba[index] - b.rgba[index]) > 3;
    return count;
}

TEST_P(Mirrors, ShowWhatIsInFrontAndNothingFromBehind) {
    const std::string sunken = R"(, "sunken": {"mesh": "sphere", "material": "red", "position": [-2, -1, 0]})";
    EXPECT_TRUE(shows(draw(cardOverMirror(sunken), {slanted}), cardAndImage));
    // Of a card that stands half in the mirror, only the upper half has an image.
    EXPECT_TRUE(shows(draw(cardOverMirror(), {slanted, "objects.card.position=[2,0.5,0]"}), [](float x, float y) {
        return either(insideBox(x - 2, y, 1, 1.5f / root2), 1, {1, 0, 0}, grey(0));
    }));
}

TEST_P(Mirrors, MatchAMirroredCopyInPerspectiveAndFog) {
    const std::string fog = R"(fog={"mode": "exp", "density": 0.1, "color": "#808080"})";
    const std::string keys = cardOverMirror(R"(, "twin": {"mesh": {"shape": "quad", "size": 2}, "material": "red",
        "position": [2, -2, 0]})");
    const Image twin = draw(keys, {throughLens, fog, "objects.floor.cast_shadows=only"});
    EXPECT_GT(pixelsThatDiffer(twin, Image(twin.size)), 1000);
    EXPECT_LT(pixelsThatDiffer(draw(keys, {throughLens, fog}), twin), 4);
    // Level waves take the way of bent rays, which must end at the same places.
    EXPECT_LT(pixelsThatDiffer(draw(keys, {throughLens, fog, R"(materials.m.waves=[{"amplitude": 0}])"}), twin), 4);
}

TEST_P(Mirrors, AreSofterButInPlaceAtASmallerScale) {
    const std::string half = "materials.m.reflection_scale=0.5";
    const Image soft = draw(cardOverMirror(), {slanted, half});
    EXPECT_GT(pixelsThatDiffer(soft, draw(cardOverMirror(), {slanted})), 20);
    EXPECT_TRUE(shows(soft, [](float x, float y) {
        return either(insideBox(x - 2, std::abs(y) - root2, 1, 1 / root2), 3, {1, 0, 0}, grey(0));
    }));
    const std::string sharp = R"(, "sharp": {"mesh": "plane", "position": [-30, 0, 0], "material": "sharp"})";
    EXPECT_EQ(pixelsThatDiffer(draw(cardOverMirror(sharp), {slanted, half}), draw(cardOverMirror(), {slanted})), 0);
}

TEST_P(Mirrors, WorkFromBelowAndOnASlab) {
    EXPECT_TRUE(shows(draw(cardOverMirror(), {slanted, "camera.position=[0,-10,-10]", "materials.m.cull=none",
                                              "objects.card.position=[2,-2,0]"}),
                      cardAndImage));
    EXPECT_TRUE(shows(draw(cardOverMirror(), {slanted, "objects.floor.mesh=cube", "objects.floor.scale=[40,1,40]",
                                              "objects.floor.position=[0,-0.5,0]"}),
                      cardAndImage));
}

TEST_P(Mirrors, EachCopyHasItsOwnPlane) {
    // The right half of the floor is a metre lower, which takes its image two metres down.
    const Image picture = draw(cardOverMirror(), {slanted, "objects.floor.count=2", "objects.floor.mesh.size=[8,40]",
                                                  R"(objects.floor.position=["8*i - 2", "-i", 0])"});
    EXPECT_TRUE(shows(picture, [](float x, float y) -> std::optional<glm::vec3> {
        if (y > 0 || std::abs(x - 2) < viewPixel) return std::nullopt;
        return either(insideBox(x - 2, y + (x < 2 ? 1 : 2) * root2, 1, 1 / root2), 1, {1, 0, 0}, grey(0));
    }));
}

TEST_P(Mirrors, WeighByFresnel) {
    const auto reflected = [&](const std::string& camera, const std::string& ior) {
        return pixelAt(draw(cardOverMirror() + R"(, "background": "#fff")",
                            {camera, "materials.m.metallic=0", "materials.m.color=#000", "materials.m.ior=" + ior}),
                       -2, 0)
                   .g /
               255.0;
    };
    const auto schlick = [](double ior, double cosine) {
        return std::lerp(std::pow((ior - 1) / (ior + 1), 2), 1, std::pow(1 - cosine, 5));
    };
    EXPECT_NEAR(reflected(slanted, "1.5"), schlick(1.5, 1 / root2), 0.02);
    EXPECT_NEAR(reflected(slanted, "3"), schlick(3, 1 / root2), 0.02);
    EXPECT_NEAR(reflected(R"(camera={"position": [0, 1, -10], "look_at": [0, 0, 0], "ortho_size": 0.5})", "1.5"),
                schlick(1.5, 0.0995), 0.06);
}

TEST_P(Mirrors, ShowShadows) {
    const std::string keys = cardOverMirror(R"(, "post": {"mesh": {"shape": "quad", "size": [0.5, 8]},
        "position": [1, 2, -1], "cast_shadows": "only"})") +
                             R"(, "ambient": {"intensity": 0}, "lights": {"sun": {"direction": [1, 0, 1]}})";
    EXPECT_TRUE(
        shows(draw(keys, {slanted, "materials.red.type=lambert"}), [](float x, float y) -> std::optional<glm::vec3> {
            if (cardAndImage(x, y) != glm::vec3(1, 0, 0)) return std::nullopt;
            return either(0.25f - std::abs(x - 2), 2, grey(0), {1 / root2, 0, 0});
        }));
}

TEST_P(Mirrors, BendRaysByHowFarTheyGo) {
    // A wall that grows redder to the right stands on a mirror whose normals all lean that way.
    const std::string ramp = writeTexture("ramp.png", {256, 1}, [](float u, float) { return glm::vec4(u, 0, 0, 1); });
    const std::string lean =
        writeTexture("lean.png", {1, 1}, [](float, float) { return glm::vec4(140, 127.5, 255, 255) / 255.0f; });
    const Image picture =
        draw(cardOverMirror(), {slanted, "materials.m.normal_map=" + lean, "materials.red.textures=" + ramp,
                                "objects.card.mesh.size=[8,16]", "objects.card.position=[0,0,0]"});
    const glm::vec3 ray = glm::reflect(glm::vec3(0, -1, 1) / root2, glm::normalize(glm::vec3(25.0f / 255, 1, 0)));
    EXPECT_TRUE(shows(
        picture,
        [&](float x, float y) -> std::optional<glm::vec3> {
            if (y > -0.1f || std::abs(x) > 2.5f) return std::nullopt;
            return glm::vec3((x - root2 * y * ray.x / ray.z) / 8 + 0.5f, 0, 0);
        },
        3));
}

TEST_P(Mirrors, RoughnessBlursMoreWithDistance) {
    const Image picture = draw(cardOverMirror(), {slanted, "materials.m.roughness=0.25",
                                                  "objects.card.mesh.size=[4,16]", "objects.card.position=[2,0,0]"});
    const auto edgeWidth = [&](float y) {
        int pixels = 0;
        for (int column = -32; column < 32; ++column) {
            const int red = pixelAt(picture, static_cast<float>(column) * viewPixel, y).r;
            pixels += red > 15 && red < 205;
        }
        return pixels;
    };
    EXPECT_LT(3 * edgeWidth(-0.2f), 2 * edgeWidth(-3));
    EXPECT_GT(pixelAt(picture, 2, -3).r, 210);
    EXPECT_LT(pixelAt(picture, -2, -3).r, 15);
}

}  // namespace
}  // namespace wavereel::test
