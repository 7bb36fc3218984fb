#pragma once

#include "render/compute/dispatcher.hpp"

// Targets that hold one depth a pixel and nothing else: the atlas's maps, and the camera's depth.

namespace wavereel {

/// A rectangle of an image, and what goes into it.
struct DepthArea {
    std::span<const DrawItem> items;
    shader::PassBlock pass;
    Size size;
    Region window;  ///< The part that has to be right.
    glm::ivec2 origin{0};
    int layer = 0;
};

void listDepthPipelines(std::span<const DrawItem> items, gpu::PipelineList& list);

/// Clears the areas and draws them, all at once.
void drawDepths(const BoundView& view, ItemGeometry& geometry, gpu::DeviceImage& image,
                std::span<const DepthArea> areas);

}  // namespace wavereel
