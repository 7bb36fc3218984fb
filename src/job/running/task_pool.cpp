#include "job/running/task_pool.hpp"

#include <utility>

namespace wavereel {

TaskPool::~TaskPool() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    taskAdded_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void TaskPool::start(int atOnce, std::function<void()> task) {
    constexpr double whole = 1 + 1e-6;  // Sums of fractions are rounded.
    const double room = 1.0 / atOnce;
    std::unique_lock lock(mutex_);
    taskEnded_.wait(lock, [&] { return unfinished_ == 0 || roomTaken_ + room <= whole; });
    if (threads_.size() == unfinished_) threads_.emplace_back([this] { serve(); });
    ++unfinished_;
    roomTaken_ += room;
    starting_.push_back({room, std::move(task)});
    taskAdded_.notify_one();
}

void TaskPool::serve() {
    std::unique_lock lock(mutex_);
    while (true) {
        taskAdded_.wait(lock, [&] { return closing_ || !starting_.empty(); });
        if (starting_.empty()) return;
        Task task = std::move(starting_.front());
        starting_.pop_front();

        lock.unlock();
        task.run();
        task.run = nullptr;  // Frees what it holds before its room is given away.
        lock.lock();

        --unfinished_;
        roomTaken_ -= task.room;
        taskEnded_.notify_one();
    }
}

}  // namespace wavereel
