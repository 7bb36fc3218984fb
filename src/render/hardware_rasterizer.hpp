#pragma once

#include "render/builtin_material.hpp"
#include "render/rasterizer.hpp"
#include "render/shaderlab/program_runner.hpp"

namespace wavereel {

/// Draws with the device's own graphics pipeline.
class HardwareRasterizer final : public Rasterizer {
public:
    explicit HardwareRasterizer(RenderContext& context);

    BoundView drawMaps(gpu::Commands& commands, const ViewPlan& plan) override;
    gpu::DeviceImage& drawColor(gpu::Commands& commands, const BoundView& view, const SamplePass& pass,
                                PassOrder order) override;

    /// `drawMaps` without the texture cameras, whose pictures are given. `depthOnly` prepares for `Opaque::Solids`.
    BoundView prepareView(gpu::Commands& commands, const ViewPlan& plan, const CameraPictures& cameras, bool depthOnly);

    enum class Opaque {
        Casters,  ///< As Unity's depth texture has them: a ShaderLab material needs a ShadowCaster pass.
        Solids,
        Normals,  ///< Solids, with their world normals in `normals`.
    };

    /// Draws the opaque queues with one sample a pixel, and returns their depth.
    gpu::DeviceImage& drawOpaque(gpu::Commands& commands, const BoundView& view, Opaque what,
                                 gpu::DeviceImage* normals = nullptr);

private:
    /// _CameraDepthTexture and _CameraDepthNormalsTexture, if any program reads them.
    void drawDepthTextures(gpu::Commands& commands, const BoundView& view);
    void drawBuiltInDepth(gpu::Commands& commands, const BoundView& view, const DrawBatch& batch, Cull cull,
                          const glm::mat4& clipFromWorld, const gpu::TargetFormats& formats);
    void drawBuiltInColor(gpu::Commands& commands, const BoundView& view, const DrawBatch& batch,
                          const DrawState& state, const SamplePass& pass, const gpu::TargetFormats& formats);

    /// The pipeline of a built-in material, but for its shaders.
    gpu::GraphicsSpec specOf(const BoundView& view, const DrawBatch& batch, const DrawState& state,
                             const gpu::TargetFormats& formats) const;
    void drawBatch(gpu::Commands& commands, const BoundView& view, const DrawBatch& batch,
                   const gpu::GraphicsSpec& spec, const shader::PassBlock& block);

    void drawTile(gpu::Commands& commands, const BoundView& view, const Tile& tile, const gpu::TargetFormats& formats);
    void drawSky(gpu::Commands& commands, const BoundView& view, const gpu::TargetFormats& formats, uint32_t moreFlags);

    /// A software rasteriser converts to sRGB once for each sample, and a shader once for all four. So this clears the
    /// targets and draws in that way until something blends. It returns the batches that are left.
    std::span<const uint32_t> drawEncoded(gpu::Commands& commands, const BoundView& view, const SamplePass& pass,
                                          const gpu::Targets& targets);
    void drawObjects(gpu::Commands& commands, const BoundView& view, std::span<const uint32_t> batches,
                     const SamplePass& pass, const gpu::TargetFormats& formats);

    RenderContext& context_;
    const gpu::Layout& layout_;
    bool isSoftware_;
};

}  // namespace wavereel
