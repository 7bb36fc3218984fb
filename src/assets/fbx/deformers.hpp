#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "assets/fbx/document.hpp"
#include "assets/rig/rig.hpp"
#include "core/limits.hpp"

// Skins and blend shapes. Both address a geometry's points, of which each vertex is made from one.

namespace wavereel {

/// A slider, `DeformPercent`, that passes through one or more shapes.
struct FbxBlendChannel {
    const FbxObject* object = nullptr;
    size_t firstTarget = 0;
    std::vector<double> fullPercents;  ///< Where each shape has its full effect; never empty.
    double restPercent = 0;

    /// Appends a weight for each shape.
    void addWeights(double percent, std::vector<float>& weights) const;
};

class FbxDeformers {
public:
    /// Throws InputError.
    FbxDeformers(const FbxObject& geometry, size_t pointCount);

    const std::vector<const FbxObject*>& clusters() const { return clusters_; }
    const std::vector<FbxBlendChannel>& blendChannels() const { return blendChannels_; }

    /// Gives a geometry its influences and morph targets. `points` has one entry a vertex. Throws InputError.
    void addTo(RigGeometry& geometry, std::span<const uint32_t> points);

private:
    struct Offset {
        uint32_t target;
        glm::vec3 position;
        glm::vec3 normal;
    };

    void countEntries(const FbxObject& object, int depth);
    void readCluster(const FbxObject& cluster);
    void readBlendChannel(const FbxObject& channel);
    void addMorphTargets(RigGeometry& geometry, std::span<const uint32_t> points);

    size_t pointCount_;
    size_t targetCount_ = 0;
    FbxTally targetVertices_{"blend shapes times vertices", 3 * limits::meshTriangles};
    FbxTally entries_{"a mesh's skin weights and blend-shape offsets", 3 * limits::meshTriangles};
    std::vector<const FbxObject*> clusters_;
    std::vector<FbxBlendChannel> blendChannels_;
    std::vector<std::vector<Influence>> influencesAt_;  ///< For each point, or for none.
    std::vector<std::vector<Offset>> offsetsAt_;        ///< Likewise.
};

}  // namespace wavereel
