#pragma once

#include <set>
#include <span>

#include "gpu/pipeline_spec.hpp"

// The stages before the rasteriser, rewritten to find each vertex at two instants. Each runs twice: first on a twin of
// every input and resource, which hold the later instant, and then as it was written. The last one's location 0 then
// carries what the later instant adds to the x, y and w of its position.

namespace wavereel {

// Where the twins are, in set 1. Those of uniform blocks are storage buffers, since a stage may have few of the former.
constexpr uint32_t firstLaterBinding = 32;  ///< Plus a binding of that set.
constexpr uint32_t laterViewBinding = 64;
constexpr uint32_t laterPassBinding = 65;

struct MovingStages {
    std::vector<gpu::ShaderStage> stages;
    std::set<uint32_t> buffers;  ///< The bindings of the twins that they read...
    std::set<uint32_t> textures;
    /// ...and the program's vertex inputs, followed by the twins of its position, its normal and any copy's rows.
    std::vector<gpu::VertexInput> inputs;
};

/// Of all but the program's last stage. The result is kept. Throws InputError if the twins would not fit.
const MovingStages& movingStagesOf(const gpu::Program& program);

}  // namespace wavereel
