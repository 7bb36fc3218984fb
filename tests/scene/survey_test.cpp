// Models whose coordinates are too far out for floats.

#include <glm/matrix.hpp>

#include "scene/state/waves.hpp"
#include "scene_fixture.hpp"

namespace wavereel::test {
namespace {

class Survey : public SceneTest {
protected:
    /// Each tile is a triangle, and the second begins at the first one's second corner.
    Survey() {
        for (const auto& [name, at] :
             {std::pair("near", glm::dvec3(0)), {"far", {512000.3, 0, 5400000.1}}, {"high", {0, 5400000.1, 0}}}) {
            for (const int tile : {0, 1}) {
                const double x = at.x + 1.01 * tile;
                folder.write(fmt::format("{}{}.obj", name, tile),
                             fmt::format("v {} {} {}\nv {} {} {}\nv {} {} {}\nf 1 3 2\n", x, at.y, at.z, x + 1.01,
                                         at.y + 0.03, at.z, x, at.y + 0.5, at.z + 0.7));
            }
        }
    }

    /// Every vertex, as the camera has it.
    static std::vector<glm::vec3> seen(const SceneState& state) {
        std::vector<glm::vec3> points;
        for (const ObjectState& object : state.objects) {
            for (const glm::vec3& rest : object.mesh->positions) {
                const glm::vec4 world =
                    object.worldFromObject.at(0) * glm::vec4(displace(rest, state.materials[object.material].waves), 1);
                points.emplace_back(glm::inverse(state.camera.worldFromView) * world);
            }
        }
        return points;
    }

    static void expectAlike(const SceneState& far, const SceneState& near) {
        const std::vector<glm::vec3> points = seen(far);
        const std::vector<glm::vec3> wanted = seen(near);
        ASSERT_EQ(points.size(), wanted.size());
        for (size_t i = 0; i < points.size(); ++i) EXPECT_TRUE(isNear(points[i], wanted[i], 1e-4f)) << i;
    }

    /// The scene must look the same with the far tiles as with the near ones. Its params x and z say where they lie.
    void expectAsAtTheOrigin(const std::string& keys) {
        const auto stateWith = [&](const char* tiles, Sets sets) {
            sets.push_back("objects.a.mesh=" + (folder / fmt::format("{}0.obj", tiles)).string());
            sets.push_back("objects.b.mesh=" + (folder / fmt::format("{}1.obj", tiles)).string());
            return stateAt(R"({"params": {"x": 0, "z": 0}, )" + keys + "}", 1.3, sets);
        };
        expectAlike(stateWith("far", {"params.x=-512000.3", "params.z=5400000.1"}), stateWith("near", {}));
    }
};

TEST_F(Survey, StandsOnTheStageAsAtTheOrigin) {
    const auto far = loadScene(folder / "far0.obj", context());
    expectAlike(evaluate(*far, 1), evaluate(*loadScene(folder / "near0.obj", context()), 1));
    EXPECT_THAT(
        describeModels(*far),
        testing::HasSubstr("bounds [-512001.31, 0, 5400000.1] to [-512000.3, 0.5, 5400000.8], size [1.01, 0.5, 0.7]"));
}

TEST_F(Survey, TheOppositePositionBringsItToTheOrigin) {
    expectAsAtTheOrigin(R"("camera": {"position": [0, 2, -5]},
        "objects": {"a": {"position": ["-x", 0, "-z"]}, "b": {"position": ["-x", 0, "-z"]}})");
}

TEST_F(Survey, TilesTurnAndScaleWithTheirParents) {
    expectAsAtTheOrigin(R"("camera": {"position": [0, 2, -5]}, "objects": {
        "table": {"rotation": [10, "33 * t", 0], "scale": 0.3}, "shift": {"parent": "table", "position": ["-x", 0, "-z"]},
        "a": {"parent": "shift"}, "b": {"parent": "a"}})");
}

TEST_F(Survey, TilesLeftInPlaceAreFramed) {
    expectAsAtTheOrigin(R"("objects": {"a": {}, "b": {}})");
    expectAsAtTheOrigin(R"("camera": {"orbit": 20}, "objects": {"a": {}, "b": {}})");
}

TEST_F(Survey, ASceneMayBeWrittenInItsCoordinates) {
    expectAsAtTheOrigin(
        R"("camera": {"position": ["x + 0.2", 2, "z - 3.3"], "look_at": ["x", 0, "z + 0.1"], "orbit": 20},
        "objects": {"a": {}, "b": {}, "pin": {"mesh": "cube", "scale": 0.1, "position": ["x - 0.37", 0, "z + t / 7"]}})");
}

TEST_F(Survey, ItsOwnOriginIsWhatOthersFollow) {
    const SceneState state = stateAt(R"({"camera": {"position": [0, 0, -9]}, "objects": {
        "a": {"mesh": "far0.obj", "position": [1, 2, 3]}, "pin": {"mesh": "cube", "follow": "a"}}})");
    EXPECT_TRUE(isNear(state.objects.at(1).worldFromObject[0][3], {1, 2, 3}));
}

TEST_F(Survey, WavesAndHeightRampsKeepItsCoordinates) {
    expectAsAtTheOrigin(R"("camera": {"position": ["x", 2, "z - 3"]}, "materials": {"m": {"waves": [
        {"frequency": 3, "direction": [1, 0, 0], "phase": "-3 * x"}, {"type": "radial", "frequency": 5, "center": ["x", 0, "z"]}]}},
        "objects": {"a": {"material": "m"}, "b": {"material": "m"}})");

    const SceneState state = stateAt(R"({"materials": {"m": {"height_ramp": {"from": 5400000.1, "to": 5400000.6}}},
        "objects": {"a": {"mesh": "high0.obj", "material": "m"}}})");
    const HeightRampState ramp = state.materials[state.objects[0].material].heightRamp.value();
    EXPECT_NEAR(ramp.from, state.objects[0].mesh->bounds.low.y, 1e-6);
    EXPECT_NEAR(ramp.to, state.objects[0].mesh->bounds.high.y, 1e-6);
}

}  // namespace
}  // namespace wavereel::test
