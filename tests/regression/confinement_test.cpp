#include "commands.hpp"
#include "regression/report/report.hpp"

namespace wavereel::test {
namespace {

constexpr std::string_view secret = "dummyToken123";

/// What `test` may read. The checkout is "work", and "outside" lies beside it.
class Confinement : public Commands {
protected:
    /// `keys` are those of a tiny scene.
    void writeKeys(const std::string& keys, const fs::path& name = "work/s.json") const {
        folder.write(name, R"({"output": {"size": [64, 36], "duration": 0.1}, "test": {"frames": [0]}, )" + keys + "}");
    }

    /// The scene must be refused with no picture drawn, and be drawn once the folder is allowed.
    void expectRefused(const std::string& keys, const std::string& why = "outside the checkout") const {
        SCOPED_TRACE(keys);
        writeKeys(keys);
        const std::string printed = run(2, {"test", "s.json", "--report", "report"});
        EXPECT_THAT(printed + read("report/report.json"), AllOf(HasSubstr(why), Not(HasSubstr(secret))));
        EXPECT_THAT(read("report/report.json"), Not(HasSubstr("pictures/")));
        run(1, {"test", "s.json", "--allow", "../outside", "--allow", ".git"});
    }

    static std::string shader(const std::string& name, const std::string& includes = "") {
        return fmt::format(R"(Shader "{}" {{ SubShader {{ Pass {{ Name "P" CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            {}
            float4 vert(float4 at : POSITION) : SV_POSITION {{ return at; }}
            float4 frag() : SV_Target {{ return 1; }}
            ENDCG }} }} }})",
                           name, includes);
    }

    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";
    const std::string picture = pngOf(plain(grey(7), {4, 4}));
};

TEST_F(Confinement, NoKeyReadsOutsideTheCheckout) {
    folder.write("outside/a.json", R"({"output": {"duration": 1}})");
    folder.write("outside/a.txt", secret);
    folder.write("outside/a.srt", fmt::format("1\n00:00:00,000 --> 00:00:01,000\n{}\n", secret));
    folder.write("outside/a.png", picture);
    folder.write("outside/a.obj", triangle);
    folder.write("outside/a.shader", shader("A"));
    fs::copy_file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", folder / "outside/a.ttf");
    ffmpeg("-f lavfi -i sine=d=0.2 ../outside/a.wav");
    for (const std::string keys : {
             R"("include": "../outside/a.json")",
             R"("shots": [{"scene": "../outside/a.json"}])",
             R"("overlays": {"type": "code", "file": "../outside/a.txt"})",
             R"("overlays": {"type": "image", "file": "../outside/a.png"})",
             R"("captions": {"file": "../outside/a.srt"})",
             R"("captions": {"text": "a"}, "fonts": {"text": "../outside/a.ttf"})",
             R"("audio": "../outside/a.wav")",
             R"("background": "../outside/a.png")",
             R"("materials": {"m": {"textures": "../outside/a.png"}})",
             R"("materials": {"m": {"lightmap": "../outside/a.png"}})",
             R"("background": {"image": "../outside/a.png"})",
             R"("materials": {"m": {"shader": "../outside/a.shader"}})",
             R"("projectors": {"p": {"cookie": "../outside/a.png"}})",
             R"("objects": {"o": {"mesh": "../outside/a.obj"}})",
             R"("objects": {"o": {"mesh": {"shape": "height_map", "image": "../outside/a.png"}}})",
         }) {
        expectRefused(keys);
    }
}

TEST_F(Confinement, NoSpellingOrLinkGetsRoundIt) {
    const std::string whole = folder.write("outside/a.txt", secret);
    write(".git/config", secret);
    link("file.txt", "../outside/a.txt");
    link("folder", "../outside");
    link("git.txt", ".git/config");
    const auto showing = [](const std::string& file) {
        return R"("overlays": {"type": "code", "file": ")" + file + "\"}";
    };
    for (const std::string file :
         {whole.c_str(), "file.txt", "folder/a.txt", "folder/../outside/a.txt", R"(..\\outside\\a.txt)"}) {
        expectRefused(showing(file));
    }
    for (const std::string file : {".git/config", "git.txt"}) expectRefused(showing(file), "nothing in .git");
}

TEST_F(Confinement, AShadersIncludesAndBorrowedPassesStayInside) {
    folder.write("outside/a.cginc", fmt::format("#define {}\n", secret));
    write("a.shader", shader("A", R"(#include "../outside/a.cginc")"));
    const std::string keys = R"("materials": {"m": {"shader": "a.shader"}})";
    expectRefused(keys);

    const std::string ifPresent = run(2, {"test", "s.json", "--junit", "j.xml"});
    fs::remove(folder / "outside/a.cginc");
    EXPECT_THAT(run(2, {"test", "s.json"}), HasSubstr(ifPresent.substr(0, ifPresent.find('\n'))));

    folder.write("outside/b.shader", shader("B"));
    link("b.shader", "../outside/b.shader");
    write("a.shader", R"(Shader "A" { SubShader { UsePass "B/P" } })");
    expectRefused(keys, "UsePass");
    write("a.shader", R"(Shader "A" { FallBack "B" })");
    expectRefused(keys, "FallBack");
}

TEST_F(Confinement, AModelsReferencesStayInside) {
    folder.write("outside/a.png", picture);
    folder.write("outside/a.mtl", "newmtl m\n");
    folder.write("outside/a.bin", std::string(36, '\0'));
    write("library.obj", "mtllib ../outside/a.mtl\n" + triangle);
    write("texture.obj", "mtllib texture.mtl\n" + triangle);
    write("texture.mtl", "newmtl m\nmap_Kd ../outside/a.png\n");
    write("buffer.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "../outside/a.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}]})");
    for (const std::string model : {"library.obj", "texture.obj", "buffer.gltf"}) {
        expectRefused(R"("objects": {"o": {"mesh": ")" + model + "\"}}");
    }
}

TEST_F(Confinement, OneScenesModelDoesNotReachAnotherThroughTheCache) {
    folder.write("other/.git/HEAD", "");
    folder.write("other/a.png", picture);
    folder.write("common/m.obj", "mtllib m.mtl\n" + triangle);
    folder.write("common/m.mtl", "newmtl m\nmap_Kd ../other/a.png\n");
    const std::string keys = fmt::format(R"("objects": {{"o": {{"mesh": "{}"}}}})", (folder / "common/m.obj").string());
    writeKeys(keys, "other/s.json");
    writeKeys(keys);
    EXPECT_THAT(run(2, {"test", "../other/s.json", "s.json", "--allow", "../common"}),
                AllOf(HasSubstr("missing  ../other/s.json"), HasSubstr("broken   s.json")));
}

TEST_F(Confinement, ScenesGoldensAndFoldersThatAreLinksStayInside) {
    folder.write("outside/.git/HEAD", "");
    folder.write(fmt::format("outside/{}.json", secret), secret);
    folder.write("outside/a.json", fmt::format(R"({{"{}": 1}})", secret));
    folder.write("outside/0000.png", picture);
    link("scene/a.json", "../../outside/a.json");
    link("folder/scenes", "../../outside");
    writeScene("file/a.json");
    link("file/golden/a/0000.png", "../../../../outside/0000.png");
    writeScene("goldens/a.json");
    link("goldens/golden/a", "../../../outside");
    for (const std::string named : {"scene", "scene/a.json", "folder", "folder/scenes", "folder/scenes/",
                                    "folder/scenes/a.json", "file", "goldens", "goldens/a.json"}) {
        EXPECT_THAT(run(2, {"test", named, "--report", "report"}),
                    AllOf(HasSubstr("outside the checkout"), Not(HasSubstr(secret))));
        EXPECT_FALSE(has("report/" + reportPictureName(picture)));
    }
}

TEST_F(Confinement, TheWholeCheckoutAndInstalledFontsAreInReach) {
    write("art/a.png", picture);
    link("scenes/linked.png", "../art/a.png");
    writeKeys(R"("background": "linked.png", "captions": {"text": "a"},
                 "fonts": {"text": "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"})",
              "work/scenes/s.json");
    run(1, {"test", "s.json"}, "work/scenes");
    fs::create_directory_symlink("work", folder / "shortcut");
    folder.write("elsewhere/empty", "");
    run(1, {"test", "../shortcut/scenes"}, "elsewhere");
}

TEST_F(Confinement, WithoutGitTheWorkingFolderAndTheNamedOnesStandIn) {
    for (const std::string place : {"here", "named", "outside"}) folder.write(place + "/a.png", picture);
    for (const auto& [place, status] : {std::pair("here", 1), {"named", 1}, {"outside", 2}}) {
        writeKeys(fmt::format(R"("background": "../{}/a.png")", place), "named/s.json");
        run(status, {"test", "../named"}, "here");
        run(status, {"test", "../named/s.json"}, "here");
    }
    fs::create_directory_symlink("..", folder / "here/planted");
    EXPECT_THAT(run(2, {"test", "planted"}, "here"), HasSubstr("outside the checkout"));
}

}  // namespace
}  // namespace wavereel::test
