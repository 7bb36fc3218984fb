#pragma once

#include "render/plan/materials.hpp"
#include "render/plan/shaderlab/shader_items.hpp"
#include "scene/state/shader_passes.hpp"

namespace wavereel {

/// ShaderLab materials: the passes that their render pipeline's table calls for (shaderlab/render_pipeline.hpp).
class ShaderMaterials final : public Materials {
public:
    ShaderMaterials(ViewPlan& plan, ShaderItems& shaders);

    void addColor(const DrawBatch& batch) override;
    void addPartBehind(const DrawBatch& batch, const Cut& cut) override;
    void addInspected(const DrawBatch& batch, uint32_t inspect, std::vector<DrawItem>& items) override;
    void addDepth(const DrawBatch& batch, const DepthTarget& target, std::vector<DrawItem>& items) override;
    std::optional<AovItems> aovItemsOf(const DrawBatch& batch) override;
    bool takesProjectors(const DrawBatch& batch) const override;

    /// Adds the material of one of the scene's projectors, over a batch of any kind.
    void addProjected(const DrawBatch& batch, int projector);

private:
    int mainLightFor(const DrawBatch& batch) const;
    std::vector<ShaderDraw> colorDrawsOf(const DrawBatch& batch) const;
    void addPasses(const DrawBatch& batch, const std::vector<ShaderDraw>& draws);
    void addGrab(const shaderlab::Pass& pass);
    void addPaint(const DrawBatch& batch, bool fogged);
    std::optional<ShaderDraw> surfaceOf(const DrawBatch& batch) const;
    DrawItem repaint(const DrawBatch& batch, const ShaderDraw& surface);

    ViewPlan& plan_;
    ShaderItems& shaders_;
    int mainLight_;
    std::set<std::string> namedGrabs_;
};

}  // namespace wavereel
