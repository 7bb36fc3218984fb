#include "scene/importing/models.hpp"

#include <fmt/ranges.h>

#include "core/files.hpp"
#include "scene/importing/stock_assets.hpp"
#include "scene_fixture.hpp"
#include "support/process.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;
using unity::Reference;

/// A project with "Assets/Models/boat.fbx", which is in centimetres. Its node "Hull" lies at x = 100 and shows a
/// triangle, and the take "Rise" lifts it by 100 a second. The ids that are hashes were seen in Unity's own files.
class UnityModels : public SceneTest {
protected:
    static constexpr int64_t rootObject = 919132149155446097;
    static constexpr int64_t rootTransform = -8679921383154817045;
    static constexpr int64_t rootRenderer = -7511558181221131132;
    static constexpr int64_t defaultMesh = -2432090755550338912;

    UnityModels() { folder.write("ProjectSettings/ProjectVersion.txt", ""); }

    static std::string guid(char digit) { return std::string(32, digit); }

    void writeAsset(const std::string& name, char digit, const std::string& text = "") {
        folder.write("Assets/" + name, text);
        folder.write("Assets/" + name + ".meta", "guid: " + guid(digit) + "\n");
    }

    void writeModel(const std::string& settings) {
        if (file.extension() == ".fbx") {
            folder.write(file, R"(FBXHeaderExtension: { FBXVersion: 7400 }
                Objects: {
                    Geometry: 1, "Geometry::", "Mesh" { Vertices: 0,0,0,100,0,0,0,100,0 PolygonVertexIndex: 0,1,-3 }
                    Model: 2, "Model::Hull", "Mesh" { Properties70: { P: "Lcl Translation", "", "", "A",100,0,0 } }
                    Material: 3, "Material::Tar", "" { Properties70: { P: "DiffuseColor", "", "", "A",0.25,0.5,1 } }
                    Texture: 4, "Texture::", "" { RelativeFilename: "C:\art\planks.png" }
                    AnimationStack: 5, "AnimStack::Rise", "" {}
                    AnimationLayer: 6, "AnimLayer::", "" {}
                    AnimationCurveNode: 7, "AnimCurveNode::", "" {}
                    AnimationCurve: 8, "AnimCurve::", "" { KeyTime: 0,184744632000 KeyValueFloat: 0,400 }
                    )" + objects + R"(}
                Connections: { C: "OO",2,0 C: "OO",1,2 C: "OO",3,2 C: "OP",4,3,"DiffuseColor"
                               C: "OO",6,5 C: "OO",7,6 C: "OP",7,2,"Lcl Translation" C: "OP",8,7,"d|Y"
                               )" + connections +
                                   "}");
        }
        folder.write(file.string() + ".meta", fmt::format("guid: {}\nModelImporter: {{{}}}\n", guid('b'), settings));
    }

    template <class Call>
    auto imported(const std::string& settings, const Call& call) {
        writeModel(settings);
        InputFiles read;
        unity::Project project(file, read);
        importing::Context context{{assets, read, diagnostics, MissingFiles::Fail}, project, file.parent_path()};
        return call(context);
    }

    unity::SerializedFile prefab(const std::string& settings) {
        return imported(settings, [&](importing::Context& context) { return modelAsPrefab(file, context); });
    }

    std::string mesh(const std::string& settings, int64_t id) {
        return imported(settings, [&](importing::Context& context) { return toText(meshInModel(file, id, context)); });
    }

    Reference material(const std::string& settings) {
        return prefab(settings).firstOf("MeshRenderer")->fields["m_Materials"].items.at(0).reference();
    }

    /// Where the first triangle is in a scene that holds an instance, which has these changes.
    std::vector<glm::vec3> instanceAt(double time, const std::string& changes = "") {
        const std::string text = fmt::format(
            "%YAML 1.1\n--- !u!1001 &1\nPrefabInstance:\n  m_Modification: {{m_Modifications: [{}]}}\n"
            "  m_SourcePrefab: {{fileID: 100100000, guid: {}}}\n",
            changes, guid('b'));
        const SceneState state = evaluate(*loadScene(folder.write("Assets/s.unity", text), context()), time);
        std::vector<glm::vec3> points;
        for (const glm::vec3& position : state.objects.at(0).mesh->positions)
            points.emplace_back(state.objects[0].worldFromObject.at(0) * glm::vec4(position, 1));
        return points;
    }

    static const unity::Value& fieldsOf(const unity::SerializedFile& content, int64_t id) {
        const unity::SerializedObject* object = content.find(id);
        if (object == nullptr) throw std::out_of_range(fmt::format("no object {}", id));
        return object->fields;
    }

    std::filesystem::path file = folder / "Assets/Models/boat.fbx";
    std::string objects;
    std::string connections;
    const std::string modern = "meshes: {fileIdsGeneration: 2, useFileScale: 1}";
};

TEST_F(UnityModels, ASingleNodeIsTheRoot) {
    const unity::SerializedFile content = prefab(modern);
    EXPECT_EQ(fieldsOf(content, rootObject)["m_Name"].text, "boat");
    EXPECT_TRUE(isNear(fieldsOf(content, rootTransform)["m_LocalPosition"].vector(), {-1, 0, 0}));
    EXPECT_EQ(fieldsOf(content, rootRenderer)["m_GameObject"].reference().id, rootObject);

    const unity::SerializedFile kept = prefab("meshes: {fileIdsGeneration: 2, preserveHierarchy: 1}");
    EXPECT_TRUE(isNear(fieldsOf(kept, rootTransform)["m_LocalPosition"].vector(), {0, 0, 0}));
    EXPECT_EQ(kept.find(rootRenderer), nullptr);
}

TEST_F(UnityModels, EachGenerationHasItsOwnIds) {
    const unity::SerializedFile first = prefab("meshes: {fileIdsGeneration: 1}");
    EXPECT_EQ(fieldsOf(first, -1504981713932161579)["m_GameObject"].reference().id, -927199367670048503);
    for (const char* table : {"fileIDToRecycleName: {100002: //RootNode, 3300000: //RootNode, 4300004: Hull}",
                              "internalIDToNameTable: [{first: {1: 100002}, second: //RootNode}, "
                              "{first: {33: 3300000}, second: //RootNode}, {first: {43: 4300004}, second: Hull}]"}) {
        const unity::SerializedFile old = prefab(table);
        EXPECT_EQ(fieldsOf(old, 3300000)["m_GameObject"].reference().id, 100002);
        EXPECT_EQ(fieldsOf(old, 3300000)["m_Mesh"].reference(), (Reference{"", 4300004}));
    }
}

TEST_F(UnityModels, AnObjsGroupsAreChildrenOfTheRoot) {
    file = folder.write("Assets/boat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no Boat\nf 1 2 3\n");
    const unity::SerializedFile content = prefab(modern);
    EXPECT_EQ(fieldsOf(content, 1151388028547126963)["m_Father"].reference().id, rootTransform);
    EXPECT_EQ(content.firstOf("MeshFilter")->fields["m_Mesh"].reference().id, defaultMesh);
    EXPECT_EQ(mesh(modern, defaultMesh), R"("boat.obj")");

    const std::string cut = "fileIDToRecycleName: {4300000: default_MeshPart0, 4300002: default_MeshPart1}";
    EXPECT_EQ(mesh(cut, 4300000), R"("boat.obj")");
    EXPECT_EQ(mesh(cut, 4300002), "null");
}

TEST_F(UnityModels, AMeshCarriesTheImportSettings) {
    const auto keysFor = [&](const std::string& settings) {
        const Json value =
            parseJson(mesh("fileIDToRecycleName: {4300000: Hull}, " + settings, 4300000), {}, diagnostics);
        std::vector<std::string> keys;
        keys.reserve(value.items.size());
        for (const Json& member : value.items) keys.push_back(member.key + '=' + toText(member));
        return fmt::to_string(fmt::join(keys, " "));
    };
    const std::string start = R"(file="boat.fbx" node="Hull")";
    EXPECT_EQ(keysFor(modern), start);
    EXPECT_EQ(keysFor("meshes: {globalScale: 2, useFileScale: 1}"), start + " scale=2");
    EXPECT_EQ(keysFor("meshes: {globalScale: 2, useFileScale: 0}"), start + " scale=200");
    EXPECT_EQ(keysFor("meshes: {globalScale: .01}"), start);
    EXPECT_EQ(keysFor("meshes: {useFileScale: 1, swapUVChannels: 1, bakeAxisConversion: 1}, "
                      "tangentSpace: {normalImportMode: 1, normalSmoothAngle: 35}"),
              start + " smoothing=35 swap_uvs=true bake_axes=true");
}

TEST_F(UnityModels, MaterialsAreRemappedOrFoundByName) {
    writeAsset("Materials/planks.mat", '1');
    writeAsset("Models/Materials/Tar.mat", '2');
    writeAsset("Elsewhere/boat-Tar.mat", '3');
    EXPECT_EQ(material("materials: {materialName: 0, materialSearch: 1}").guid, guid('1'));
    EXPECT_EQ(material("materials: {materialName: 0, materialSearch: 0}").guid, "");
    EXPECT_EQ(material("materials: {materialName: 1, materialSearch: 0}").guid, guid('2'));
    EXPECT_EQ(material("materials: {materialName: 2, materialSearch: 1}").guid, "");
    EXPECT_EQ(material("materials: {materialName: 2, materialSearch: 2}"), (Reference{guid('3'), 2100000}));
    EXPECT_EQ(material("materials: {materialName: 1, materialLocation: 1}").guid, "");
    EXPECT_EQ(material("materials: {importMaterials: 0}").id, 10303);
    EXPECT_EQ(material("externalObjects: [{first: {type: 'UnityEngine:Material', name: Tar}, "
                       "second: {fileID: 2100000, guid: " +
                       guid('4') + "}}]")
                  .guid,
              guid('4'));
}

TEST_F(UnityModels, AnEmbeddedMaterialIsStandardWithTheProjectsTexture) {
    writeAsset("Art/planks.png", '5');
    const unity::SerializedFile content = prefab("materials: {materialLocation: 1}");
    const unity::Value& fields = content.firstOf("Material")->fields;
    EXPECT_EQ(fields["m_Name"].text, "Tar");
    EXPECT_EQ(fields["m_Shader"].reference().id, 46);
    EXPECT_EQ(fields["m_SavedProperties"]["m_Colors"].entries().at(0).second->vector(), glm::dvec4(0.25, 0.5, 1, 1));
    EXPECT_EQ((*fields["m_SavedProperties"]["m_TexEnvs"].entries().at(0).second)["m_Texture"].reference().guid,
              guid('5'));
}

TEST_F(UnityModels, MaterialsAreLitInAProjectOfUrp) {
    const auto usePipeline = [&](char digit) {
        folder.write("ProjectSettings/GraphicsSettings.asset",
                     "%YAML 1.1\n--- !u!30 &1\nGraphicsSettings: {m_CustomRenderPipeline: {fileID: 1, guid: " +
                         guid(digit) + "}}\n");
    };
    writeAsset("Art/planks.png", '5');
    writeAsset("Urp.asset", '6', "%YAML 1.1\n--- !u!114 &1\nMonoBehaviour: {m_MSAA: 1}\n");
    usePipeline('6');
    const unity::SerializedFile content = prefab("materials: {materialLocation: 1}");
    const unity::Value& fields = content.firstOf("Material")->fields;
    EXPECT_EQ(importing::stockShaderName(fields["m_Shader"].reference()), "Universal Render Pipeline/Lit");
    EXPECT_EQ(fields["m_SavedProperties"]["m_Colors"].entries().at(0).first, "_BaseColor");
    EXPECT_EQ(fields["m_SavedProperties"]["m_TexEnvs"].entries().at(0).first, "_BaseMap");
    EXPECT_EQ(material("materials: {importMaterials: 0}").guid, "31321ba15b8f8eb4c954353edc038b1d");

    usePipeline('b');  // The model itself.
    EXPECT_EQ(material("materials: {importMaterials: 0}").id, 10303);
}

TEST_F(UnityModels, AnOldFilesAnimationIsNotLeftOutInSilence) {
    const std::string old = readFile(sourcePath() / "tests/fuzz/corpus/model/version6.fbx", 1 << 20);
    const auto saidOf = [&](const std::string& settings) {
        diagnostics = {};
        imported(settings, [&](importing::Context& context) {
            folder.write(file, old + "Takes: {\nTake: \"Swing\" {\nKeyCount: 5\n}\n}\n");
            return modelAsPrefab(file, context);
        });
        return diagnostics.all();
    };
    EXPECT_THAT(saidOf("animationType: 1").at(0).message, HasSubstr("its animation is left out"));
    EXPECT_TRUE(saidOf("animationType: 1, importAnimation: 0").empty());
}

TEST_F(UnityModels, ARenderersWeightsReplaceThoseOfTheFile) {
    objects = R"(Deformer: 10, "Deformer::", "BlendShape" {}
                 Deformer: 11, "SubDeformer::", "BlendShapeChannel" { DeformPercent: 100 }
                 Geometry: 12, "Geometry::", "Shape" { Indexes: 2 Vertices: 0,0,400 })";
    connections = R"(C: "OO",10,1 C: "OO",11,10 C: "OO",12,11)";
    writeModel("fileIDToRecycleName: {13700000: //RootNode}, " + modern);
    const auto weight = [&](int index, int percent) {
        return fmt::format(
            "{{target: {{fileID: 13700000, guid: {}}}, propertyPath: 'm_BlendShapeWeights.Array.data[{}]', value: {}}}",
            guid('b'), index, percent);
    };
    EXPECT_TRUE(isNear(instanceAt(0).at(2), {-1, 1, 4}));
    EXPECT_TRUE(isNear(instanceAt(0, weight(0, 0)).at(2), {-1, 1, 0}));
    EXPECT_TRUE(isNear(instanceAt(0, weight(0, 25) + ", " + weight(1, 100)).at(2), {-1, 1, 1}));
}

TEST_F(UnityModels, BlendShapesOfAStoredMeshAreNotLeftOutInSilence) {
    writeAsset("Square.asset", '7', readFile(sourcePath() / "tests/fuzz/corpus/unity_mesh/square.asset", 1 << 20));
    const std::string text = fmt::format(
        "%YAML 1.1\n--- !u!1 &1\nGameObject: {{m_Name: Face, m_IsActive: 1}}\n"
        "--- !u!4 &2\nTransform: {{m_GameObject: {{fileID: 1}}}}\n"
        "--- !u!137 &3\nSkinnedMeshRenderer: {{m_GameObject: {{fileID: 1}}, m_BlendShapeWeights: [50], "
        "m_Mesh: {{fileID: 4300000, guid: {}}}, "
        "m_Materials: [{{fileID: 10303, guid: 0000000000000000f000000000000000}}]}}\n",
        guid('7'));
    loadScene(folder.write("Assets/s.unity", text), context());
    EXPECT_THAT(InputError(diagnostics.all()).what(), HasSubstr(R"("Face" is drawn without its blend shapes)"));
}

TEST_F(UnityModels, WhatCannotBeHadIsNamed) {
    EXPECT_THAT([&] { mesh(modern, 77); },
                testing::ThrowsMessage<InputError>(HasSubstr(R"(boat.fbx" has no mesh with the id 77)")));
    file = folder.write("Assets/boat.blend", "BLENDER");
    EXPECT_THAT([&] { prefab(modern); },
                testing::ThrowsMessage<InputError>(HasSubstr(".blend files are not supported; export it as FBX")));
}

TEST_F(UnityModels, AnInstancePlaysThePartOfItsTakeThatTheMetaFileCuts) {
    writeModel("animationType: 0, " + modern);
    EXPECT_TRUE(isNear(instanceAt(0.5).at(1), {-2, 0, 0}));
    // Frames 30 to 60 are the second second, which loops.
    writeModel(
        "animationType: 1, animations: {clipAnimations: "
        "[{name: Up, takeName: Rise, firstFrame: 30, lastFrame: 60, wrapMode: 2}]}, " +
        modern);
    EXPECT_TRUE(isNear(instanceAt(2.5).at(1), {-2, 1.5, 0}, 1e-3f));
}

TEST_F(UnityModels, ASkinFollowsABoneThatTheSceneHasMoved) {
    objects = R"(Model: 10, "Model::Mast", "LimbNode" {} Deformer: 11, "Deformer::", "Skin" {}
                 Deformer: 12, "SubDeformer::", "Cluster" { Indexes: 2 Weights: 1 })";
    connections = R"(C: "OO",10,0 C: "OO",11,1 C: "OO",12,11 C: "OO",10,12)";
    writeModel("animationType: 2, fileIDToRecycleName: {400002: Mast}, " + modern);
    EXPECT_TRUE(isNear(instanceAt(0).at(2), {-1, 1, 0}));
    const std::vector<glm::vec3> moved = instanceAt(
        0,
        fmt::format("{{target: {{fileID: 400002, guid: {}}}, propertyPath: m_LocalPosition.z, value: 3}}", guid('b')));
    EXPECT_TRUE(isNear(moved.at(1), {-2, 0, 0}));
    EXPECT_TRUE(isNear(moved.at(2), {-1, 1, 3}));
}

TEST(UnityPrimitives, AreShapesWithUnitysUvs) {
    const std::optional<Json> sphere = importing::primitiveMesh({"0000000000000000e000000000000000", 10207});
    ASSERT_TRUE(sphere);
    EXPECT_EQ(sphere->find("shape")->text, "sphere");
    EXPECT_EQ(sphere->find("uvs")->text, "unity");
    EXPECT_FALSE(importing::primitiveMesh({"", 10207}));
}

}  // namespace
}  // namespace wavereel::test
