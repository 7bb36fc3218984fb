#include "reels.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class FilmSet : public Reels {
protected:
    FilmSet() {
        folder.write("lit.json",
                     R"({"params": {"light": 0.1}, "ambient": {"intensity": "light"}, "output": {"duration": 1}})");
        folder.write("card.json", R"({"output": {"duration": 1}})");
    }

    static float lightAt(const Reel& reel, double time) {
        return reel.plan(time).panels.at(0).instants.at(0).ambient.intensity;
    }

    const std::string shots =
        R"("shots": ["lit.json", {"scene": "lit.json", "set": {"params.light": 0.7}}, "card.json"])";
};

TEST_F(FilmSet, ReachesEveryShotThatHasTheEntryBeforeTheShotsOwn) {
    const Reel reel = open(R"("set": {"params.light": 0.5}, )" + shots);
    EXPECT_EQ(lightAt(reel, 0), 0.5f);
    EXPECT_EQ(lightAt(reel, 1), 0.7f);
    EXPECT_NE(reel.contentHash({0, 9}), open(shots).contentHash({0, 9}));
}

TEST_F(FilmSet, IsReachedFromTheCommandLine) {
    const Reel reel = open(shots, {.sets = {"set.params.light=0.25", "shots.1.set.params.light=0.75"}});
    EXPECT_EQ(lightAt(reel, 0), 0.25f);
    EXPECT_EQ(lightAt(reel, 1), 0.75f);
}

TEST_F(FilmSet, AMisspeltNameIsNotBlamedOnTheFilmsMarkers) {
    folder.write("cued.json", R"({"params": {"light": "dawn"}})");
    EXPECT_THAT(errorOf(R"("markers": {"dawn": 1}, "set": {"params.lihgt": 1}, "shots": ["cued.json"])"),
                AllOf(HasSubstr("lihgt"), testing::Not(HasSubstr("dawn"))));
}

TEST_F(FilmSet, MistakesSayWhatToWrite) {
    EXPECT_THAT(errorOf(R"("set": {"params.lihgt": 1}, )" + shots),
                AllOf(HasSubstr("main.json:1:"), HasSubstr(R"("light")")));
    EXPECT_THAT(errorOf(R"("set": {"params.light": 1})"), HasSubstr("is for a film"));
    EXPECT_THAT(errorOf(shots, {.sets = {"params.light=1"}}), HasSubstr("--set set.params.light="));
    EXPECT_THAT(errorOf(shots, {.sets = {"materials.water.color=1"}}),
                HasSubstr("--set shots.0.set.materials.water.color="));
    EXPECT_THAT(errorOf(shots, {.sets = {"shots.1.params.light=1"}}), HasSubstr("--set shots.1.set.params.light="));
}

}  // namespace
}  // namespace wavereel::test
