// A Unity scene, as a user renders, imports and watches it.

#include <csignal>

#include "cli/program_test.hpp"

namespace wavereel::test {
namespace {

/// "Game" is a copy of the example project.
class UnityCommands : public ProgramTest {
protected:
    UnityCommands() {
        std::filesystem::copy(sourcePath() / "examples/unity", folder / "Game",
                              std::filesystem::copy_options::recursive);
    }

    const std::string scene = "Game/Assets/Scenes/Pond.unity";
    const std::string small = " --size 48x27";
};

TEST_F(UnityCommands, AnImportedSceneGivesTheSamePicture) {
    const Outcome imported = run("import " + scene + " -o edits/pond.json", noDriver());
    ASSERT_EQ(imported.status, 0) << imported.err;
    EXPECT_THAT(folder.read("edits/pond.json"), testing::HasSubstr(R"("../Game/Assets/Shaders/Pond.shader")"));
    render(scene + " -o a.png --time 1" + small);
    render("edits/pond.json -o b.png --time 1" + small);
    EXPECT_EQ(run("diff a.png b.png --exact").status, 0);
}

TEST_F(UnityCommands, ImportNeitherOverwritesNorWritesIntoAssets) {
    folder.write("Pond.json", "mine");
    expectFailure("import " + scene, 2, "never overwrites", noDriver());
    EXPECT_EQ(folder.read("Pond.json"), "mine");
    expectFailure("import " + scene + " -o Game/Assets/new/pond.json", 2, "among a project's assets", noDriver());
    EXPECT_FALSE(exists(folder / "Game/Assets/new"));
    expectFailure("import Game/Assets/Materials/Sand.mat", 2, "only a .unity scene", noDriver());
}

TEST_F(UnityCommands, AShotMayBeAUnityScene) {
    folder.write("film.json", R"({"shots": [{"scene": ")" + scene + R"(", "from": 1, "to": 2}]})");
    render(scene + " -o a.png --time 1" + small);
    render("film.json -o b.png --time 0" + small);
    EXPECT_EQ(run("diff a.png b.png --exact").status, 0);
}

TEST_F(UnityCommands, APrefabIsNoMeshForTheStage) {
    expectFailure("check Game/Assets/Materials/Sand.mat --mesh Game/Assets/Prefabs/Buoy.prefab", 2,
                  "--mesh takes a shape or a model", noDriver());
}

TEST_F(UnityCommands, WatchSeesAMaterialChange) {
    Process watcher(program("render Game/Assets/Materials/Sand.mat -o a.png --watch" + small), folder.path());
    ASSERT_TRUE(eventually([&] { return exists(folder / "a.png"); }));
    const std::string before = folder.read("a.png");
    folder.write("Game/Assets/Materials/Sand.mat", folder.read("Game/Assets/Materials/Paint.mat"));
    EXPECT_TRUE(eventually([&] { return folder.read("a.png") != before; }));
    watcher.signal(SIGINT);
    watcher.wait();
}

}  // namespace
}  // namespace wavereel::test
