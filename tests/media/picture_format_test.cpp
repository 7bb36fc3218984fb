#include <cstring>

#include <gmock/gmock.h>

#include "assets/image/image_file.hpp"
#include "clips.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "media/picture/picture_format.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::array allPictureFormats{PictureFormat::Png, PictureFormat::Exr, PictureFormat::Jpeg,
                                       PictureFormat::Webp};

template <class Sample>
FrameView viewOfSamples(Size size, PixelFormat format, const std::vector<Sample>& samples) {
    return {size, format, {reinterpret_cast<const uint8_t*>(samples.data()), samples.size() * sizeof(Sample)}};
}

/// As ffmpeg decodes the file.
template <class Sample>
std::vector<Sample> samplesByFfmpeg(const std::string& name, const std::string& file, const std::string& layout) {
    const TempFolder folder;
    folder.write(name, file);
    const std::string bytes = ffmpeg(folder, {"-i", name, "-f", "rawvideo", "-pix_fmt", layout, "-"});
    std::vector<Sample> samples(bytes.size() / sizeof(Sample));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    return samples;
}

TEST(PictureFormats, AreToldByTheExtension) {
    EXPECT_EQ(pictureFormatFor("a.b/c.PNG"), PictureFormat::Png);
    EXPECT_EQ(pictureFormatFor("%04d.exr"), PictureFormat::Exr);
    EXPECT_EQ(pictureFormatFor("a.jpg"), PictureFormat::Jpeg);
    EXPECT_EQ(pictureFormatFor("a.jpeg"), PictureFormat::Jpeg);
    EXPECT_EQ(pictureFormatFor("a.webp"), PictureFormat::Webp);
    for (const char* name : {"png", "a.png/b", "a.mp4", "a.", "-"}) EXPECT_EQ(pictureFormatFor(name), std::nullopt);
}

TEST(PictureFormats, RefuseWhatTheyLackWithWhatTheyHave) {
    const auto refusal = [](PictureFormat format, PictureChoices choices, const char* words) {
        EXPECT_THAT([&] { choosePictureSettings(format, choices, false); },
                    ThrowsMessage<InputError>(HasSubstr(words)));
    };
    refusal(PictureFormat::Png, {.bits = 32}, "PNG has 8 or 16 bits");
    refusal(PictureFormat::Exr, {.bits = 8}, "EXR has 16 or 32 bits");
    refusal(PictureFormat::Jpeg, {.bits = 0}, "JPEG has 8 bits");
    refusal(PictureFormat::Png, {.quality = 50}, "no --quality");
    refusal(PictureFormat::Webp, {.quality = 101}, "1 to 100");
    checkPictureSize(PictureFormat::Webp, {16383, 1});
    EXPECT_THROW(checkPictureSize(PictureFormat::Webp, {1, 16384}), InputError);
}

TEST(PictureFormats, PngKeepsSixteenBits) {
    const Size size{67, 33};
    for (const bool alpha : {false, true}) {
        const PictureSettings settings = choosePictureSettings(PictureFormat::Png, {.bits = 16}, alpha);
        std::vector<uint16_t> samples(size.area() * (alpha ? 4 : 3));
        for (size_t i = 0; i < samples.size(); ++i) samples[i] = static_cast<uint16_t>(i * i * 31 + 7);
        const std::string file = encodePicture(viewOfSamples(size, pixelFormatFor(settings), samples), settings);
        EXPECT_EQ(samplesByFfmpeg<uint16_t>("a.png", file, alpha ? "rgba64le" : "rgb48le"), samples);
    }
}

TEST(PictureFormats, ExrKeepsEveryFloatThroughAnotherDecoder) {
    // The last of the blocks of 16 rows is short. Noise does not compress, and flat light does.
    const Size size{37, 41};
    for (const bool noisy : {false, true}) {
        const Image noise = noiseImage(size, 1, true);
        std::vector<float> light(4 * size.area());
        for (size_t i = 0; i < light.size(); ++i) light[i] = noisy ? noise.rgba[i] / 7.3f - 2 : 1000.25f * (i % 4);
        for (const bool alpha : {false, true}) {
            const std::string file = encodePicture(viewOfSamples(size, PixelFormat::RgbaFloat, light),
                                                   choosePictureSettings(PictureFormat::Exr, {.bits = 32}, alpha));
            std::vector<float> planes;
            for (const size_t channel : {1, 2, 0, 3}) {
                for (size_t i = 0; i < size.area() && (alpha || channel < 3); ++i)
                    planes.push_back(light[4 * i + channel]);
            }
            EXPECT_EQ(samplesByFfmpeg<float>("a.exr", file, alpha ? "gbrapf32le" : "gbrpf32le"), planes);
        }
    }
}

TEST(PictureFormats, LossyOnesKeepColoursAndFollowTheQuality) {
    for (const PictureFormat format : {PictureFormat::Jpeg, PictureFormat::Webp}) {
        const Image flat = flatImage({33, 17}, {200, 40, 90, 255});
        const std::string file = encodePicture(flat.view(), choosePictureSettings(format, {}, false));
        EXPECT_LE(largestError(decodeImage(file, "flat"), flat), 3) << toString(format);
        EXPECT_THAT(file, HasSubstr("mntrRGB XYZ "));

        const Image noise = noiseImage({32, 32}, 0, false);
        const auto bytesAt = [&](int quality) {
            return encodePicture(noise.view(), choosePictureSettings(format, {.quality = quality}, false)).size();
        };
        EXPECT_LT(bytesAt(20), bytesAt(95)) << toString(format);
    }
}

TEST(PictureFormats, WebpKeepsAlphaAndAtItsBestEverything) {
    const Image noise = noiseImage({31, 9}, 0, true);
    const auto through = [&](int quality) {
        const PictureSettings settings = choosePictureSettings(PictureFormat::Webp, {.quality = quality}, true);
        return decodeImage(encodeSealedPicture(noise.view(), settings, "a note"), "noise");
    };
    EXPECT_TRUE(through(100) == noise);
    const Image lossy = through(50);
    for (size_t at = 3; at < noise.rgba.size(); at += 4) ASSERT_EQ(lossy.rgba[at], noise.rgba[at]);
}

TEST(PictureFormats, ASealSeesAnyCutOrChangedByte) {
    const std::string note = "frame 3\non 水";
    for (const PictureFormat format : allPictureFormats) {
        const PictureSettings settings = choosePictureSettings(format, {}, true);
        const std::vector<uint8_t> bytes = noiseImage({4, 8}, 0, true).rgba;
        const FrameView frame{{4, 4}, pixelFormatFor(settings), bytes};
        const std::string file = encodeSealedPicture(frame, settings, note);
        EXPECT_EQ(file, encodeSealedPicture(frame, settings, note));
        EXPECT_EQ(inspectPicture(file), note) << toString(format);
        EXPECT_EQ(inspectPicture(file + "x"), std::nullopt);
        EXPECT_EQ(inspectPicture(encodePicture(frame, settings)), std::nullopt);
        for (size_t i = 0; i < file.size(); ++i) {
            std::string changed = file;
            changed[i] ^= 0x10;
            EXPECT_EQ(inspectPicture(changed), std::nullopt) << toString(format) << i;
            EXPECT_EQ(inspectPicture(file.substr(0, i)), std::nullopt) << toString(format) << i;
        }
    }
}

TEST(PictureFormats, TheNoteOfALargeFileIsFoundAtItsEnds) {
    const TempFolder folder;
    const std::string note(1000, 'n');
    const std::vector<uint8_t> bytes = noiseImage({128, 256}, 0, true).rgba;
    const std::vector<uint32_t> ids(128 * 128, 1);
    for (const PictureFormat format : allPictureFormats) {
        PictureSettings settings = choosePictureSettings(format, {}, true);
        for (uint32_t id = 1; id < 2000; ++id) settings.objectNames[id] = "a \"boat\"";
        const FrameView frame{{128, 128}, pixelFormatFor(settings), bytes, {.id = ids}};
        const std::string file = encodeSealedPicture(frame, settings, note);
        EXPECT_EQ(peekPictureNote(OpenFile(folder.write("a", file))), note) << toString(format);
        EXPECT_EQ(file.find(R"({"1":"a \"boat\"","2":)") != std::string::npos, format == PictureFormat::Exr);
    }
}

}  // namespace
}  // namespace wavereel::test
