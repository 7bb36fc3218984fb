#pragma once

#include <memory>
#include <optional>
#include <span>

#include "gpu/descriptors.hpp"
#include "gpu/image.hpp"
#include "gpu/pipelines.hpp"

namespace wavereel::gpu {

/// What a run of draws goes into. Attachments without a clear value keep what they hold.
struct Targets {
    DeviceImage* color = nullptr;
    DeviceImage* resolve = nullptr;  ///< Receives the mean of `color`'s samples.
    DeviceImage* depth = nullptr;
    int depthLayer = 0;
    std::optional<VkClearColorValue> clearColor;
    bool clearDepth = false;  ///< To the far plane, and any stencil to 0.
    bool rawColor = false;    ///< Blend an sRGB image's bytes as they are.
    bool keepSamples = true;  ///< Otherwise only `resolve`, if there is one, is worth storing.
};

struct VertexStream {
    Slice bytes;
    uint32_t stride = 0;
};

struct Timing {
    const char* name;
    double seconds;
};

/// One submission's command buffer, with all that has to live until the device has run it. It is used over and over:
/// `begin`, record, `submit`, `wait`. Submissions must be made in the order in which they were recorded.
class Commands {
public:
    Commands(const Device& device, bool timed);

    void begin();
    void submit();

    /// Sleeps until the device is done. Unlike the rest, this needs no lock on the queue.
    void wait();

    VkCommandBuffer handle() const { return buffer_; }

    /// Keeps a resource alive until the next `begin` or `release`.
    void keep(std::shared_ptr<const void> resource) { kept_.push_back(std::move(resource)); }
    void release() { kept_.clear(); }

    /// Memory for this submission that the host fills and shaders read.
    Slice scratch(size_t bytes) { return arena_.allocate(bytes); }

    /// A copy in such memory.
    Slice stream(std::span<const std::byte> bytes);

    /// Host memory to copy from, freed after this submission.
    Slice staging(size_t bytes);

    VkDescriptorSet descriptorSet(VkDescriptorSetLayout layout, const Descriptors& descriptors) {
        return descriptors_.allocate(layout, descriptors);
    }

    /// Says what comes next for an image. Two writes in a row still get a barrier.
    void use(DeviceImage& image, Use next);

    /// As `use`, for a use that overwrites all of the image.
    void overwrite(DeviceImage& image, Use next);

    /// Orders every earlier copy and compute shader before all that follows, for buffers and images alike.
    void barrier();

    void copy(const Slice& source, const Slice& target);
    void fill(const Slice& target, uint32_t word);
    void clear(DeviceImage& image, const VkClearColorValue& color);

    /// Fills one level of every layer from tightly packed texels. The image must be in the `CopyTarget` use.
    void upload(const Slice& source, DeviceImage& image, int level);

    /// Starts drawing, with the viewport over the whole of the targets.
    void beginDrawing(const Targets& targets);
    void endDrawing();
    bool isDrawing() const { return drawing_; }

    /// Maps clip space, whose +Y is up, to a rectangle whose origin is its top left. This is the one Y flip.
    void setViewport(int x, int y, Size size);

    /// Without the flip, for a picture whose bottom row is first.
    void setUnflippedViewport(Size size);

    /// Descriptors and constants then go to this pipeline. Bind it first.
    void bind(const Pipeline& pipeline, const DynamicState& state = {});
    void bindSet(uint32_t index, VkDescriptorSet set);
    void push(const Descriptors& descriptors);

    template <typename Block>
    void pushConstants(const Block& block) {
        static_assert(sizeof(Block) <= 128);
        pushBytes(&block, sizeof(Block));
    }

    void bindVertices(std::span<const VertexStream> streams);

    /// Enough workgroups of `group` threads to cover `threads`.
    void dispatch(Size threads, Size group);

    /// Charges the device's time since the last mark to `name`, which must be a literal.
    void mark(const char* name);

    /// After `wait`; empty unless timed.
    std::vector<Timing> timings() const;

private:
    void transition(DeviceImage& image, Use next, bool keepContent);
    void pushBytes(const void* bytes, uint32_t size);

    const Device& device_;
    Owned<VkCommandPool, vkDestroyCommandPool> pool_;
    VkCommandBuffer buffer_ = nullptr;
    Owned<VkFence, vkDestroyFence> fence_;
    Owned<VkQueryPool, vkDestroyQueryPool> timestamps_;
    std::vector<const char*> marks_;
    Arena arena_;
    DescriptorArena descriptors_;
    std::vector<std::shared_ptr<const void>> kept_;

    bool drawing_ = false;
    bool submitted_ = false;
    const Pipeline* pipeline_ = nullptr;
    std::optional<DynamicState> dynamic_;
};

}  // namespace wavereel::gpu
