#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace wavereel {

/// Remembers something about each of some shared objects, without keeping them alive. Any thread may call it.
template <class Subject, class Value>
class WeakMemo {
public:
    /// Calls `find` with the subject unless the answer is known. Threads that ask at once may each do so.
    template <class Find>
    Value get(const std::shared_ptr<const Subject>& subject, const Find& find) {
        {
            const std::lock_guard lock(mutex_);
            if (const auto found = known_.find(subject); found != known_.end()) return found->second;
        }
        Value value = find(*subject);
        const std::lock_guard lock(mutex_);
        if (known_.size() >= sweepsAt_) {
            std::erase_if(known_, [](const auto& entry) { return entry.first.expired(); });
            sweepsAt_ = 2 * known_.size() + 1;
        }
        known_.emplace(subject, value);
        return value;
    }

private:
    std::mutex mutex_;
    std::map<std::weak_ptr<const Subject>, Value, std::owner_less<>> known_;
    size_t sweepsAt_ = 1;
};

}  // namespace wavereel
