// Stills, sheets and sequences in each format of pictures.

#include <array>

#include "cli/program_test.hpp"
#include "media/picture/exr.hpp"
#include "media/picture/png.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

class Pictures : public ProgramTest {};

struct PictureCase {
    std::string extension;
    std::string options;
    std::string otherOptions;
};

class EachPictureFormat : public ProgramTest, public testing::WithParamInterface<PictureCase> {
protected:
    static std::string named(const std::string& stem) { return stem + '.' + GetParam().extension; }

    Summary sequence(const std::string& options, const std::string& subfolder = "f") const {
        return render("ramp.json -o " + named(subfolder + "/##") + " --quiet " + GetParam().options + ' ' + options);
    }
};

TEST_P(EachPictureFormat, ASequenceResumesAndItsShardsGiveTheSameBytes) {
    sequence("");
    EXPECT_NEAR(greyOf(named("f/07")), rampGrey(7), 1);
    EXPECT_EQ(sequence("--shard 1/2", "g").rendered + sequence("--shard 2/2", "g").rendered, 20);
    EXPECT_EQ(sequence("", "g").rendered, 0);
    for (const std::string& name : namesIn("f")) EXPECT_EQ(folder.read("f/" + name), folder.read("g/" + name));

    const std::string whole = folder.read(named("f/03"));
    folder.write(named("f/03"), whole.substr(0, whole.size() - 1));
    rename(folder / named("f/04"), folder / named("f/05"));
    EXPECT_EQ(sequence("").rendered, 3);
    EXPECT_EQ(folder.read(named("f/03")), whole);
}

TEST_P(EachPictureFormat, FramesOfOtherSettingsAreStale) {
    sequence("");
    EXPECT_EQ(sequence("--frames 0-4").messages, "");
    const Summary other = sequence("--frames 0-4 " + GetParam().otherOptions);
    EXPECT_EQ(other.rendered, 5);
    EXPECT_THAT(other.messages, HasSubstr("the tail of an earlier render (15 files"));

    folder.write(named("f/19"), folder.read(named("f/19")) + "edited");
    sequence("--frames 0-4 --prune " + GetParam().otherOptions);
    EXPECT_EQ(namesIn("f").size(), 6U);
}

INSTANTIATE_TEST_SUITE_P(, EachPictureFormat,
                         testing::Values(PictureCase{"png", "--bits 16", "--bits 8"},
                                         PictureCase{"exr", "--bits 16", "--bits 32"},
                                         PictureCase{"jpg", "--quality 95", "--quality 94"},
                                         PictureCase{"webp", "--quality 95", "--quality 100"}),
                         [](const auto& test) { return test.param.extension; });

TEST_F(Pictures, ASheetIsTheSameInEachFormatOfEightBits) {
    render("ramp.json -o a.png --sheet 2x2");
    render("ramp.json -o a.webp --sheet 2x2 --quality 100");
    render("ramp.json -o a.jpeg --sheet 2x2");
    EXPECT_TRUE(picture("a.png") == picture("a.webp"));
    EXPECT_EQ(picture("a.png").size, picture("a.jpeg").size);
    EXPECT_NEAR(greyOf("a.jpeg"), greyOf("a.png"), 2);
}

TEST_F(Pictures, AJpegOfATransparentSceneIsOverBlack) {
    const std::string scene = "ramp.json --set background=[1,1,1,0.5] -o ";
    EXPECT_THAT(render(scene + "a.jpg").messages, HasSubstr("JPEG has no transparency"));
    render(scene + "a.webp");
    EXPECT_NEAR(picture("a.webp").at(0, 0)[3], 128, 1);
    EXPECT_NEAR(greyOf("a.webp"), 255, 1);
    EXPECT_NEAR(greyOf("a.jpg"), 128, 1);
}

TEST_F(Pictures, AnExrHoldsLightAsAColourAndPlainNumbersAsData) {
    const std::array<uint8_t, 4> bytes{204, 128, 230, 255};
    const std::array<float, 4> numbers{204 / 255.0f, 128 / 255.0f, 230 / 255.0f, 1};
    const std::span floats(reinterpret_cast<const uint8_t*>(numbers.data()), sizeof(numbers));
    folder.write("map.png", encodePng({{1, 1}, PixelFormat::Rgba, bytes}));
    folder.write("map.exr", encodeExr({{1, 1}, PixelFormat::RgbaFloat, floats}, {}));
    folder.write("show.shader",
                 R"(Shader "Show" { Properties { _Map ("", 2D) = "white" {} } SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "UnityCG.cginc"
        sampler2D _Map;
        float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
        float4 frag() : SV_Target { return tex2D(_Map, float2(0.5, 0.5)); }
        ENDCG } } })");
    const auto drawn = [&](const std::string& material) {
        folder.write("s.json", R"({"output": {"size": [32, 32]}, "objects": {"o": {"mesh": "sphere", "material": "m"}},
                                   "materials": {"m": )" +
                                   material + "}}");
        render("s.json -o s.png");
        return picture("s.png");
    };
    EXPECT_TRUE(drawn(R"({"type": "pbr", "normal_map": "map.exr"})") ==
                drawn(R"({"type": "pbr", "normal_map": "map.png"})"));
    // As light, 128/255 is sRGB's 188.
    for (const char* material :
         {R"({"type": "unlit", "textures": "map.exr"})",
          R"({"shader": "show.shader", "properties": {"_Map": "map.exr"}})",
          R"({"shader": "show.shader", "properties": {"_Map": {"file": "map.exr", "srgb": false}}})"}) {
        EXPECT_NEAR(drawn(material).at(16, 16)[1], 188, 1) << material;
    }
}

TEST_F(Pictures, WhatAFormatLacksIsRefusedWithoutADevice) {
    const auto refused = [&](const std::string& arguments, const std::string& message) {
        expectFailure("render ramp.json -o " + arguments, 2, message, noDriver());
    };
    refused("a.jpg --bits 16", "JPEG has 8 bits");
    refused("##.exr --bits 8", "EXR has 16 or 32 bits");
    refused("a.png --quality 80", "no --quality");
    refused("a.mp4 --quality 80", "--crf");
    refused("a.exr --sheet 2x2", "a contact sheet has 8 bits");
    refused("a.webp --size 16384x2", "WebP holds at most 16383 a side");
}

}  // namespace
}  // namespace wavereel::test
