#include "render/resources/checkpoints.hpp"

#include <gtest/gtest.h>

namespace wavereel::test {
namespace {

/// Goes to steps as a simulator does, and counts those that it takes.
struct Stepper {
    Checkpoints checkpoints{72};
    int64_t taken = 0;
    size_t mostKept = 0;

    void reach(int64_t wanted, size_t worker = 0) {
        const std::shared_ptr<const Checkpoint> start = checkpoints.startFor(wanted, worker);
        for (int64_t step = start ? start->step : 0; step < wanted;) {
            const int64_t next = std::min(wanted, step + 64);
            taken += next - std::exchange(step, next);
            checkpoints.add(std::make_shared<const Checkpoint>(Checkpoint{step}));
            mostKept = std::max(mostKept, checkpoints.size());
        }
    }
};

TEST(Checkpoints, OneWorkerTakesEachStepOnce) {
    Stepper stepper;
    for (int64_t frame = 5000; frame < 8000; ++frame) stepper.reach(2 * frame);
    EXPECT_EQ(stepper.taken, 2 * 7999);
    EXPECT_EQ(stepper.mostKept, 9);
}

TEST(Checkpoints, ManyWorkersShareALongPast) {
    constexpr int64_t past = 100'000;
    constexpr int64_t workers = 32;
    constexpr int64_t chunk = 120;
    Stepper stepper;
    for (int64_t round = 0; round < 4; ++round) {
        for (int64_t frame = 0; frame < chunk; ++frame) {
            for (int64_t turn = 0; turn < workers; ++turn) {
                const int64_t worker = turn * 13 % workers;
                stepper.reach(past + 2 * ((round * workers + worker) * chunk + frame), worker);
            }
        }
    }
    const int64_t shown = 2 * 4 * workers * chunk;
    EXPECT_LT(stepper.taken, past + 5 * shown);
    EXPECT_EQ(stepper.mostKept, workers + 8);
}

TEST(Checkpoints, NeverPassTheirNumber) {
    Stepper stepper{Checkpoints(4)};
    for (int64_t step = 1000; step > 0; step -= 7) stepper.reach(step);
    EXPECT_EQ(stepper.mostKept, 4);
}

}  // namespace
}  // namespace wavereel::test
