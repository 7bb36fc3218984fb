#include "assets/rig/model_tree.hpp"

#include <glm/gtc/quaternion.hpp>

#include "assets/fbx_samples.hpp"

namespace wavereel::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

std::shared_ptr<const ModelTree> treeIn(const std::filesystem::path& file) {
    InputFiles inputs;
    Diagnostics diagnostics;
    auto tree = AssetCache().modelTree(file, inputs, diagnostics, MissingFiles::Fail, OwnMaterials::Replaced);
    EXPECT_FALSE(diagnostics.hasErrors());
    return tree;
}

std::vector<glm::vec3> pointsOf(const ModelTree& tree, const ModelChoice& choice) {
    return modelOf(tree, choice, false).parts.at(0).mesh->positions;
}

TEST_P(Fbx, ANodesMeshIsMeasuredFromItsPivotAndNotPlaced) {
    addSail(3, "Jib", 2, 5, "Lcl Scaling=2,2,2; RotationPivot=1,0,0; GeometricTranslation=0,0,1; Visibility=0");
    const auto tree = treeIn(folder.write("m.fbx", bytes()));
    EXPECT_THAT(pointsOf(*tree, {.node = "Jib", .scale = 10}),
                ElementsAre(isAt(10, 0, 10), isAt(0, 0, 10), isAt(10, 10, 10)));
    EXPECT_THAT(glm::vec3(placementOf(*tree, tree->nodes.at(1), {.scale = 10}).translation), isAt(-20, 0, 50));
    EXPECT_EQ(modelOf(*tree, {.scale = 10}, false).triangleCount(), 1);  // The whole leaves out what is hidden.
    EXPECT_THAT([&] { pointsOf(*tree, {.node = "Jab"}); },
                testing::ThrowsMessage<InputError>(HasSubstr(R"(no mesh on a node "Jab"; closest is "Jib")")));
}

TEST_P(Fbx, NamesakesAreToldApartByTheirNumbers) {
    addSail(3, "Sail", 0, 1);
    addSail(4, "", 0, 2);
    EXPECT_THAT(treeIn(folder.write("m.fbx", bytes()))->meshNames, ElementsAre("Sail", "Sail.1", "2"));
    EXPECT_THAT(model()->meshNames, ElementsAre("Sail", "Sail.1", "2"));
}

TEST_P(Fbx, AnotherUpAxisTurnsTheTopNodesUnlessItIsBaked) {
    settings += "; UpAxis=2; FrontAxis=1; FrontAxisSign=-1";
    addSail(3, "Jib", 0, 5);
    const auto tree = treeIn(folder.write("m.fbx", bytes()));
    const NodePlacement turned = placementOf(*tree, tree->nodes.at(1), {});
    EXPECT_THAT(glm::vec3(turned.translation), isAt(0, 5, 0));
    EXPECT_THAT(glm::vec3(turned.rotation * glm::dvec3(1, 2, 3)), isAt(1, 3, -2));
    EXPECT_THAT(pointsOf(*tree, {.node = "Jib"}), ElementsAre(isAt(0, 0, 0), isAt(-1, 0, 0), isAt(0, 1, 0)));

    const NodePlacement baked = placementOf(*tree, tree->nodes[1], {.bakesAxes = true});
    EXPECT_THAT(glm::vec3(baked.translation), isAt(0, 5, 0));
    EXPECT_THAT(glm::vec3(baked.rotation * glm::dvec3(1, 2, 3)), isAt(1, 2, 3));
    EXPECT_THAT(pointsOf(*tree, {.node = "Jib", .bakesAxes = true}),
                ElementsAre(isAt(0, 0, 0), isAt(1, 0, 0), isAt(0, 0, 1)));
}

TEST_P(Fbx, ASkinnedNodeIsPosedInItsOwnSpace) {
    addSail(2, "Sail", 6, 7, "RotationPivot=5,0,0");  // Which a skinned node is not measured from.
    connections = "";
    set(3, "Model LimbNode", "Boom");
    set(6, "Model Null", "Mast", "Lcl Translation=0,0,7");
    set(4, "Deformer Skin", "");
    set(5, "Deformer Cluster", "", "", fbxArray("Indexes", "2") + fbxArray("Weights", "1"));
    for (const auto& [source, target] : {std::pair(2, 0), {1, 2}, {6, 0}, {3, 6}, {4, 1}, {5, 4}, {3, 5}})
        connect(source, target);
    addTake(10, "Swing");
    addCurve(12, 11, 3, "Lcl Rotation", "Z", {0, 1}, "0,90");
    const auto tree = treeIn(folder.write("m.fbx", bytes()));

    EXPECT_THAT(pointsOf(*tree, {.node = "Sail"}), ElementsAre(isAt(0, 0, 0), isAt(-1, 0, 0), isAt(0, 1, 0)));
    const Model playing = modelOf(*tree, {.node = "Sail"}, true);
    EXPECT_THAT(pose(playing, std::vector{ClipTime{0, 1}}).at(0)->positions.at(2), isAt(1, 0, 0));

    // A bone follows its parent, and stays where it is when only the mesh's node moves.
    const glm::quat quarter = glm::angleAxis(glm::radians(90.0f), glm::vec3(0, 0, 1));
    EXPECT_THAT(pointsOf(*tree, {.node = "Sail", .bones = {{.name = "Mast", .rotation = quarter}}}).at(2),
                isAt(-1, 0, 0));
    EXPECT_THAT(pointsOf(*tree, {.node = "Sail", .bones = {{.name = "Sail", .position = glm::vec3(0, 0, 4)}}}),
                ElementsAre(isAt(0, 0, 0), isAt(-1, 0, 0), isAt(0, 1, 3)));
    EXPECT_THAT([&] { pointsOf(*tree, {.node = "Sail", .bones = {{"Bom"}}}); },
                testing::ThrowsMessage<InputError>(HasSubstr(R"(no bone or node "Bom"; closest is "Boom")")));
}

TEST_P(Fbx, ANodeTakesBlendShapeWeightsAndSwapsItsUvs) {
    const auto uvSet = [](const char* numbers) {
        return "LayerElementUV: 0 {\nMappingInformationType: \"AllSame\"\n" + fbxArray("UV", numbers) + "}\n";
    };
    set(1, "Geometry Mesh", "", "", triangle + uvSet("1,2") + uvSet("3,4"));
    set(3, "Deformer BlendShape", "");
    set(4, "Deformer BlendShapeChannel", "");
    set(5, "Geometry Shape", "", "", fbxArray("Indexes", "2") + fbxArray("Vertices", "0,0,4"));
    for (const auto& [source, target] : {std::pair(3, 1), {4, 3}, {5, 4}}) connect(source, target);
    const ModelChoice choice{.node = "Sail", .smoothingDegrees = 10, .swapsUvs = true, .morphWeights = {0.25}};
    const auto mesh = modelOf(*treeIn(folder.write("m.fbx", bytes())), choice, false).parts.at(0).mesh;
    EXPECT_THAT(mesh->positions.at(2), isAt(0, 1, 1));
    EXPECT_THAT(mesh->uvs, Each(glm::vec2(3, 4)));
    EXPECT_THAT(mesh->uvs2, Each(glm::vec2(1, 2)));
}

class ObjNodes : public ModelTest {};

TEST_F(ObjNodes, AreItsGroupsWithSubMeshesInTheOrderOfUse) {
    folder.write("m.mtl", "newmtl a\nmap_Kd lost.png\nnewmtl b\n");
    const auto tree = treeIn(folder.write("m.obj",
                                          "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\no ignored\nusemtl a\nf 1 2 3\n"
                                          "g empty\ng roof\nusemtl b\nf 1 2 3\ng\nf 1 2 3\ng roof\nf 1 2 3\n"
                                          "usemtl a\nf 1 2 3\ng last\n"));
    EXPECT_THAT(tree->meshNames, ElementsAre("default", "roof"));
    const Model roof = modelOf(*tree, {.node = "roof"}, false);
    ASSERT_EQ(roof.parts.size(), 2);
    EXPECT_EQ(roof.materials.at(0).name, "b");
    EXPECT_EQ(roof.parts[0].mesh->triangleCount(), 2);
    EXPECT_EQ(roof.materials.at(1).colorMapName, "lost.png");
    EXPECT_THAT(roof.parts[1].mesh->bounds.low, isAt(-1, 0, 0));
    expectWellFormed(*roof.parts[1].mesh);
}

TEST_F(ObjNodes, NewNormalsAreSmoothBelowTheAngleAcrossSubMeshes) {
    folder.write("m.mtl", "newmtl a\nnewmtl b\n");
    const auto tree = treeIn(folder.write("m.obj",  // Two faces at right angles, which share the edge along z.
                                          "mtllib m.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\nv 0 -1 0\nvn 0 0 1\n"
                                          "usemtl a\nf 1//1 2//1 3//1\nusemtl b\nf 1//1 4//1 2//1\n"));
    const auto normalAt = [&](float degrees) {
        return modelOf(*tree, {.node = "default", .smoothingDegrees = degrees}, false).parts.at(0).mesh->normals.at(0);
    };
    EXPECT_THAT(normalAt(89), isAt(0, 1, 0));
    EXPECT_THAT(normalAt(91), isAt(std::sqrt(0.5f), std::sqrt(0.5f), 0));
}

}  // namespace
}  // namespace wavereel::test
