// Shots and views of one scene share its work, and only where that changes no picture.

#include "film/loading/loaded_scene.hpp"
#include "reels.hpp"

namespace wavereel::test {
namespace {

class SharedScenes : public Reels {
protected:
    SharedScenes() {
        folder.write("s.json", R"({"output": {"duration": 1}, "params": {"y": 0},
                                   "objects": {"ball": {"mesh": "sphere", "position": [0, "y", 0], "body": {}}}})");
    }

    std::shared_ptr<const LoadedScene> loaded(const std::string& file, std::vector<Override> overrides = {}) {
        return scenes.load(folder / file, {std::move(overrides)});
    }

    SceneCache scenes{{assets, inputs, warnings, MissingFiles::Warn}};
};

TEST_F(SharedScenes, AreLoadedOnceAndSimulatedOnce) {
    const auto plain = loaded("s.json");
    EXPECT_EQ(loaded("./s.json"), plain);
    EXPECT_EQ(loaded("s.json", {parseOverride("params.y=1")}), loaded("s.json", {parseOverride("params.y=1.0")}));
    EXPECT_NE(&loaded("s.json", {parseOverride("params.y=1")})->tracks(), &plain->tracks());

    const auto closer = scenes.changed(*plain, {parseOverride("camera.fov=20")});
    EXPECT_NE(closer->hash(), plain->hash());
    EXPECT_EQ(&closer->tracks(), &plain->tracks());
}

TEST_F(SharedScenes, DifferWhereEqualNamesStartFromOtherFolders) {
    const auto withMeshFrom = [&](const std::string& place) {
        folder.write(place + "/m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n#" + place);
        return loaded("s.json", {{"objects.ball.mesh", parseJson(R"("m.obj")", {.folder = folder / place}, warnings)}});
    };
    EXPECT_NE(withMeshFrom("a")->hash(), withMeshFrom("b")->hash());
}

TEST_F(SharedScenes, EveryShotShowsTheBodiesAsItsSceneAloneWould) {
    const auto height = [](const Reel& reel, double time) {
        return reel.plan(time).panels.at(0).instants.at(0).objects.at(0).worldFromObject.at(0)[3].y;
    };
    const Reel alone = open(R"("include": "s.json")", {.latestTime = 9});
    const Reel film = open(R"("shots": ["s.json", {"scene": "s.json", "from": 8, "to": 9, "camera": {"fov": 20}},
                                        {"scene": "s.json", "from": 3, "to": 4},
                                        {"scene": "s.json", "set": {"params.y": 100}}])");
    EXPECT_LT(height(alone, 8.5), -300);
    EXPECT_EQ(height(film, 0.5), height(alone, 0.5));
    EXPECT_EQ(height(film, 1.5), height(alone, 8.5));
    EXPECT_EQ(height(film, 2.5), height(alone, 3.5));
    EXPECT_NEAR(height(film, 3.5), height(alone, 0.5) + 100, 1e-3);
}

TEST_F(SharedScenes, WavesThatMoveASurveysOriginDoNotMoveItsBodies) {
    folder.write("far.obj", "v -512000 0 0\nv -512001 0 0\nv -512000 0 1\nf 1 2 3\n");
    folder.write("far.json", R"({"output": {"duration": 1},
        "materials": {"sea": {"waves": [{"amplitude": 0, "axis": [1, 0, 0]}]}},
        "objects": {"ball": {"mesh": "sphere", "position": [512000, 5, 0], "body": {}}, "land": {"mesh": "far.obj"},
                    "sea": {"mesh": "cube", "position": [512100, 0, 0], "material": "sea"}}})");
    const Reel film =
        open(R"("shots": ["far.json", {"scene": "far.json", "set": {"materials.sea.waves.0.amplitude": 20}}])");
    for (const double time : {0.5, 1.5}) {
        const SceneState state = film.plan(time).panels.at(0).instants.at(0);
        const auto place = [&](size_t object) { return state.objects.at(object).worldFromObject.at(0)[3].x; };
        EXPECT_NEAR(place(2) - place(0), 100, 0.1) << time;
    }
}

TEST_F(SharedScenes, PlanningMemoryGrowsWithCopiesInstantsAndWhatShowsAtOnce) {
    folder.write("many.json", R"({"objects": {"o": {"mesh": "cube", "count": 10000}}})");
    const int64_t one = open(R"("include": "many.json")").planningBytes();
    EXPECT_GT(one, 10'000 * sizeof(glm::mat4));
    EXPECT_EQ(open(R"("include": "many.json", "output": {"shutter": 0.5, "samples": 16})").planningBytes(), 4 * one);
    EXPECT_EQ(open(R"("include": "many.json", "views": {"inset": "top"})").planningBytes(), 2 * one);
    EXPECT_EQ(open(R"("shots": ["s.json", "many.json", "many.json"])").planningBytes(), one);
    EXPECT_EQ(open(R"("shots": ["many.json", {"scene": "many.json", "fade": 1}])").planningBytes(), 2 * one);
}

}  // namespace
}  // namespace wavereel::test
