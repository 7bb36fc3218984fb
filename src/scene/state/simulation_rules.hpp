#pragma once

#include <glm/vec4.hpp>

#include "assets/image/texture.hpp"
#include "core/hash.hpp"

namespace wavereel {

/// What the scene reads of a simulation: its state, or what one pass draws from that.
struct SimulationOutput {
    std::optional<int> pass;
    std::shared_ptr<const Texture> texture;  ///< Its stand-in, which materials hold.
};

/// What stays the same from one step of a simulation to the next.
struct SimulationRules {
    std::string name;
    Size size{256, 256};
    FloatFormat format = FloatFormat::Single;
    Wrap wrap = Wrap::Clamp;
    Filter filter = Filter::Linear;

    glm::vec4 initialValue{0};
    std::shared_ptr<const Texture> initialImage;  ///< Takes that one's place.
    bool initialIsSrgb = true;
    std::vector<int> setup;   ///< The passes that make step 0 from those...
    std::vector<int> passes;  ///< ...and each later step from the one before.

    std::vector<SimulationOutput> outputs;
    Hash identity;  ///< Of all that its states depend on, in any process.
};

}  // namespace wavereel
