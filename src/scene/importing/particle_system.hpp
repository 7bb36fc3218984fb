#pragma once

#include "scene/importing/conversion.hpp"
#include "scene/importing/particle_values.hpp"

namespace wavereel::importing {

/// A ParticleSystem on its way to being an emitter. Each step reads some modules, and names what it leaves out.
struct ParticleSystem {
    ParticleSystem(Conversion& scene, const Node& holder, const Part& component);

    Conversion& conversion;
    const Node& node;
    const Part& system;
    const unity::Value& initial;  ///< Its main module.
    Json entry;

    double pace = 1;      ///< Its own seconds for each of the scene's. The times below are the scene's.
    double start = 0;     ///< Of its first cycle.
    double duration = 0;  ///< Of a cycle.
    bool loops = false;
    glm::dvec2 lifetime{0};

    double meanLifetime() const { return (lifetime.x + lifetime.y) / 2; }

    /// An empty value if it is switched off.
    const unity::Value& module(std::string_view name) const;

    void leaveOut(std::string_view what) const;

    /// A value that its curve changes over each cycle, and that is held above `least`. With `asRange`, it keeps its
    /// two ends.
    Json overCycle(const ParticleNumber& number, double factor, double least, bool asRange) const;
};

/// In particle_motion.cpp: the keys that say when and where particles are born, and how they fly.
void putEmission(ParticleSystem& particles);
void putMotion(ParticleSystem& particles);

/// In particle_look.cpp: those that say how they are drawn. Returns false if nothing is. Throws InputError.
bool putLook(ParticleSystem& particles, const Part& renderer, bool isLinear);

}  // namespace wavereel::importing
