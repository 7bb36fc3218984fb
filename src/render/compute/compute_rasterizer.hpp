#pragma once

#include <optional>

#include "render/builtin_material.hpp"
#include "render/compute/batch_geometry.hpp"
#include "render/rasterizer.hpp"
#include "shaders/raster/raster.h"

namespace wavereel {

/// Draws built-in materials with compute shaders alone (shaders/raster/), giving the hardware's picture.
class ComputeRasterizer final : public Rasterizer {
public:
    explicit ComputeRasterizer(RenderContext& context);

    /// The most bytes that one binding may need for this view.
    static size_t largestBuffer(const ViewPlan& plan);

    /// Call it before each view. The first time, it goes through a view without drawing, so that its dozen kernels
    /// compile side by side.
    void rehearse(gpu::Commands& commands, const ViewPlan& plan, const SamplePass& pass, PassOrder order);

    BoundView drawMaps(gpu::Commands& commands, const ViewPlan& plan) override;

    /// `view` must be the one that `drawMaps` gave last.
    gpu::DeviceImage& drawColor(gpu::Commands& commands, const BoundView& view, const SamplePass& pass,
                                PassOrder order) override;

private:
    struct Draw {
        uint32_t index;
        const DrawBatch* batch;
        DrawState state;
    };

    /// What the kernels of one target share.
    struct Stage {
        gpu::Commands& commands;
        const BoundView& view;
        gpu::Descriptors descriptors;
        shader::RasterBlock block;
        uint32_t samples = 1;
        uint32_t targetFormat = 0;
        bool depthOnly = false;

        Size size() const { return {block.size.x, block.size.y}; }
    };

    void bind(const Stage& stage, std::string_view kernel, const Variant& variant, bool usesDepths = false);
    void bindDraw(Stage& stage, const Draw& draw);
    void runOver(Stage& stage, const ScreenArea& area, Size group) const;
    void runGroups(Stage& stage, size_t groups) const;

    void applyWaves(Stage& stage);
    void scan(Stage& stage, std::span<const Draw> draws, uint32_t firstTag);
    bool mergeCutouts(Stage& stage, std::span<const Draw> draws, uint32_t firstTag);
    void classify(Stage& stage, bool keepsDepths);
    void shade(Stage& stage, std::span<const Draw> draws);
    void blend(Stage& stage, std::span<const Draw> draws);
    gpu::DeviceImage& resolve(Stage& stage, PassOrder order);

    RenderContext& context_;
    const gpu::Layout* layout_ = nullptr;  ///< Made when first needed, as most devices never draw this way.
    std::optional<BatchGeometry> geometry_;
    bool rehearsing_ = false;
};

}  // namespace wavereel
