#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace wavereel {

/// Runs tasks on other threads, in the order given and as many as the machine has room for.
/// One thread hands out the tasks. Nothing queues up, so it never gets far ahead of them.
class TaskPool {
public:
    TaskPool() = default;
    /// Waits for every task.
    ~TaskPool();

    /// Sleeps until there is room for a task of which `atOnce` fill the machine, and starts it. It must not throw.
    void start(int atOnce, std::function<void()> task);

private:
    struct Task {
        double room = 0;
        std::function<void()> run;
    };

    void serve();

    std::mutex mutex_;
    std::condition_variable taskAdded_;
    std::condition_variable taskEnded_;
    std::deque<Task> starting_;
    size_t unfinished_ = 0;
    double roomTaken_ = 0;
    bool closing_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace wavereel
