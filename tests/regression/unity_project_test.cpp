#include "assets/image/image_file.hpp"
#include "commands.hpp"

namespace wavereel::test {
namespace {

class UnityProject : public Commands {
protected:
    UnityProject() {
        write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.0f1\n");
        writeShader("Assets", "1");
    }

    void writeShader(const fs::path& in, std::string_view red) const {
        write(in / "Paint.shader.meta", "guid: a1\n");
        write(in / "Paint.shader", fmt::format(R"(Shader "Paint" {{ SubShader {{ Pass {{ CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"
            float4 frag(v2f_img i) : SV_Target {{ return float4({}, 0, 0, 1); }}
            ENDCG }} }} }})",
                                               red));
    }

    void writeMaterial(const fs::path& name) const {
        write(name,
              "%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_Name: Paint\n  m_Shader: {fileID: 4800000, guid: a1}\n");
    }

    void writeEmptyScene(const fs::path& name) const {
        write(name, "%YAML 1.1\n--- !u!104 &2\nRenderSettings:\n  m_AmbientMode: 3\n");
    }

    Size sizeOf(const fs::path& picture) const { return decodeImage(read(picture), picture).size; }
};

TEST_F(UnityProject, ScenesAndMaterialsAreTestedAndTheirGoldensLieOutsideAssets) {
    writeMaterial("Assets/Paint.mat");
    writeEmptyScene("Assets/Paint.unity");
    writeMaterial("Packages/own/Paint.mat");
    for (const char* ignored : {"Library/PackageCache/p/a.mat", "Library/a.json", "Temp/a.unity",
                                "Assets/Samples~/a.mat", "Assets/a.prefab", "Assets/cut.json"}) {
        write(ignored, "{");
    }
    write("Assets/level.json", R"({"objects": [1]})");
    makeGoldens();
    EXPECT_EQ(sizeOf("golden/Assets/Paint.mat/0000.png"), (Size{320, 180}));
    EXPECT_EQ(sizeOf("golden/Assets/Paint.unity/0000.png"), (Size{640, 360}));
    EXPECT_TRUE(has("golden/Packages/own/Paint.mat/0000.png"));
    EXPECT_FALSE(has("Assets/golden"));
    EXPECT_THAT(run(0, {"test", "."}), AllOf(HasSubstr("3 frames passed"), Not(HasSubstr("skipped"))));

    fs::remove(folder / "work/Assets/Paint.unity");
    EXPECT_THAT(run(0, {"test", "."}, "work/Assets"), HasSubstr("unused   ../golden/Assets/Paint.unity/0000.png"));
    EXPECT_THAT(run(2, {"test", ".", "--report", "Assets/report"}), HasSubstr("Unity would import it"));
}

TEST_F(UnityProject, StartingAndCeasingToMoveBothFail) {
    const std::string_view still = "1 - 0 * _Time.y";  // The stage depends on the names that a shader uses.
    writeShader("Assets", still);
    writeMaterial("Assets/Paint.mat");
    makeGoldens();
    writeShader("Assets", "1 - _Time.y / 5");
    EXPECT_THAT(run(1, {"test", ".", "--report", "report"}), HasSubstr("1 frame passed, 2 missing"));
    run(0, {"approve", "report"});
    writeShader("Assets", still);
    EXPECT_THAT(run(1, {"test", "."}), HasSubstr("1 frame passed, 2 changed"));
}

TEST_F(UnityProject, GoldensBesideASceneAreStillReadButNotWritten) {
    writeScene("Assets/a.json");
    write("Assets/golden/a/0000.png", pngOf(plain({0x33, 0x66, 0x99, 255}, {32, 24})));
    const std::string old = read("Assets/golden/a/0000.png");
    EXPECT_THAT(run(0, {"test", "."}), Not(HasSubstr("unused")));
    writeScene("Assets/a.json", "#ff0000");
    makeGoldens();
    EXPECT_EQ(read("Assets/golden/a/0000.png"), old);
    EXPECT_TRUE(has("golden/Assets/a.json/0000.png"));
    EXPECT_THAT(run(0, {"test", "."}), HasSubstr("unused   ./Assets/golden/a/0000.png"));
}

TEST_F(UnityProject, AnotherKindOfProjectKeepsItsGoldensInItsAssets) {
    writeScene("site/Assets/a.json");
    makeGoldens();
    EXPECT_TRUE(has("site/Assets/golden/a/0000.png"));
}

TEST_F(UnityProject, APackageByItselfHidesItsGoldensFromUnity) {
    fs::remove_all(folder / "work/ProjectSettings");
    write("package/package.json.meta", "guid: b2\n");
    writeShader("package", "1");
    writeMaterial("package/Runtime/Paint.mat");
    makeGoldens();
    EXPECT_TRUE(has("package/golden~/Runtime/Paint.mat/0000.png"));
    run(0, {"test", "."});
}

TEST_F(UnityProject, ASubmoduleAndALinkedFolderArePartOfIt) {
    write("Assets/Vendor/.git", "gitdir: elsewhere\n");
    writeMaterial("Assets/Vendor/Paint.mat");
    writeMaterial(".shared/Paint.mat");
    link("Assets/Linked", "../.shared");
    makeGoldens();
    EXPECT_TRUE(has("golden/Assets/Vendor/Paint.mat/0000.png"));
    EXPECT_TRUE(has("golden/Assets/Linked/Paint.mat/0000.png"));
    EXPECT_THAT(run(0, {"test", "."}), HasSubstr("2 frames passed"));
}

TEST_F(UnityProject, WithoutGitTheProjectIsTheCheckout) {
    fs::remove_all(folder / "work/.git");
    writeMaterial("Assets/Materials/Paint.mat");
    folder.write("elsewhere/file", "");
    EXPECT_THAT(run(1, {"test", ".", "--report", "../../report"}, "work/Assets/Materials"), HasSubstr("1 missing"));
    run(0, {"approve", "../../report"}, "work/Assets/Materials");
    EXPECT_TRUE(has("golden/Assets/Materials/Paint.mat/0000.png"));
    run(0, {"test", "../work/Assets/Materials/Paint.mat"}, "elsewhere");
}

TEST_F(UnityProject, WhatIsExcludedIsListedAndKeepsItsGoldens) {
    writeScene("a.json");
    write("Assets/Vendor [1]/a.mat", "{");
    write("Assets/b.unity", "{");
    write("golden/Assets/b.unity/0000.png", "");
    write("golden/a/0000.png", pngOf(plain({0x33, 0x66, 0x99, 255}, {32, 24})));
    EXPECT_THAT(
        run(0, {"test", ".", "--exclude", "./Assets/Vendor [1]/", "--exclude", "*.unity"}),
        AllOf(HasSubstr("a.mat: it is excluded"), HasSubstr("b.unity: it is excluded"), Not(HasSubstr("unused"))));
    run(2, {"test", ".", "Assets/b.unity", "--exclude", "Assets"});
    EXPECT_THAT(run(2, {"test", ".", "--exclude", "*"}), HasSubstr("leaves nothing to test"));
}

}  // namespace
}  // namespace wavereel::test
