#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

namespace wavereel {

/// Values that are slow to make, each made once and then kept in place. Any thread may call anything, and waits only
/// while the very value that it wants is being made.
template <class Key, class Value>
class OnceMap {
public:
    /// If `make` throws, the next call tries again.
    template <class Make>
    const Value& get(const Key& key, const Make& make) {
        Entry& entry = entryFor(key);
        if (!entry.ready) {
            const std::lock_guard making(entry.mutex);
            if (!entry.value) entry.value.emplace(make());
            entry.ready = true;
        }
        return *entry.value;
    }

    bool isReady(const Key& key) { return entryFor(key).ready; }

    size_t size() const {
        const std::lock_guard lock(mutex_);
        return entries_.size();
    }

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Value> value;
        std::atomic<bool> ready = false;
    };

    Entry& entryFor(const Key& key) {
        const std::lock_guard lock(mutex_);
        return entries_[key];
    }

    mutable std::mutex mutex_;
    std::map<Key, Entry> entries_;
};

}  // namespace wavereel
