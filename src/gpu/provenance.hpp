#pragma once

#include <memory>
#include <vector>

#include "core/hash.hpp"

namespace wavereel::gpu {

/// All that some content is made from.
struct Provenance {
    Hash hash;
    std::vector<std::shared_ptr<const void>> kept;  ///< Held, so that nothing else can come to have their addresses.

    /// Numbers as they lie in memory. They must have no padding.
    template <class... Values>
    void add(const Values&... values) {
        ((hash = hash.then(bytesOf(&values, 1))), ...);
    }

    /// Something that never changes, and so is known by its address.
    void addConstant(std::shared_ptr<const void> constant) {
        add(reinterpret_cast<uintptr_t>(constant.get()));
        kept.push_back(std::move(constant));
    }
};

}  // namespace wavereel::gpu
