#include <random>

#include <fmt/format.h>

#include "assets/image/image_edits.hpp"
#include "assets/image/image_file.hpp"
#include "assets/image_samples.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// `fields` is a flow map's members.
std::string storedTexture(std::string_view type, std::string_view fields, std::string_view digits) {
    return fmt::format("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!28 &1\n{}: {{{}, _typelessdata: {}}}\n", type,
                       fields, digits);
}

std::string storedRow(int format, int width, std::string_view digits) {
    return storedTexture("Texture2D", fmt::format("m_Width: {}, m_Height: 1, m_TextureFormat: {}", width, format),
                         digits);
}

std::vector<uint8_t> pixelsOfRow(int format, int width, std::string_view digits) {
    return decodeImage(storedRow(format, width, digits), "a.asset").rgba;
}

std::vector<std::vector<int>> redsOfLayers(const std::string& file) {
    const auto texture = std::make_shared<const Texture>(decodeTexture(file, "a.asset"));
    std::vector<std::vector<int>> reds;
    for (const auto& layer : editedStack({texture}, texture->settings->kind, texture->settings->edits))
        reds.push_back(redsOf(layer->image));
    return reds;
}

TEST(UnityTexture, PlainFormatsHaveTheirChannelsInOrder) {
    EXPECT_THAT(pixelsOfRow(1, 1, "07"), ElementsAre(0, 0, 0, 7));
    EXPECT_THAT(pixelsOfRow(3, 1, "010203"), ElementsAre(1, 2, 3, 255));
    EXPECT_THAT(pixelsOfRow(4, 1, "01020304"), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(pixelsOfRow(5, 1, "01020304"), ElementsAre(2, 3, 4, 1));
    EXPECT_THAT(pixelsOfRow(14, 1, "01020304"), ElementsAre(3, 2, 1, 4));
    EXPECT_THAT(pixelsOfRow(9, 1, "0080"), ElementsAre(128, 0, 0, 255));
    EXPECT_THAT(pixelsOfRow(17, 1, "0034004000bc007e"), ElementsAre(64, 255, 0, 0));  // 0.25, 2, -1 and NaN.
    EXPECT_THAT(pixelsOfRow(18, 1, "0000403f"), ElementsAre(191, 0, 0, 255));
}

TEST(UnityTexture, BlocksMixTheirEnds) {
    // Red and blue, and each of the four choices in turn.
    EXPECT_THAT(pixelsOfRow(10, 4, "00f81f00e4000000"),
                ElementsAre(255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255));
    EXPECT_THAT(pixelsOfRow(10, 4, "1f0000f8e4000000"),
                ElementsAre(0, 0, 255, 255, 255, 0, 0, 255, 128, 0, 128, 255, 0, 0, 0, 0));
    // Choices 2 and 7, between 70 and 0 and then between 0 and 70.
    EXPECT_THAT(pixelsOfRow(12, 2, "46003a0000000000e007e00700000000"), ElementsAre(0, 255, 0, 60, 0, 255, 0, 10));
    EXPECT_THAT(pixelsOfRow(27, 2, "46003a000000000000463a0000000000"), ElementsAre(60, 14, 0, 255, 10, 255, 0, 255));
}

TEST(UnityTexture, LayersAndRowsAreFoundAmongTheMipmaps) {
    using Reds = std::vector<std::vector<int>>;
    std::string faces;
    for (int face = 0; face < 6; ++face) faces += fmt::format("{0}1{0}2{0}3{0}4ff", face);
    const Reds cube = redsOfLayers(storedTexture("Cubemap", "m_Width: 2, m_Height: 2, m_TextureFormat: 63", faces));
    EXPECT_THAT(cube.at(0), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(cube.at(5), ElementsAre(0x51, 0x52, 0x53, 0x54));
    const std::string fields = "m_Format: 5, m_Width: 1, m_Height: 2, m_Depth: 2";
    EXPECT_EQ(redsOfLayers(storedTexture("Texture2DArray", fields, "0102ff0304ff")), (Reds{{2, 1}, {4, 3}}));
    EXPECT_EQ(redsOfLayers(storedTexture("Texture3D", fields, "01020304ff")), (Reds{{2, 1}, {4, 3}}));
}

TEST(UnityTexture, ItBringsItsOwnSettings) {
    const auto settingsOf = [](const std::string& fields) {
        return *decodeTexture(
                    storedTexture("Texture2D", "m_Width: 1, m_Height: 1, m_TextureFormat: 3, " + fields, "000000"), "a")
                    .settings;
    };
    const TextureSettings old =
        settingsOf("m_MipMap: 1, m_ColorSpace: 1, m_TextureSettings: {m_FilterMode: 0, m_WrapMode: 1}");
    EXPECT_TRUE(old.mipmaps && old.srgb && old.filter == Filter::Nearest && old.wrapV == Wrap::Clamp);
    const TextureSettings now =
        settingsOf("m_MipCount: 1, m_ColorSpace: 0, m_TextureSettings: {m_WrapU: 2, m_WrapV: 0}");
    EXPECT_TRUE(!now.mipmaps && !now.srgb && now.wrapU == Wrap::Mirror && now.wrapV == Wrap::Repeat);
}

TEST(UnityTexture, RefusalsNameTheCause) {
    EXPECT_THAT(imageRefusal(storedRow(25, 1, "00")), HasSubstr("TextureFormat 25 is not supported"));
    EXPECT_THAT(imageRefusal(storedRow(4, 2, "01020304")), HasSubstr("cut short"));
    EXPECT_THAT(imageRefusal(storedRow(4, 20000, "00")), HasSubstr("the limit is 16384"));
    EXPECT_THAT(imageRefusal(storedTexture("Texture3D", "m_Format: 5, m_Width: 1, m_Height: 1, m_Depth: 257", "00")),
                HasSubstr("257 slices, and the limit is 256"));
    EXPECT_THAT(imageRefusal(storedTexture("Material", "m_Name: a", "00")), HasSubstr("holds no stored texture"));
}

TEST(UnityTexture, AnyArrayComesBackLayerByLayer) {
    std::mt19937 random(7);
    for (int round = 0; round < 40; ++round) {
        const auto upTo = [&](int most) { return std::uniform_int_distribution(1, most)(random); };
        const int width = upTo(3);
        const int height = round % 10 == 0 ? 3000 : upTo(9);  // Some are too tall to lie in one column.
        std::vector<std::vector<int>> layers(upTo(12), std::vector<int>(static_cast<size_t>(width) * height));
        std::string digits;
        for (std::vector<int>& layer : layers) {
            for (int index = 0; index < width * height; ++index)
                digits +=
                    fmt::format("{:02x}", layer[(height - 1 - index / width) * width + index % width] = upTo(255));
        }
        const std::string fields =
            fmt::format("m_Width: {}, m_Height: {}, m_Depth: {}, m_Format: 63", width, height, layers.size());
        ASSERT_TRUE(redsOfLayers(storedTexture("Texture2DArray", fields, digits)) == layers) << fields;
    }
}

}  // namespace
}  // namespace wavereel::test
