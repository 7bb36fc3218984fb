// A run's clocks, which are driven by hand here.

#include "job/running/run_state.hpp"

#include <gmock/gmock.h>

namespace wavereel {
namespace {

class JobClocks : public testing::Test, public RunObserver {
protected:
    JobClocks() { state.listJobs(jobs); }

    void timedOut(const RunSummary& soFar) override { timeouts.push_back(soFar); }

    void spend(size_t job, JobStage stage, double seconds) {
        state.enter(job, stage);
        state.tick(seconds, 10);
    }

    const std::vector<Job> jobs = listJobs({.files = {"a.json", "b.json", "c.json"}, .output = "{scene}.mp4"});
    std::vector<RunSummary> timeouts;
    RunState state{*this, {}};
};

TEST_F(JobClocks, CountOnlyTheJobsOwnWork) {
    spend(0, JobStage::Loading, 4);
    spend(0, JobStage::Queued, 100);
    spend(0, JobStage::Waiting, 100);
    spend(0, JobStage::Drawing, 4);
    spend(0, JobStage::Finishing, 1.5);
    EXPECT_THAT(timeouts, testing::IsEmpty());

    spend(0, JobStage::Finishing, 1);
    spend(0, JobStage::Finishing, 1);
    ASSERT_EQ(timeouts.size(), 1U);
    EXPECT_EQ(timeouts[0].outcome, RunOutcome::TimedOut);
    EXPECT_EQ(toString(timeouts[0].jobs[0].diagnostics.at(0)),
              R"(a.json: error: timed out after 10 s, while finishing; "a.mp4" is not finished)");
    EXPECT_EQ(timeouts[0].jobs[1].failure, std::nullopt);
    EXPECT_FALSE(state.attempt(0, [] {}));
    EXPECT_TRUE(state.attempt(1, [] {}));
}

TEST_F(JobClocks, ALaterRunKeepsTheTimeoutAndTriesTheRest) {
    state.attempt(0, [] { throw InputError("no such file"); });
    state.enter(0, JobStage::Ended);
    spend(1, JobStage::Loading, 11);
    const RunSummary later = RunState(*this, timeouts.at(0)).summary();
    EXPECT_EQ(later.outcome, RunOutcome::TimedOut);
    EXPECT_EQ(later.jobs[0].stage, JobStage::Queued);
    EXPECT_EQ(later.jobs[1].stage, JobStage::Ended);
    EXPECT_EQ(later.jobs[2].stage, JobStage::Queued);
}

TEST(Pace, GoesByDrawnFramesAlone) {
    Pace pace;
    pace.addFrame(30, 1);  // After a slow start.
    EXPECT_EQ((Progress{.frames = 9, .framesPerSecond = pace.framesPerSecond()}.secondsLeft()), std::nullopt);
    pace.addFrame(30.5, 1);
    pace.skip();
    pace.addFrame(500, 1);
    pace.addFrame(500.5, 1);
    const Progress progress{
        .frames = 1000, .rendered = 4, .reused = 900, .dropped = 36, .framesPerSecond = pace.framesPerSecond()};
    EXPECT_EQ(progress.secondsLeft(), 30);
}

TEST(Pace, IsNotFooledByWorkersThatFinishTogether) {
    Pace pace;
    for (const double seconds : {8.0, 8.01, 8.02, 8.03}) {
        pace.addFrame(seconds, 4);
        EXPECT_EQ(pace.framesPerSecond(), 0);
    }
    for (const double seconds : {16.0, 16.01, 16.02, 16.03, 24.0}) {
        pace.addFrame(seconds, 4);
        EXPECT_DOUBLE_EQ(pace.framesPerSecond(), 0.5);
    }
}

}  // namespace
}  // namespace wavereel
