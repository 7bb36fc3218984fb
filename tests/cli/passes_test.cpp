// --passes, as far as the files. tests/render/aov_test.cpp checks the values.

#include "cli/program_test.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;
using Passes = ProgramTest;

TEST_F(Passes, ASequenceNamesItsObjectsAndIsReusedOnlyWithTheSamePasses) {
    const std::string scene = R"(ramp.json --set objects={"boat":{"mesh":"cube","position":["t",0,0]}} --frames 0-3 )";
    render(scene + "-o f/##.exr --passes id,motion");
    const std::string file = folder.read("f/02.exr");
    EXPECT_THAT(file, HasSubstr(R"(":"boat"})"));
    EXPECT_THAT(file, HasSubstr("motion.Y"));
    EXPECT_THAT(file, testing::Not(HasSubstr("normal.X")));

    for (const char* shard : {"1/2", "2/2"}) render(scene + "-o g/##.exr --passes motion,id --shard " + shard);
    EXPECT_EQ(folder.read("g/02.exr"), file);
    EXPECT_EQ(render(scene + "-o f/##.exr --passes id,motion").rendered, 0);
    EXPECT_EQ(render(scene + "-o f/##.exr --passes id,depth").rendered, 4);
    EXPECT_EQ(render(scene + "-o f/##.exr").rendered, 4);
}

TEST_F(Passes, AreRefusedWithoutADeviceWhereTheyCannotBeHeld) {
    for (const std::string output : {"a.png", "##.jpg", "a.mp4"})
        expectFailure("render ramp.json --passes depth -o " + output, 2, "only EXR", noDriver());
    expectFailure("render ramp.json -o a.exr --passes depth,speed", 2, R"(not "speed")", noDriver());
}

}  // namespace
}  // namespace wavereel::test
