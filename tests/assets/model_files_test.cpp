#include "assets/reading/model_files.hpp"

#include <array>

#include "assets/samples.hpp"

namespace wavereel::test {
namespace {

class NearbyFiles : public testing::Test {
protected:
    /// Where a name in `kit/source/m.fbx` leads, from `kit`.
    std::string found(const std::string& name) {
        ModelFiles files(folder.write("kit/source/m.fbx", ""), inputs, {});
        const std::optional<std::filesystem::path> path = files.find(name, files.where());
        return path ? path->lexically_normal().lexically_relative(folder / "kit").string() : "";
    }

    TempFolder folder;
    InputFiles inputs;
};

TEST_F(NearbyFiles, TheNearestFolderWins) {
    EXPECT_EQ(found(R"(D:\art\oak\bark.png)"), "");
    for (const std::string place : {"textures/bark.png", "source/images/bark.png", "source/Textures/BARK.png",
                                    "source/m.fbm/bark.png", "textures/oak/bark.png", "source/bark.png"}) {
        folder.write("kit/" + place, "");
        EXPECT_EQ(found(R"(D:\art\oak\bark.png)"), place);
    }
}

TEST_F(NearbyFiles, AreWatchedWhileTheyAreMissing) {
    found("bark.png");
    EXPECT_TRUE(inputs.all().contains(folder / "kit/source/textures/bark.png"));
}

TEST_F(NearbyFiles, NothingOutsideTheScopeIsSought) {
    inputs = InputFiles(ReadScope(std::array{folder / "kit/source"}));
    const std::string outside = folder.write("kit/textures/bark.png", "");
    EXPECT_EQ(found("bark.png"), "");
    EXPECT_EQ(found("../textures/none.png"), "textures/none.png") << "for reading to refuse, as if it existed";
    folder.write("kit/source/bark.png", "");
    EXPECT_EQ(found(outside), "source/bark.png");
}

}  // namespace
}  // namespace wavereel::test
