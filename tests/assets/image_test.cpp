#include <cmath>

#include <fmt/format.h>

#include "assets/image/image_file.hpp"
#include "assets/image/mipmaps.hpp"
#include "assets/image_samples.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Image imageOf(Size size, std::initializer_list<uint8_t> rgba) {
    Image image;
    image.size = size;
    image.rgba = rgba;
    return image;
}

std::string jpegSegment(int marker, const std::string& data) {
    return bytesOf({0xFF, marker}) + bigEndian(data.size() + 2, 2) + data;
}

/// A row of flat 8x8 blocks, each given as one value a component.
std::string jpegFile(const std::vector<std::vector<int>>& blocks, const std::string& segments) {
    const int components = static_cast<int>(blocks.front().size());
    std::string frame = bytesOf({8, 0, 8, 0, 8 * static_cast<int>(blocks.size()), components});
    std::string scan = bytesOf({components});
    for (int id = 1; id <= components; ++id) {
        frame += bytesOf({id, 0x11, 0});
        scan += bytesOf({id, 0});
    }
    // A difference's bit count is its own four-bit code, and "end of block" is one zero bit.
    const std::string dcCodes = bytesOf({0, 0, 0, 0, 9}) + std::string(12, '\0') + bytesOf({0, 1, 2, 3, 4, 5, 6, 7, 8});
    const std::string acCodes = bytesOf({0x10, 1}) + std::string(16, '\0');
    std::string bits;
    const auto put = [&](int value, int count) {
        while (count-- > 0) bits.push_back((value >> count & 1) != 0 ? '1' : '0');
    };
    std::vector<int> previous(components, 128);
    for (const std::vector<int>& block : blocks) {
        for (int i = 0; i < components; ++i) {
            const int difference = block[i] - std::exchange(previous[i], block[i]);
            const int count = std::bit_width(static_cast<unsigned>(std::abs(difference)));
            put(count, 4);
            put(difference < 0 ? difference - 1 : difference, count);
            put(0, 1);
        }
    }
    put(-1, 7);
    std::string data;
    for (size_t at = 0; at + 8 <= bits.size(); at += 8) {
        data.push_back(static_cast<char>(std::stoi(bits.substr(at, 8), nullptr, 2)));
        if (data.back() == '\xFF') data.push_back(0);
    }
    return "\xFF\xD8" + segments + jpegSegment(0xDB, '\0' + std::string(64, 8)) + jpegSegment(0xC0, frame) +
           jpegSegment(0xC4, dcCodes + acCodes) + jpegSegment(0xDA, scan + bytesOf({0, 63, 0})) + data + "\xFF\xD9";
}

std::string tgaFile(int type, int bits, int descriptor, const std::string& pixels) {
    return bytesOf({0, 0, type, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, bits, descriptor}) + pixels;
}

std::string bmpFile(int height, const std::string& rows) {
    return "BM" + littleEndian(54 + rows.size()) + littleEndian(0) + littleEndian(54) + littleEndian(40) +
           littleEndian(1) + littleEndian(height) + littleEndian(1, 2) + littleEndian(24, 2) + std::string(24, '\0') +
           rows;
}

std::string psdFile(int mode, const std::string& planes) {
    return "8BPS" + bigEndian(1, 2) + std::string(6, '\0') + bigEndian(3, 2) + bigEndian(1) + bigEndian(2) +
           bigEndian(8, 2) + bigEndian(mode, 2) + std::string(14, '\0') + planes;
}

TEST(ImageFile, PngVariantsAgree) {
    const std::string palette =
        pngChunk("PLTE", bytesOf({10, 10, 10, 200, 200, 200})) + pngChunk("tRNS", bytesOf({255, 99}));
    for (const std::string& file : {
             pngFile({2, 1}, Rgba, bytesOf({10, 10, 10, 255, 200, 200, 200, 99}), 8,
                     pngChunk("gAMA", bigEndian(100000))),
             pngFile({2, 1}, Rgba, bytesOf({10, 10, 10, 10, 10, 10, 255, 255, 200, 200, 200, 200, 200, 200, 99, 99}),
                     16),
             pngFile({2, 1}, GreyAlpha, bytesOf({10, 255, 200, 99})),
             pngFile({2, 1}, Palette, bytesOf({0b01000000}), 1, palette),
         }) {
        const Texture texture = decodeTexture(file, "a.png");
        EXPECT_THAT(texture.image.rgba, ElementsAre(10, 10, 10, 255, 200, 200, 200, 99));
        EXPECT_FALSE(texture.opaque);
    }
}

TEST(ImageFile, KeepsEveryColourOfAnOs2Palette) {
    const std::string file = "BM" + littleEndian(36) + littleEndian(0) + littleEndian(32) + littleEndian(12) +
                             bytesOf({2, 0, 1, 0, 1, 0, 1, 0, 0, 0, 10, 0, 0, 200, 0b01000000, 0, 0, 0});
    EXPECT_THAT(redsOf(decodeImage(file, "a.bmp")), ElementsAre(10, 200));
}

TEST(ImageFile, WhatAFileLeavesOutIsNeverTakenFromMemory) {
    const auto png = [](int colors) {
        return pngFile({1, 1}, Palette, bytesOf({99}), 8, pngChunk("PLTE", std::string(3 * colors, 77)));
    };
    const auto bmp = [](int colors) {
        std::string file = bmpFile(1, std::string(4 * colors, 77) + bytesOf({99, 0, 0, 0}));
        return file.replace(10, 4, littleEndian(54 + 4 * colors)).replace(28, 1, bytesOf({8}));
    };
    for (const auto& [whole, lacking] : {std::pair(png(256), png(2)), {bmp(256), bmp(2)}}) {
        EXPECT_EQ(decodeImage(whole, "a").rgba[0], 77);
        EXPECT_EQ(decodeImage(lacking, "a").rgba[0], 0);
    }
    const std::string jpeg = jpegFile({{40}, {220}}, "");
    EXPECT_EQ(decodeImage(jpeg, "a").rgba[0], 40);
    // The decoder stops where a restart marker is due, which here is after the first block.
    EXPECT_EQ(redsOf(decodeImage(jpegFile({{40}, {220}}, jpegSegment(0xDD, bytesOf({0, 1}))), "a")).back(), 0);
}

TEST(ImageFile, RefusesAJpegThatEndsBeforeItsFirstScan) {
    const std::string jpeg = jpegFile({{40}}, jpegSegment(0xE1, jpegFile({{220}}, "")));
    EXPECT_THAT(imageRefusal(jpeg.substr(0, jpeg.rfind("\xFF\xDA")) + "\xFF\xD9"), HasSubstr("cut short"));
}

TEST(ImageFile, RefusesAGifThatEndsBeforeItsFirstPicture) {
    EXPECT_THAT(imageRefusal("GIF89a" + bytesOf({0, 0x40, 0, 0x40, 0, 0, 0}) + ";"), HasSubstr("cut short"));
}

TEST(ImageFile, FollowsAllEightOrientations) {
    const std::vector<std::vector<int>> shown{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                              {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                              {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    for (int tag = 1; tag <= 8; ++tag) {
        const std::string exif = pngChunk("eXIf", exifWith(tag, littleEndian));
        const Image image = decodeImage(pngFile({3, 2}, Grey, bytesOf({1, 2, 3, 4, 5, 6}), 8, exif), "a.png");
        EXPECT_EQ(redsOf(image), shown[tag - 1]) << tag;
        EXPECT_EQ(image.size.width, tag < 5 ? 3 : 2);
    }
}

TEST(ImageFile, TurnsAJpegOnlyWhenAsked) {
    const std::string file =
        jpegFile({{40}, {220}}, jpegSegment(0xE1, std::string("Exif\0\0", 6) + exifWith(6, bigEndian)));
    const Image upright = decodeImage(file, "a.jpg");
    EXPECT_EQ(upright.size, (Size{8, 16}));
    EXPECT_EQ(upright.at(7, 0)[0], 40);
    EXPECT_EQ(upright.at(0, 15)[0], 220);
    EXPECT_EQ(decodeTexture(file, "a.jpg", Orientation::AsStored).image.size, (Size{16, 8}));
}

TEST(ImageFile, FindsAJpegsExifAfterOtherSegments) {
    const std::string exif = jpegSegment(0xE1, std::string("Exif\0\0", 6) + exifWith(6, littleEndian));
    for (const std::string& first :
         {jpegSegment(0xE0, std::string("JFIF\0\1\1\0\0\1\0\1\0\0", 14)),
          jpegSegment(0xE1, "http://ns.adobe.com/xap/1.0/"), jpegSegment(0xE2, "ICC_PROFILE"),
          jpegSegment(0xFE, "a remark"), jpegSegment(0xDB, '\0' + std::string(64, 8)), std::string("\xFF\xFF")}) {
        EXPECT_EQ(decodeImage(jpegFile({{40}, {220}}, first + exif), "a.jpg").size, (Size{8, 16}))
            << first.substr(4 % first.size());
    }
}

TEST(ImageFile, ConvertsCmyk) {
    // Adobe stores inks inverted: this is full magenta and yellow, with half black.
    const std::string adobe = jpegSegment(0xEE, "Adobe" + bytesOf({0, 100, 0, 0, 0, 0, 0}));
    const Image image = decodeImage(jpegFile({{255, 0, 0, 128}}, adobe), "a.jpg");
    EXPECT_THAT(std::vector(image.at(0, 0), image.at(1, 0)), ElementsAre(128, 0, 0, 255));
}

TEST(ImageFile, ReadsTgaFromEveryCorner) {
    const auto reds = [](int descriptor) {
        return redsOf(decodeImage(tgaFile(3, 8, descriptor, bytesOf({1, 2, 3, 4})), "a.tga"));
    };
    EXPECT_THAT(reds(0x00), ElementsAre(3, 4, 1, 2));
    EXPECT_THAT(reds(0x10), ElementsAre(4, 3, 2, 1));
    EXPECT_THAT(reds(0x20), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(reds(0x30), ElementsAre(2, 1, 4, 3));
}

TEST(ImageFile, TakesATgasUnusedFourthChannelAsOpaque) {
    const std::string run = bytesOf({0x83, 30, 20, 10, 0});
    EXPECT_TRUE(decodeTexture(tgaFile(10, 32, 0, run), "a.tga").opaque);
    EXPECT_FALSE(decodeTexture(tgaFile(10, 32, 8, run), "a.tga").opaque);
}

TEST(ImageFile, ReadsBmpAndPsd) {
    const std::string rows = bytesOf({0, 0, 1, 0, 0, 0, 2, 0});
    EXPECT_THAT(redsOf(decodeImage(bmpFile(2, rows), "a.bmp")), ElementsAre(2, 1));
    EXPECT_THAT(redsOf(decodeImage(bmpFile(-2, rows), "a.bmp")), ElementsAre(1, 2));
    EXPECT_THAT(decodeImage(psdFile(3, bytesOf({1, 2, 3, 4, 5, 6})), "a.psd").rgba,
                ElementsAre(1, 3, 5, 255, 2, 4, 6, 255));
}

/// One grey pixel with alpha, whose rows are packed.
std::string greyPsd(int layers, int grey, int alpha) {
    return "8BPS" + bigEndian(1, 2) + std::string(6, '\0') + bigEndian(2, 2) + bigEndian(1) + bigEndian(1) +
           bigEndian(8, 2) + bigEndian(1, 2) + std::string(8, '\0') + bigEndian(6) + bigEndian(2) +
           bigEndian(layers & 0xFFFF, 2) + bigEndian(1, 2) + bigEndian(2, 2) + bigEndian(3, 2) +
           bytesOf({0, grey, 128, 0, alpha});
}

TEST(ImageFile, OnlyAPsdsOwnTransparencyHasWhiteBlendedIntoIt) {
    // A fifth of 100 over white is 224.
    EXPECT_THAT(decodeImage(greyPsd(-1, 224, 51), "a.psd").rgba, ElementsAre(100, 100, 100, 51));
    EXPECT_THAT(decodeImage(greyPsd(1, 224, 51), "a.psd").rgba, ElementsAre(224, 224, 224, 51));
    EXPECT_TRUE(decodeTexture(greyPsd(-1, 224, 51), "a.psd").hadMatte);
    expectEveryCutRefused(greyPsd(-1, 224, 51));
}

TEST(ImageFile, KeepsRadianceAboveOne) {
    const Texture texture =
        decodeTexture("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n" + bytesOf({128, 16, 0, 131}), "a.hdr");
    EXPECT_THAT(texture.radiance, ElementsAre(isAt(4, 0.5, 0)));
    EXPECT_THAT(texture.image.rgba, ElementsAre(255, 188, 0, 255));
}

TEST(ImageFile, NamesWhatItCannotRead) {
    EXPECT_THAT(imageRefusal("DDS |"), HasSubstr("\"picture\": it is a DDS texture"));
    EXPECT_THAT(imageRefusal("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
    EXPECT_THAT(imageRefusal("\n<!DOCTYPE html><html>"), HasSubstr("a web page"));
    EXPECT_THAT(imageRefusal(""), HasSubstr("it is empty"));
    EXPECT_THAT(imageRefusal(psdFile(4, "123456")), HasSubstr("RGB mode"));
    EXPECT_THAT(imageRefusal(pngFile({100000, 100000}, Rgba, "")),
                HasSubstr("100000x100000 pixels, and the limit is 16384"));
}

TEST(ImageFile, RefusesAFileThatIsCutShort) {
    const std::string thumbnail = jpegSegment(0xE1, jpegFile({{40}}, ""));
    const std::string gifFrame =
        bytesOf({'!', 0xF9, 4, 0, 9, 0, 0, 0, ',', 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0});
    const std::string gif = "GIF89a" + bytesOf({1, 0, 1, 0, 0x80, 0, 0}) + ";;;,,," + gifFrame + gifFrame + ";";
    const std::string hdr = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
    const std::string runs = bytesOf({2, 2, 0, 8, 0x88, 128, 0x85, 1, 3, 1, 2, 3, 0x88, 0, 0x88, 129});
    for (const std::string& file : std::vector<std::string>{
             pngFile({8, 8}, Grey, std::string(64, 'a')),
             jpegFile({{40}, {220}}, thumbnail),
             tgaFile(3, 8, 0, "1234"),
             tgaFile(11, 8, 0, bytesOf({1, 1, 2, 1, 3, 4})),
             bmpFile(2, "1234567"),
             psdFile(3, "123456"),
             gif,
             "P6\n# a remark\n2 1\n255\n123456",
             "P5 8 1 65535\n" + std::string(16, '\n'),
             fmt::format("{0}-Y 2 +X 8\n{1}{1}", hdr, runs),
             hdr + "-Y 2 +X 8\n" + std::string(64, '\x80'),
             hdr + "-Y 2 +X 2\n" + std::string(16, '\2'),
         }) {
        expectEveryCutRefused(file);
    }
}

TEST(ImageFile, ScalesPnmByItsWhite) {
    EXPECT_THAT(decodeImage("P6 1 1 15\n" + bytesOf({15, 5, 0}), "a.ppm").rgba, ElementsAre(255, 85, 0, 255));
    const std::string deep = "P5 2 1 65535\n" + bytesOf({0x12, 0x34, 0xFF, 0xFF});
    EXPECT_THAT(redsOf(decodeImage(deep, "a.pgm")), ElementsAre(0x12, 255));
    EXPECT_THAT(decodeHeightField(deep, "a.pgm").heights, ElementsAre(0x1234 / 65535.0f, 1));
}

TEST(ImageFile, AKeyColourMatchesInAllSixteenBits) {
    const std::string file = pngFile({3, 1}, Grey, bytesOf({0x80, 0x90, 0x80, 0x91, 0x90, 0x80}), 16,
                                     pngChunk("tRNS", bytesOf({0x80, 0x90})));
    EXPECT_THAT(decodeImage(file, "a.png").rgba, ElementsAre(128, 128, 128, 0, 128, 128, 128, 255, 144, 144, 144, 255));
    EXPECT_THAT(decodeHeightField(file, "a.png").heights,
                ElementsAre(0x8090 / 65535.0f, 0x8091 / 65535.0f, 0x9080 / 65535.0f));
}

TEST(Mipmaps, AverageInLinearLightOnlyForColour) {
    const Image image = imageOf({2, 1}, {0, 0, 0, 0, 255, 255, 255, 255});
    EXPECT_THAT(buildMipChain(image, {.srgb = true}).back().rgba, ElementsAre(188, 188, 188, 128));
    EXPECT_THAT(buildMipChain(image, {.srgb = false}).back().rgba, ElementsAre(128, 128, 128, 128));
}

TEST(Mipmaps, InvisibleTexelsLeaveNoColour) {
    const Image image = imageOf({2, 1}, {255, 0, 0, 255, 0, 255, 0, 0});
    const std::vector<Image> levels = buildMipChain(image, {.srgb = false, .premultiply = true});
    EXPECT_THAT(levels[0].rgba, ElementsAre(255, 0, 0, 255, 0, 0, 0, 0));
    EXPECT_THAT(levels[1].rgba, ElementsAre(128, 0, 0, 128));
}

TEST(Mipmaps, OddSidesWeighEveryTexelAlike) {
    for (int lit = 0; lit < 5; ++lit) {
        Image image({1, 5});
        image.at(0, lit)[0] = 250;
        const std::vector<Image> levels = buildMipChain(image, {.srgb = false});
        ASSERT_EQ(levels.size(), 3);
        EXPECT_THAT(redsOf(levels[1]), ElementsAre(lit < 2 ? 100 : 50 * (lit == 2), lit > 2 ? 100 : 50 * (lit == 2)));
        EXPECT_THAT(redsOf(levels[2]), ElementsAre(50));
    }
}

/// Of bilinear lookups all over a repeating image.
double shareReaching(const Image& image, double cutoff) {
    constexpr int steps = 8;
    const auto alphaAt = [&](int x, int y) { return image.at(x % image.size.width, y % image.size.height)[3] / 255.0; };
    double reaching = 0;
    for (int y = 0; y < steps * image.size.height; ++y) {
        for (int x = 0; x < steps * image.size.width; ++x) {
            const auto alongRow = [&](int row) {
                return std::lerp(alphaAt(x / steps, row), alphaAt(x / steps + 1, row), (x % steps + 0.5) / steps);
            };
            reaching += std::lerp(alongRow(y / steps), alongRow(y / steps + 1), (y % steps + 0.5) / steps) >= cutoff;
        }
    }
    return reaching / (steps * steps * static_cast<double>(image.size.area()));
}

TEST(Mipmaps, KeepTheShareThatReachesACutoffIfAsked) {
    Image fence({256, 256});
    Image mesh(fence.size);
    Image specks(fence.size);
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            fence.at(x, y)[3] = x % 16 < 5 ? 255 : 0;
            mesh.at(x, y)[3] = x % 16 < 2 || y % 16 < 2 ? 255 : 0;
            specks.at(x, y)[3] = (x * x * 7 + y * y * y + x * y) % 251 < 78 ? 255 : 0;
        }
    }
    EXPECT_EQ(shareReaching(buildMipChain(fence, {})[4], 0.5), 0);
    for (const Image& image : {fence, mesh, specks}) {
        const double share = shareReaching(image, 0.5);
        for (const float cutoff : {0.3f, 0.5f}) {
            const std::vector<Image> levels = buildMipChain(image, {.coverageCutoff = cutoff});
            for (int level = 1; level <= 4; ++level)
                EXPECT_NEAR(shareReaching(levels[level], cutoff), share, 0.09) << cutoff << ", " << level;
        }
    }
    // Its wires are still whole texels there.
    EXPECT_EQ(buildMipChain(mesh, {.coverageCutoff = 0.5f})[1].rgba, buildMipChain(mesh, {})[1].rgba);
}

TEST(Mipmaps, AFlatColourStaysExact) {
    for (int grey = 0; grey < 256; ++grey) {
        Image image({7, 6});
        std::ranges::fill(image.rgba, grey);
        ASSERT_THAT(buildMipChain(image, {}).back().rgba, testing::Each(grey));
    }
}

}  // namespace
}  // namespace wavereel::test
