#pragma once

#include <span>
#include <vector>

#include "assets/fbx/deformers.hpp"
#include "assets/fbx/nodes.hpp"
#include "assets/rig/rig.hpp"

namespace wavereel {

/// A blend channel, and a node of the rig whose mesh has it.
struct FbxMorph {
    int rigNode = 0;
    const FbxBlendChannel* channel = nullptr;
};

/// The layers of a take that are heard and hold a curve, from the base up.
std::vector<const FbxObject*> fbxLayersOf(const FbxObject& take);

/// Samples each take that has keys for these nodes or morphs, from its start to its stop, into the rig's clips. The
/// current one is the take that the editor had open if anything moves in it, or else the first where it does.
/// Throws InputError.
void readFbxTakes(const FbxDocument& document, std::span<const FbxNode> nodes, std::span<const FbxMorph> morphs,
                  Rig& rig);

}  // namespace wavereel
