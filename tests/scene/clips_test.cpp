#include <array>

#include "scene_fixture.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Clips : public SceneTest {
protected:
    Clips() { writeModel(1); }

    /// Two triangles that stand at y = 0. "Rise" lifts the first to 4 in 2 seconds, and "Creep" a node to 4 in 8.
    std::filesystem::path writeModel(int crept) {
        const std::array<float, 19> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, /* times */ 0, 2, 0, 8, /* places */ 0,
                                            0, 0, 0, 4, 0};
        folder.write("m.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)});
        return folder.write("m.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}, {"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "buffers": [{"uri": "m.bin", "byteLength": 76}], "bufferViews": [{"buffer": 0, "byteLength": 76}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                          {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"},
                          {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "SCALAR"},
                          {"bufferView": 0, "byteOffset": 52, "componentType": 5126, "count": 2, "type": "VEC3"}],
            "animations": [{"name": "Rise", "samplers": [{"input": 1, "output": 3}],
                            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
                           {"name": "Creep", "samplers": [{"input": 2, "output": 3}],
                            "channels": [{"sampler": 0, "target": {"path": "translation", "node": )" +
                                          std::to_string(crept) + "}}]}]}");
    }

    /// Of each posed triangle's foot at 2.5 s.
    static std::vector<float> heightsIn(const Scene& loaded) {
        std::vector<float> heights;
        for (const ObjectState& each : evaluate(loaded, 2.5).objects) {
            for (size_t i = 0; each.posed && i < each.mesh->positions.size(); i += 3)
                heights.push_back(each.mesh->positions[i].y);
        }
        return heights;
    }

    std::vector<float> heights(const Sets& sets) { return heightsIn(*load(scene, sets)); }

    const char* scene = R"({"objects": {"o": {"mesh": "m.gltf", "clip": "Rise", "count": 2}}})";
};

TEST_F(Clips, PlayOnlyThePartBetweenFromAndTo) {
    // The node's mesh rises by 2 a second.
    const std::string node = R"(objects.o.mesh={"node": "0", "file": ")" + writeModel(1).string() + "\"}";
    EXPECT_THAT(heights({node, R"(objects.o.clip={"name": "Rise", "from": 0.25, "to": 1.25})"}), ElementsAre(1.5));
    EXPECT_THAT(heights({node, R"(objects.o.clip={"name": "Rise", "to": 1.25, "loop": false})"}), ElementsAre(2.5));
    EXPECT_THAT(messages(scene, {R"(objects.o.clip={"name": "Rise", "from": 2, "to": 1})"}),
                HasSubstr(R"(must not be less than "from")"));
}

TEST_F(Clips, AShutterDoesNotCrossTheEndOfALoopThatJumps) {
    const auto heightAt = [&](double time, double frameTime) {
        const SceneState state = evaluate(*load(scene), time, {}, frameTime);
        return std::ranges::find_if(state.objects, &ObjectState::posed)->mesh->positions[0].y;
    };
    EXPECT_NEAR(heightAt(1.99, 2), 0, 1e-4);
    EXPECT_NEAR(heightAt(2.01, 1.99), 4, 1e-4);
    EXPECT_NEAR(heightAt(2.01, 2), 0.02, 1e-4);
}

TEST_F(Clips, LoopAtTheirOwnSpeedAndOffset) {
    EXPECT_THAT(heights({}), ElementsAre(1, 0));
    EXPECT_THAT(heights({"objects.o.clip.loop=false"}), ElementsAre(4, 0));
    EXPECT_THAT(heights({"objects.o.clip.speed=2"}), ElementsAre(2, 0));
    EXPECT_THAT(heights({"objects.o.clip.offset=i"}), ElementsAre(1, 0, 3, 0));
    EXPECT_EQ(load(scene)->restBounds.high.y, 5);
}

TEST_F(Clips, PlayTogetherAsEachWouldAlone) {
    EXPECT_THAT(heights({"objects.o.clip=1"}), ElementsAre(0, 1.25));
    EXPECT_THAT(heights({"objects.o.clip=[0, 1]"}), ElementsAre(1, 1.25));
    EXPECT_THAT(heights({R"(objects.o.clip={"name": ["Creep", 0], "speed": 2})"}), ElementsAre(2, 2.5));
    EXPECT_THAT(heights({"objects.o.clip=[]"}), ElementsAre());
}

TEST_F(Clips, TheLaterOneWinsASharedTarget) {
    writeModel(0);
    EXPECT_THAT(heights({"objects.o.clip=[0, 1]"}), ElementsAre(1.25));
    EXPECT_THAT(heights({"objects.o.clip=[1, 0]"}), ElementsAre(1));
}

TEST_F(Clips, TheStagePlaysAllUnlessTheyShareATarget) {
    const auto stage = [&](int crept, const Sets& sets = {}) {
        inputs = {};
        return loadScene(writeModel(crept), context(), optionsOf(sets));
    };
    EXPECT_THAT(heightsIn(*stage(1)), ElementsAre(1, 1.25));
    EXPECT_EQ(stage(1)->output.duration.forTiming(), 8);
    EXPECT_THAT(heightsIn(*stage(1, {"objects.model.clip.speed=2"})), ElementsAre(2, 2.5));
    EXPECT_THAT(heightsIn(*stage(1, {"objects.model.clip=Creep"})), ElementsAre(0, 1.25));
    EXPECT_THAT(heightsIn(*stage(0)), ElementsAre(1));
    EXPECT_EQ(stage(0)->output.duration.forTiming(), 6);
}

TEST_F(Clips, MistakesNameTheEntry) {
    EXPECT_THAT(messages(scene, {"objects.o.clip=rose"}), HasSubstr(R"(closest is "Rise")"));
    EXPECT_THAT(messages(scene, {"objects.o.clip=[0, 2]"}), HasSubstr("objects.o.clip.1: no clip 2 in"));
    EXPECT_THAT(messages(scene, {R"(objects.o.clip=[0, "Rise"])"}),
                HasSubstr("clip.1: this clip is in the list already"));
    EXPECT_THAT(messages(scene, {"objects.o.clip=[true]"}), HasSubstr("clip.0: must be a clip's name or number"));
}

}  // namespace
}  // namespace wavereel::test
