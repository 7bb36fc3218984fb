#pragma once

#include <map>
#include <unordered_map>

#include "render/plan/view_plan.hpp"
#include "render/resources/context.hpp"
#include "render/resources/loop_alarms.hpp"

namespace wavereel {

/// An image as the plan's rasteriser draws it.
gpu::ImageSpec drawnForm(const ViewPlan& plan, gpu::ImageSpec spec);

/// A view's plan with its meshes, buffers and textures on the device, for one frame.
class BoundView {
public:
    /// Binds the items of its maps and of its scene. Call it outside `beginDrawing`.
    BoundView(RenderContext& renderContext, gpu::Commands& frameCommands, LoopAlarms& alarms, const ViewPlan& viewPlan);

    /// Binds more items, likewise. If any reads the `ScenePicture`, that is `picture`.
    void bind(std::span<const DrawItem> items, gpu::DeviceImage* picture = nullptr);

    /// Binds a pipeline, and the view's descriptor set for it.
    void use(const gpu::PipelineSpec& spec, const gpu::DynamicState& state = {}) const;

    /// Binds a pipeline, and a set that has these panoramas for its sky and nothing else to read.
    void useWithSky(const gpu::PipelineSpec& spec, const Panoramas& sky) const;

    /// Binds a batch's mesh alone.
    void bindMesh(const DrawBatch& batch);

    const DeviceMesh& meshOf(const DrawBatch& batch) const {
        return batch.object->particles ? particleMeshes.at(&batch) : meshes_.at(meshKey(batch));
    }
    const DeviceMesh& meshOf(const DrawItem& item) const { return meshOf(*item.batch); }
    const gpu::Descriptors& descriptorsOf(const DrawItem& item) const { return descriptors_.at(item.resources); }

    /// In its `drawnForm`.
    gpu::DeviceImage& scratchImage(gpu::ImageSpec spec) const;

    RenderContext& context;
    gpu::Commands& commands;
    const ViewPlan& plan;
    gpu::DeviceImage& atlas;  ///< Where the plan's maps are drawn.
    gpu::Slice copies;        ///< `DrawList::copies`.
    gpu::Slice block;         ///< `ViewPlan::block`.

    std::map<const DrawBatch*, DeviceMesh> particleMeshes;  ///< Those that the device has made so far.
    const BoundView* later = nullptr;  ///< The view that follows this one, for programs with moving stages.

private:
    using MeshKey = std::pair<const Mesh*, std::optional<int>>;
    static MeshKey meshKey(const DrawBatch& batch) { return {batch.object->mesh.get(), batch.tangentUvSet}; }

    VkDescriptorSet bindViewSet(const gpu::Slice& uniforms, const Panoramas* drawnSky) const;
    gpu::Descriptors bindResources(const Resources& resources, gpu::DeviceImage* picture);
    gpu::DeviceImage& imageOf(const TextureSource& source, gpu::DeviceImage* picture);

    LoopAlarms& alarms_;
    VkDescriptorSet viewSet_;
    std::map<MeshKey, DeviceMesh> meshes_;
    std::unordered_map<const void*, gpu::Slice> buffers_;
    std::unordered_map<const Resources*, gpu::Descriptors> descriptors_;
};

}  // namespace wavereel
