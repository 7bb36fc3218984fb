#pragma once

#include <bit>
#include <map>
#include <memory>
#include <mutex>

namespace wavereel {

/// What is worked out from a shared, constant object, kept for about as long as that lives. Any thread may call it.
template <class Value>
class PerOwner {
public:
    /// Threads that ask at the same time may each call `make`.
    template <class Make>
    Value get(const std::shared_ptr<const void>& owner, const Make& make) {
        {
            const std::lock_guard lock(mutex_);
            if (const auto found = known_.find(owner); found != known_.end()) return found->second;
        }
        Value value = make();
        const std::lock_guard lock(mutex_);
        if (std::has_single_bit(known_.size()))
            std::erase_if(known_, [](const auto& entry) { return entry.first.expired(); });
        return known_[owner] = std::move(value);
    }

private:
    std::mutex mutex_;
    std::map<std::weak_ptr<const void>, Value, std::owner_less<>> known_;
};

}  // namespace wavereel
