#pragma once

#include <functional>
#include <future>

namespace wavereel {

/// A clock on a thread of its own, which goes on when all others are stuck. Its destruction waits for a tick in hand.
class Ticker {
public:
    /// Calls `tick`, which must not throw, about 20 times a second with the seconds since the call before. Those
    /// leave out the time that the process was suspended, or that a tick was held up.
    explicit Ticker(std::function<void(double seconds)> tick);
    ~Ticker();

private:
    std::promise<void> stop_;
    std::future<void> thread_;
};

}  // namespace wavereel
