#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "scene/description/geometry.hpp"
#include "scene/description/placement.hpp"
#include "scene/state/particles_state.hpp"
#include "scene/state/state.hpp"

// A source of particles as a scene describes it. docs/particles.md says what each member means.

namespace wavereel {

struct Burst {
    double time = 0;
    int count = 0;
};

struct Trail {
    TrailShape shape;
    int segments = 12;
    int material = -1;
};

/// Each particle takes a mix of the two.
struct ColorRange {
    AnimatedColor one{Color(1)};
    AnimatedColor other{Color(1)};
};

/// One of the things that are drawn for each particle: a part of its mesh, or its trail.
struct ParticlePart {
    ObjectState object;                      ///< Complete but for its particles.
    std::shared_ptr<const Texture> texture;  ///< For a material that has none; null if it is drawn as it is.
};

struct Emitter {
    std::string name;
    SourceLocation where;
    Placement placement;
    bool isLocal = false;

    AnimatedNumber rate;
    std::vector<Burst> bursts;  ///< In order of time.
    std::optional<double> repeat;
    double from = 0;
    double to = std::numeric_limits<double>::infinity();
    bool prewarm = false;

    // Taken at each birth. The ranges have their two ends.
    AnimatedVec3 velocity;
    AnimatedVec2 speed;
    AnimatedVec2 size{glm::vec2(0.1f)};
    ColorRange color;
    float inheritedVelocity = 0;

    ParticleRules rules;
    Geometry geometry;  ///< Empty for a billboard.
    int material = -1;
    std::optional<Trail> trail;
    std::string layer;
    Casting casting = Casting::Off;
    bool receivesShadows = true;
    bool framed = true;

    // What follows from the rest of the scene.
    int copies = 1;  ///< One for each of its parent's.
    std::vector<ParticlePart> parts;
    bool birthsDiffer = false;  ///< What a particle takes from it depends on when it is born.
};

}  // namespace wavereel
