#pragma once

#include <set>
#include <vector>

#include "render/context.hpp"
#include "render/plan/view_plan.hpp"

namespace wavereel {

class ShaderView;

/// The bindings of descriptor set 0, and of a built-in material's set 1.
std::vector<gpu::Binding> viewBindings();
std::vector<gpu::Binding> materialBindings();

/// The image that holds a plan's maps. `drawnAs` is the usage that a rasteriser fills it through.
gpu::ImageSpec atlasSpec(const ViewPlan& plan, VkFormat format, VkImageUsageFlags drawnAs);

/// The batches that are in view or in a map.
std::set<uint32_t> drawnBatches(const ViewPlan& plan);

/// A plan with everything that it draws made ready on the device, for one submission.
class BoundView {
public:
    /// `atlas` is where its maps will be drawn.
    BoundView(RenderContext& context, gpu::Commands& commands, const ViewPlan& viewPlan, gpu::DeviceImage& atlas);

    const ViewPlan& plan;
    gpu::DeviceImage& maps;
    VkDescriptorSet viewSet = nullptr;
    gpu::Slice copies;  ///< `DrawList::copies`.
    VkFormat colorFormat;
    std::shared_ptr<ShaderView> shaders;  ///< Null unless the scene uses ShaderLab.

    /// These two serve only batches that are in view or in a map.
    const DeviceMesh& meshOf(const DrawBatch& batch) const { return meshes_.at(batch.object->mesh.get()); }
    const gpu::Descriptors& materialOf(const DrawBatch& batch) const { return materials_.at(batch.material); }

private:
    std::map<const Mesh*, DeviceMesh> meshes_;
    std::map<const MaterialState*, gpu::Descriptors> materials_;
};

gpu::SamplerSpec samplerFor(Wrap wrapU, Wrap wrapV, Filter filter);

/// Eight bits a channel where that is enough: it clamps as the picture will, and is the fastest.
VkFormat colorFormatOf(const ViewPlan& plan);

}  // namespace wavereel
