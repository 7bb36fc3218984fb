#include "job/running/task_pool.hpp"

#include <chrono>
#include <utility>

namespace wavereel {

void TaskPool::start(int atOnce, std::function<void()> task) {
    constexpr double whole = 1 + 1e-6;  // Sums of fractions are rounded.
    const double room = 1.0 / atOnce;
    std::erase_if(tasks_,
                  [](const auto& each) { return each.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });

    std::unique_lock lock(mutex_);
    taskEnded_.wait(lock, [&] { return unfinished_ == 0 || roomTaken_ + room <= whole; });
    auto run = [this, room, task = std::move(task)]() mutable noexcept {
        task();
        task = nullptr;  // Frees what it holds before its room is given away.
        const std::lock_guard ending(mutex_);
        --unfinished_;
        roomTaken_ -= room;
        taskEnded_.notify_one();
    };
    tasks_.reserve(tasks_.size() + 1);  // A future that could not be stored would wait here, under the lock.
    tasks_.push_back(std::async(std::launch::async, std::move(run)));
    ++unfinished_;
    roomTaken_ += room;
}

}  // namespace wavereel
