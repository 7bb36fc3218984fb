#include <cmath>

#include <fmt/format.h>

#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(Particles);

using glm::vec2;
using glm::vec3;

/// An emitter "p" of opaque white squares.
std::string emitterScene(const std::string& keys, const std::string& others = "") {
    return fmt::format(R"("materials": {{"m": {{"type": "unlit"}}}}, {} "particles": {{"p": {{"material": "m", {}}}}})",
                       others, keys);
}

constexpr const char* oneParticle = R"("bursts": [[0, 1]], "lifetime": 10, "speed": 0, )";

Expectation rectangleAt(vec2 center, vec2 sides, vec3 color = vec3(1)) {
    return [=](float x, float y) {
        return either(insideBox(x - center.x, y - center.y, sides.x / 2, sides.y / 2), 0.1f, color, vec3(0));
    };
}

/// The centres of the pixels that are not black.
std::vector<vec2> litPoints(const Image& picture) {
    std::vector<vec2> points;
    for (int y = 0; y < viewSide; ++y) {
        for (int x = 0; x < viewSide; ++x) {
            if (picture.at(x, y)[0] > 0) points.push_back((vec2(x, viewSide - 1 - y) + 0.5f) * viewPixel - 4.0f);
        }
    }
    return points;
}

TEST_P(Particles, FlyUnderGravityAndDrag) {
    // The last two lie on either side of where the kernel changes from a series to the closed form.
    for (const double drag : {0.0, 1e-5, 0.19, 0.21, 3.0}) {
        const double age = 1.25;
        const double coasted = drag == 0 ? age : -std::expm1(-drag * age) / drag;
        const double fallen = drag == 0 ? age * age / 2 : (age - coasted) / drag;
        const std::string scene = emitterScene(fmt::format(
            R"("bursts": [[0.5, 1]], "size": 1, "position": [-2, 0, 0], "velocity": [3, 7, 0], "gravity": 1, "drag": {})",
            drag));
        EXPECT_TRUE(shows(draw(scene, {fromFront}, 0.5 + age),
                          rectangleAt({3 * coasted - 2, 7 * coasted - 9.81 * fallen}, vec2(1))))
            << drag;
    }
}

TEST_P(Particles, LastFromBirthToLifetimeAboveTheFloor) {
    const std::string scene = emitterScene(R"("bursts": [[1, 1]], "lifetime": 2, "size": 1, "velocity": [0, -1, 0])");
    EXPECT_TRUE(showsOnly(draw(scene, {fromFront}, 0.99), vec3(0)));
    EXPECT_TRUE(shows(draw(scene, {fromFront}, 1), rectangleAt({0, 0}, vec2(1))));
    EXPECT_TRUE(shows(draw(scene, {fromFront, "particles.p.floor=-1.6"}, 2.5), rectangleAt({0, -1.5}, vec2(1))));
    EXPECT_TRUE(showsOnly(draw(scene, {fromFront, "particles.p.floor=-1.4"}, 2.5), vec3(0)));
    EXPECT_TRUE(showsOnly(draw(scene, {fromFront}, 3), vec3(0)));
}

TEST_P(Particles, ARateSpacesThemEvenlyAfterAnyTime) {
    const std::string scene = emitterScene(R"("rate": 1, "lifetime": 3, "size": 0.5, "velocity": [1, 0, 0])");
    for (const double time : {3.0, 1e7}) {
        EXPECT_TRUE(shows(draw(scene, {fromFront}, time), [](float x, float y) {
            const float nearest = std::clamp(std::floor(x), 0.0f, 2.0f) + 0.5f;
            return either(insideBox(x - nearest, y, 0.25f, 0.25f), 0.1f, vec3(1), vec3(0));
        })) << time;
    }
}

TEST_P(Particles, StayBehindAMovingParentUnlessLocal) {
    const std::string scene = emitterScene(R"("bursts": [[1, 1]], "speed": 0, "size": 0.5, "parent": "cart")",
                                           R"("objects": {"cart": {"position": ["t", 1, 0], "scale": 2}},)");
    EXPECT_TRUE(shows(draw(scene, {fromFront}, 2.5), rectangleAt({1, 1}, vec2(1))));
    EXPECT_TRUE(shows(draw(scene, {fromFront, R"(particles.p.space="local")"}, 2.5), rectangleAt({2.5, 1}, vec2(1))));
    EXPECT_TRUE(shows(draw(scene, {fromFront, "particles.p.inherit_velocity=0.5"}, 2), rectangleAt({1.5, 1}, vec2(1))));
}

TEST_P(Particles, ComeFromEveryCopyOfTheirParent) {
    const std::string scene = emitterScene(
        R"("bursts": [[1, 1]], "speed": 0, "size": 1, "parent": "carts", "position": [0, 0, 2], "color": [1, "i", 0])",
        R"("objects": {"carts": {"count": 2, "position": ["t", 0, 0], "rotation": [0, "180*i", 0]}},)");
    EXPECT_TRUE(shows(draw(scene, {}, 2.5), [](float x, float y) {
        return y > 0 ? rectangleAt({1, 2}, vec2(1), {1, 0, 0})(x, y) : rectangleAt({1, -2}, vec2(1), {1, 1, 0})(x, y);
    }));
}

TEST_P(Particles, SizeAndColourFollowTheirRamps) {
    const std::string scene = emitterScene(std::string(oneParticle) + R"("size": 2, "color": [1, 1, 0.5],
        "size_over_life": [1, 3], "color_over_life": [[0.2, "#ff0000"], [0.6, "#00ffff"]])");
    EXPECT_TRUE(shows(draw(scene, {}, 0), rectangleAt({0, 0}, vec2(2), {1, 0, 0})));
    EXPECT_TRUE(shows(draw(scene, {}, 5), rectangleAt({0, 0}, vec2(4), {0.25, 0.75, 0.375})));
    EXPECT_TRUE(shows(draw(scene, {}, 7.5), rectangleAt({0, 0}, vec2(5), {0, 1, 0.5})));
}

TEST_P(Particles, AreSoftDotsByDefault) {
    const auto dot = [](float x, float y) { return grey(std::pow(std::max(1 - (x * x + y * y) / 9, 0.0f), 2)); };
    EXPECT_TRUE(shows(draw(R"("particles": {"p": {"bursts": [[0, 1]], "size": 6}})"), dot, 3));
    EXPECT_TRUE(shows(
        draw(emitterScene(std::string(oneParticle) + R"("size": 6)"), {R"(materials.m.blend="additive")"}), dot, 3));
}

TEST_P(Particles, FaceAsTheyAreTold) {
    const std::string scene = emitterScene(std::string(oneParticle) + R"("size": 2, "proportions": [2, 1, 1])");
    const std::string below = R"(camera={"position": [0, -10, 0], "rotation": [-90, 0, 0], "ortho_size": 4})";
    const std::string slanted = R"(camera={"position": [0, 8.660254, -5], "look_at": [0, 0, 0], "ortho_size": 4})";
    const Expectation whole = rectangleAt({0, 0}, {4, 2});
    EXPECT_TRUE(shows(draw(scene, {slanted}), whole));
    EXPECT_TRUE(shows(draw(scene, {slanted, "particles.p.angle=90"}), rectangleAt({0, 0}, {2, 4})));
    EXPECT_TRUE(shows(draw(scene, {slanted, "particles.p.angle=90", "particles.p.pivot=[-0.25, 0, 0]"}),
                      rectangleAt({0, 1}, {2, 4})));
    EXPECT_TRUE(shows(draw(scene, {slanted, "particles.p.spin=450"}, 9), rectangleAt({0, 0}, {2, 4})));
    EXPECT_TRUE(shows(draw(scene, {slanted, R"(particles.p.facing="upright")"}), rectangleAt({0, 0}, {4, 1})));
    EXPECT_TRUE(shows(draw(scene, {R"(particles.p.facing="up")"}), whole));
    EXPECT_TRUE(shows(draw(scene, {below, R"(particles.p.facing="up")"}), whole));
    EXPECT_TRUE(shows(draw(scene, {fromFront, R"(particles.p.facing="emitter")", "particles.p.rotation=[0, 120, 0]"}),
                      rectangleAt({0, 0}, {2, 2})));
}

TEST_P(Particles, StretchBackAlongWhatTheCameraSeesOfTheirVelocity) {
    const std::string scene = emitterScene(R"("bursts": [[0, 1]], "size": 1, "velocity": [0, 2, 5], "stretch": 1.5)");
    EXPECT_TRUE(shows(draw(scene, {fromFront}, 1), rectangleAt({0, 0.5}, {1, 4})));
}

TEST_P(Particles, MeshesAreLitAndCastShadows) {
    const std::string lit =
        R"("ambient": {"intensity": 0}, "lights": {"sun": {"direction": [1, -1, 0], "shadows": "hard"}},
        "objects": {"floor": {"mesh": "plane"}},
        "particles": {"p": {"bursts": [[0, 1]], "speed": 0, "mesh": "cube", "size": 1, "position": [-2, 3, 0]}})";
    const Image picture = draw(lit);
    EXPECT_NEAR(pixelAt(picture, -2, 0).r, 255 * std::sqrt(0.5), 2);
    EXPECT_EQ(pixelAt(picture, 1, 0).r, 0);
    EXPECT_NEAR(pixelAt(picture, 3, 0).r, 255 * std::sqrt(0.5), 2);
    EXPECT_GT(pixelAt(draw(lit, {"particles.p.cast_shadows=false"}), 1, 0).r, 170);
}

TEST_P(Particles, AFlipbookPlaysFromTheTopLeft) {
    writeTexture("sheet.png", {3, 2}, [](float u, float v) { return glm::vec4(u, v, 0, 1); });
    const std::string scene =
        R"("materials": {"m": {"type": "unlit", "textures": {"file": "sheet.png", "filter": "nearest"}}},
        "particles": {"p": {"material": "m", "bursts": [[0, 1]], "lifetime": 10, "speed": 0, "size": 2,
                            "flipbook": {"grid": [3, 2]}}})";
    const auto frameAt = [&](double time, const std::vector<std::string>& sets = {}) {
        const glm::ivec4 texel = pixelAt(draw(scene, sets, time), 0.3f, -0.3f);
        return texel.r * 3 / 256 + (texel.g > 128 ? 0 : 3);
    };
    EXPECT_EQ(frameAt(0), 0);
    EXPECT_EQ(frameAt(7.5), 4);
    EXPECT_EQ(frameAt(7.5, {"particles.p.flipbook.cycles=2"}), 3);
    EXPECT_EQ(frameAt(2.1, {"particles.p.flipbook.fps=2", "particles.p.flipbook.first=3"}), 4);
}

TEST_P(Particles, ATrailLiesAlongThePathAndNeverBeforeBirth) {
    const std::string scene = emitterScene(R"("bursts": [[0, 1]], "lifetime": 9, "size": 1, "proportions": [0, 0, 0],
        "position": [-3, 0, 0], "velocity": [1, 0, 0],
        "trail": {"duration": 4, "material": "m", "width": [2], "color": ["#ff0000", "#0000ff"]})");
    for (const float time : {2.0f, 6.0f}) {
        const float length = std::min(time, 4.0f);
        EXPECT_TRUE(shows(draw(scene, {fromFront}, time), [&](float x, float y) {
            const float along = (time - 3 - x) / length;
            return either(insideBox((along - 0.5f) * length, y, length / 2, 1), 0.1f, {1 - along, 0, along}, vec3(0));
        }));
    }
}

TEST_P(Particles, ShapesAreFilledEvenly) {
    const auto pointsOf = [&](const std::string& shape, double time = 0) {
        const std::string keys = fmt::format(R"("bursts": [[0, 2000]], "size": {}, "shape": {})", viewPixel, shape);
        return litPoints(draw(emitterScene(keys), {fromFront}, time));
    };
    const auto shareWithin = [](const std::vector<vec2>& points, float radius) {
        const auto inside = std::ranges::count_if(points, [&](vec2 point) { return glm::length(point) < radius; });
        return static_cast<double>(inside) / static_cast<double>(points.size());
    };
    const std::vector<vec2> disc = pointsOf(R"({"type": "circle", "radius": 3.8})");
    EXPECT_EQ(shareWithin(disc, 3.9f), 1);
    EXPECT_NEAR(shareWithin(disc, 1.9f), 0.25, 0.03);
    EXPECT_NEAR(shareWithin(pointsOf(R"({"type": "sphere", "radius": 3.8})"), 1.9f), 1 - std::pow(0.75, 1.5), 0.04);
    EXPECT_EQ(shareWithin(pointsOf(R"({"type": "circle", "radius": 2, "thickness": 0})", 1), 2.9f), 0);

    // A cone's particles lie on a cap of a sphere, whose rim is half its radius.
    const std::vector<vec2> cap = pointsOf(R"({"type": "cone", "radius": 0, "angle": 30})", 1.9);
    EXPECT_EQ(shareWithin(cap, 1.01f), 1);
    EXPECT_LT(shareWithin(cap, 0.85f), 0.9);
    for (const vec2 point :
         pointsOf(R"({"type": "box", "size": [4, 1, 1], "rotation": [0, 0, 90], "position": [1, 0, 0]})"))
        ASSERT_GT(insideBox(point.x - 1, point.y, 0.5f, 2), -viewPixel);
}

TEST_P(Particles, WanderWithinTheirDistance) {
    const std::string scene = emitterScene(R"("bursts": [[0, 300]], "speed": 0, "lifetime": 9, "wander": 2)");
    EXPECT_LE(litPoints(draw(scene)).size(), 4);
    float farthest = 0;
    for (const vec2 point : litPoints(draw(scene, {}, 5)))
        farthest = std::max({farthest, std::abs(point.x), std::abs(point.y)});
    EXPECT_GT(farthest, 1.5);
    EXPECT_LT(farthest, 2.1);
}

// They are solid and blended, so the last one drawn is all that shows, and a depth test says which that should be.
TEST_P(Particles, BlendFarToNearWhateverTheirNumber) {
    for (const int count : {2, 700, 1025, 5000}) {
        const std::string scene = emitterScene(fmt::format(R"("bursts": [[0, {}]], "mesh": "quad", "size": 0.6,
            "shape": {{"type": "box", "size": [{}, 7, 7]}}, "color": ["#ff0000", "#00ffff"])",
                                                           count, count > 2 ? 7 : 0));
        EXPECT_LE(largestDifference(draw(scene, {fromFront, R"(materials.m.blend="alpha")"}), draw(scene, {fromFront})),
                  1)
            << count;
    }
}

// Likewise. Emitters of one material are sorted together, and those of two are ordered in each pixel.
TEST_P(Particles, OfTwoEmittersBlendFarToNear) {
    const std::string cloud =
        R"("bursts": [[0, 60]], "mesh": "quad", "speed": 0, "shape": {"type": "box", "size": [6, 6, 6]})";
    const std::string scene = fmt::format(R"("materials": {{"m": {{"type": "unlit"}}, "n": {{"type": "unlit"}}}},
        "particles": {{"p": {{"material": "m", "size": 1.5, "color": "#f00", {0}}},
                       "q": {{"material": "m", "size": 1, "size_over_life": [2], "color": "#00f", {0}}}}})",
                                          cloud);
    const Image solid = draw(scene, {fromFront});
    std::vector<std::string> sets{fromFront, R"(materials.m.blend="alpha")", R"(materials.n.blend="alpha")"};
    EXPECT_LE(largestDifference(draw(scene, sets), solid), 1);
    sets.emplace_back(R"(particles.q.material="n")");
    EXPECT_LE(largestDifference(draw(scene, sets), solid), 1);
}

// Over one pixel, they would use up the rounds that lavapipe allows a kernel's loops.
TEST_P(Particles, ACrowdIsDrawnToItsLast) {
    const std::string scene = emitterScene(R"("bursts": [[0, 40000], [1, 1]], "mesh": "quad", "speed": 0, "size": 0.125,
        "sort": "age", "color": ["t", 1, 0])");
    const std::vector<std::string> blended{fromFront, R"(materials.m.blend="alpha")"};
    EXPECT_EQ(pixelAt(draw(scene, blended, 1.5), 0, 0).r, 255);
    EXPECT_EQ(pixelAt(draw(scene, blended, 2.5), 0, 0).r, 255);  // Alone.
}

// One particle has risen out of the pond, one lies on it, and one is still under it.
TEST_P(Particles, AreDrawnOnTheirOwnSideOfASheet) {
    const std::string scene = R"("objects": {"pond": {"mesh": "plane", "material": "water"}}, "materials": {
        "m": {"type": "unlit", "blend": "alpha"}, "water": {"type": "unlit", "blend": "alpha", "color": "#00000080"}},
        "particles": {"p": {"material": "m", "mesh": "quad", "facing": "camera", "size": 1, "lifetime": 9,
            "bursts": [[0, 1], [1, 1], [2, 1]], "position": [-4, -2, 0], "velocity": [2, 1, 0]}})";
    const Image picture = draw(scene, {}, 3);
    EXPECT_EQ(pixelAt(picture, 2, 0).r, 255);
    EXPECT_EQ(pixelAt(picture, 0, 0).r, 255);
    EXPECT_NEAR(pixelAt(picture, -2, 0).r, 127, 2);

    const Image clear = draw(scene, {R"(materials.water={"transmission": 1, "ior": 1, "color": [0.5, 1, 1]})"}, 3);
    EXPECT_EQ(pixelAt(clear, 2, 0).r, 255);
    EXPECT_NEAR(pixelAt(clear, -2, 0).r, 127, 4);
}

TEST_P(Particles, CanBlendOldestFirst) {
    const std::string scene = emitterScene(R"("bursts": [[0, 1], [1, 1]], "mesh": "quad", "size": 2,
        "velocity": [0, 0, -1], "color": ["t", 1, 0])");
    const std::vector<std::string> blended{fromFront, R"(materials.m.blend="alpha")"};
    EXPECT_EQ(pixelAt(draw(scene, blended, 1.5), 0, 0).r, 0);
    EXPECT_EQ(pixelAt(draw(scene, {blended[0], blended[1], R"(particles.p.sort="age")"}, 1.5), 0, 0).r, 255);
}

}  // namespace
}  // namespace wavereel::test
