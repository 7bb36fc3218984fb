#include <fmt/format.h>
#include <gmock/gmock.h>

#include "physics/simulate.hpp"
#include "scene/description/scene.hpp"
#include "scene/load.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {
namespace {

class UnityBodies : public testing::Test {
protected:
    /// A component's class, and the members of its map.
    using Components = std::vector<std::pair<std::string, std::string>>;

    UnityBodies() {
        add("Floor", "m_LocalPosition: {y: -0.5}",
            {{"BoxCollider", "m_Size: {x: 50, y: 1, z: 50}"}});  // Its top is at 0.
    }

    /// Returns the member that makes another Transform its child.
    std::string add(const std::string& name, const std::string& transform, Components components) {
        const int id = next_;
        components.emplace(components.begin(), "Transform", transform);
        std::string list;
        for (const auto& [type, members] : components) {
            text_ +=
                fmt::format("--- !u!4 &{}\n{}: {{m_GameObject: {{fileID: {}}}, {}}}\n", ++next_, type, id, members);
            list += fmt::format("{}{{component: {{fileID: {}}}}}", list.empty() ? "" : ", ", next_);
        }
        ++next_;
        text_ +=
            fmt::format("--- !u!1 &{}\nGameObject: {{m_Name: {}, m_IsActive: 1, m_Component: [{}]}}\n", id, name, list);
        return fmt::format("m_Father: {{fileID: {}}}", id + 1);
    }

    void load() { scene = loadScene(folder.write("Assets/a.unity", text_), {assets, inputs, diagnostics}); }

    int indexOf(const std::string& name) const {
        return static_cast<int>(std::ranges::find(scene->objects, name, &Object::name) - scene->objects.begin());
    }

    const Body& bodyOf(const std::string& name) const { return scene->objects.at(indexOf(name)).body.value(); }

    float finalHeightOf(const std::string& name) const {
        return simulate(*scene, 3).byObject.at(indexOf(name)).at(0).back().position.y;
    }

    TempFolder folder;
    AssetCache assets;
    InputFiles inputs;
    Diagnostics diagnostics;
    std::shared_ptr<const Scene> scene;

private:
    std::string text_ = "%YAML 1.1\n";
    int next_ = 1;
};

TEST_F(UnityBodies, WithNothingDynamicThereAreNone) {
    add("Lift", "m_LocalPosition: {y: 3}", {{"Rigidbody", "m_IsKinematic: 1"}, {"BoxCollider", "m_Enabled: 1"}});
    load();
    EXPECT_TRUE(std::ranges::none_of(scene->objects, [](const Object& object) { return object.body.has_value(); }));
}

TEST_F(UnityBodies, RoundCollidersTakeTheLargestScale) {
    add("Ball", "m_LocalPosition: {x: -9, y: 4}, m_LocalScale: {x: 3, y: 1, z: 2}",
        {{"Rigidbody", "m_Mass: 1"}, {"SphereCollider", "m_Radius: 0.5, m_Center: {y: 0.25}"}});
    add("Log", "m_LocalPosition: {y: 4}, m_LocalScale: {x: 5, y: 1, z: 2}",
        {{"Rigidbody", "m_Mass: 1"}, {"CapsuleCollider", "m_Radius: 0.25, m_Height: 1, m_Direction: 0"}});
    add("Post", "m_LocalPosition: {x: 9, y: 4}, m_LocalScale: {x: 1, y: 2, z: 1}",
        {{"Rigidbody", "m_Constraints: 112"}, {"CapsuleCollider", "m_Radius: 0.5, m_Height: 3, m_Direction: 1"}});
    load();
    EXPECT_NEAR(finalHeightOf("Ball"), 1.5 - 0.25, 0.005);
    EXPECT_NEAR(finalHeightOf("Log"), 0.5, 0.005);
    EXPECT_NEAR(finalHeightOf("Post"), 3, 0.005);
}

TEST_F(UnityBodies, ARigidbodyGathersTheSolidCollidersBelowIt) {
    const std::string below =
        add("Table", "m_LocalPosition: {y: 5}, m_LocalScale: {x: 2, y: 2, z: 2}", {{"Rigidbody", "m_Mass: 1"}});
    for (const int side : {-1, 1}) {  // A quarter turn about Z stands each on its end.
        add("Leg",
            fmt::format("{}, m_LocalPosition: {{x: {}, y: -1}}, m_LocalRotation: {{z: 0.7071068, w: 0.7071068}}", below,
                        side),
            {{"BoxCollider", "m_Size: {x: 1.5, y: 1, z: 1}"}});
    }
    add("Ghost", below + ", m_LocalPosition: {y: -2}",
        {{"BoxCollider", "m_IsTrigger: 1"}, {"SphereCollider", "m_Enabled: 0"}});
    add("Lamp", below + ", m_LocalPosition: {x: 5}",
        {{"Rigidbody", "m_IsKinematic: 1"},
         {"MeshCollider", "m_Convex: 1, m_Mesh: {fileID: 10206, guid: 0000000000000000e000000000000000}"}});
    load();
    EXPECT_EQ(bodyOf("Table").colliders.size(), 2);
    EXPECT_TRUE(bodyOf("Lamp").type == BodyType::Kinematic && bodyOf("Lamp").colliders.at(0).convex);
    EXPECT_NEAR(finalHeightOf("Table"), 2 * (1 + 0.75), 0.005);
}

TEST_F(UnityBodies, SettingsAndMaterialsCarryOver) {
    const std::string guid(32, 'b');
    folder.write("ProjectSettings/DynamicsManager.asset",
                 "%YAML 1.1\n--- !u!55 &1\nPhysicsManager: {m_Gravity: {x: 0, y: -2, z: 0}}\n");
    folder.write(
        "Assets/Rubber.physicMaterial",
        "%YAML 1.1\n--- !u!134 &13400000\nPhysicMaterial: {dynamicFriction: 1, bounciness: 0.75, bounceCombine: 3}\n");
    folder.write("Assets/Rubber.physicMaterial.meta", "guid: " + guid + "\n");
    add("Ball", "m_LocalPosition: {y: 4}",
        {{"Rigidbody", "m_Mass: 4, m_Drag: 2, m_AngularDrag: 3, m_Constraints: 88"},
         {"SphereCollider", fmt::format("m_Material: {{fileID: 13400000, guid: {}}}", guid)}});
    add("Ghost", "m_LocalPosition: {y: 9}", {{"Rigidbody", "m_UseGravity: 0"}});
    load();
    const Body& ball = bodyOf("Ball");
    EXPECT_THAT((std::array{ball.mass.value(), ball.drag, ball.angularDrag, ball.friction, ball.bounce,
                            ball.gravity.value().y}),
                testing::ElementsAre(4, 2, 3, 1, 0.75, -2));
    EXPECT_TRUE(ball.lockPosition == glm::bvec3(0, 0, 1) && ball.lockRotation == glm::bvec3(1, 0, 1));
    EXPECT_TRUE(ball.bounceMix == SurfaceMix::Maximum && bodyOf("Floor").bounceMix == SurfaceMix::Average);
    EXPECT_TRUE(bodyOf("Ghost").colliders.empty());
    EXPECT_EQ(finalHeightOf("Ghost"), 9);
}

}  // namespace
}  // namespace wavereel::test
