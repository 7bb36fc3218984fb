#pragma once

#include "gpu/buffer.hpp"

namespace wavereel::gpu {

struct Timing {
    const char* name;
    double seconds;
};

/// What a frame took.
struct FrameReport {
    int64_t submissions = 0;
    double longestSubmission = 0;  ///< In seconds on the device's clock; 0 unless timed.
    std::vector<Timing> passes;    ///< Empty unless timed.
};

/// The command buffers of one frame on their way through the queue, with their timestamps. It is used over and over:
/// `beginFrame`, any number of `submitAndGoOn`, `submit`, `wait`. All but `wait` and `report` need the queue's lock.
class Submissions {
public:
    Submissions(const Device& device, bool timed);

    /// The one being recorded; null after `submit`, or if the queue has failed.
    VkCommandBuffer buffer() const { return buffer_; }
    int64_t count() const { return report_.submissions; }

    void beginFrame();

    /// Submits the buffer and begins another.
    void submitAndGoOn();

    /// The same, but waits in between. Returns the seconds that it took for all that was queued to run.
    double runAndGoOn();

    void submit() { send(true); }

    /// The host can then read all that was written. Throws MachineError if the device did not get to the end.
    void wait();

    /// Charges the device's time since the last mark to `name`, which must be a literal.
    void mark(const char* name);

    /// After `wait`.
    FrameReport report() const;

private:
    void open();
    void send(bool signals);
    void writeReceipt();
    void checkOrDrain(VkResult result, std::string_view attempt);
    void writeTimestamp(uint32_t query);
    std::vector<double> intervals(uint32_t firstQuery, size_t queries) const;

    const Device& device_;
    Owned<VkCommandPool, vkDestroyCommandPool> pool_;
    Owned<VkFence, vkDestroyFence> fence_;
    Owned<VkQueryPool, vkDestroyQueryPool> timestamps_;
    Buffer receipt_;
    uint32_t serial_ = 0;  ///< Of the last submission that is waited for.
    std::vector<VkCommandBuffer> buffers_;
    VkCommandBuffer buffer_ = nullptr;
    uint32_t queued_ = 0;  ///< Since the last wait.
    bool signalled_ = false;
    std::vector<const char*> marks_;
    FrameReport report_;
};

}  // namespace wavereel::gpu
