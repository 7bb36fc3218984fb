#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include "scene/state/state.hpp"

// An emitter's particles at one instant. They are listed by cohorts and never one by one: the device works out each
// from its number and its age. A vec2 is a range, from which each particle draws its own value.

namespace wavereel {

enum class EmitterForm { Point, Sphere, Hemisphere, Circle, Cone, Box };

/// Where particles start, and the way that their speed takes them.
struct EmitterShape {
    EmitterForm form = EmitterForm::Point;
    float radius = 1;
    glm::vec3 size{1};
    float angleDegrees = 25;
    float length = 0;
    float thickness = 1;
    float arcDegrees = 360;
    float scatter = 0;
    glm::vec3 position{0};
    glm::mat3 rotation{1};

    glm::mat4 emitterFromShape() const { return {{rotation[0], 0}, {rotation[1], 0}, {rotation[2], 0}, {position, 1}}; }
};

/// A value at some share of a life or of a trail. A number is in x.
struct RampKey {
    float at = 0;
    glm::vec4 value{1};
};

/// At least one key, in order, with straight lines between them.
struct Ramp {
    std::vector<RampKey> keys = std::vector<RampKey>(1);
};

struct Wander {
    float distance = 0;
    float frequency = 0.5f;
};

struct Flipbook {
    glm::ivec2 grid{1};
    int first = 0;
    int frames = 1;
    float cycles = 1;
    std::optional<float> fps;
    bool randomStart = false;
};

struct TrailShape {
    float duration = 0.5f;
    Ramp width{{{0, glm::vec4(1)}, {1, glm::vec4(0)}}};
    Ramp color{{{0, Color(1)}, {1, Color(1, 1, 1, 0)}}};
};

enum class Facing { Camera, Velocity, Up, Upright, Emitter };
enum class ParticleOrder { Depth, Age, None };

/// What holds for all of an emitter's particles, whenever they are born. docs/particles.md says what each means.
struct ParticleRules {
    uint32_t seed = 0;
    glm::vec2 lifetime{2};
    EmitterShape shape;
    glm::vec3 velocitySpread{0};
    glm::vec3 gravity{0};  ///< In metres a second squared.
    float drag = 0;
    Wander wander;
    std::optional<float> floor;

    bool isBillboard = true;  ///< It has no mesh of its own, and shows its front from either side.
    Facing facing = Facing::Camera;
    float stretch = 0;
    glm::vec3 proportions{1};
    glm::vec3 pivot{0};
    glm::vec2 angleDegrees{0};
    glm::vec2 spinDegrees{0};
    glm::vec3 axis{0, 0, 1};  ///< Zero for a random one.
    Ramp sizeOverLife;
    Ramp colorOverLife;
    Flipbook flipbook;
    ParticleOrder order = ParticleOrder::Depth;
    TrailShape trail;
};

/// What a particle takes from its emitter when it is born.
struct Birth {
    glm::mat4 worldFromEmitter{1};
    glm::vec3 velocity{0};  ///< In the world.
    glm::vec2 speed{0};
    glm::vec2 size{0};  ///< With the emitter's scale.
    Color color{1};     ///< It takes a mix of these two.
    Color otherColor{1};
};

/// Particles that were born at even steps, while their emitter changed evenly.
struct Cohort {
    uint32_t count = 0;
    uint32_t stream = 0;  ///< With a particle's serial number and the seed, it decides all that is random.
    uint32_t firstSerial = 0;
    float firstAge = 0;
    float lastAge = 0;
    Birth first;
    Birth last;
};

/// The particles of one emitter, from all the copies of its parent.
struct EmitterState {
    ParticleRules rules;
    std::vector<Cohort> cohorts;  ///< All that may be alive: some have drawn a shorter life.
    uint32_t count = 0;           ///< Their sum.
    glm::vec3 source{0};          ///< Where the emitter is now; the mean of its copies.
    Bounds paths;                 ///< Around every particle's centre, and the middle of its trail.
    float largestSize = 0;        ///< Of any particle, before its proportions.
    float longestStretch = 0;
};

/// Particles that are sorted and drawn together: one emitter's, or those of several that look alike and mingle.
struct ParticlesState {
    std::vector<EmitterState> emitters;  ///< They agree in `order` and `isBillboard`.
    uint32_t count = 0;
    Bounds paths;

    void add(EmitterState emitter);
    const ParticleRules& sharedRules() const { return emitters.front().rules; }
};

/// Fills in `paths`, `largestSize` and `longestStretch`. The trails reach so many seconds back.
void measureParticles(EmitterState& particles, float trailSeconds);

/// How far from its path one particle's `part` may reach.
float reachOf(const EmitterState& particles, const ObjectState& part);

/// Around that part of every particle.
Bounds boundsOf(const EmitterState& particles, const ObjectState& part);
Bounds boundsOf(const ParticlesState& particles, const ObjectState& part);

}  // namespace wavereel
