#include "scene_fixture.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

/// The node "roof" has sub-meshes of 1 and 2 triangles, and "floor" one of 3.
class SubMeshes : public SceneTest {
protected:
    SubMeshes() {
        folder.write("m.mtl", "newmtl a\nmap_Kd lost.png\nnewmtl b\nnewmtl c\n");
        folder.write("m.obj",
                     "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\ng roof\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\nf 1 2 3\n"
                     "g floor\nusemtl c\nf 1 2 3\nf 1 2 3\nf 1 2 3\n");
    }

    /// The triangles and the material's red, in tenths, of each thing that is drawn.
    std::vector<std::pair<size_t, long>> draws(const Sets& sets) {
        const SceneState state = stateAt(scene, 0, sets);
        std::vector<std::pair<size_t, long>> result;
        result.reserve(state.objects.size());
        for (const ObjectState& each : state.objects)
            result.emplace_back(each.mesh->triangleCount(), std::lround(10 * state.materials[each.material].color.r));
        return result;
    }

    const std::string whole = "objects.o.mesh=" + (folder / "m.obj").string();
    const char* scene = R"({"materials": {"x": {"color": [0.1, 0, 0]}, "y": {"color": [0.2, 0, 0]},
                                          "z": {"color": ["0.3 + i / 10", 0, 0]}},
                            "objects": {"o": {"mesh": {"file": "m.obj", "node": "roof"}, "material": "x"}}})";
};

TEST_F(SubMeshes, TakeAListOfMaterialsAsInUnity) {
    EXPECT_THAT(draws({}), ElementsAre(Pair(1, 1), Pair(2, 1)));
    EXPECT_THAT(draws({R"(objects.o.material=["y", "x"])"}), ElementsAre(Pair(1, 2), Pair(2, 1)));
    EXPECT_THAT(draws({R"(objects.o.material=["y"])"}), ElementsAre(Pair(1, 2)));
    EXPECT_THAT(draws({R"(objects.o.material=["x", "x", "y"])"}), ElementsAre(Pair(1, 1), Pair(2, 1), Pair(2, 2)));
    EXPECT_THAT(draws({R"(objects.o.material=["x", "y"])", "objects.o.mesh=cube"}),
                ElementsAre(Pair(12, 1), Pair(12, 2)));
    EXPECT_THAT(draws({R"(objects.o.material=["x", "y", "x"])", whole}),
                ElementsAre(Pair(1, 1), Pair(2, 2), Pair(3, 1)));
}

TEST_F(SubMeshes, MayDifferFromCopyToCopy) {
    EXPECT_THAT(draws({R"(objects.o.material=["x", "z"])", "objects.o.count=2"}),
                ElementsAre(Pair(1, 1), Pair(2, 3), Pair(1, 1), Pair(2, 4)));
}

TEST_F(SubMeshes, MissAnImageOnlyIfTheModelsMaterialsAreDrawn) {
    EXPECT_EQ(messages(scene), "");
    EXPECT_THAT(messages(scene, {"objects.o.material=null"}), HasSubstr(R"(cannot find the texture "lost.png")"));
}

TEST_F(SubMeshes, AreScaledInTheirOwnSpace) {
    const SceneState state = stateAt(scene, 0, {"objects.o.mesh.scale=3"});
    EXPECT_TRUE(isNear(state.objects.at(0).mesh->bounds.size(), {3, 3, 0}));
    EXPECT_EQ(state.objects[0].worldFromObject.at(0), glm::mat4(1));
}

TEST_F(SubMeshes, CheckListsTheNodesAndNamesAMisspeltOne) {
    EXPECT_THAT(describeModels(*load(scene, {whole})), HasSubstr("  nodes \"roof\", \"floor\"\n"));
    EXPECT_THAT(messages(scene, {"objects.o.mesh.node=rof"}),
                HasSubstr(R"(objects.o.mesh: the model has no mesh on a node "rof"; closest is "roof")"));
    EXPECT_THAT(messages(scene, {R"(objects.o.material=["x", "w"])"}), HasSubstr(R"(no material "w")"));
}

TEST_F(SubMeshes, RefuseAPoseThatTheNodeCannotTake) {
    EXPECT_THAT(messages(scene, {"objects.o.mesh.blend_shapes=[1, 0]"}),
                HasSubstr("weights for 2 blend shapes, and this node has 0"));
    EXPECT_THAT(messages(scene, {R"(objects.o.mesh.bones={"floor": {"position": [0, 1, 0]}})"}),
                HasSubstr("this node has no skin"));
}

TEST_F(SubMeshes, ShapesThatDifferOnlyInTheirUvsAreNotShared) {
    const SceneState state = stateAt(R"({"objects": {"a": {"mesh": "plane"},
                                                     "b": {"mesh": {"shape": "plane", "uvs": "unity"}}}})");
    EXPECT_TRUE(isNear(state.objects.at(0).mesh->positions[0], {-5, 0, -5}));
    EXPECT_TRUE(isNear(state.objects.at(1).mesh->positions[0], {5, 0, 5}));
}

}  // namespace
}  // namespace wavereel::test
