// Hierarchies, prefabs and sub-scenes.

#include <fmt/format.h>

#include "importing/unity_project.hpp"

namespace wavereel::test {
namespace {

/// Box.prefab is a cube (10 to 13) with a cube "Lid" (20 to 23) one above it.
class Prefabs : public UnityProjectTest {
protected:
    Prefabs() {
        material("Blue.mat", "");
        serialized("Box.prefab", gameObject(10, "Box", cube()) +
                                     gameObject(20, "Lid", cube(), "m_Father: {fileID: 11}, m_LocalPosition: {y: 1}"));
    }

    static std::string alias(int64_t id, int64_t source, int64_t ofInstance) {
        return fmt::format(
            "--- !u!4 &{} stripped\nTransform: {{m_CorrespondingSourceObject: {{fileID: {}}}, m_PrefabInstance: "
            "{{fileID: {}}}}}\n",
            id, source, ofInstance);
    }
};

TEST_F(Prefabs, OnlyWhatShowsBecomesAnObject) {
    import(gameObject(10, "Group", {}, "m_LocalScale: {x: 2, y: 2, z: 2}") +
           gameObject(20, "Box", cube(), "m_Father: {fileID: 11}") + gameObject(30, "Empty") +
           gameObject(40, "Off", {}, "", "m_IsActive: 0") + gameObject(50, "Under", cube(), "m_Father: {fileID: 41}") +
           gameObject(60, "Disabled", cube(assetRef("Lost.mat"), "m_Enabled: 0")) + gameObject(70, "Box", cube()));
    EXPECT_EQ(at("objects"),
              R"({"Group": {"scale": 2}, "Box": {"mesh": {"shape": "cube", "uvs": "unity"}, "material": "Red", )"
              R"("parent": "Group"}, "Box 2": {"mesh": {"shape": "cube", "uvs": "unity"}, "material": "Red"}})");
}

TEST_F(Prefabs, EachInstanceHasItsOwnChanges) {
    import(
        instance(1, "Box.prefab",
                 change(11, "m_LocalPosition.x", "3") + change(23, "m_Materials.Array.data[0]", assetRef("Blue.mat"))) +
        instance(2, "Box.prefab",
                 change(10, "m_Name", "Crate") + change(20, "m_IsActive", "0") + change(99, "m_Name", "Stale")));
    EXPECT_EQ(at("objects.Box.position"), "[3, 0, 0]");
    EXPECT_EQ(at("objects.Lid.material"), R"("Blue")");
    EXPECT_EQ(at("objects.Crate.position"), "");
    EXPECT_EQ(scene->objects.size(), 3);
}

TEST_F(Prefabs, AListGrowsBeforeItsElementsAreSet) {
    import(instance(1, "Box.prefab",
                    change(13, "m_Materials.Array.data[1]", assetRef("Blue.mat")) +
                        change(13, "m_Materials.Array.size", "2") +
                        change(23, "m_Materials.Array.data[1]", assetRef("Blue.mat"))));
    EXPECT_EQ(at("objects.Box.material"), R"(["Red", "Blue"])");
    EXPECT_EQ(at("objects.Lid.material"), R"("Red")");
}

TEST_F(Prefabs, ObjectsAndInstancesHangFromAnInstancesObjects) {
    import(instance(1, "Box.prefab") + alias(2, 21, 1) + gameObject(30, "Flag", cube(), "m_Father: {fileID: 2}") +
           instance(3, "Box.prefab", change(10, "m_Name", "Top"), "m_TransformParent: {fileID: 2}"));
    EXPECT_EQ(at("objects.Flag.parent"), R"("Lid")");
    EXPECT_EQ(at("objects.Top.parent"), R"("Lid")");
    EXPECT_EQ(at(R"(objects["Lid 2"].parent)"), R"("Top")");
}

TEST_F(Prefabs, TheOuterChangeWinsOverAVariants) {
    serialized("Variant.prefab", instance(256, "Box.prefab",
                                          change(21, "m_LocalPosition.x", "1") + change(21, "m_LocalPosition.y", "5")));
    import(
        instance(1, "Variant.prefab", change(256 ^ 21, "m_LocalPosition.x", "7"), "m_TransformParent: {fileID: 31}") +
        gameObject(30, "Shelf"));
    EXPECT_EQ(at("objects.Lid.position"), "[7, 5, 0]");
    EXPECT_EQ(at("objects.Box.parent"), R"("Shelf")");
}

TEST_F(Prefabs, InstancesRemoveComponentsAndObjects) {
    import(instance(1, "Box.prefab", "", "m_RemovedComponents: [{fileID: 13}]") +
           instance(2, "Box.prefab", "", "m_RemovedGameObjects: [{fileID: 20}]"));
    EXPECT_EQ(at("objects.Box.mesh"), "");
    EXPECT_NE(at("objects.Lid.mesh"), "");
    EXPECT_EQ(scene->objects.size(), 3);
}

TEST_F(Prefabs, AChangeMayNameAnObjectOfTheScene) {
    import(instance(1, "Box.prefab", change(13, "m_Materials.Array.data[0]", "{fileID: 10}")) +
           document(10, "Material", "m_Name: Embedded, m_Shader: " + assetRef("Tinted.shader", 4800000)));
    EXPECT_EQ(at("objects.Box.material"), R"("Embedded")");
}

TEST_F(Prefabs, TheOldFormIsReadToo) {
    serialized("Old.prefab", gameObject(10, "Old", cube(), "", "m_PrefabInternal: {fileID: 5}, m_Component: [1]") +
                                 document(5, "Prefab", "m_ParentPrefab: {fileID: 0}, m_IsPrefabParent: 1"));
    // A binary file does not mark its stripped objects.
    import(document(1, "Prefab",
                    fmt::format("m_ParentPrefab: {}, m_Modification: {{m_Modifications: [{}]}}",
                                assetRef("Old.prefab", 5), change(11, "m_LocalPosition.z", "2"))) +
           document(2, "Transform", "m_PrefabParentObject: {fileID: 11}, m_PrefabInternal: {fileID: 1}") +
           gameObject(30, "Child", cube(), "m_Father: {fileID: 2}"));
    EXPECT_EQ(at("objects.Old.position"), "[0, 0, 2]");
    EXPECT_EQ(at("objects.Child.parent"), R"("Old")");
}

TEST_F(Prefabs, ASubSceneJoinsOnce) {
    const auto subScene = [](const std::string& path) {
        return gameObject(
            30, "Sub",
            {{"MonoBehaviour",
              "m_Script: {fileID: 1, guid: 45a335734b1572644a6a5d09d87adc65}, _SceneAsset: " + assetRef(path)}},
            "m_LocalPosition: {x: 9}");
    };
    serialized("Sub.unity", gameObject(10, "Inner", cube()) + subScene("Main.unity"));
    import(subScene("Sub.unity") + gameObject(10, "Outer", cube()));
    EXPECT_EQ(at("objects.Inner.parent"), "");
    EXPECT_EQ(scene->objects.size(), 2);
    EXPECT_THAT(messages(), Not(HasSubstr("left out")));
}

TEST_F(Prefabs, OnlyTheFinestLevelOfDetailShows) {
    import(gameObject(10, "Fine", cube()) + gameObject(20, "Coarse", cube()) +
           gameObject(30, "Group",
                      {{"LODGroup",
                        "m_LODs: [{renderers: [{renderer: {fileID: 13}}]}, "
                        "{renderers: [{renderer: {fileID: 13}}, {renderer: {fileID: 23}}]}]"}}));
    ASSERT_EQ(scene->objects.size(), 1);
    EXPECT_EQ(scene->objects[0].name, "Fine");
}

TEST_F(Prefabs, ALostPrefabCountsOnlyIfItMayShow) {
    const std::string named = change(10, "m_Name", "Tree");
    import(instance(1, "Lost.prefab", named + change(10, "m_IsActive", "0")) +
           gameObject(30, "Off", {}, "", "m_IsActive: 0") +
           instance(2, "Lost.prefab", named, "m_TransformParent: {fileID: 31}"));
    EXPECT_THAT(messages(), Not(HasSubstr("Tree")));
    import(instance(1, "Lost.prefab", named));
    EXPECT_THAT(messages(), HasSubstr("warning: \"Tree\": the prefab or model with the GUID"));
    std::filesystem::remove(folder / "Assets/Box.prefab");
    EXPECT_THAT(refusalOf(instance(1, "Box.prefab", named)),
                testing::ContainsRegex("Main.unity:3: error: \"Tree\": .*Box.prefab\" is missing"));
    asset("Box.prefab", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n");
    EXPECT_THAT(refusalOf(instance(1, "Box.prefab", named)), HasSubstr("Git LFS"));
}

TEST_F(Prefabs, CyclesEnd) {
    import(gameObject(10, "A", cube(), "m_Father: {fileID: 21}") +
           gameObject(20, "B", cube(), "m_Father: {fileID: 11}"));
    EXPECT_TRUE(scene->objects.empty());
    serialized("Self.prefab", instance(1, "Self.prefab"));
    EXPECT_THAT(refusalOf(instance(1, "Self.prefab")), HasSubstr("holds itself"));
}

TEST_F(Prefabs, PrefabsThatMultiplyAreRefused) {
    constexpr int levels = 25;
    for (int level = 0; level < levels; ++level) {
        const std::string next = level + 1 < levels ? fmt::format("{}.prefab", level + 1) : "Box.prefab";
        serialized(fmt::format("{}.prefab", level),
                   instance(int64_t{64} << (2 * level), next) + instance(int64_t{128} << (2 * level), next));
    }
    EXPECT_THAT(refusalOf(instance(1, "0.prefab")), HasSubstr("which is the limit"));
}

}  // namespace
}  // namespace wavereel::test
