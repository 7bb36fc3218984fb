#pragma once

#include <map>
#include <set>

#include "render/plan/shaderlab/filtered_stage.hpp"
#include "render/plan/shaderlab/uniforms.hpp"

namespace wavereel {

/// One use of a ShaderLab pass.
struct ShaderDraw {
    const ShaderMaterialState& material;
    const shaderlab::Pass& pass;
    std::optional<int> light;  ///< In the scene's state; -1 for a dark sun.
    bool receivesShadows = false;
    bool depthOnly = false;
    const UniformValues* viewpoint = nullptr;  ///< From `viewUniforms`; null for the view's own camera.
    int projector = -1;                        ///< The one whose material this is.
    bool isEffect = false;
    bool isSky = false;
    bool behindCut = false;
    std::optional<float> range;  ///< Set if the target holds numbers of any sign, up to this size.
};

/// The pictures of a frame that any sampler of the right name reads.
class SharedPictures {
public:
    void share(const std::string& sampler, const gpu::ImageSpec& picture, Filter filter = Filter::Linear,
               Wrap wrap = Wrap::Clamp);

    /// Null if there is none.
    const TextureBinding* find(const std::string& sampler) const;

    const UniformValues& sizes() const { return sizes_; }

private:
    std::map<std::string, TextureBinding> pictures_;
    UniformValues sizes_;
};

/// Makes items of ShaderLab passes: compiles the variant, and finds the uniforms and textures that it names.
class ShaderItems {
public:
    ShaderItems(ViewPlan& plan, const ViewSettings& settings);

    /// With the pass's own state. Throws InputError.
    DrawItem make(const DrawBatch& batch, const ShaderDraw& draw);

    /// The program of an item, but with shaders/hardware/repaint.frag for its fragment stage.
    const DrawProgram& repainting(const DrawProgram& program);

    /// Likewise with its `alphaTestedStage`.
    const DrawProgram& testingAlpha(const DrawProgram& program);

    const shaderlab::Program& compile(const DrawBatch& batch, const ShaderDraw& draw) const;

    /// Empty if no camera of that name draws before this view.
    std::optional<gpu::ImageSpec> cameraPicture(const std::string& name) const;

    /// Of the texture camera whose view this is; empty for the main one.
    std::string cameraName() const { return textureCamera_ != nullptr ? textureCamera_->name : ""; }

    /// Whether any item so far reads the shared picture of this name.
    bool reads(const std::string& sampler) const { return read_.contains(sampler); }

    SharedPictures pictures;  ///< As the next item will find them.

private:
    const DrawProgram& programOf(const shaderlab::Program& compiled, const ShaderDraw& draw,
                                 const Filtering& filtering);
    const DrawProgram& withFragmentStage(const DrawProgram& program, const gpu::ShaderStage& fragment);
    BufferBinding placementsOf(const DrawBatch& batch);
    const UniformValues* lightOf(const DrawBatch& batch, const ShaderDraw& draw);
    void limitOutput(const ShaderDraw& draw, DrawItem& item, UniformValues& own) const;
    TextureBinding findTexture(const DrawBatch& batch, const ShaderDraw& draw, const shaderlab::TextureSlot& slot,
                               UniformValues& own);
    void refuseOwnPicture(const DrawBatch& batch, const ShaderDraw& draw, const ShaderTextureState& given) const;

    ViewPlan& plan_;
    bool checksLoops_;
    const TextureCameraState* textureCamera_;
    bool drawsData_;  ///< Its target holds any numbers, rather than light and opacity.
    std::span<const TextureCameraState> cameras_;
    std::optional<UniformValues> scene_;
    UniformValues viewpoint_;
    std::map<int, UniformValues> lights_;
    std::map<uint32_t, UniformValues> lightArrays_;  ///< By the lights that are left out.
    std::map<const ShaderMaterialState*, UniformValues> materials_;
    std::map<std::pair<const void*, Filtering>, const DrawProgram*> programs_;  ///< By what each was made from.
    std::map<std::pair<const DrawProgram*, Hash>, const DrawProgram*> changedPrograms_;
    std::map<const DrawBatch*, BufferBinding> placements_;
    std::map<std::pair<const ShaderMaterialState*, const shaderlab::BufferLayout*>, BufferBinding> buffers_;
    std::set<std::string> read_;
};

}  // namespace wavereel
