#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <map>

#include <ImfChannelList.h>
#include <ImfDeepFrameBuffer.h>
#include <ImfDeepScanLineOutputFile.h>
#include <ImfFrameBuffer.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfTiledRgbaFile.h>
#include <gmock/gmock.h>

#include "assets/image/exr_file.hpp"
#include "assets/image/image_file.hpp"
#include "assets/image_samples.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

/// Floats, but for a channel "id".
struct ExrPart {
    std::map<std::string, std::vector<float>> channels;
    Imf::Header header{1, 1};
};

std::string exrFile(std::vector<ExrPart> parts) {
    std::vector<Imf::Header> headers;
    for (ExrPart& part : parts) {
        for (const auto& [name, samples] : part.channels) {
            part.header.channels().insert(name, Imf::Channel(name == "id" ? Imf::UINT : Imf::FLOAT));
        }
        part.header.setName("part" + std::to_string(headers.size()));
        part.header.setType(Imf::SCANLINEIMAGE);
        headers.push_back(part.header);
    }
    Imf::StdOSStream stream;
    {
        Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(headers.size()));
        for (int index = 0; const ExrPart& part : parts) {
            const Imath::Box2i& window = part.header.dataWindow();
            Imf::FrameBuffer slices;
            for (const auto& [name, samples] : part.channels) {
                slices.insert(name, Imf::Slice::Make(part.header.channels()[name].type, samples.data(), window));
            }
            Imf::OutputPart output(file, index++);
            output.setFrameBuffer(slices);
            output.writePixels(window.size().y + 1);
        }
    }
    return stream.str();
}

std::string exrPixel(const std::map<std::string, float>& values, const Imf::Header& header = {1, 1}) {
    ExrPart part{.header = header};
    for (const auto& [name, value] : values) part.channels[name] = {value};
    return exrFile({part});
}

const Imf::Rgba orangeLight(4, 2, 0.5f);

std::string flatHalfFile(Imf::Compression compression, Imf::RgbaChannels channels, int height = 8) {
    Imf::Header header(8, height);
    header.compression() = compression;
    Imf::StdOSStream stream;
    {
        Imf::RgbaOutputFile file(stream, header, channels);
        const std::vector pixels(8 * height, orangeLight);
        file.setFrameBuffer(pixels.data(), 1, 8);
        file.writePixels(height);
    }
    return stream.str();
}

/// Only its finest level is orange.
std::string mipmappedFile() {
    Imf::StdOSStream stream;
    {
        Imf::TiledRgbaOutputFile file(stream, Imf::Header(6, 5), Imf::WRITE_RGB, 4, 4, Imf::MIPMAP_LEVELS);
        for (int level = 0; level < file.numLevels(); ++level) {
            const std::vector pixels(30, level == 0 ? orangeLight : Imf::Rgba(0, 0, 0));
            file.setFrameBuffer(pixels.data(), 1, 6);
            file.writeTiles(0, file.numXTiles(level) - 1, 0, file.numYTiles(level) - 1, level);
        }
    }
    return stream.str();
}

std::vector<glm::vec3> lightIn(const std::string& file) {
    return decodeTexture(file, "a.exr").radiance;
}

MATCHER_P4(isLight, red, green, blue, error, "") {
    return std::abs(arg.r - red) <= error && std::abs(arg.g - green) <= error && std::abs(arg.b - blue) <= error;
}

TEST(Exr, ReadsEveryCompressionTilesAndChroma) {
    for (int method = Imf::NO_COMPRESSION; method <= Imf::DWAB_COMPRESSION; ++method) {
        const std::string file = flatHalfFile(static_cast<Imf::Compression>(method), Imf::WRITE_RGB, 600);
        EXPECT_THAT(lightIn(file), Each(isLight(4, 2, 0.5, (method >= Imf::DWAA_COMPRESSION ? 0.05 : 0)))) << method;
    }
    EXPECT_THAT(lightIn(mipmappedFile()), AllOf(testing::SizeIs(30), Each(isLight(4, 2, 0.5, 0))));
    EXPECT_THAT(lightIn(flatHalfFile(Imf::PIZ_COMPRESSION, Imf::WRITE_YC)), Each(isLight(4, 2, 0.5, 0.05)));
    const float luminance = 0.2126f * 4 + 0.7152f * 2 + 0.0722f * 0.5f;
    EXPECT_THAT(lightIn(flatHalfFile(Imf::ZIP_COMPRESSION, Imf::WRITE_Y)),
                Each(isLight(luminance, luminance, luminance, 0.01)));
}

TEST(Exr, ShowsWhatLiesInTheDisplayWindow) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            const auto anyWindow = [] {
                const Imath::V2i corner(*rc::gen::inRange(-4, 4), *rc::gen::inRange(-300, 300));
                return Imath::Box2i(corner, corner + Imath::V2i(*rc::gen::inRange(0, 6), *rc::gen::inRange(0, 600)));
            };
            const Imath::Box2i display = anyWindow();
            const Imath::Box2i data = anyWindow();
            const auto valuesOver = [&](const Imath::Box2i& window) {
                std::vector<float> values;
                for (int y = window.min.y; y <= window.max.y; ++y) {
                    for (int x = window.min.x; x <= window.max.x; ++x) {
                        values.push_back(data.intersects(Imath::V2i(x, y)) ? static_cast<float>(16 * y + x) : 0);
                    }
                }
                return values;
            };
            const std::string file = exrFile({{{{"Y", valuesOver(data)}}, Imf::Header(display, data)}});
            RC_ASSERT(decodeHeightField(file, "a.exr").heights == valuesOver(display));
        },
        100));
}

TEST(Exr, FindsThePictureAmongLayersAndParts) {
    const auto found = [](const std::map<std::string, float>& values) { return lightIn(exrPixel(values)).at(0); };
    EXPECT_EQ(found({{"R", 1}, {"G", 2}, {"B", 3}, {"Combined.R", 9}, {"Combined.B", 9}}), glm::vec3(1, 2, 3));
    EXPECT_EQ(found({{"Z", 9},
                     {"ViewLayer.AO.R", 9},
                     {"ViewLayer.AO.B", 9},
                     {"ViewLayer.Combined.R", 1},
                     {"ViewLayer.Combined.G", 2},
                     {"ViewLayer.Combined.B", 3}}),
              glm::vec3(1, 2, 3));
    EXPECT_EQ(found({{"N.X", 9}, {"N.Y", 9}, {"diffuse.red", 1}, {"diffuse.green", 2}}), glm::vec3(1, 2, 0));
    EXPECT_EQ(found({{"N.X", 1}, {"N.Y", 2}, {"N.Z", 3}}), glm::vec3(1, 2, 3));
    for (const char* name : {"R", "Z", "A", "height"}) EXPECT_EQ(found({{name, 5}}), glm::vec3(5)) << name;
    EXPECT_EQ(found({{"id", std::bit_cast<float>(7U)}}), glm::vec3(7));
    EXPECT_THAT(lightIn(exrFile({{{{"Z", {9}}}}, {{{"R", {1}}, {"G", {2}}, {"B", {3}}}}})),
                ElementsAre(glm::vec3(1, 2, 3)));
}

TEST(Exr, GivesStraightBytesAndItsNumbersAsData) {
    const Texture texture = decodeTexture(exrPixel({{"R", 0.25f}, {"G", 0.05397f}, {"B", 0}, {"A", 0.25f}}), "a.exr");
    EXPECT_THAT(texture.image.rgba, ElementsAre(255, 128, 0, 64));
    EXPECT_THAT(texture.radiance, ElementsAre(glm::vec3(0.25f, 0.05397f, 0)));
    EXPECT_THAT(texture.data->image.rgba, ElementsAre(64, 14, 0, 64));
}

TEST(Exr, LightWithNoAlphaAnywhereIsOpaque) {
    EXPECT_TRUE(decodeTexture(exrPixel({{"Y", 1}, {"A", 0}}), "a.exr").opaque);
    EXPECT_FALSE(decodeTexture(exrPixel({{"Y", 0}, {"A", 0}}), "a.exr").opaque);
}

TEST(Exr, HoldsNoNanAndNoInfinity) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const std::string file = exrPixel({{"R", std::nanf("")}, {"G", infinity}, {"B", -infinity}});
    EXPECT_THAT(lightIn(file), ElementsAre(glm::vec3(0, 65504, 0)));
    EXPECT_THAT(decodeHeightField(file, "a.exr").heights, ElementsAre(0));
}

TEST(Exr, ConvertsOtherPrimaries) {
    const auto converted = [](const Imf::Chromaticities& primaries, glm::vec3 light) {
        Imf::Header header(1, 1);
        Imf::addChromaticities(header, primaries);
        return lightIn(exrPixel({{"R", light.r}, {"G", light.g}, {"B", light.b}}, header)).at(0);
    };
    // ACEScg has another white, which stays white.
    const Imf::Chromaticities aces({0.713f, 0.293f}, {0.165f, 0.830f}, {0.128f, 0.044f}, {0.32168f, 0.33767f});
    EXPECT_THAT(converted(aces, glm::vec3(2)), isLight(2, 2, 2, 0.001));
    EXPECT_THAT(converted(aces, {0.6131f, 0.0702f, 0.0206f}), isLight(1, 0, 0, 0.002));
    const Imf::Chromaticities xyz({1, 0}, {0, 1}, {0, 0}, {1 / 3.0f, 1 / 3.0f});
    EXPECT_THAT(converted(xyz, {0.95046f, 1, 1.08906f}), isLight(1, 1, 1, 0.001));
    EXPECT_EQ(converted({{0, 0}, {0, 0}, {0, 0}, {0, 0}}, {1, 2, 3}), glm::vec3(1, 2, 3));
}

TEST(Exr, GivesEveryBitOfEveryChannel) {
    const std::string file = exrFile({{{{"R", {-0.0f}}, {"id", {std::bit_cast<float>(0x1000001U)}}}}, {{{"R", {1}}}}});
    const ExrChannels channels = decodeExrChannels(file, "a.exr");
    EXPECT_THAT(channels, ElementsAre(Key("R"), Key("id"), Key("part1/R")));
    EXPECT_THAT(channels.at("R"), ElementsAre(0x80000000U));
    EXPECT_THAT(channels.at("id"), ElementsAre(0x1000001U));
}

TEST(Exr, RefusesADeepImageByName) {
    Imf::Header header(1, 1);
    header.compression() = Imf::NO_COMPRESSION;
    header.setType(Imf::DEEPSCANLINE);
    header.channels().insert("Z", Imf::Channel(Imf::FLOAT));
    Imf::StdOSStream stream;
    {
        uint32_t count = 1;
        float depth = 2;
        float* samples = &depth;
        Imf::DeepFrameBuffer slices;
        slices.insertSampleCountSlice(Imf::Slice(Imf::UINT, reinterpret_cast<char*>(&count)));
        slices.insert("Z", Imf::DeepSlice(Imf::FLOAT, reinterpret_cast<char*>(&samples), 0, 0, sizeof(float)));
        Imf::DeepScanLineOutputFile file(stream, header);
        file.setFrameBuffer(slices);
        file.writePixels(1);
    }
    EXPECT_THAT(imageRefusal(stream.str()), HasSubstr("a deep image"));
}

TEST(Exr, RefusesWhatIsCutOrTooLarge) {
    const std::string whole = flatHalfFile(Imf::ZIP_COMPRESSION, Imf::WRITE_RGBA);
    for (const std::string& file : {whole, mipmappedFile(), exrFile({{{{"R", {1}}}}, {{{"Z", {2}}}}})}) {
        expectEveryCutRefused(file);
    }
    for (const std::string window : {"dataWindow", "displayWindow"}) {
        std::string huge = whole;
        huge.replace(huge.find(window) + window.size() + 19, 4, littleEndian(99'999));
        EXPECT_THAT(imageRefusal(huge), HasSubstr("100000x8 pixels, and the limit is 16384"));
    }
}

}  // namespace
}  // namespace wavereel::test
