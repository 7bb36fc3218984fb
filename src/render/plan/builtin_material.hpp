#pragma once

#include <unordered_map>

#include "render/plan/materials.hpp"

namespace wavereel {

/// Built-in materials: one program for every light, specialised for what each material uses.
class BuiltInMaterials final : public Materials {
public:
    explicit BuiltInMaterials(ViewPlan& plan) : plan_(plan) {}

    void addColor(const DrawBatch& batch) override;
    void addPartBehind(const DrawBatch& batch, const Cut& cut) override;
    void addInspected(const DrawBatch& batch, uint32_t inspect, std::vector<DrawItem>& items) override;
    void addDepth(const DrawBatch& batch, const DepthTarget& target, std::vector<DrawItem>& items) override;
    std::optional<AovItems> aovItemsOf(const DrawBatch& batch) override;
    bool takesProjectors(const DrawBatch& /*batch*/) const override { return true; }

    // In place of `addColor` for a cut's glass: the pictures that it and the parts behind it read, its tint, and
    // itself.
    void addPicturesOf(const Cut& cut);
    void addTint(const Cut& cut);
    void addGlass(const Cut& cut);

private:
    DrawPass murkPass(const Cut& cut);
    DrawItem colorItem(const DrawBatch& batch, Blend blend, const Cut* cut);
    DrawItem mediumItem(const DrawBatch& batch, uint32_t shading, uint32_t blend, const Cut& cut);
    DrawItem itemOf(const DrawBatch& batch, const DrawProgram& program, const gpu::Constants& constants);
    DrawItem shadedItem(const DrawBatch& batch, uint32_t shading, uint32_t blend);

    ViewPlan& plan_;
    std::unordered_map<const MaterialState*, const Resources*> resources_;
};

}  // namespace wavereel
