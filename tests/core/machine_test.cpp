#include "core/machine.hpp"

#include <gtest/gtest.h>

#include "support/temp_folder.hpp"

namespace wavereel {
namespace {

constexpr int64_t megabyte = 1 << 20;

TEST(Machine, RunsAsManyTasksAsCoresAndMemoryAllow) {
    EXPECT_EQ(tasksAtOnce({16, 100'000 * megabyte}, 4, 240 * megabyte), 10);
    EXPECT_EQ(tasksAtOnce({16, 100'000 * megabyte}, 1, 24 * megabyte), 20);
    EXPECT_EQ(tasksAtOnce({16, 1000 * megabyte}, 4, 240 * megabyte), 2);
    EXPECT_EQ(tasksAtOnce({1, 100 * megabyte}, 4, 240 * megabyte), 1);
    EXPECT_GE(thisMachine().cores, 1);
    EXPECT_GT(thisMachine().memoryBytes, 0);
}

TEST(Machine, KeepsWithinItsControlGroupAndThoseAbove) {
    const test::TempFolder root;
    root.write("proc/self/cgroup", "0::/batch/job\n");
    root.write("sys/fs/cgroup/batch/cpu.max", "250000 100000\n");
    root.write("sys/fs/cgroup/batch/memory.max", "max\n");
    root.write("sys/fs/cgroup/batch/job/cpu.max", "max 100000\n");
    root.write("sys/fs/cgroup/batch/job/memory.max", "2097152\n");
    root.write("sys/fs/cgroup/batch/other/cpu.max", "100000 100000\n");
    const Machine machine = withinControlGroups({64, 1000 * megabyte}, root.path());
    EXPECT_EQ(machine.cores, 3);
    EXPECT_EQ(machine.memoryBytes, 2 * megabyte);
    EXPECT_EQ(withinControlGroups({2, megabyte}, root.path()).cores, 2);
}

TEST(Machine, ReadsTheFirstVersionOfControlGroups) {
    const test::TempFolder root;
    root.write("proc/self/cgroup", "4:memory:/job\n3:cpu,cpuacct:/job\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "400000\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
    root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "1048576\n");
    const Machine machine = withinControlGroups({64, 1000 * megabyte}, root.path());
    EXPECT_EQ(machine.cores, 4);
    EXPECT_EQ(machine.memoryBytes, megabyte);
}

}  // namespace
}  // namespace wavereel
