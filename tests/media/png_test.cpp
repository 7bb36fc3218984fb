#include <gmock/gmock.h>

#include "clips.hpp"
#include "media/picture/png.hpp"

namespace wavereel::test {
namespace {

TEST(Png, GoesThereAndBackThroughAnotherDecoder) {
    const TempFolder folder;
    // The largest is noise that spans several bands and chunks.
    for (const Size size : {Size{1, 1}, Size{65, 49}, Size{641, 481}}) {
        for (const PixelFormat format : {PixelFormat::Rgb, PixelFormat::Rgba}) {
            const Image image = noiseImage(size, 0, format == PixelFormat::Rgba);
            const std::string file = encodePng({size, format, frameIn(format, image)}, {{"Device", "水"}});
            EXPECT_TRUE(readVideo(folder.write("a.png", file)).at(0) == image) << size.width;
        }
    }
}

TEST(Png, NoMatchReachesBackBeforeThePicture) {
    const TempFolder folder;
    for (const uint8_t level : {0, 1, 255}) {
        for (const Size size : {Size{1, 64}, Size{2, 1}, Size{200, 3}}) {
            const std::vector<uint8_t> bytes(4 * size.area(), level);
            const Image read = readVideo(folder.write("a.png", encodePng({size, PixelFormat::Rgba, bytes}))).at(0);
            EXPECT_EQ(frameIn(PixelFormat::Rgba, read), bytes) << size.width;
        }
    }
}

TEST(Png, KeepsItsText) {
    const PngText text{{"Device", "llvmpipe (LLVM 15)"}, {"Empty", ""}, {"Title", "水流 é"}};
    EXPECT_EQ(readPngText(encodePng(Image({2, 2}).view(), text)), text);
    EXPECT_TRUE(readPngText("GIF89a").empty());
}

TEST(Png, AnyCutOrChangedByteIsSeen) {
    const std::string file = encodePng(noiseImage({4, 4}, 0, true).view(), {{"a", "b"}});
    EXPECT_TRUE(isWholePng(file));
    for (size_t i = 0; i < file.size(); ++i) {
        std::string changed = file;
        changed[i] ^= 0x10;
        EXPECT_FALSE(isWholePng(changed)) << i;
        EXPECT_FALSE(isWholePng(file.substr(0, i))) << i;
    }
}

TEST(Png, ASealHoldsOnlyForTheFileItWasMadeFor) {
    const std::string file = encodeSealedPng(noiseImage({4, 4}, 0, true).view(), "frame 3 on 水");
    EXPECT_TRUE(isWholePng(file));
    EXPECT_EQ(inspectPng(file), "frame 3 on 水");
    EXPECT_EQ(inspectPng(file.substr(0, file.size() - 1)), std::nullopt);
    EXPECT_EQ(inspectPng(file + "x"), std::nullopt);
    // As an editor leaves it: other pixels under the same text.
    EXPECT_EQ(inspectPng(encodePng(Image({4, 4}).view(), readPngText(file))), std::nullopt);
    EXPECT_EQ(inspectPng(encodePng(Image({4, 4}).view())), std::nullopt);
}

}  // namespace
}  // namespace wavereel::test
