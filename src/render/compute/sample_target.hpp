#pragma once

#include "render/compute/dispatcher.hpp"
#include "shaders/post/output.h"

namespace wavereel {

/// What goes into a target with colour and depth.
struct SampleDraw {
    std::string name;  ///< Of its buffers.
    ItemOrder items;
    Size size;
    VkFormat format = VK_FORMAT_UNDEFINED;
    int samples = 1;
    glm::vec4 clearColor{0};
    const DrawItem* sky = nullptr;
    bool keepsDepths = false;  ///< For `resolveDepth`.
    bool packsShorts = false;  ///< As in the `ViewPlan`.

    static SampleDraw ofScene(const ViewPlan& plan);
    static SampleDraw of(const DrawPass& pass);

    Kernels kernels() const { return {format, samples, packsShorts}; }
    gpu::PipelineSpec classify() const { return kernels().classify(sky, keepsDepths || !items.ordered().empty()); }
};

/// Such a target, as buffers of samples. Those of one name share them, so one must be finished before the next begins.
class SampleTarget {
public:
    /// In the largest of those buffers, with four samples.
    static size_t bytesPerPixel(VkFormat format);

    /// All but those of resolving.
    static void listPipelines(const SampleDraw& draw, gpu::PipelineList& list);

    SampleTarget(const BoundView& view, ItemGeometry& geometry, SampleDraw draw);

    /// Starts afresh, with the items that need no order and the sky. Unless `isFirst`, it goes on from a pass of the
    /// same size.
    void beginPass(const shader::PassBlock& pass, bool isFirst);

    /// Goes on with the items before this one.
    void drawUpTo(size_t end);

    /// Goes on with a group, which must come next.
    void drawLayers(const LayerGroup& group);

    /// The mean of each pixel's samples. Drawing may go on afterwards.
    void resolve(gpu::DeviceImage& picture);
    void resolveDepth(gpu::DeviceImage& picture);
    void accumulate(gpu::DeviceImage& sum, const shader::AccumulateBlock& share);

private:
    gpu::Slice buffer(const char* name, size_t bytes) const;
    void findVisible(PlacedItems items);
    PlacedItems measureUpTo(size_t end);
    void runResolve(const gpu::PipelineSpec& kernel, gpu::DeviceImage& picture);

    const BoundView& view_;
    gpu::Commands& commands_;
    SampleDraw draw_;
    std::vector<PlacedItem> items_;
    Dispatcher run_;
    gpu::Slice large_;
    gpu::Slice keys_;
    gpu::Slice touched_;
    size_t drawn_ = 0;
};

}  // namespace wavereel
