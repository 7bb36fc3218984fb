#include "unity/project/project.hpp"

#include "reading.hpp"
#include "support/temp_folder.hpp"
#include "unity/project/folders.hpp"

namespace wavereel::test {
namespace {

namespace fs = std::filesystem;

class Projects : public testing::Test {
protected:
    Projects() { folder.write("game/ProjectSettings/Tags.asset", "%YAML 1.1\n--- !u!78 &1\nTags:\n  count: 3\n"); }

    fs::path writeAsset(const std::string& name, const std::string& guid) const {
        folder.write(name + ".meta", "fileFormatVersion: 2\r\nguid: " + guid + "\r\nModelImporter:\r\n  scale: 2\r\n");
        return folder.write(name, "");
    }

    fs::path find(const std::string& guid, InputFiles& list) const { return unity::Project(scene, list).find(guid); }

    TempFolder folder;
    fs::path scene = writeAsset("game/Assets/Scenes/a.unity", "a0");
    InputFiles inputs;
};

TEST_F(Projects, GivesSettingsAndRemembersWhatItSought) {
    unity::Project project(scene, inputs);
    EXPECT_EQ(project.root(), folder / "game");
    EXPECT_EQ(project.guidOf(scene), "a0");
    EXPECT_EQ(spelled(project.importSettings(scene)), "ModelImporter:{scale:2}");
    EXPECT_EQ(project.settings("Tags")["count"].integer(), 3);
    EXPECT_TRUE(project.settings("Absent").isEmpty());
    EXPECT_TRUE(project.importSettings(folder / "game/Assets/b.png").isEmpty());
    EXPECT_TRUE(inputs.all().contains(folder / "game/ProjectSettings/Absent.asset"));
    EXPECT_TRUE(inputs.all().contains(folder / "game/Assets/b.png.meta"));
}

TEST_F(Projects, SearchesItsOwnPackagesAndTheCacheOnlyAfterThem) {
    folder.write("game/Packages/manifest.json", R"({"dependencies": {"a": "1.0.0", "b": "file:../Local/b/", "c": 3}})");
    writeAsset("game/Local/b/package.json", "b0");
    const fs::path local = writeAsset("game/Local/b/Assets/x.mat", "B1");
    folder.write("game/Local/b/Assets.meta", "");
    writeAsset("game/Local/unnamed/x.mat", "c1");
    writeAsset("game/Library/PackageCache/b/x.mat", "b1");
    const fs::path cached = writeAsset("game/Library/PackageCache/d/x.mat", "d1");
    EXPECT_EQ(find("b1", inputs), local);
    EXPECT_EQ(find("c1", inputs), "");
    EXPECT_EQ(find("d1", inputs), cached);
    EXPECT_EQ(unity::projectRootOf(local), folder / "game");
    EXPECT_TRUE(unity::isImported(local));
    EXPECT_FALSE(unity::isImported(folder / "game/Assets/Old~/x.mat"));
    EXPECT_FALSE(unity::isImported(folder / "game/x.mat"));
}

TEST_F(Projects, ReadsAMetaFileWithTheClassicMacsLineEnds) {
    const fs::path model = writeAsset("game/Assets/old.fbx", "");
    folder.write("game/Assets/old.fbx.meta", "fileFormatVersion: 2\rguid: f1\rModelImporter:\r  scale: 3\r");
    EXPECT_EQ(find("f1", inputs), model);
    EXPECT_EQ(spelled(unity::Project(scene, inputs).importSettings(model)), "ModelImporter:{scale:3}");
}

TEST_F(Projects, AHiddenSampleFindsItsOwnFiles) {
    const fs::path material = writeAsset("game/Packages/p/Samples~/Art/x.mat", "e1");
    EXPECT_EQ(find("e1", inputs), "");
    EXPECT_EQ(unity::Project(folder / "game/Packages/p/Samples~/Scenes/s.unity", inputs).find("e1"), material);
}

TEST_F(Projects, OneLoadOrOneRunSharesAnIndexAndTheNextHasANewOne) {
    InputFiles load = inputs.nested();
    const auto searches = std::make_shared<SearchCache>();
    InputFiles firstOfRun({}, searches);
    InputFiles secondOfRun({}, searches);
    EXPECT_EQ(find("f1", load), "");
    EXPECT_EQ(find("f1", firstOfRun), "");
    const fs::path late = writeAsset("game/Assets/late.mat", "f1");
    InputFiles inner = load.nested();
    EXPECT_EQ(find("f1", inner), "");
    EXPECT_EQ(find("f1", secondOfRun), "");
    InputFiles nextLoad = inputs.nested();
    EXPECT_EQ(find("f1", nextLoad), late);
}

TEST_F(Projects, ALookoutSeesALostAssetComeAndNoOther) {
    find("a0", inputs);
    EXPECT_TRUE(inputs.lookouts().empty());
    find("f1", inputs);
    ASSERT_EQ(inputs.lookouts().size(), 1);
    const Lookout& lookout = inputs.lookouts().front();
    writeAsset("game/Assets/other.mat", "f2");
    folder.write("game/Assets/New/late.mat.meta", "");
    EXPECT_EQ(lookout(), "");
    const fs::path late = writeAsset("game/Assets/New/late.mat", "f1");
    EXPECT_EQ(lookout(), late);
}

TEST_F(Projects, NothingOutsideTheScopeIsFound) {
    const fs::path outside = writeAsset("outside/x.mat", "e1");
    folder.write("outside/package.json", "");
    folder.write("game/Packages/manifest.json", R"({"dependencies": {"a": "file:../../outside"}})");
    fs::create_directory_symlink(folder / "outside", folder / "game/Assets/folder");
    fs::create_symlink(outside.string() + ".meta", folder / "game/Assets/x.mat.meta");
    InputFiles confined{ReadScope(std::vector{folder / "game"})};
    EXPECT_EQ(find("a0", confined), scene);
    EXPECT_EQ(find("e1", confined), "");
    EXPECT_NE(find("e1", inputs), "");
}

}  // namespace
}  // namespace wavereel::test
