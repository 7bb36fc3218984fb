#pragma once

#include "render/plan/view_plan.hpp"

// Items that cover their whole target.

namespace wavereel {

/// A picture to draw into and then sample. Within a frame, one spec is one image.
gpu::ImageSpec pictureSpec(std::string name, Size size, VkFormat format);

/// The last of a picture's levels: a few pixels each way, which is enough for a blur, or a single one.
enum class LastLevel { FewPixels, OnePixel };

/// With levels that are filled when a pass has drawn it.
gpu::ImageSpec withMipmaps(gpu::ImageSpec picture, LastLevel last = LastLevel::FewPixels);

DrawItem skyItem(const ViewPlan& plan);

/// Spreads `source` over the target, with its first row at the bottom.
DrawItem copyItem(ViewPlan& plan, TextureSource source, bool resizes = false);

/// Copies a picture of the view's size, and reverses the order of its rows.
DrawPass turnOver(ViewPlan& plan, TextureSource source, gpu::ImageSpec target);

/// As `turnOver`, and swaps left and right: the finished picture of a mirrored camera.
DrawPass turnRound(ViewPlan& plan, TextureSource source, gpu::ImageSpec target);

/// That of the view's own picture, with the ratio of two planes in clip space for alpha.
DrawPass turnRoundWithNearness(ViewPlan& plan, gpu::ImageSpec depth, const std::array<glm::vec4, 2>& planes,
                               gpu::ImageSpec target);

/// As `turnOver` for the view's depths, which become those of its plain projection.
DrawPass turnOverDepths(ViewPlan& plan, gpu::ImageSpec depth, gpu::ImageSpec target);

/// Unity's packed depth and normals, from a pass that drew world normals as the normals view shows them.
DrawPass packDepthNormals(ViewPlan& plan, const DrawPass& normals, gpu::ImageSpec target);

/// URP's normals, from the same pass.
DrawPass unpackNormals(ViewPlan& plan, const DrawPass& normals, gpu::ImageSpec target);

}  // namespace wavereel
