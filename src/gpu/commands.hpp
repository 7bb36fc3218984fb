#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "gpu/descriptors.hpp"
#include "gpu/image.hpp"
#include "gpu/pipelines.hpp"
#include "gpu/splitting.hpp"
#include "gpu/submissions.hpp"

namespace wavereel::gpu {

/// What a run of draws goes into. Attachments without a clear value keep what they hold.
struct Targets {
    DeviceImage* color = nullptr;
    DeviceImage* resolve = nullptr;  ///< Receives the mean of `color`'s samples.
    DeviceImage* depth = nullptr;
    int depthLayer = 0;
    std::optional<Region> area;  ///< All that is cleared and drawn; by default the whole.
    std::optional<VkClearColorValue> clearColor;
    bool clearDepth = false;  ///< To the far plane, and any stencil to 0.
    bool rawColor = false;    ///< Blend an sRGB image's bytes as they are.
    bool keepSamples = true;  ///< Otherwise only `resolve`, if there is one, is worth storing.
    double operations = 0;    ///< Of all the draws to come. Needed unless the samples are kept.
};

struct VertexStream {
    Slice bytes;
    uint32_t stride = 0;
};

/// One frame's commands, with all that has to live until the device has run them. It is used over and over: `begin`,
/// record, `submit`, `wait`. Frames must be recorded one at a time, under a lock on the queue.
///
/// A driver's watchdog resets a device that spends seconds on one submission. So any command that would take the frame
/// past its budget first submits what came before it, and a draw or dispatch that is too long by itself goes in pieces.
/// Callers notice neither: the targets and all that is bound carry over, and the picture is the same.
class Commands {
public:
    Commands(const Device& device, const Budget& budget, bool timed);

    void begin();
    void submit();

    /// Calls `commands` between those two. It submits even if that throws, since later frames count on the uploads and
    /// layout changes recorded so far.
    void record(const std::function<void()>& commands);

    /// In a frame that has needed more than one submission, ends the present one.
    void endPass();

    /// Sleeps until the device is done. Unlike the rest, this needs no lock on the queue.
    void wait() { submissions_.wait(); }

    /// Keeps a resource alive until the next `begin` or `release`.
    void keep(std::shared_ptr<const void> resource) { kept_.push_back(std::move(resource)); }
    void release() { kept_.clear(); }

    /// Memory for this frame that the host fills and shaders read.
    Slice scratch(size_t bytes) { return arena_.allocate(bytes); }

    /// A copy in such memory.
    Slice stream(std::span<const std::byte> bytes);

    /// The same for shaders to write. It lies apart from what they read, which validation would take for a hazard.
    Slice output(size_t bytes) { return outputs_.allocate(bytes); }

    /// Host memory to copy from, freed after this frame.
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

    /// The same, and orders earlier draws too: the vertices that they read, and the buffers that they read and wrote.
    void barrierAfterDraws();

    void copy(const Slice& source, const Slice& target);
    void fill(const Slice& target, uint32_t word);
    void clear(DeviceImage& image, const VkClearColorValue& color);

    /// Fills one level of every layer from tightly packed texels. The image must be in the `CopyTarget` use.
    void upload(const Slice& source, DeviceImage& image, int level);

    /// Fills each level of a flat image from the one before it.
    void fillMipmaps(DeviceImage& image);

    /// Replaces an image's first level with a picture of its size and format. The others are lost.
    void copy(DeviceImage& source, DeviceImage& target);

    /// Packs a picture's texels tightly.
    void download(DeviceImage& source, const Slice& target);

    /// Starts drawing, with the viewport over the whole of the targets.
    void beginDrawing(const Targets& targets);
    void endDrawing();
    bool isDrawing() const { return drawing_; }

    /// Maps clip space, whose +Y is up, to a rectangle whose origin is its top left. This is the one Y flip.
    void setViewport(int x, int y, Size size);

    /// Without the flip, for a picture whose bottom row is first.
    void setUnflippedViewport(Size size);

    /// Descriptors, constants and vertices then go to this pipeline. Bind it first.
    void bind(const Pipeline& pipeline, const DynamicState& state = {});
    void bindSet(VkDescriptorSet set);  ///< Set 0.
    void push(const Descriptors& descriptors);

    template <typename Block>
    void pushConstants(const Block& block) {
        static_assert(sizeof(Block) <= 128);
        pushBytes(std::as_bytes(std::span(&block, 1)));
    }

    void bindVertices(std::span<const VertexStream> streams);

    /// Without `indices`, each three vertices are a triangle. It may go in several ranges, and calls `prepare` before
    /// each.
    void draw(const DrawRange& whole, const Slice& indices, const DrawCost& cost,
              const std::function<void(const DrawRange&)>& prepare = {});

    /// Enough workgroups of `group` threads to cover `threads`, each thread of so many operations: by default, those of
    /// reading and writing a pixel. Workgroups may run in any order, and must not read gl_NumWorkGroups.
    void dispatch(Size threads, Size group, double perThread = 100);

    /// As `dispatch`, but only as many workgroups as a shader has written at the start of `groups`. Where the work has
    /// to go in pieces all are run, so those past that number must do nothing.
    void dispatchUpTo(const Slice& groups, Size threads, Size group, double perThread);

    /// Charges the device's time since the last mark to `name`, which must be a literal.
    void mark(const char* name) { submissions_.mark(name); }

    /// After `wait`.
    FrameReport report() const { return submissions_.report(); }

private:
    static constexpr size_t mostStreams = 16;  // All that Vulkan promises.

    /// The state of the command buffer.
    struct Bound {
        const Pipeline* pipeline = nullptr;
        std::optional<DynamicState> dynamic;
        VkDescriptorSet set = nullptr;
        Descriptors pushed;
        std::array<std::byte, 128> constants{};
        size_t constantBytes = 0;
        std::array<VertexStream, mostStreams> streams;
        size_t streamCount = 0;
        VkViewport viewport{};
        Region scissor;
    };

    VkCommandBuffer buffer() const { return submissions_.buffer(); }
    void transition(DeviceImage& image, Use next, bool keepContent);
    void beginRendering();
    void applyViewport(const VkViewport& viewport);
    void setScissor(const Region& region);
    void pushBytes(std::span<const std::byte> bytes);

    void makeRoom(double operations);
    void spend(double operations);
    void recordTiles(std::span<const Region> tiles, double each, const std::function<void(const Region&)>& record);
    void interrupt(const std::function<void()>& submit);

    const Device& device_;
    Budget budget_;
    Submissions submissions_;
    Arena arena_;
    Arena outputs_;
    DescriptorArena descriptors_;
    std::vector<std::shared_ptr<const void>> kept_;

    bool drawing_ = false;
    Targets targets_;
    Bound bound_;
    double spent_ = 0;  ///< Operations in the present submission.
};

}  // namespace wavereel::gpu
