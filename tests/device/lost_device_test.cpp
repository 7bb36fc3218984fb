#include "device/fake_device_test.hpp"

namespace wavereel::test {
namespace {

/// The parameter says who is the first to hear of it: a submission, a wait, or nobody.
class LostDevice : public FakeDeviceTest, public testing::WithParamInterface<const char*> {
protected:
    void expectLoss(int submission, const std::string& command) const {
        expectMachineFailure(
            "gpu=1 lostAt=" + std::to_string(submission) + ' ' + GetParam(), command,
            "^[^:]*(: )?error: [a-z ]+: the device was lost[^\n]*same command again[^\n]*--split[^\n]*\n$");
    }
};

INSTANTIATE_TEST_SUITE_P(, LostDevice, testing::Values("atOnce=1", "", "silently=1"));

TEST_P(LostDevice, KeepsFinishedSegmentsForTheNextRun) {
    const std::string options = " --segment 4 --workers 1 --quiet";
    expectLoss(10, "render cube.json -o resumed.mp4" + options);
    EXPECT_FALSE(exists(folder / "resumed.mp4"));
    EXPECT_EQ(render("gpu=1", "cube.json -o resumed.mp4" + options)["frames_reused"], 8);
    render("gpu=1", "cube.json -o whole.mp4" + options);
    EXPECT_EQ(folder.read("resumed.mp4"), folder.read("whole.mp4"));
}

TEST_P(LostDevice, EndsABatchWithOneMessage) {
    expectLoss(15, "render cube.json -o {value}.mp4 --sweep camera.fov=30,40,50,60 --segment 3 --workers 3 --quiet");
    EXPECT_FALSE(exists(folder / "50.mp4"));
    EXPECT_FALSE(exists(folder / "60.mp4"));
}

TEST_P(LostDevice, InTheLastSubmissionLeavesNoPicture) {
    expectLoss(1, "render cube.json -o still.png --quiet");
    EXPECT_FALSE(exists(folder / "still.png"));
}

TEST_P(LostDevice, InTheMiddleOfASplitFrameLeavesNoPicture) {
    for (const int submission : {1, 2, 9})
        expectLoss(submission, "render cube.json -o still.png --size 320x240 --split 100000 --quiet");
    EXPECT_FALSE(exists(folder / "still.png"));
}

// Unlike `render`, `test` closes its device.
TEST_P(LostDevice, IsNoVerdictOfATest) {
    expectLoss(2, "test cube.json");
    expectLoss(3, "test cube.json --split 100000");
}

}  // namespace
}  // namespace wavereel::test
