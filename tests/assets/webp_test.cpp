#include <webp/encode.h>

#include "assets/image/image_file.hpp"
#include "assets/image_samples.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr size_t riffHeaderBytes = 12;

/// A row of pixels. With a quality, it is lossy.
std::string webpFile(const std::vector<uint8_t>& rgba, float quality = 0) {
    const int width = static_cast<int>(rgba.size() / 4);
    uint8_t* bytes = nullptr;
    const size_t size = quality > 0 ? WebPEncodeRGBA(rgba.data(), width, 1, 4 * width, quality, &bytes)
                                    : WebPEncodeLosslessRGBA(rgba.data(), width, 1, 4 * width, &bytes);
    std::string file(reinterpret_cast<const char*>(bytes), size);
    WebPFree(bytes);
    return file;
}

std::string riffChunk(const std::string& name, const std::string& data) {
    return name + littleEndian(data.size()) + data + std::string(data.size() % 2, '\0');
}

std::string extendedWebp(int flags, Size canvas, const std::string& chunks) {
    const std::string header =
        littleEndian(flags) + littleEndian(canvas.width - 1, 3) + littleEndian(canvas.height - 1, 3);
    return riffChunk("RIFF", "WEBP" + riffChunk("VP8X", header) + chunks);
}

/// Two opaque pixels, whose reds are 1 and 2.
std::string twoPixelChunk() {
    return webpFile({1, 0, 0, 255, 2, 0, 0, 255}).substr(riffHeaderBytes);
}

/// Its first frame covers the right half of four pixels.
std::string animatedWebp(Size canvas = {4, 1}) {
    const auto frameAt = [](int x) {
        return riffChunk("ANMF", littleEndian(x / 2, 3) + littleEndian(0, 3) + littleEndian(1, 3) + littleEndian(0, 3) +
                                     littleEndian(100) + twoPixelChunk());
    };
    return extendedWebp(0x12, canvas, riffChunk("ANIM", std::string(6, '\0')) + frameAt(2) + frameAt(0));
}

TEST(Webp, AlphaIsStraight) {
    const std::vector<uint8_t> rgba{200, 100, 50, 255, 200, 100, 50, 40};
    const Texture lossless = decodeTexture(webpFile(rgba), "a.webp");
    EXPECT_EQ(lossless.image.rgba, rgba);
    EXPECT_FALSE(lossless.opaque);
    const Image lossy = decodeImage(webpFile(rgba, 100), "a.webp");
    for (size_t i = 0; i < rgba.size(); ++i) EXPECT_NEAR(lossy.rgba.at(i), rgba[i], 2) << i;
}

TEST(Webp, IsTurnedOnlyWhenAsked) {
    for (const std::string& prefix : {std::string(), std::string("Exif\0\0", 6)}) {
        const std::string file =
            extendedWebp(0x08, {2, 1}, twoPixelChunk() + riffChunk("EXIF", prefix + exifWith(8, littleEndian)));
        const Image upright = decodeImage(file, "a.webp");
        EXPECT_EQ(upright.size, (Size{1, 2}));
        EXPECT_THAT(redsOf(upright), ElementsAre(2, 1));
        EXPECT_EQ(decodeTexture(file, "a.webp", Orientation::AsStored).image.size, (Size{2, 1}));
    }
}

TEST(Webp, AnAnimationGivesItsFirstFrame) {
    EXPECT_THAT(redsOf(decodeImage(animatedWebp(), "a.webp")), ElementsAre(0, 0, 1, 2));
}

TEST(Webp, IsAHeightMap) {
    EXPECT_THAT(decodeHeightField(webpFile({51, 51, 51, 255}), "a.webp").heights, ElementsAre(0.2f));
}

using WebpInGltf = ModelTest;

TEST_F(WebpInGltf, MayBeRequired) {
    folder.write("a.webp", webpFile({7, 8, 9, 255}));
    const std::string one = littleEndian(0x3F800000);
    folder.write("a.bin", std::string(12, '\0') + one + std::string(12, '\0') + one + std::string(4, '\0'));
    const auto model = load("a.gltf", R"({
        "asset": {"version": "2.0"}, "extensionsUsed": ["EXT_texture_webp"], "extensionsRequired": ["EXT_texture_webp"],
        "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}], "images": [{"uri": "a.webp"}]})");
    EXPECT_EQ(messages(), "");
    const auto& texture = model->materials.at(0).colorMap.texture;
    ASSERT_NE(texture, nullptr);
    EXPECT_THAT(texture->image.rgba, ElementsAre(7, 8, 9, 255));
}

TEST(Webp, RefusesWhatIsCutOrTooLarge) {
    expectEveryCutRefused(webpFile({1, 2, 3, 4}));
    expectEveryCutRefused(webpFile({1, 2, 3, 4}, 80));
    expectEveryCutRefused(animatedWebp());
    EXPECT_THAT(imageRefusal(animatedWebp({60000, 60000})), HasSubstr("60000x60000 pixels, and the limit is 16384"));
}

}  // namespace
}  // namespace wavereel::test
