#include <tiffio.h>

#include <array>
#include <cmath>

#include "assets/image/image_file.hpp"
#include "assets/image_samples.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::FloatEq;
using testing::HasSubstr;

struct TiffSample {
    Size size{2, 1};
    int photometric = PHOTOMETRIC_MINISBLACK;
    int channels = 1;
    int format = SAMPLEFORMAT_UINT;
    int bits = 0;  ///< Without it, those of the samples' type.
    std::vector<uint16_t> extras;
    int orientation = ORIENTATION_TOPLEFT;
    int compression = COMPRESSION_NONE;
    bool tiled = false;
    bool inPlanes = false;
    int pages = 1;
    const char* mode = "w";

    /// `samples` are pixel by pixel, from the first stored row.
    template <class Sample>
    std::string of(const std::vector<Sample>& samples) const {
        const TempFolder folder;
        TIFF* tiff = TIFFOpen((folder / "a.tif").c_str(), mode);
        for (int page = 0; page < pages; ++page) {
            describe(tiff, bits > 0 ? bits : 8 * sizeof(Sample));
            for (int plane = 0; plane < (inPlanes ? channels : 1); ++plane) writePlane(tiff, samples, plane);
            TIFFWriteDirectory(tiff);
        }
        TIFFClose(tiff);
        return folder.read("a.tif");
    }

private:
    static constexpr int side = 16;  ///< Of a tile, and the rows of a strip.

    void describe(TIFF* tiff, int sampleBits) const {
        for (const auto& [tag, value] : std::initializer_list<std::pair<int, int>>{
                 {TIFFTAG_IMAGEWIDTH, size.width},
                 {TIFFTAG_IMAGELENGTH, size.height},
                 {TIFFTAG_PHOTOMETRIC, photometric},
                 {TIFFTAG_SAMPLESPERPIXEL, channels},
                 {TIFFTAG_BITSPERSAMPLE, sampleBits},
                 {TIFFTAG_SAMPLEFORMAT, format},
                 {TIFFTAG_ORIENTATION, orientation},
                 {TIFFTAG_COMPRESSION, compression},
                 {TIFFTAG_PLANARCONFIG, inPlanes ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
                 {tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, side}}) {
            TIFFSetField(tiff, tag, value);
        }
        if (tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, side);
        if (!extras.empty()) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, static_cast<int>(extras.size()), extras.data());
        if (photometric == PHOTOMETRIC_PALETTE) {  // Entry i is the red i.
            std::vector<uint16_t> reds(256);
            const std::vector<uint16_t> zeros(256);
            std::ranges::generate(reds, [i = 0]() mutable { return 257 * i++; });
            TIFFSetField(tiff, TIFFTAG_COLORMAP, reds.data(), zeros.data(), zeros.data());
        }
    }

    template <class Sample>
    void writePlane(TIFF* tiff, const std::vector<Sample>& samples, int plane) const {
        const int width = tiled ? side : size.width;
        for (int top = 0; top < size.height; top += side) {
            for (int left = 0; left < size.width; left += width) {
                std::vector<Sample> block;
                for (int y = top; y < (tiled ? top + side : std::min(top + side, size.height)); ++y) {
                    for (int x = left; x < left + width; ++x) {
                        const size_t pixel = channels * (y * size.width + x);
                        for (int c = plane; c < (inPlanes ? plane + 1 : channels); ++c) {
                            block.push_back(pixel + c < samples.size() ? samples[pixel + c] : 0);
                        }
                    }
                }
                const tmsize_t bytes = block.size() * sizeof(Sample);
                if (tiled) {
                    TIFFWriteEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), block.data(), bytes);
                } else {
                    TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block.data(), bytes);
                }
            }
        }
    }
};

template <class Sample = uint8_t>
std::vector<uint8_t> rgbaOfTiff(const TiffSample& sample, const std::vector<Sample>& samples) {
    return decodeImage(sample.of(samples), "a.tif").rgba;
}

TEST(Tiff, EveryLayoutGivesTheSamePixels) {
    const Size size{37, 21};
    std::vector<uint8_t> rgba(4 * size.area());
    std::ranges::generate(rgba, [i = 0]() mutable { return i++ % 251; });
    std::vector<uint16_t> deep(rgba.size());
    std::ranges::transform(rgba, deep.begin(), [](int value) { return 256 * value + 1; });
    for (const int compression : {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_PACKBITS}) {
        for (int layout = 0; layout < 16; ++layout) {
            const TiffSample sample{.size = size,
                                    .photometric = PHOTOMETRIC_RGB,
                                    .channels = 4,
                                    .extras = {EXTRASAMPLE_UNASSALPHA},
                                    .compression = compression,
                                    .tiled = (layout & 1) != 0,
                                    .inPlanes = (layout & 2) != 0,
                                    .mode = std::array{"wl", "wb", "wl8", "wb8"}[layout / 4]};
            EXPECT_EQ(rgbaOfTiff(sample, rgba), rgba) << compression << " " << layout;
            EXPECT_EQ(rgbaOfTiff(sample, deep), rgba) << compression << " " << layout;
        }
    }
}

TEST(Tiff, AlphaIsStraight) {
    const auto pixel = [](uint16_t kind, uint8_t alpha) {
        return rgbaOfTiff({.size = {1, 1}, .photometric = PHOTOMETRIC_RGB, .channels = 4, .extras = {kind}},
                          {10, 20, 51, alpha});
    };
    EXPECT_THAT(pixel(EXTRASAMPLE_UNASSALPHA, 0), ElementsAre(10, 20, 51, 0));
    EXPECT_THAT(pixel(EXTRASAMPLE_ASSOCALPHA, 51), ElementsAre(50, 100, 255, 51));
    EXPECT_THAT(pixel(EXTRASAMPLE_UNSPECIFIED, 51), ElementsAre(10, 20, 51, 51));
    EXPECT_THAT(pixel(EXTRASAMPLE_UNSPECIFIED, 0), ElementsAre(10, 20, 51, 255));
    EXPECT_THAT(rgbaOfTiff({.size = {1, 1}, .channels = 3, .extras = {EXTRASAMPLE_UNASSALPHA, 0}}, {7, 99, 1}),
                ElementsAre(7, 7, 7, 99));
}

TEST(Tiff, ReadsOtherKindsOfColour) {
    EXPECT_THAT(rgbaOfTiff({.size = {1, 1}, .photometric = PHOTOMETRIC_MINISWHITE}, {55}),
                ElementsAre(200, 200, 200, 255));
    EXPECT_THAT(rgbaOfTiff({.size = {1, 1}, .bits = 1}, {0x80}), ElementsAre(255, 255, 255, 255));
    EXPECT_THAT(rgbaOfTiff({.size = {1, 1}, .photometric = PHOTOMETRIC_SEPARATED, .channels = 4}, {0, 255, 255, 127}),
                ElementsAre(128, 0, 0, 255));
}

TEST(Tiff, FollowsAllEightOrientations) {
    const std::vector<std::vector<int>> shown{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                              {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                              {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    for (const int photometric : {PHOTOMETRIC_MINISBLACK, PHOTOMETRIC_PALETTE}) {
        for (int tag = 1; tag <= 8; ++tag) {
            const TiffSample sample{.size = {3, 2}, .photometric = photometric, .orientation = tag};
            const Image image = decodeImage(sample.of<uint8_t>({1, 2, 3, 4, 5, 6}), "a.tif");
            EXPECT_EQ(redsOf(image), shown[tag - 1]) << tag;
            EXPECT_EQ(image.size.width, tag < 5 ? 3 : 2);
        }
    }
}

TEST(Tiff, HeightsKeepTheirDepth) {
    const auto heights = [](int format, const auto& samples) {
        return decodeHeightField(TiffSample{.format = format}.of(samples), "a.tif").heights;
    };
    EXPECT_THAT(heights(SAMPLEFORMAT_UINT, std::vector<uint16_t>{1, 65535}), ElementsAre(FloatEq(1 / 65535.0f), 1));
    EXPECT_THAT(heights(SAMPLEFORMAT_UINT, std::vector<uint32_t>{256, ~0U}), ElementsAre(FloatEq(0x1p-24f), 1));
    EXPECT_THAT(heights(SAMPLEFORMAT_INT, std::vector<int16_t>{-1, 32767}), ElementsAre(FloatEq(-1 / 32767.0f), 1));
    EXPECT_THAT(heights(SAMPLEFORMAT_IEEEFP, std::vector{8848.86f, -0.5f}), ElementsAre(8848.86f, -0.5f));
    EXPECT_THAT(heights(SAMPLEFORMAT_IEEEFP, std::vector<double>{NAN, -3.4e38}), ElementsAre(0, 0));
    EXPECT_THAT(heights(SAMPLEFORMAT_IEEEFP, std::vector<uint16_t>{0x3800, 0x4400}), ElementsAre(0.5, 4));
}

TEST(Tiff, FloatsAreLinearLight) {
    const TiffSample sample{
        .size = {1, 1}, .photometric = PHOTOMETRIC_RGB, .channels = 3, .format = SAMPLEFORMAT_IEEEFP};
    const Texture texture = decodeTexture(sample.of<float>({4, 0.5, -1}), "a.tif");
    EXPECT_THAT(texture.radiance, ElementsAre(isAt(4, 0.5, 0)));
    EXPECT_THAT(texture.image.rgba, ElementsAre(255, 188, 0, 255));
}

TEST(Tiff, RefusesWithoutPrinting) {
    testing::internal::CaptureStderr();
    expectEveryCutRefused(TiffSample{.size = {5, 20}, .compression = COMPRESSION_LZW, .pages = 2}.of<uint8_t>({1, 2}));
    expectEveryCutRefused(TiffSample{.photometric = PHOTOMETRIC_PALETTE, .tiled = true}.of<uint8_t>({1, 2}));
    EXPECT_THAT(imageRefusal(TiffSample{.size = {20000, 1}}.of<uint8_t>({})), HasSubstr("the limit is 16384"));
    EXPECT_THAT(imageRefusal(TiffSample{.bits = 12}.of<uint16_t>({})), HasSubstr("12-bit"));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace wavereel::test
