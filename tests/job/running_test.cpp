// What a run shares with other threads and processes.

#include <atomic>
#include <latch>

#include <gmock/gmock.h>

#include "core/atomic_file.hpp"
#include "core/error.hpp"
#include "job/outputs/parts_folder.hpp"
#include "job/running/input_watcher.hpp"
#include "job/running/task_pool.hpp"
#include "support/temp_folder.hpp"

namespace wavereel {
namespace {

using Access = PartsFolder::Access;

struct WouldWait {};

void refuseToWait() {
    throw WouldWait();
}

TEST(TaskPool, RunsAsManyAtOnceAsThereIsRoomFor) {
    std::atomic<int> running = 0;
    std::atomic<int> finished = 0;
    std::latch threeTogether(3);
    {
        TaskPool pool;
        for (int task = 0; task < 200; ++task) {
            pool.start(3, [&, task] {
                EXPECT_LE(++running, 3);
                if (task < 3) threeTogether.arrive_and_wait();
                --running;
                ++finished;
            });
        }
    }
    EXPECT_EQ(finished, 200);
}

TEST(PartsFolder, AdmitsShardsTogetherAndOtherRunsInTurn) {
    const test::TempFolder folder;
    {
        const PartsFolder shard(folder / "a", FrameList({0, 9}), Access::Shared, refuseToWait);
        EXPECT_NO_THROW(PartsFolder(folder / "a", FrameList({0, 9}), Access::Shared, refuseToWait));
        EXPECT_NO_THROW(PartsFolder(folder / "a", FrameList({10, 19}), Access::Alone, refuseToWait));
        EXPECT_THROW(PartsFolder(folder / "a", FrameList({9, 19}), Access::Alone, refuseToWait), WouldWait);
        EXPECT_TRUE(exists(shard.path()));
    }
    EXPECT_TRUE(is_empty(folder.path()));
}

TEST(PartsFolder, RemovesOnlyItsOwnFiles) {
    const test::TempFolder folder;
    const auto leftover = folder.write("a.parts/.wavereel-0123456789abcdef.tmp", "half");
    const auto theirs = folder.write("a.parts/notes.segment", "mine");
    {
        const PartsFolder parts(folder / "a", FrameList({0, 0}), Access::Alone, refuseToWait);
        const auto segment = folder.write(parts.segmentPath(hashOf("a")), "12345");
        EXPECT_THAT(parts.segments(), testing::ElementsAre(testing::Pair(segment, 5)));
    }
    EXPECT_FALSE(exists(leftover));
    EXPECT_TRUE(exists(theirs));
}

TEST(PartsFolder, LeavesTheTemporariesOfARunningShard) {
    const test::TempFolder folder;
    const PartsFolder running(folder / "a", FrameList({0, 0}), Access::Shared, refuseToWait);
    const AtomicFile unfinished(running.segmentPath({}));
    {
        const PartsFolder leaving(folder / "a", FrameList({0, 0}), Access::Shared, refuseToWait);
    }
    EXPECT_TRUE(exists(unfinished.temporaryPath()));
}

TEST(PartsFolder, RefusesAFileOrADeadLinkInItsPlace) {
    const test::TempFolder folder;
    folder.write("a.parts", "mine");
    create_symlink(folder / "nowhere", folder / "b.parts");
    EXPECT_THROW(PartsFolder(folder / "a", FrameList({0, 0}), Access::Alone, refuseToWait), MachineError);
    EXPECT_THROW(PartsFolder(folder / "b", FrameList({0, 0}), Access::Alone, refuseToWait), MachineError);
}

TEST(InputWatcher, SeesNewContentOnceItHasSettled) {
    const test::TempFolder folder;
    InputFiles inputs;
    inputs.read(folder.write("scene.json", "one"), 100);
    EXPECT_THROW(inputs.read(folder / "missing.png", 100), InputError);
    InputWatcher watcher(inputs);

    folder.write("scene.json", "one");
    EXPECT_EQ(watcher.poll(), std::nullopt);
    EXPECT_EQ(watcher.poll(), std::nullopt);

    folder.write("missing.png", "here now");
    EXPECT_EQ(watcher.poll(), std::nullopt);
    EXPECT_EQ(watcher.poll(), folder / "missing.png");
}

TEST(InputWatcher, AsksTheLookoutsOfEveryLoad) {
    InputFiles inputs;
    std::filesystem::path come;
    inputs.nested().addLookout([&] { return come; });
    InputWatcher watcher(inputs);
    EXPECT_EQ(watcher.poll(), std::nullopt);
    come = "found.mat";
    EXPECT_EQ(watcher.poll(), "found.mat");
}

TEST(InputWatcher, SeesAChangeMadeBeforeItBegan) {
    const test::TempFolder folder;
    InputFiles inputs;
    inputs.read(folder.write("scene.json", "one"), 100);
    folder.write("scene.json", "two");
    EXPECT_EQ(InputWatcher(inputs).poll(), folder / "scene.json");
}

}  // namespace
}  // namespace wavereel
