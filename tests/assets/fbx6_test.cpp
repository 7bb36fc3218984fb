#include "assets/fbx_samples.hpp"
#include "core/files.hpp"
#include "support/process.hpp"

namespace wavereel::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

/// A unit square of two triangles, each with a material, scaled by 3 under a node at z = 2. A bone has lifted its last
/// corner by 1, and a material bears the name of its node.
class Fbx6 : public ModelTest, public testing::WithParamInterface<FbxEncoding> {
protected:
    Fbx6() { folder.write("weave.png", pixelPng(10, 20, 30)); }

    std::shared_ptr<const Model> model() { return load("m.fbx", encodeFbx(text, GetParam())); }

    std::string text = readFile(sourcePath() / "tests/fuzz/corpus/model/version6.fbx", 1 << 20);
};

INSTANTIATE_TEST_SUITE_P(Encodings, Fbx6, testing::Values(FbxEncoding::Text, FbxEncoding::Binary),
                         testing::PrintToStringParamName());

TEST_P(Fbx6, PlacesAMeshByItsNodesAndBones) {
    const auto loaded = model();
    ASSERT_EQ(loaded->parts.size(), 2);
    EXPECT_THAT(loaded->parts[0].mesh->positions, ElementsAre(isAt(0, 0, 2), isAt(-3, 0, 2), isAt(-3, 3, 2)));
    EXPECT_THAT(loaded->parts[1].mesh->positions, ElementsAre(isAt(0, 0, 2), isAt(-3, 3, 2), isAt(0, 4, 2)));
    EXPECT_THAT(loaded->meshNames, ElementsAre("", "Sail", ""));
    EXPECT_EQ(messages(), "");
}

TEST_P(Fbx6, KeepsNormalsUvsAndColours) {
    const auto loaded = model();
    const Mesh& second = *loaded->parts.at(1).mesh;
    EXPECT_THAT(second.normals, Each(isAt(0, 0.6f, 0.8f)));
    EXPECT_THAT(second.uvs, ElementsAre(glm::vec2(0, 0), glm::vec2(1, 1), glm::vec2(0, 1)));
    EXPECT_THAT(second.colors, Each(Color(0, 1, 0, 1)));
}

TEST_P(Fbx6, AMaterialTakesTheTextureOfItsFaces) {
    const auto loaded = model();
    EXPECT_EQ(loaded->materials.at(0).color, Color(0.25, 0.5, 1, 1));
    EXPECT_EQ(loaded->materials[0].colorMap.texture, nullptr);
    EXPECT_EQ(loaded->materials.at(1).name, "Cloth");
    ASSERT_NE(loaded->materials[1].colorMap.texture, nullptr);
    EXPECT_THAT(loaded->materials[1].colorMap.texture->image.rgba, ElementsAre(10, 20, 30, 255));
}

TEST_P(Fbx6, ABlendShapeHasTheWeightOfItsNodesProperty) {
    const std::string saved = R"("AN",0)";
    text.replace(text.find(saved), saved.size(), R"("AN",50)");
    EXPECT_THAT(model()->parts.at(0).mesh->positions.at(1), isAt(-3, 0, 5));
}

TEST_P(Fbx6, WarnsThatItsAnimationIsIgnored) {
    text += "Takes: {\nTake: \"Swing\" {\nModel: \"Model::Boom\" {\nChannel: \"X\" {\nKeyCount: 5\n}\n}\n}\n}\n";
    EXPECT_TRUE(model()->clips.empty());
    EXPECT_THAT(messages(), HasSubstr("the animation in a file older than FBX 2011 is ignored"));
}

TEST_P(Fbx6, ReadsOrRefusesAnyDamagedFile) {
    EXPECT_TRUE(survivesDamage("m.fbx", encodeFbx(text, GetParam())));
}

}  // namespace
}  // namespace wavereel::test
