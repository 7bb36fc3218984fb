#include "scene/description/shader_settings.hpp"
#include "scene/importing/textures.hpp"
#include "scene/scene_fixture.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

const std::string imageGuid(32, 'a');

class ImportedTextures : public SceneTest {
protected:
    ImportedTextures() {
        folder.write("a.pgm", "P5 6 3 255 " + std::string(18, 'x'));
        folder.write("a.shader", R"(Shader "A" {
            Properties { _Flat("", 2D) = "white" {} _Cube("", Cube) = "" {} }
            SubShader { Pass { Color (1, 1, 1, 1) } } })");
    }

    /// Without spaces and quotes, or else what is said of it.
    std::string imported(const unity::Reference& texture, const shaderlab::Property& property,
                         MissingFiles missing = MissingFiles::Warn) {
        InputFiles files;
        Diagnostics said;
        unity::Project project(folder.path() / "m.mat", files);
        importing::Context context{{assets, files, said, missing}, project, folder.path()};
        const std::optional<Json> value = importing::textureOf(texture, property, {"m.mat"}, context);
        if (!value) return InputError(said.all()).what();
        std::string text = toText(*value);
        std::erase_if(text, [](char letter) { return letter == ' ' || letter == '"' || letter == '\n'; });
        return text;
    }

    /// The keys after `file`, for a.pgm with an importer of these members.
    std::string keysFor(const std::string& importer, TextureKind kind = TextureKind::Flat, bool srgb = true) {
        folder.write("a.pgm.meta", fmt::format("guid: {}\nTextureImporter: {{{}}}\n", imageGuid, importer));
        const std::string text = imported({imageGuid, 2800000}, {.name = "_Map", .kind = kind, .srgb = srgb});
        const std::string start = "{file:a.pgm";
        return text.starts_with(start) ? text.substr(start.size(), text.size() - start.size() - 1) : text;
    }

    static std::string sceneWith(const std::string& first, const std::string& second = "") {
        return fmt::format(R"({{"materials": {{"a": {{"shader": "a.shader", "properties": {{{}}}}},
                                              "b": {{"shader": "a.shader", "properties": {{{}}}}}}}}})",
                           first, second);
    }
};

TEST_F(ImportedTextures, OnlyWhatChangesThePictureIsWritten) {
    EXPECT_EQ(keysFor("textureSettings: {filterMode: -1, wrapMode: -1}, maxTextureSize: 2048, alphaIsTransparency: 1"),
              "");
    EXPECT_EQ(keysFor("textureSettings: {filterMode: 0, wrapMode: 1}"), ",wrap:clamp,filter:nearest");
    EXPECT_EQ(keysFor("textureSettings: {wrapU: -1, wrapV: 2}"), ",wrap:[repeat,mirror]");
    EXPECT_EQ(keysFor("mipmaps: {enableMipMap: 0, linearTexture: 1}"), ",mipmaps:false,srgb:false");
    EXPECT_EQ(keysFor("mipmaps: {mipMapsPreserveCoverage: 1, alphaTestReferenceValue: 0.25}"), ",coverage_cutoff:0.25");
    EXPECT_EQ(keysFor("mipmaps: {mipMapsPreserveCoverage: 0, alphaTestReferenceValue: 0.25}"), "");
    EXPECT_EQ(keysFor("mipmaps: {sRGBTexture: 0, linearTexture: 0}"), ",srgb:false");
    EXPECT_EQ(keysFor("nPOTScale: 2"), ",power_of_two:larger");
    EXPECT_EQ(keysFor("grayScaleToAlpha: 1"), ",channels:[r,g,b,grey]");
    EXPECT_EQ(keysFor("textureShape: 1, textureFormat: 1, swizzle: 151521282"), ",channels:[b,0,0,a]");  // 0x09080802
}

TEST_F(ImportedTextures, TheDesktopsOverrideCounts) {
    const std::string platforms =
        "maxTextureSize: 1, platformSettings: [{buildTarget: DefaultTexturePlatform, "
        "maxTextureSize: 4}, {buildTarget: Standalone, maxTextureSize: 2, overridden: ";
    EXPECT_EQ(keysFor(platforms + "0}]"), ",max_size:4");
    EXPECT_EQ(keysFor(platforms + "1, textureFormat: 63}]"), ",max_size:2,channels:[r,0,0,a]");
}

TEST_F(ImportedTextures, NormalMapsAreDataWithXInAlpha) {
    EXPECT_EQ(keysFor("textureType: 1", TextureKind::Flat, false), "");
    EXPECT_EQ(keysFor("textureType: 1, bumpmap: {flipGreenChannel: 1}"), ",srgb:false,channels:[r,1-g,b,r]");
    const std::string grey = "textureType: 5, bumpmap: {convertToNormalMap: 1, heightScale: .5, normalMapFilter: 1}";
    EXPECT_EQ(keysFor(grey, TextureKind::Flat, false), ",bumpiness:0.5,smooth_bumps:true");
    EXPECT_EQ(keysFor("textureShape: 1, textureType: 0, bumpmap: {convertToNormalMap: 1}"), "");
}

TEST_F(ImportedTextures, OnlyAPropertyForNormalsPutsXInAlphaItself) {
    keysFor("textureType: 1");
    EXPECT_EQ(imported({imageGuid, 2800000}, {.name = "_Map", .srgb = false, .isData = true}),
              "{file:a.pgm,channels:[r,g,b,r]}");
}

TEST_F(ImportedTextures, AnEditWithNothingToActOnIsNamed) {
    EXPECT_THAT(messages(sceneWith(R"("_Flat": {"max_size": 2})")), HasSubstr("has no effect without an image"));
    EXPECT_THAT(messages(sceneWith(R"("_Flat": {"file": "a.pgm", "mapping": "sphere", "smooth_bumps": true})")),
                testing::AllOf(HasSubstr("unless this is a cube"), HasSubstr(R"(without "bumpiness")")));
    EXPECT_EQ(messages(sceneWith(R"("_Cube": {"file": "a.pgm", "mapping": "sphere"})")), "");
}

TEST_F(ImportedTextures, ShapesComeFromOldAndNewKeys) {
    EXPECT_EQ(keysFor("generateCubemap: 1", TextureKind::Cube), ",mapping:sphere");
    EXPECT_EQ(keysFor("textureShape: 2, generateCubemap: 6, nPOTScale: 1", TextureKind::Cube), "");
    EXPECT_EQ(keysFor("textureShape: 8, flipbookColumns: 2, flipbookRows: 3", TextureKind::Volume), ",slices:[2,3]");
    EXPECT_THAT(keysFor("textureShape: 1, generateCubemap: 6", TextureKind::Cube),
                HasSubstr(R"("a.pgm" is a 2D texture, and the shader takes a cube)"));
    EXPECT_THAT(keysFor("textureShape: 4, flipbookRows: 4", TextureKind::Array), HasSubstr("cannot be cut into 1x4"));
}

TEST_F(ImportedTextures, AMissingOneIsNamedWithItsUser) {
    const shaderlab::Property map{.name = "_Map"};
    EXPECT_EQ(imported({}, map), "");
    EXPECT_THAT(imported({imageGuid, 1}, map),
                HasSubstr("m.mat: warning: _Map lacks its image: no file of the project"));
    EXPECT_THAT(imported({imageGuid, 1}, map, MissingFiles::Fail), HasSubstr("m.mat: error: _Map"));
    folder.write("a.pgm", "version https://git-lfs.github.com/spec/v1\n");
    EXPECT_THAT(keysFor(""), HasSubstr("a Git LFS pointer"));
    std::filesystem::remove(folder.path() / "a.pgm");
    EXPECT_THAT(keysFor(""), testing::AllOf(HasSubstr("lacks its image"), HasSubstr("a.pgm")));
}

TEST_F(ImportedTextures, UnitysOwnAreOurPatterns) {
    EXPECT_EQ(imported({"0000000000000000f000000000000000", 10300}, {}), "{pattern:glow,wrap:clamp}");
    EXPECT_THAT(imported({"0000000000000000f000000000000000", 1}, {}), HasSubstr("no stand-in"));
}

TEST_F(ImportedTextures, MaterialsShareWhatIsMadeAlike) {
    const std::string made = R"("_Flat": {"file": "a.pgm", "max_size": 2, "channels": ["1-r", "g", "0", "a"])";
    const auto scene = load(sceneWith(made + "}", made + R"(, "wrap": ["clamp", "mirror"]})"));
    const ShaderTexture& second = scene->materials.at(1).shader->textures.at(0);
    EXPECT_EQ(scene->materials[0].shader->textures.at(0).images, second.images);
    EXPECT_THAT(second.images->at(0)->image.rgba, testing::ElementsAre(135, 120, 0, 255, 135, 120, 0, 255));
    EXPECT_TRUE(second.wrap == Wrap::Clamp && second.wrapV == Wrap::Mirror);
    EXPECT_THAT(messages(sceneWith(R"("_Flat": {"file": "a.pgm", "channels": ["r"]})")), HasSubstr("four strings"));
}

TEST_F(ImportedTextures, OnlyAnAnisoLevelOfZeroIsTrilinear) {
    EXPECT_EQ(keysFor("textureSettings: {filterMode: 1, aniso: 0}"), ",filter:trilinear");
    EXPECT_EQ(keysFor("textureSettings: {filterMode: 0, aniso: 0}"), ",filter:nearest");
    EXPECT_EQ(keysFor("textureSettings: {filterMode: 1, aniso: 1}"),
              keysFor("textureSettings: {filterMode: -1, aniso: -1}"));
    EXPECT_EQ(keysFor("textureSettings: {filterMode: 2, aniso: 8}").find("filter"), std::string::npos);
}

TEST_F(ImportedTextures, ACubemapFileBringsDefaultsThatKeysChange) {
    folder.write("Room.cubemap",
                 "%YAML 1.1\n--- !u!89 &8900000\nCubemap: {m_Width: 1, m_Height: 1, m_TextureFormat: 63, "
                 "m_ColorSpace: 0, m_TextureSettings: {m_FilterMode: 0}, _typelessdata: 010203040506}\n");
    const auto scene =
        load(sceneWith(R"("_Cube": "Room.cubemap")", R"("_Cube": {"srgb": true, "file": "Room.cubemap"})"));
    const ShaderTexture& plain = scene->materials.at(0).shader->textures.at(0);
    EXPECT_EQ(plain.images->at(5)->image.rgba[0], 6);
    EXPECT_TRUE(!plain.srgb && plain.filter == Filter::Nearest);
    EXPECT_TRUE(scene->materials.at(1).shader->textures.at(0).srgb);
}

}  // namespace
}  // namespace wavereel::test
