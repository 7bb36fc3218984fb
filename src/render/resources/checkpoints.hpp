#pragma once

#include <map>
#include <memory>

#include "gpu/buffer.hpp"

namespace wavereel {

/// A simulation's state after one step. Its texels do not change while anyone holds it.
struct Checkpoint {
    int64_t step = 0;
    std::shared_ptr<gpu::Buffer> texels;
    gpu::Memory memory = gpu::Memory::Device;
};

/// The states of one simulation that a device keeps: the last that each worker asked for, and a few more, which lie
/// ever further apart as they get older.
class Checkpoints {
public:
    /// With `most` in all.
    explicit Checkpoints(size_t most) : most_(most) {}

    /// The latest at or before a step; null if there is none. Once that step is added, it stays until this worker asks
    /// for another.
    std::shared_ptr<const Checkpoint> startFor(int64_t step, size_t worker);

    /// Returns one that has to go for it, or null.
    std::shared_ptr<const Checkpoint> add(std::shared_ptr<const Checkpoint> state);

    size_t size() const { return entries_.size(); }

private:
    struct Entry {
        std::shared_ptr<const Checkpoint> state;
        int64_t lastUse = 0;  ///< As `additions_` was then.
    };
    using Entries = std::map<int64_t, Entry>;

    struct Request {
        int64_t step = 0;
        int64_t number = 0;
    };

    bool isAskedFor(int64_t step) const;
    Entries::iterator leastUseful(bool amongAskedFor);

    size_t most_;
    Entries entries_;                 ///< By step.
    std::map<size_t, Request> last_;  ///< By worker.
    int64_t additions_ = 0;
    int64_t requests_ = 0;
};

}  // namespace wavereel
