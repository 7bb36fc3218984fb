// Materials, sprites, and the .mat and .prefab files that a JSON scene names.

#include <fmt/format.h>

#include "importing/unity_project.hpp"
#include "scene/description/shader_settings.hpp"
#include "scene/evaluation/materials.hpp"

namespace wavereel::test {
namespace {

class Materials : public UnityProjectTest {
protected:
    std::string keysOf(const std::string& properties, const std::string& fields = {}) {
        material("M.mat", properties, fields);
        import(gameObject(10, "Box", cube(assetRef("M.mat"))));
        return at("materials.M");
    }

    const Material& materialOf(const std::string& object) const {
        return scene->materials.at(std::ranges::find(scene->objects, object, &Object::name)->materials.at(0));
    }

    static glm::vec4 valueOf(const Material& material, const std::string& name) {
        return std::ranges::find(material.shader->values, name, &ShaderValue::name)->rows[0].at({});
    }
};

TEST_F(Materials, DefaultsAndLeftoversAreLeftOut) {
    EXPECT_EQ(keysOf("m_Floats: [{_Amount: 0.5}, {_Old: 3}], m_Colors: [{_Color: {r: 1, g: 1, b: 1, a: 1}}], "
                     "m_TexEnvs: [{_Gone: {m_Texture: " +
                         assetRef("lost.png") + "}}]",
                     "m_ShaderKeywords: _OLD, m_CustomRenderQueue: 2000"),
              R"({"shader": "Assets/Tinted.shader"})");
}

TEST_F(Materials, ValuesKeywordsAndQueue) {
    image("a.png", 4, 4);
    EXPECT_EQ(
        keysOf(fmt::format(
                   "m_Floats: [{{_Amount: 2}}, {{_Dark: 1}}], m_Colors: [{{_Color: {{r: 2, g: 0.25, b: 0, a: 1}}}}, "
                   "{{_Wind: {{r: -1, g: 0, b: 0, a: 3}}}}], m_TexEnvs: [{{_MainTex: {{m_Texture: {}, m_Scale: {{x: 2, "
                   "y: 1}}}}}}]",
                   assetRef("a.png")),
               "m_ValidKeywords: [_DARK, _FANCY], m_CustomRenderQueue: 3100"),
        R"({"shader": "Assets/Tinted.shader", "properties": {"_Color": [2, 0.25, 0], "_Amount": 2, "_Wind": [-1, 0, 0, 3], )"
        R"("_MainTex": {"file": "Assets/a.png", "tiling": [2, 1]}, "_Dark": 1}, "keywords": ["_FANCY"], "queue": 3100})");
}

TEST_F(Materials, UnityFiveRepeatsItsKeys) {
    EXPECT_THAT(
        keysOf("m_Floats: {data: {first: {name: _Old}, second: 1}, data: {first: {name: _Amount}, second: .25}}"),
        HasSubstr(R"("_Amount": 0.25)"));
}

TEST_F(Materials, AVariantKeepsWhatItDoesNotChange) {
    EXPECT_THAT(keysOf("m_Floats: [{_Amount: 1}]", "m_Parent: " + assetRef("Red.mat")),
                HasSubstr(R"({"_Color": "#ff0000", "_Amount": 1})"));
}

TEST_F(Materials, AStockShaderGlowsOnlyWithItsKeyword) {
    for (const std::string keyword : {"", "_EMISSION"}) {
        material("M.mat", "m_Colors: [{_EmissionColor: {r: 1, g: 0, b: 0, a: 1}}]", "m_ShaderKeywords: " + keyword,
                 "{fileID: 46, guid: 0000000000000000f000000000000000}");
        import(gameObject(10, "Box", cube(assetRef("M.mat"))));
        EXPECT_EQ(at("materials.M.shader"), R"("Standard")");
        EXPECT_EQ(materialOf("Box").shader->keywords.contains("_EMISSION"), !keyword.empty());
    }
}

TEST_F(Materials, SavedBlendingWinsOverTheMode) {
    material("M.mat", "m_Floats: [{_Mode: 3}, {_SrcBlend: 1}, {_DstBlend: 0}]", "",
             "{fileID: 46, guid: 0000000000000000f000000000000000}");
    import(gameObject(10, "Box", cube(assetRef("M.mat"))));
    EXPECT_EQ(evaluateMaterial(materialOf("Box"), {}, {}).queue, 2000);
    EXPECT_TRUE(materialOf("Box").shader->keywords.empty());
}

TEST_F(Materials, ALostTextureCountsOnlyIfItIsRead) {
    const auto losing = [](const char* name) {
        return fmt::format("m_TexEnvs: [{{{}: {{m_Texture: {}}}}}]", name, assetRef("lost.png"));
    };
    keysOf(losing("_MainTex"));
    EXPECT_THAT(messages(), HasSubstr("M.mat:3: warning: _MainTex lacks its image"));
    missing = MissingFiles::Fail;
    EXPECT_THROW(keysOf(losing("_MainTex")), InputError);
    EXPECT_NO_THROW(keysOf(losing("_Unread")));
}

TEST_F(Materials, WhatIsMissingIsNamedWithItsUser) {
    material("M.mat", "", "", assetRef("Lost.shader"));
    const std::string refusal =
        refusalOf(gameObject(10, "A", cube(assetRef("M.mat"))) + gameObject(20, "B", cube(assetRef("Lost.mat"))) +
                  gameObject(30, "C", {{"MeshFilter", "m_Mesh: " + assetRef("Lost.fbx")}, cube()[1]}));
    EXPECT_THAT(refusal, HasSubstr("M.mat:3: error: the shader with the GUID " + hashOf("Lost.shader").hex()));
    EXPECT_THAT(refusal, HasSubstr("error: \"B\": the material with the GUID"));
    EXPECT_THAT(refusal, HasSubstr("error: \"C\": the mesh with the GUID"));
}

TEST_F(Materials, ShadowFlags) {
    material("Glass.mat", "", "disabledShaderPasses: [SHADOWCASTER]");
    import(gameObject(10, "A", cube(assetRef("Red.mat"), "m_CastShadows: 2, m_ReceiveShadows: 0")) +
           gameObject(20, "B", cube(assetRef("Glass.mat"))));
    EXPECT_EQ(at("objects.A.cast_shadows"), R"("two_sided")");
    EXPECT_EQ(at("objects.A.receive_shadows"), "false");
    EXPECT_EQ(at("objects.B.cast_shadows"), "false");
}

TEST_F(Materials, SpritesAreQuadsInTheirSortingOrder) {
    image("one.png", 200, 50, "spriteMode: 1, alignment: 6, spritePixelsToUnits: 100, nPOTScale: 0");
    image("sheet.png", 64, 32,
          "spriteMode: 2, spritePixelsToUnits: 16, spriteSheet: {sprites: [{name: a, internalID: 7, "
          "rect: {x: 16, y: 16, width: 32, height: 16}, alignment: 9, pivot: {x: 0.25, y: 0.5}}]}");
    const auto sprite = [](const std::string& fields) {
        return std::vector<Component>{
            {"SpriteRenderer", "m_Materials: [{fileID: 10754, guid: 0000000000000000e000000000000000}], " + fields}};
    };
    import(gameObject(10, "A", sprite("m_SortingOrder: 900, m_Sprite: " + assetRef("one.png"))) +
           gameObject(20, "B",
                      sprite("m_SortingOrder: -5, m_FlipX: 1, m_Color: {r: 1, g: 0, b: 0, a: 1}, m_Sprite: " +
                             assetRef("sheet.png", 7))));
    const Mesh& whole = *scene->objects[0].geometry.parts[0];
    EXPECT_EQ(whole.bounds.low, glm::vec3(0));
    EXPECT_EQ(whole.bounds.high, glm::vec3(2, 0.5f, 0));
    const Mesh& cell = *scene->objects[1].geometry.parts[0];
    EXPECT_EQ(cell.positions[0], glm::vec3(-1.5f, -0.5f, 0));
    EXPECT_EQ(cell.uvs[0], glm::vec2(0.75f, 0.5f));
    EXPECT_EQ(cell.colors[0], Color(1, 0, 0, 1));
    EXPECT_EQ(materialOf("A").queue, 3001);
    EXPECT_EQ(materialOf("B").queue, 2999);
    EXPECT_THAT(at("materials.sheet.properties._MainTex"), HasSubstr("sheet.png"));
}

TEST_F(Materials, ASceneNamesAMaterialsFileInThreeWays) {
    folder.write(
        "s.json",
        R"({"materials": {"plain": "Assets/Red.mat", "more": {"shader": "Assets/Red.mat", "properties": {"_Amount": 3}}},
        "objects": {"a": {"mesh": "cube", "material": "plain"}, "b": {"mesh": "cube", "material": "more"},
                    "c": {"mesh": "cube", "material": "Assets/Red.mat"}}})");
    load("s.json", {"materials.Red.properties._Amount=4"});
    for (const char* object : {"a", "b", "c"})
        EXPECT_EQ(valueOf(materialOf(object), "_Color"), glm::vec4(1, 0, 0, 1)) << object;
    EXPECT_EQ(valueOf(materialOf("b"), "_Amount").x, 3);
    EXPECT_EQ(valueOf(materialOf("c"), "_Amount").x, 4);
    folder.write("s.json", R"({"materials": {"m": "Assets/Lost.mat"}})");
    EXPECT_THAT([&] { load("s.json"); },
                testing::ThrowsMessage<InputError>(testing::ContainsRegex("s.json:1:.*Lost.mat")));
}

TEST_F(Materials, APrefabIsAMeshOfSeveralObjects) {
    serialized("Box.prefab",
               gameObject(10, "Box", cube(), "m_LocalPosition: {x: 50}, m_LocalScale: {x: 2, y: 2, z: 2}") +
                   gameObject(20, "Lid", cube(), "m_Father: {fileID: 11}, m_LocalPosition: {y: 1}"));
    folder.write("s.json",
                 R"({"materials": {"own": {}}, "objects": {"a": {"mesh": "Assets/Box.prefab", "position": [0, 0, 3]},
        "b": {"mesh": "Assets/Box.prefab", "material": "own", "cast_shadows": false}}})");
    load("s.json");
    EXPECT_EQ(messages(), "");
    EXPECT_EQ(materialOf("a/Lid").name, "Red");
    EXPECT_EQ(materialOf("b/Lid").name, "own");
    EXPECT_EQ(scene->restBounds.low, glm::vec3(-1));
    EXPECT_EQ(scene->restBounds.high, glm::vec3(1, 3, 4));
}

TEST_F(Materials, AMaterialAndAPrefabGoOnTheStageInTheirProjectsColorSpace) {
    serialized("Box.prefab", gameObject(10, "Box", cube()));
    for (const ColorSpace space : {ColorSpace::Gamma, ColorSpace::Linear}) {
        setting("ProjectSettings", fmt::format("m_ActiveColorSpace: {:d}", space == ColorSpace::Linear));
        EXPECT_EQ(load("Assets/Red.mat", {"_Amount=2"})->output.colorSpace, space);
        EXPECT_EQ(valueOf(materialOf("subject"), "_Color"), glm::vec4(1, 0, 0, 1));
        EXPECT_EQ(valueOf(materialOf("subject"), "_Amount").x, 2);
        EXPECT_EQ(load("Assets/Box.prefab", {"materials.Red.properties._Amount=3"})->output.colorSpace, space);
        EXPECT_EQ(valueOf(materialOf("model"), "_Amount").x, 3);
    }
}

TEST_F(Materials, ABrightColorKeepsItsAlphaAndInfinityIsLarge) {
    keysOf("m_Floats: [{_Amount: Infinity}], m_Colors: [{_Color: {r: 4, g: 2, b: 0, a: 4}}]");
    EXPECT_EQ(valueOf(materialOf("Box"), "_Color"), glm::vec4(4, 2, 0, 4));
    EXPECT_EQ(valueOf(materialOf("Box"), "_Amount").x, 1e12f);
}

TEST_F(Materials, AnEmptySlotIsMagentaUnlessItIsLast) {
    import(gameObject(10, "A", cube("{fileID: 0}, " + assetRef("Red.mat"))) +
           gameObject(20, "B", cube(assetRef("Red.mat") + ", {fileID: 0}")));
    EXPECT_EQ(at("objects.A.material"), R"(["None", "Red"])");
    EXPECT_EQ(valueOf(materialOf("A"), "_Color"), glm::vec4(1, 0, 1, 1));
    EXPECT_THAT(messages(), HasSubstr(R"(warning: "A": an empty material slot)"));
    EXPECT_EQ(at("objects.B.material"), R"(["Red"])");
}

TEST_F(Materials, OnlyTheFirstOfManyFaultsAreShown) {
    std::string objects = gameObject(1, "Eye", {{"Camera", ""}});
    for (int index = 1; index <= 300; ++index)
        objects += gameObject(int64_t{10} * index, "A", cube(assetRef(fmt::format("{}.mat", index))));
    const std::string refusal = refusalOf(objects);
    EXPECT_EQ(std::ranges::count(refusal, '\n'), 200);
    EXPECT_THAT(refusal, HasSubstr("only the first 200"));
}

TEST_F(Materials, APrefabsBodyCollidesWithAllThatItDraws) {
    serialized("Box.prefab",
               gameObject(10, "Box", cube(), "m_LocalPosition: {x: 50}, m_LocalScale: {x: 2, y: 2, z: 2}") +
                   gameObject(20, "Lid", cube(), "m_Father: {fileID: 11}, m_LocalPosition: {y: 1}"));
    folder.write("s.json", R"({"objects": {"a": {"mesh": "Assets/Box.prefab", "body": "static", "count": 3}}})");
    load("s.json");
    const Body& body = scene->objects[0].body.value();
    EXPECT_EQ(body.type, BodyType::Static);
    ASSERT_EQ(body.colliders.size(), 2);
    EXPECT_EQ(body.colliders[1].position, glm::vec3(0, 2, 0));
    EXPECT_EQ(body.colliders[1].scale, glm::vec3(2));
    EXPECT_EQ(scene->objects.back().count, 3);
}

TEST_F(Materials, APrefabWhereNoneCanBeIsToldItsPlace) {
    serialized("Box.prefab", gameObject(10, "Box") + gameObject(20, "Lid", cube(), "m_Father: {fileID: 11}"));
    for (const auto& [text, advice] :
         {std::pair(R"({"objects": {"a": {"mesh": "Assets/Box.prefab", "clip": "Run"}}})", "plays its own clips"),
          std::pair(R"({"include": "Assets/Box.prefab"})", R"(a prefab is an object's "mesh")")}) {
        folder.write("s.json", text);
        EXPECT_THAT([&] { load("s.json"); }, testing::ThrowsMessage<InputError>(HasSubstr(advice)));
    }
}

}  // namespace
}  // namespace wavereel::test
