#include "assets/image/image_edits.hpp"

#include <glm/geometric.hpp>

#include "assets/image/painting.hpp"
#include "assets/image_samples.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;

std::shared_ptr<const Texture> rowOfPixels(const std::vector<glm::vec4>& pixels) {
    return paintTexture("a", {static_cast<int>(pixels.size()), 1},
                        [&](glm::ivec2 at) { return pixels[at.x] / 255.0f; });
}

/// Red counts the pixels, from the top left.
std::shared_ptr<const Texture> countedPixels(Size size) {
    return paintTexture("a", size,
                        [&](glm::ivec2 at) { return glm::vec4((at.y * size.width + at.x) / 255.0, 0, 0, 1); });
}

Image flatEdit(const std::shared_ptr<const Texture>& texture, const ImageEdits& edits) {
    return editedStack({texture}, TextureKind::Flat, edits).at(0)->image;
}

TEST(ImageEdits, WhatChangesNothingMakesNoCopy) {
    const auto image = countedPixels({4, 2});
    const ImageEdits idle{.matte = true,
                          .dilate = true,
                          .powerOfTwo = PowerOfTwo::Nearest,
                          .maxSize = 4,
                          .channels = {Channel::R, Channel::G, Channel::B, Channel::One}};
    EXPECT_EQ(editedStack({image}, TextureKind::Flat, idle).at(0), image);
    EXPECT_TRUE(neededEdits(*image, TextureKind::Flat, idle) == ImageEdits());
}

TEST(ImageEdits, AreNeededOnlyWhereThereIsSomethingToChange) {
    const auto dilates = [](float alpha) {
        return neededEdits(*rowOfPixels({{1, 2, 3, alpha}, {4, 5, 6, 255}}), TextureKind::Flat, {.dilate = true})
            .dilate;
    };
    EXPECT_TRUE(dilates(0));
    EXPECT_FALSE(dilates(1));

    // The faces of all these have 4 pixels a side.
    for (const Size size : {Size(16, 12), Size(24, 4), Size(16, 8), Size(4, 4)}) {
        EXPECT_EQ(neededEdits(*countedPixels(size), TextureKind::Cube, {.maxSize = 4}).maxSize, 0);
        EXPECT_EQ(neededEdits(*countedPixels(size), TextureKind::Cube, {.maxSize = 3}).maxSize, 3);
    }
}

TEST(ImageEdits, AnImageOnEveryFaceIsEditedOnce) {
    const ImageStack faces = editedStack({countedPixels({4, 4})}, TextureKind::Cube, {.maxSize = 2});
    EXPECT_EQ(faces.at(0)->image.size, Size(2, 2));
    EXPECT_EQ(faces.at(5), faces[0]);
}

TEST(ImageEdits, ChannelsAreChosenAndInverted) {
    using enum Channel;
    const auto image = rowOfPixels({{10, 20, 60, 100}});
    EXPECT_THAT(flatEdit(image, {.channels = {A, OneMinusG, Zero, Grey}}).rgba, ElementsAre(100, 235, 0, 30));
}

TEST(ImageEdits, InvisiblePixelsTakeTheNearestColour) {
    const glm::vec4 clear(255, 0, 0, 0);
    const Image image = flatEdit(rowOfPixels({clear, {10, 0, 0, 1}, clear, clear, {20, 0, 0, 255}}), {.dilate = true});
    EXPECT_THAT(redsOf(image), ElementsAre(10, 10, 10, 20, 20));
    EXPECT_EQ(image.at(2, 0)[3], 0);
}

TEST(ImageEdits, TheMatteComesBack) {
    Texture texture = *rowOfPixels({{100, 0, 255, 51}});
    texture.hadMatte = true;
    EXPECT_THAT(flatEdit(std::make_shared<Texture>(texture), {.matte = true}).rgba, ElementsAre(224, 204, 255, 51));
}

TEST(ImageEdits, SidesAreRoundedAndThenHeld) {
    const auto sizeAfter = [](const ImageEdits& edits) { return flatEdit(countedPixels({13, 5}), edits).size; };
    EXPECT_EQ(sizeAfter({.powerOfTwo = PowerOfTwo::Nearest}), Size(16, 4));
    EXPECT_EQ(sizeAfter({.powerOfTwo = PowerOfTwo::Larger}), Size(16, 8));
    EXPECT_EQ(sizeAfter({.powerOfTwo = PowerOfTwo::Smaller}), Size(8, 4));
    EXPECT_EQ(sizeAfter({.powerOfTwo = PowerOfTwo::Nearest, .maxSize = 8}), Size(8, 2));
    EXPECT_EQ(sizeAfter({.maxSize = 8}), Size(8, 3));
}

TEST(ImageEdits, ResizingKeepsARampInPlace) {
    // New pixel n lies over the old ones from 3n to 3n + 2.
    const std::vector<int> reds = redsOf(flatEdit(countedPixels({30, 1}), {.maxSize = 10}));
    for (int pixel = 2; pixel < 8; ++pixel) EXPECT_EQ(reds.at(pixel), 3 * pixel + 1);
}

TEST(ImageEdits, SmoothBumpsSpreadASlopeOverThreeRows) {
    const auto dot = paintTexture("a", {5, 5}, [](glm::ivec2 at) { return glm::vec4(at == glm::ivec2(2)); });
    const auto leanAt = [&](bool smooth, int y) {
        const glm::vec4 normal = texelOf(flatEdit(dot, {.bumpiness = 0.005f, .smoothBumps = smooth}), {3, y}) - 0.5f;
        return normal.x / normal.z;
    };
    EXPECT_GT(leanAt(false, 2), 0.3);
    EXPECT_NEAR(leanAt(false, 1), 0, 0.01);
    EXPECT_NEAR(leanAt(true, 2) / leanAt(false, 2), 0.5, 0.02);
    EXPECT_NEAR(leanAt(true, 1) / leanAt(false, 2), 0.25, 0.02);
}

TEST(ImageEdits, FacesAndSlicesAreCutFromTheirPlaces) {
    const auto firstReds = [](Size size, TextureKind kind, const ImageEdits& edits) {
        std::vector<int> reds;
        for (const auto& layer : editedStack({countedPixels(size)}, kind, edits)) reds.push_back(layer->image.rgba[0]);
        return reds;
    };
    const ImageEdits guess{.mapping = CubeMapping::Auto};
    EXPECT_THAT(firstReds({4, 3}, TextureKind::Cube, guess), ElementsAre(6, 4, 1, 9, 5, 7));
    EXPECT_THAT(firstReds({3, 4}, TextureKind::Cube, guess), ElementsAre(5, 3, 1, 7, 4, 10));
    EXPECT_THAT(firstReds({1, 6}, TextureKind::Cube, guess), ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_THAT(firstReds({4, 2}, TextureKind::Array, {.slices = {2, 2}}), ElementsAre(0, 2, 4, 6));
    EXPECT_THROW(firstReds({5, 3}, TextureKind::Cube, {}), InputError);
    EXPECT_THROW(firstReds({4, 2}, TextureKind::Volume, {.slices = {1, 3}}), InputError);
    EXPECT_THROW(firstReds({4, 2}, TextureKind::Flat, {.slices = {2, 1}}), InputError);
}

TEST(ImageEdits, AMirrorBallGivesEachFaceWhatItReflects) {
    const auto ball = paintSquare("a", 130, [](glm::vec2 at) {
        const glm::vec2 place(2 * at.x - 1, 1 - 2 * at.y);
        const glm::vec3 normal(place, -std::sqrt(std::max(1 - glm::dot(place, place), 0.0f)));
        return glm::vec4(0.5f + 0.5f * glm::reflect(glm::vec3(0, 0, 1), normal), 1);
    });
    const ImageStack faces = editedStack({ball}, TextureKind::Cube, {.mapping = CubeMapping::Auto});
    for (const int face : {0, 1, 2, 3, 5}) {
        glm::vec3 axis(0);
        axis[face / 2] = face % 2 == 0 ? 1 : -1;
        EXPECT_LT(glm::distance(2.0f * glm::vec3(texelOf(faces.at(face)->image, {32, 32})) - 1.0f, axis), 0.02) << face;
    }
}

}  // namespace
}  // namespace wavereel::test
