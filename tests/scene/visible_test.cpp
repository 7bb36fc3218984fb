#include "scene_fixture.hpp"

namespace wavereel::test {
namespace {

class Visible : public SceneTest {
protected:
    /// The x of each copy that is drawn.
    static std::vector<float> placesIn(const SceneState& state) {
        std::vector<float> places;
        for (const ObjectState& object : state.objects) {
            for (const glm::mat4& copy : object.worldFromObject) places.push_back(copy[3].x);
        }
        std::ranges::sort(places);
        return places;
    }

    std::shared_ptr<const Scene> cubeWith(std::string_view visible) {
        return load(fmt::format(R"({{"objects": {{"o": {{"mesh": "cube", "visible": {}}}}}}})", visible));
    }
};

TEST_F(Visible, TakesAPeriodKeysOrAnExpressionAndIsACut) {
    for (const char* json :
         {R"({"from": 1, "to": 2})", R"({"keys": [[0, false], [1, true], [2, false]]})", R"("t >= 1 && t < 2")"}) {
        const auto scene = cubeWith(json);
        for (const double time : {-1.0, 0.99, 1.0, 1.99, 2.0})
            EXPECT_EQ(evaluate(*scene, time).objects.size(), time >= 1 && time < 2 ? 1 : 0) << json << time;
        EXPECT_EQ(evaluate(*scene, 0.99, {}, 1).objects.size(), 1) << json;
        EXPECT_EQ(evaluate(*scene, 1.99, {}, 2).objects.size(), 0) << json;
    }
    EXPECT_EQ(evaluate(*cubeWith(R"({"to": 1})"), -5).objects.size(), 1);
    EXPECT_EQ(evaluate(*cubeWith("true"), 0).objects.size(), 1);
    EXPECT_EQ(evaluate(*cubeWith("false"), 0).objects.size(), 0);
}

TEST_F(Visible, HidesCopiesWithTheirDescendantsAndLeavesTheirLikes) {
    const auto scene = load(R"({"objects": {"leaf": {"mesh": "cube", "parent": "twig", "position": [0.5, 0, 0]},
        "twig": {"parent": "row", "visible": {"to": 9}}, "row": {"mesh": "cube", "count": 3, "position": ["i", 0, 0],
        "visible": "t > i"}, "other": {"mesh": "cube", "position": [-1, 0, 0]}}})");
    EXPECT_THAT(placesIn(evaluate(*scene, 0)), testing::ElementsAre(-1));
    EXPECT_THAT(placesIn(evaluate(*scene, 1.5)), testing::ElementsAre(-1, 0, 0.5, 1, 1.5));
    EXPECT_THAT(placesIn(evaluate(*scene, 9)), testing::ElementsAre(-1, 0, 1, 2));
}

TEST_F(Visible, ACopyKeepsItsOwnMaterial) {
    const SceneState state = stateAt(R"({"materials": {"m": {"color": ["i / 2", 0, 0]}}, "objects": {"o":
        {"mesh": "cube", "material": "m", "count": 3, "position": ["i", 0, 0], "visible": "i == 2"}}})");
    EXPECT_THAT(placesIn(state), testing::ElementsAre(2));
    EXPECT_EQ(state.materials[state.objects[0].material].color.r, 1);
}

TEST_F(Visible, TakesLightsProjectorsAndParticlesAlong) {
    const auto scene = load(R"({"objects": {"floor": {"mesh": "plane"}, "torch": {"visible": {"to": 2}}},
        "lights": {"l": {"type": "point", "parent": "torch"}}, "projectors": {"p": {"follow": "torch"}},
        "particles": {"sparks": {"parent": "torch", "rate": 10}}})");
    const SceneState lit = evaluate(*scene, 1);
    EXPECT_EQ(lit.lights[0].intensity, 1);
    EXPECT_EQ(lit.objects[0].ignoredBy, 0);
    EXPECT_EQ(lit.objects.size(), 2);
    const SceneState dark = evaluate(*scene, 2);
    EXPECT_EQ(dark.lights[0].intensity, 0);
    EXPECT_EQ(dark.objects[0].ignoredBy, 1);
    EXPECT_EQ(dark.objects.size(), 1);
}

TEST_F(Visible, TheCameraFramesWhatEverShows) {
    const auto eyeWith = [&](const char* set) {
        const char* text = R"({"objects": {"a": {"mesh": "cube"}, "b": {"mesh": "cube", "position": [9, 0, 0]}}})";
        return glm::vec3(stateAt(text, 0, {set}).camera.worldFromView[3]);
    };
    EXPECT_TRUE(isNear(eyeWith("objects.b.visible=false"), eyeWith("objects.b=null")));
    EXPECT_TRUE(isNear(eyeWith("objects.b.visible.from=4"), eyeWith("objects.b.visible=true")));
}

}  // namespace
}  // namespace wavereel::test
