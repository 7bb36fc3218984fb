#pragma once

#include <unordered_map>

#include "render/plan/materials.hpp"

namespace wavereel {

/// Built-in materials: one program for every light, specialised for what each material uses.
class BuiltInMaterials final : public Materials {
public:
    explicit BuiltInMaterials(ViewPlan& plan) : plan_(plan) {}

    void addColor(const DrawBatch& batch) override;
    void addInspected(const DrawBatch& batch, uint32_t inspect, std::vector<DrawItem>& items) override;
    void addDepth(const DrawBatch& batch, const DepthTarget& target, std::vector<DrawItem>& items) override;
    bool takesProjectors(const DrawBatch& /*batch*/) const override { return true; }

    /// As `addColor`, for its part behind a depth picture. That blends, whatever the material does.
    void addPartBehind(const DrawBatch& batch, const gpu::ImageSpec& cut);

private:
    DrawItem colorItem(const DrawBatch& batch, Blend blend, const gpu::ImageSpec* cut);
    DrawItem itemOf(const DrawBatch& batch, const DrawProgram& program, const gpu::Constants& constants);
    DrawItem shadedItem(const DrawBatch& batch, uint32_t shading, uint32_t blend);

    ViewPlan& plan_;
    std::unordered_map<const MaterialState*, const Resources*> resources_;
};

}  // namespace wavereel
