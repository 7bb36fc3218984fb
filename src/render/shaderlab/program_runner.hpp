#pragma once

#include "render/context.hpp"
#include "render/shaderlab/uniforms.hpp"

namespace wavereel {

/// What the texture cameras drew, by their names.
using CameraPictures = std::map<std::string, gpu::DeviceImage*>;

/// A material's uniforms and textures, for one submission.
struct BoundMaterial {
    UniformValues values;
    std::map<std::string, gpu::SampledImage> textures;
};

/// A program with the material that it is to be drawn with.
struct BoundProgram {
    const shaderlab::Program* program = nullptr;
    const BoundMaterial* material = nullptr;
    std::string_view shaderName;

    bool samples(std::string_view texture) const;
};

/// Copies of a mesh.
struct Instances {
    const DeviceMesh& mesh;
    gpu::Slice placements;  ///< From `streamPlacements`.
    uint32_t first = 0;
    uint32_t count = 1;
};

/// `copies` holds the first three rows of each worldFromObject.
gpu::Slice streamPlacements(gpu::Commands& commands, std::span<const glm::mat3x4> copies);

/// Records draws of ShaderLab programs in one view, giving each the uniforms and textures that it names.
class ProgramRunner {
public:
    ProgramRunner(RenderContext& context, gpu::Commands& commands, const ViewPlan& plan, VkDescriptorSet viewSet,
                  CameraPictures cameras);

    /// How a material's images are to be bound, besides what it says itself.
    struct Defaults {
        const MaterialState* owner = nullptr;  ///< For its lightmap.
        Wrap wrap = Wrap::Repeat;
    };

    /// Compiles the variant if need be and uploads its textures, so call it outside `beginDrawing`.
    /// `keywords` are the renderer's. Throws InputError.
    BoundProgram prepare(const ShaderMaterialState& material, const shaderlab::Pass& pass, shaderlab::Variant variant,
                         const Defaults& defaults);

    /// From now on, every sampler of this name reads `picture`, which must be ready to be sampled at each draw.
    void share(const std::string& name, gpu::DeviceImage& picture, Filter filter = Filter::Linear);
    void withdraw(const std::string& name) { shared_.erase(name); }

    /// Null if there is no such camera.
    gpu::DeviceImage* cameraPicture(const std::string& name) const;

    /// The uniforms that change from draw to draw, each null or in order of precedence.
    struct Circumstances {
        const UniformValues* pass = nullptr;
        const UniformValues* light = nullptr;
        const UniformValues* view = nullptr;
        bool underSpot = false;
        glm::vec4 wireColor{0};
    };

    /// `spec` brings the state and targets. It may bring a fragment stage of ours, in place of the program's.
    void draw(const BoundProgram& bound, gpu::GraphicsSpec spec, const Instances& instances, const Circumstances& now);

private:
    gpu::SampledImage bindTexture(const ShaderMaterialState& material, const shaderlab::TextureSlot& slot,
                                  const Defaults& defaults, UniformValues& values);
    std::optional<gpu::SampledImage> bindBuiltIn(const shaderlab::TextureSlot& slot, const Defaults& defaults,
                                                 UniformValues& values);
    gpu::SampledImage sampled(gpu::DeviceImage& image, Wrap wrap, Filter filter);

    RenderContext& context_;
    gpu::Commands& commands_;
    const ViewPlan& plan_;
    VkDescriptorSet viewSet_;
    CameraPictures cameras_;
    UniformValues scene_;
    UniformValues sharedSizes_;
    std::map<std::string, gpu::SampledImage> shared_;
    std::map<std::pair<const ShaderMaterialState*, Wrap>, BoundMaterial> materials_;
    gpu::DeviceImage* probe_ = nullptr;
    gpu::SampledImage cone_;
};

}  // namespace wavereel
