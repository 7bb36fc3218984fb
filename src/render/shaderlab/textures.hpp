#pragma once

#include "render/context.hpp"
#include "render/plan/view_plan.hpp"
#include "scene/shader_state.hpp"

// The images that ShaderLab programs sample. Flat ones have their bottom row first, so that v runs upwards.
// All of these record copies, so call them outside `beginDrawing`.

namespace wavereel {

/// A normal map that has no alpha of its own gets x there, which is where shaders for Unity's desktop formats read it.
gpu::DeviceImage& uploadStack(RenderContext& context, gpu::Commands& commands,
                              const std::shared_ptr<const ImageStack>& images, shaderlab::TextureKind kind, bool srgb,
                              bool normalMap);

/// One texel of "white", "black", "red" or "bump"; grey for any other name.
gpu::DeviceImage& defaultTexture(RenderContext& context, gpu::Commands& commands, std::string_view name,
                                 shaderlab::TextureKind kind, ColorSpace space);

enum class Lookup {
    Falloff,  ///< A light's attenuation by its squared distance, along u.
    Cone,     ///< A spot's.
    Dither,   ///< _DitherMaskLOD: sixteen 4x4 patterns, ever fuller.
};

gpu::DeviceImage& lookupTexture(RenderContext& context, gpu::Commands& commands, Lookup lookup);

/// What shiny surfaces reflect: the sky, ever blurrier from level to level, or else the ambient light.
gpu::DeviceImage& drawProbe(RenderContext& context, gpu::Commands& commands, const ViewPlan& plan,
                            VkDescriptorSet viewSet);

enum class RowOrderChange { Keep, TurnOver };

/// Draws `source` over all of a scratch image, which is then ready to be sampled.
gpu::DeviceImage& copyPicture(RenderContext& context, gpu::Commands& commands, gpu::DeviceImage& source,
                              const gpu::ImageSpec& target, RowOrderChange change);

/// _CameraDepthNormalsTexture, from a view's depth buffer and its world normals as the normals view shows them.
gpu::DeviceImage& packDepthNormals(RenderContext& context, gpu::Commands& commands, const ViewPlan& plan,
                                   gpu::DeviceImage& depths, gpu::DeviceImage& normals);

/// A scratch image to draw into and then sample.
gpu::ImageSpec pictureSpec(std::string name, Size size, VkFormat format);

}  // namespace wavereel
