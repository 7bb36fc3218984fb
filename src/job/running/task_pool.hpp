#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <vector>

namespace wavereel {

/// Runs tasks on other threads, in the order given and as many as the machine has room for.
/// One thread hands out the tasks. Nothing queues up, so it never gets far ahead of them.
/// Its destruction waits for every task.
class TaskPool {
public:
    /// Sleeps until there is room for a task of which `atOnce` fill the machine, and starts it. It must not throw.
    void start(int atOnce, std::function<void()> task);

    /// Sleeps until every task has ended.
    void drain() { tasks_.clear(); }

private:
    std::mutex mutex_;
    std::condition_variable taskEnded_;
    size_t unfinished_ = 0;
    double roomTaken_ = 0;
    std::vector<std::future<void>> tasks_;  // Last, so that their threads end before the rest does.
};

}  // namespace wavereel
