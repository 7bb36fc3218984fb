#pragma once

#include "render/plan/sampling.hpp"
#include "render/shaderlab/program_runner.hpp"

namespace wavereel {

class BoundView;

/// The ShaderLab side of one view: which passes each batch gets, as Unity's forward rendering would give them.
/// Batches are named by their place in the plan's draw list.
class ShaderView {
public:
    /// Whether anything in a scene uses ShaderLab.
    static bool isNeeded(const SceneState& scene);

    /// Compiles and uploads all that the view will draw; `depthOnly` says that `drawSolid` will be called. Throws
    /// InputError.
    ShaderView(RenderContext& context, gpu::Commands& commands, const BoundView& view, CameraPictures cameras,
               bool depthOnly);

    ProgramRunner& runner() { return runner_; }
    bool usesStencil() const { return usesStencil_; }
    bool grabs() const { return grabs_; }

    /// Whether a material or an image effect has a sampler of this name.
    bool samples(const std::string& texture) const { return sampled_.contains(texture); }

    /// The program of each pass of each image effect.
    const std::vector<std::vector<BoundProgram>>& effects() const { return effects_; }

    void drawIntoMap(uint32_t batch, const Tile& tile, const gpu::TargetFormats& formats);

    /// Call before drawing into the view's own targets. A GrabPass stops and resumes drawing into `targets`.
    void beginView(const SamplePass& pass, const gpu::Targets& targets, const gpu::TargetFormats& formats);

    /// Every pass, under every light, then the built-in projectors' paint.
    void drawColor(uint32_t batch);

    /// The projectors that have a ShaderLab material. The batch's own may be of either kind.
    void drawProjectors(uint32_t batch);

    /// Into _CameraDepthTexture, which only what has a ShadowCaster pass enters.
    void drawCaster(uint32_t batch);

    /// Its depth alone, with the holes that it clips.
    void drawSolid(uint32_t batch);

    /// What an INSPECT_ view shows of it.
    void drawInspected(uint32_t batch, uint32_t inspect);

private:
    struct Draw {
        const shaderlab::Pass* pass = nullptr;
        shaderlab::RenderState state;
        BoundProgram program;
        int light = -1;
        uint32_t shadowKind = 0;
        int projector = -1;
    };

    struct BatchDraws {
        const DeviceMesh* mesh = nullptr;
        gpu::Slice placements;
        std::vector<Draw> color;
        std::vector<Draw> projected;
        std::optional<Draw> caster;
        std::optional<Draw> solid;  ///< Its chief pass, with no colour.
    };

    // shader_view.cpp
    Draw prepare(const ShaderMaterialState& material, const shaderlab::Pass& pass,
                 const ProgramRunner::Defaults& defaults, int light, bool shadowed, bool depthOnly = false);
    void planColor(const DrawBatch& batch, BatchDraws& draws);
    void planProjectors(const DrawBatch& batch, BatchDraws& draws);
    void planCaster(const DrawBatch& batch, BatchDraws& draws);
    void planSolid(const DrawBatch& batch, BatchDraws& draws);
    void planEffects();

    // shader_view_drawing.cpp
    void drawPass(const Draw& draw, uint32_t batch, uint32_t firstCopy, uint32_t copyCount);
    void drawDepth(const Draw& draw, uint32_t batch, gpu::GraphicsSpec spec, const UniformValues& view);
    void drawOverlay(uint32_t batch, gpu::GraphicsSpec spec, const glm::vec4& wireColor = glm::vec4(0));
    void paint(uint32_t batch);
    void grab(const shaderlab::Pass& pass);
    const UniformValues& uniformsOfLight(const Draw& draw) const;

    RenderContext& context_;
    gpu::Commands& commands_;
    const ViewPlan& plan_;
    ProgramRunner runner_;
    int mainLight_ = -1;
    std::map<int, UniformValues> lights_;
    UniformValues vertexLights_;
    std::vector<BatchDraws> batches_;
    std::vector<std::vector<BoundProgram>> effects_;
    std::set<std::string> sampled_;
    bool usesStencil_ = false;
    bool grabs_ = false;

    UniformValues view_;
    gpu::Targets targets_;
    gpu::TargetFormats formats_;
    std::set<std::string> grabbed_;
};

}  // namespace wavereel
