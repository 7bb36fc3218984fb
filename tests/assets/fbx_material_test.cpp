#include <fmt/format.h>

#include "assets/fbx_samples.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view weaveRecord = R"(RelativeFilename: "C:\art\weave.png")";

TEST_P(Fbx, DecodesAnEmbeddedTexture) {
    const std::string content = base64(pixelPng(7, 8, 9));
    rawBytes[content] = pixelPng(7, 8, 9);
    set(3, "Material", "Canvas", "DiffuseColor=0,0,0");
    set(4, "Texture", "Weave", "", weaveRecord);
    set(5, "Video Clip", "Again", "", weaveRecord);  // Only the first of an image's uses holds its bytes.
    set(6, "Video Clip", "Weave", "", fmt::format("{}\nContent: ,\n \"{}\"", weaveRecord, content));
    connect(3, 2);
    connect(4, 3, "DiffuseColor");
    connect(5, 4);
    const ModelMaterial material = model()->materials.at(0);
    ASSERT_NE(material.colorMap.texture, nullptr) << messages();
    EXPECT_THAT(material.colorMap.texture->image.rgba, ElementsAre(7, 8, 9, 255));
    EXPECT_EQ(material.color, Color(1));
}

TEST_P(Fbx, JoinsThePiecesOfAnEmbeddedTexture) {
    const std::string png = pixelPng(7, 8, 9);
    std::string content = "Content: ";
    for (const std::string& piece : {png.substr(0, 30), png.substr(30)}) {
        rawBytes[base64(piece)] = piece;
        content += fmt::format(",\n \"{}\"", base64(piece));
    }
    set(3, "Material", "Canvas");
    set(4, "Texture", "Weave");
    set(5, "Video Clip", "Weave", "", content);
    connect(3, 2);
    connect(4, 3, "DiffuseColor");
    connect(5, 4);
    const ModelMaterial material = model()->materials.at(0);
    ASSERT_NE(material.colorMap.texture, nullptr) << messages();
    EXPECT_THAT(material.colorMap.texture->image.rgba, ElementsAre(7, 8, 9, 255));
}

TEST_P(Fbx, ScalesTurnsAndMovesATexture) {
    folder.write("weave.png", pixelPng(7, 8, 9));
    set(3, "Material", "Canvas");
    connect(3, 2);
    connect(4, 3, "DiffuseColor");
    const auto sampled = [&](std::string_view properties, float u, float v) {
        set(4, "Texture", "Weave", properties, weaveRecord);
        return glm::vec3(model()->materials.at(0).colorMap.sampleFromUv * glm::vec3(u, v, 1), 0);
    };
    EXPECT_THAT(sampled("Scaling=2,3,1; Translation=0.5,0,0", 1, 1), isAt(2.5, 3, 0));
    EXPECT_THAT(sampled("Rotation=0,0,90; Scaling=2,1,1", 1, 0), isAt(0, 2, 0));
    EXPECT_THAT(sampled("Rotation=0,0,90; TextureRotationPivot=0.5,0.5,0", 1, 0), isAt(1, 1, 0));
    EXPECT_THAT(sampled("UVSwap=1; WrapModeV=1", 1, 0), isAt(0, 1, 0));
    EXPECT_EQ(model()->materials[0].colorMap.wrapU, Wrap::Repeat);
    EXPECT_EQ(model()->materials[0].colorMap.wrapV, Wrap::Clamp);
}

TEST_P(Fbx, ReadsOpacityAsEachExporterMeansIt) {
    connect(3, 2);
    const auto opacityOf = [&](std::string_view properties) {
        set(3, "Material", "Glass", properties);
        return model()->materials.at(0).color.a;
    };
    EXPECT_FLOAT_EQ(opacityOf("TransparencyFactor=0.6"), 0.4);
    EXPECT_EQ(model()->materials[0].blend, Blend::Alpha);
    EXPECT_FLOAT_EQ(opacityOf("TransparencyFactor=1"), 1);
    EXPECT_FLOAT_EQ(opacityOf("TransparencyFactor=1; TransparentColor=0.25,0.25,0.25"), 0.75);
    EXPECT_FLOAT_EQ(opacityOf("TransparencyFactor=0.6; TransparentColor=0,0,0"), 1);
    EXPECT_FLOAT_EQ(opacityOf("TransparencyFactor=0.6; Opacity=0.5"), 0.5);
}

TEST_P(Fbx, ReadsEmission) {
    connect(3, 2);
    const auto lamp = [&](std::string_view properties) {
        set(3, "Material", "Lamp", properties);
        return model()->materials.at(0);
    };
    EXPECT_EQ(lamp("EmissiveColor=0,1,0; EmissiveFactor=3").pbr.emission, Color(0, 1, 0, 1));
    EXPECT_EQ(lamp("EmissiveColor=0,1,0; EmissiveFactor=3").pbr.emissionIntensity, 3);
    EXPECT_EQ(lamp("EmissiveColor=0,1,0; EmissiveFactor=0").pbr.emission,
              Color(0, 0, 0, 1));  // Blender 2.7's unlit ones.

    set(4, "Texture", "Screen", "", weaveRecord);
    connect(4, 3, "EmissiveColor");
    EXPECT_EQ(lamp("EmissiveColor=1,1,1").pbr.emission, Color(0, 0, 0, 1)) << "its map is missing";
    folder.write("weave.png", pixelPng(7, 8, 9));
    EXPECT_EQ(lamp("EmissiveColor=0,0,0").pbr.emission, Color(1));
    EXPECT_NE(lamp("EmissiveColor=0,0,0").pbr.emissionMap.texture, nullptr);
}

TEST_P(Fbx, WarnsOfMapsThatItIgnores) {
    folder.write("weave.png", pixelPng(7, 8, 9));
    set(3, "Material", "Canvas");
    set(4, "Texture", "Weave", "", weaveRecord);
    set(5, "Texture", "Dirt");
    set(6, "LayeredTexture", "Both");
    connect(3, 2);
    connect(4, 6);
    connect(5, 6);
    connect(6, 3, "DiffuseColor");
    connect(5, 3, "NormalMap");
    EXPECT_NE(model()->materials.at(0).colorMap.texture, nullptr);
    EXPECT_THAT(messages(), HasSubstr(R"(warning: a texture's layers after the first are ignored ("Both"))"));
    EXPECT_THAT(messages(),
                HasSubstr(R"(warning: maps other than colour, opacity and emission are ignored ("Canvas"))"));
}

}  // namespace
}  // namespace wavereel::test
