#include "gpu/submissions.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>

namespace wavereel::gpu {
namespace {

/// Then the host waits, and uses the buffers again.
constexpr uint32_t mostQueued = 64;

// The queries are each queued buffer's start and end, and then the marks.
constexpr uint32_t firstMark = 2 * mostQueued;
constexpr uint32_t mostMarks = 4096;

}  // namespace

Submissions::Submissions(const Device& device, bool timed)
    : device_(device), receipt_(device, sizeof serial_, Memory::Readback, "a receipt") {
    std::memcpy(receipt_.whole().mapped, &serial_, sizeof serial_);
    VkDevice owner = device.handle();
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                       .queueFamilyIndex = device.physical().queueFamily.value()};
    check(vkCreateCommandPool(owner, &pool, nullptr, pool_.put(owner)), "creating a command pool");
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    check(vkCreateFence(owner, &fence, nullptr, fence_.put(owner)), "creating a fence");
    if (!timed || device.physical().timestampBits == 0) return;
    const VkQueryPoolCreateInfo queries{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = firstMark + mostMarks};
    check(vkCreateQueryPool(owner, &queries, nullptr, timestamps_.put(owner)), "creating timestamps");
}

void Submissions::beginFrame() {
    marks_.clear();
    report_ = {};
    open();
    if (timestamps_ != nullptr) vkCmdResetQueryPool(buffer_, timestamps_, firstMark, mostMarks);
    mark("start");
}

void Submissions::submitAndGoOn() {
    if (queued_ + 1 == mostQueued) {
        runAndGoOn();
        return;
    }
    send(false);
    open();
}

double Submissions::runAndGoOn() {
    const auto start = std::chrono::steady_clock::now();
    send(true);
    wait();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    open();
    return taken.count();
}

void Submissions::open() {
    constexpr std::string_view attempt = "recording a frame";
    if (queued_ == 0) checkOrDrain(vkResetCommandPool(device_.handle(), pool_, 0), attempt);
    if (queued_ == buffers_.size()) {
        const VkCommandBufferAllocateInfo one{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
        checkOrDrain(vkAllocateCommandBuffers(device_.handle(), &one, &buffers_.emplace_back()), attempt);
    }
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    checkOrDrain(vkBeginCommandBuffer(buffers_[queued_], &info), attempt);
    buffer_ = buffers_[queued_];
    if (timestamps_ != nullptr) vkCmdResetQueryPool(buffer_, timestamps_, 2 * queued_, 2);
    writeTimestamp(2 * queued_);
}

void Submissions::send(bool signals) {
    constexpr std::string_view attempt = "submitting a frame";
    if (signals) writeReceipt();
    writeTimestamp(2 * queued_ + 1);
    VkCommandBuffer buffer = std::exchange(buffer_, nullptr);
    checkOrDrain(vkEndCommandBuffer(buffer), attempt);
    // A fence also waits for all that was submitted before it.
    VkFence fence = signals ? VkFence{fence_} : nullptr;
    if (signals) checkOrDrain(vkResetFences(device_.handle(), 1, &fence), attempt);
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer};
    const VkResult result = vkQueueSubmit(device_.queue(), 1, &info, fence);
    signalled_ = signals && result == VK_SUCCESS;
    checkOrDrain(result, attempt);
    ++queued_;
    ++report_.submissions;
}

/// A wait on a lost device may succeed, so the device's last act is to write this submission's number.
void Submissions::writeReceipt() {
    constexpr Access allWrites{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT};
    memoryBarrier(buffer_, allWrites, {VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT});
    vkCmdFillBuffer(buffer_, receipt_.whole().buffer, 0, sizeof serial_, ++serial_);
    memoryBarrier(buffer_, allWrites, {VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT});
}

/// What is queued may have no fence after it yet, and must not outlive its resources.
void Submissions::checkOrDrain(VkResult result, std::string_view attempt) {
    if (result >= VK_SUCCESS && !device_.hasFailed()) return;
    vkQueueWaitIdle(device_.queue());
    device_.checkQueue(result, attempt);
}

void Submissions::wait() {
    VkFence fence = fence_;
    VkResult result = VK_SUCCESS;
    if (std::exchange(signalled_, false)) {
        result = vkWaitForFences(device_.handle(), 1, &fence, VK_TRUE, UINT64_MAX);
        if (result == VK_SUCCESS && std::memcmp(receipt_.whole().mapped, &serial_, sizeof serial_) != 0)
            result = VK_ERROR_DEVICE_LOST;
    }
    device_.checkQueue(result, "drawing a frame");
    const std::vector<double> seconds = intervals(0, size_t{2} * std::exchange(queued_, 0));
    for (size_t index = 0; index < seconds.size(); index += 2)
        report_.longestSubmission = std::max(report_.longestSubmission, seconds[index]);
}

void Submissions::mark(const char* name) {
    if (timestamps_ == nullptr || marks_.size() == mostMarks) return;
    writeTimestamp(firstMark + static_cast<uint32_t>(marks_.size()));
    marks_.push_back(name);
}

void Submissions::writeTimestamp(uint32_t query) {
    if (timestamps_ != nullptr)
        vkCmdWriteTimestamp2(buffer_, VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT, timestamps_, query);
}

FrameReport Submissions::report() const {
    FrameReport report = report_;
    const std::vector<double> seconds = intervals(firstMark, marks_.size());
    for (size_t index = 0; index < seconds.size(); ++index)
        report.passes.push_back({marks_[index + 1], seconds[index]});
    return report;
}

/// The seconds from each timestamp to the next.
std::vector<double> Submissions::intervals(uint32_t firstQuery, size_t queries) const {
    if (timestamps_ == nullptr || queries == 0) return {};
    std::vector<uint64_t> ticks(queries);
    device_.checkQueue(vkGetQueryPoolResults(device_.handle(), timestamps_, firstQuery, static_cast<uint32_t>(queries),
                                             queries * sizeof(uint64_t), ticks.data(), sizeof(uint64_t),
                                             VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                       "reading timestamps");
    const uint64_t mask = UINT64_MAX >> (64 - device_.physical().timestampBits);  // The clock wraps.
    std::vector<double> seconds;
    for (size_t index = 1; index < queries; ++index) {
        const uint64_t elapsed = (ticks[index] - ticks[index - 1]) & mask;
        const bool backwards = elapsed > mask / 2;
        seconds.push_back(backwards ? 0 : static_cast<double>(elapsed) * device_.limits().timestampPeriod * 1e-9);
    }
    return seconds;
}

}  // namespace wavereel::gpu
