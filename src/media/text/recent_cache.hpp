#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "core/hash.hpp"

namespace wavereel {

/// Keeps the values that were asked for last, up to a count and a number of bytes. Any thread may use it.
template <class Value>
class RecentCache {
public:
    RecentCache(size_t mostValues, size_t mostBytes) : mostValues_(mostValues), mostBytes_(mostBytes) {}

    /// `make()` gives a missing value and its size in bytes, as a pair. It runs in one thread at a time, while others
    /// still get the values that are here.
    template <class Make>
    Value get(const Hash& key, Make make) {
        if (std::optional<Value> found = find(key)) return *found;
        const std::scoped_lock making(makeMutex_);
        if (std::optional<Value> found = find(key)) return *found;
        auto [value, bytes] = make();
        insert({key, value, bytes});
        return value;
    }

private:
    struct Entry {
        Hash key;
        Value value;
        size_t bytes = 0;
    };

    std::optional<Value> find(const Hash& key) {
        const std::scoped_lock lock(mutex_);
        const auto found = byKey_.find(key);
        if (found == byKey_.end()) return std::nullopt;
        entries_.splice(entries_.begin(), entries_, found->second);
        return found->second->value;
    }

    void insert(Entry entry) {
        const std::scoped_lock lock(mutex_);
        bytes_ += entry.bytes;
        entries_.push_front(std::move(entry));
        byKey_[entries_.front().key] = entries_.begin();
        while (entries_.size() > 1 && (entries_.size() > mostValues_ || bytes_ > mostBytes_)) {
            bytes_ -= entries_.back().bytes;
            byKey_.erase(entries_.back().key);
            entries_.pop_back();
        }
    }

    size_t mostValues_;
    size_t mostBytes_;
    size_t bytes_ = 0;
    std::list<Entry> entries_;  ///< The latest first.
    std::map<Hash, typename std::list<Entry>::iterator> byKey_;
    std::mutex mutex_;
    std::mutex makeMutex_;
};

}  // namespace wavereel
