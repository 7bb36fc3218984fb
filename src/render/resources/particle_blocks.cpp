#include "render/resources/particle_blocks.hpp"

#include <glm/trigonometric.hpp>

#include "core/limits.hpp"

namespace wavereel {
namespace {

static_assert(static_cast<uint32_t>(EmitterForm::Box) == FORM_BOX &&
              static_cast<uint32_t>(Facing::Emitter) == FACING_EMITTER);
static_assert(limits::cohorts * sizeof(shader::CohortBlock) <= 1 << 27);

shader::BirthBlock birthBlockOf(const Birth& birth) {
    return {birth.worldFromEmitter, {birth.velocity, 0}, birth.speed, birth.size, birth.color, birth.otherColor};
}

shader::EmitterBlock emitterBlockOf(const ParticleRules& rules, const ViewCamera& camera) {
    const EmitterShape& shape = rules.shape;
    const Flipbook& book = rules.flipbook;
    const auto frames = static_cast<float>(book.frames);
    return {.worldFromView = camera.lens.worldFromView,
            .eye = camera.source(),
            .emitterFromShape = shape.emitterFromShape(),
            .shapeSize = shape.size,
            .form = static_cast<uint32_t>(shape.form),
            .radius = shape.radius,
            .coneAngle = glm::radians(shape.angleDegrees),
            .coneLength = shape.length,
            .thickness = shape.thickness,
            .arc = glm::radians(shape.arcDegrees),
            .scatter = shape.scatter,
            .lifetime = rules.lifetime,
            .gravity = rules.gravity,
            .drag = rules.drag,
            .velocitySpread = rules.velocitySpread,
            .floorHeight = rules.floor.value_or(std::numeric_limits<float>::lowest()),
            .proportions = rules.proportions,
            .stretch = rules.stretch,
            .pivot = {rules.pivot, 0},
            .axis = rules.axis,
            .facing = static_cast<uint32_t>(rules.facing),
            .angle = glm::radians(rules.angleDegrees),
            .spin = glm::radians(rules.spinDegrees),
            .wanderDistance = rules.wander.distance,
            .wanderFrequency = rules.wander.frequency,
            .trailDuration = rules.trail.duration,
            .seed = rules.seed,
            .grid = book.grid,
            .firstFrame = static_cast<uint32_t>(book.first),
            .frames = static_cast<uint32_t>(book.frames),
            .framesPerLife = book.fps ? 0 : book.cycles * frames,
            .framesPerSecond = book.fps.value_or(0),
            .randomFrames = book.randomStart ? frames : 0};
}

void addEmitter(ParticleBlocks& blocks, const EmitterState& emitter, const ViewCamera& camera) {
    for (const Cohort& cohort : emitter.cohorts) {
        const uint32_t start = blocks.cohorts.empty() ? 0 : blocks.cohorts.back().start + blocks.cohorts.back().count;
        blocks.cohorts.push_back({.start = start,
                                  .count = cohort.count,
                                  .stream = cohort.stream,
                                  .firstSerial = cohort.firstSerial,
                                  .ages = {cohort.firstAge, cohort.lastAge},
                                  .emitterIndex = static_cast<uint32_t>(blocks.emitters.size()),
                                  .first = birthBlockOf(cohort.first),
                                  .last = birthBlockOf(cohort.last)});
    }
    const ParticleRules& rules = emitter.rules;
    shader::EmitterBlock& block = blocks.emitters.emplace_back(emitterBlockOf(rules, camera));
    const auto addRamp = [&](int index, const Ramp& ramp) {
        block.firstKeys[index] = static_cast<uint32_t>(blocks.keys.size());
        for (const RampKey& key : ramp.keys) blocks.keys.push_back({.value = key.value, .at = key.at});
        block.lastKeys[index] = static_cast<uint32_t>(blocks.keys.size() - 1);
    };
    addRamp(RAMP_SIZE, rules.sizeOverLife);
    addRamp(RAMP_COLOR, rules.colorOverLife);
    addRamp(RAMP_TRAIL_WIDTH, rules.trail.width);
    addRamp(RAMP_TRAIL_COLOR, rules.trail.color);
}

}  // namespace

ParticleBlocks particleBlocksOf(const ParticlesState& particles, const ViewCamera& camera) {
    ParticleBlocks blocks;
    for (const EmitterState& emitter : particles.emitters) addEmitter(blocks, emitter, camera);
    for (shader::EmitterBlock& block : blocks.emitters)
        block.cohortCount = static_cast<uint32_t>(blocks.cohorts.size());
    return blocks;
}

}  // namespace wavereel
