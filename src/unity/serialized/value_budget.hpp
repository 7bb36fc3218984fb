#pragma once

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include "core/error.hpp"
#include "unity/serialized/value.hpp"

namespace wavereel::unity {

constexpr int64_t maxFieldMemory = int64_t{4} << 30;
constexpr int64_t maxFieldMemoryPerByte = 256;

/// Counts the memory that a file's fields take. A binary file can describe any number of them in a few bytes.
class ValueBudget {
public:
    explicit ValueBudget(size_t fileBytes)
        : limit_(std::min(maxFieldMemory, maxFieldMemoryPerByte * static_cast<int64_t>(fileBytes + 1))) {}

    /// For one value, without its items. Throws InputError, with no location.
    void spend(const Value& value) {
        spent_ += static_cast<int64_t>(sizeof(Value) + value.key.size() + value.text.size());
        if (spent_ > limit_)
            throw InputError(fmt::format("its fields would take more than {} bytes of memory", limit_));
    }

private:
    int64_t limit_;
    int64_t spent_ = 0;
};

}  // namespace wavereel::unity
