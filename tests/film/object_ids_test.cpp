#include "film/loading/object_ids.hpp"

#include "film/reels.hpp"

namespace wavereel::test {
namespace {

TEST(ObjectIdsOfNames, DoNotDependOnTheOtherNames) {
    const ObjectIds few = assignObjectIds({"boat", "sea"});
    const ObjectIds more = assignObjectIds({"anchor", "boat", "buoy", "sea"});
    for (const auto& [name, id] : few) EXPECT_EQ(more.at(name), id);
    EXPECT_EQ(assignObjectIds({""}).at(""), 1 + 0xEF46DB3751D8E999 % 0xFFFFFF) << "XXH64 of nothing";
}

TEST(ObjectIdsOfNames, AreDistinctAndExactAsFloatsWhenHashesCollide) {
    std::set<std::string> names;
    for (int number = 0; number < 30000; ++number) names.insert(std::to_string(number));
    std::set<uint32_t> seen;
    int displaced = 0;
    for (const auto& [name, id] : assignObjectIds(names)) {
        ASSERT_TRUE(id > 0 && id < 1 << 24 && seen.insert(id).second) << name;
        if (id != assignObjectIds({name}).at(name)) ++displaced;
    }
    EXPECT_THAT(displaced, testing::AllOf(testing::Gt(5), testing::Lt(60))) << "about n^2 / 2^25";
}

TEST_F(Reels, TheSetOfPassesEntersTheContentHash) {
    std::set<Hash> hashes;
    for (const AovSet& aovs : {AovSet{}, {.depth = true}, {.normal = true}, {.id = true}, {.motion = true}})
        hashes.insert(open(R"("objects": {"o": {"mesh": "cube"}})", {.aovs = aovs}).contentHash({0, 0}));
    EXPECT_EQ(hashes.size(), 5);
}

TEST_F(Reels, WhatHappensAFrameLaterEntersTheContentHash) {
    const auto hashWith = [&](const std::string& later) {
        return open(R"("objects": {"o": {"mesh": "cube", "scale": {"keys": [[0, 1], [0.01, 1], [0.02, )" + later +
                        "]]}}}",
                    {.aovs = {.motion = true}})
            .contentHash({0, 0});
    };
    EXPECT_NE(hashWith("2"), hashWith("3"));
}

}  // namespace
}  // namespace wavereel::test
