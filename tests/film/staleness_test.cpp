// Which files a reel's pictures depend on follows from what each is read for, never from its name.

#include "core/limits.hpp"
#include "media/picture/png.hpp"
#include "reels.hpp"
#include "scene/description/duration.hpp"

namespace wavereel::test {
namespace {

class Staleness : public Reels {
protected:
    /// Whether the first second of a reel would be drawn again after `file` goes from one content to another.
    bool redraws(std::string_view keys, const std::string& file, std::string_view before, std::string_view after) {
        folder.write(file, before);
        const Hash earlier = open(keys).contentHash({0, 29});
        folder.write(file, after);
        return open(keys).contentHash({0, 29}) != earlier;
    }

    static std::string pictureOf(uint8_t grey) {
        Image image({2, 2});
        std::ranges::fill(image.rgba, grey);
        return encodePng(image.view());
    }
};

TEST_F(Staleness, AShadersIncludeCountsByItsBytesWhateverItsName) {
    folder.write("a.shader", R"(Shader "a" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "tint.json"
        float4 vert(float4 p : POSITION) : SV_POSITION { return p; }
        float4 frag() : SV_Target { return TINT; }
        ENDCG } } })");
    EXPECT_TRUE(
        redraws(R"("materials": {"m": {"shader": "a.shader"}})", "tint.json", "#define TINT 0", "#define TINT 1"));
}

TEST_F(Staleness, ImagesCountByTheirBytesWhateverTheirName) {
    for (const char* keys :
         {R"("materials": {"m": {"textures": ["t.json"]}})", R"("overlays": {"type": "image", "file": "t.json"})",
          R"("shots": ["s.jsonc"], "overlays": {"type": "image", "file": "t.json"})"}) {
        folder.write("s.jsonc", "{}");
        EXPECT_TRUE(redraws(keys, "t.json", pictureOf(100), pictureOf(200))) << keys;
    }
}

TEST_F(Staleness, ScenesAndIncludesCountByWhatTheyShowWhateverTheirName) {
    folder.write("a.wav", silentWave());
    for (const std::string name : {"s.json", "s.jsonc", "s.txt"}) {
        for (const std::string& keys : {R"("include": ")" + name + '"', R"("shots": [")" + name + "\"]"}) {
            EXPECT_FALSE(redraws(keys, name, "{}", R"({"audio": "a.wav"} // Narrated.)")) << keys;
            EXPECT_FALSE(redraws(keys, name, "{}", R"({"captions": {"text": "later", "from": 2}})")) << keys;
            EXPECT_TRUE(redraws(keys, name, "{}", R"({"background": "#123456"})")) << keys;
        }
    }
}

TEST_F(Staleness, AFilmsSoundNeverCounts) {
    folder.write("s.jsonc", R"({"audio": "a.wav"})");
    std::string louder = silentWave();
    louder.back() = 0;
    EXPECT_FALSE(redraws(R"("shots": ["s.jsonc"], "audio": "a.wav")", "a.wav", silentWave(), louder));

    const auto hashOfFilm = [&](const std::string& text) {
        InputFiles files;
        return Reel(folder.write("film.jsonc", text), {}, assets, files, warnings).contentHash({0, 29});
    };
    EXPECT_EQ(hashOfFilm(R"({"shots": [{"scene": "s.jsonc", "audio": []}], "audio": "a.wav"})"),
              hashOfFilm(R"({"shots": ["s.jsonc"]})"));
}

TEST_F(Staleness, TextCountsWhereItIsShown) {
    const std::string code = R"("include": "s.json", "overlays": {"type": "code", "file": "s.json"})";
    EXPECT_TRUE(redraws(code, "s.json", "{} // One", "{} // Two"));

    const std::string cues = "0:00 --> 0:01\nOne\n\n0:02 --> 0:03\n";
    EXPECT_FALSE(redraws(R"("captions": "a.srt")", "a.srt", cues + "Two", cues + "Dos"));
    EXPECT_TRUE(redraws(R"("captions": "a.srt")", "a.srt", cues + "Two", "0:00 --> 0:01\nUno"));
}

TEST_F(Staleness, APictureCannotAskForTheDurationOnceItsHashIsComplete) {
    Duration unused(2);
    EXPECT_EQ(unused.forTiming(), 2);
    EXPECT_EQ(unused.settle(), std::nullopt);
    EXPECT_THROW(unused.forPictures(), std::logic_error);

    Duration used(2);
    used.forPictures();
    EXPECT_EQ(used.settle(), 2);
    EXPECT_EQ(used.forPictures(), 2);
}

TEST_F(Staleness, ASimulationThatStartsAfterTheEndSeesTheBodiesThere) {
    folder.write("a.shader", R"(Shader "a" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 p : POSITION) : SV_POSITION { return p; }
        float4 frag() : SV_Target { return 1; }
        ENDCG } } })");
    const auto hashFor = [&](double duration) {
        return open(R"("camera": {"position": [0, 0, -9]}, "objects": {"o": {"mesh": "cube", "body": "dynamic"}},
                       "simulations": {"s": {"shader": "a.shader", "start": 3}})",
                    {.duration = duration})
            .contentHash({0, 0});
    };
    EXPECT_NE(hashFor(1), hashFor(2));
    EXPECT_EQ(hashFor(4), hashFor(5));
}

TEST_F(Staleness, AFontCountsByItsBytes) {
    const auto font = [](const std::string& name) {
        return readFile("/usr/share/fonts/truetype/dejavu/" + name, limits::assetFileBytes);
    };
    folder.write("s.json", R"({"captions": {"text": "a"}})");
    for (const std::string keys : {R"("captions": {"text": "a"})", R"("shots": ["s.json"])"}) {
        EXPECT_TRUE(
            redraws(keys + R"(, "fonts": "f.json")", "f.json", font("DejaVuSerif.ttf"), font("DejaVuSans.ttf")));
    }
}

}  // namespace
}  // namespace wavereel::test
