#include "scene/evaluation/simulations.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "scene/evaluation/evaluate.hpp"
#include "scene/evaluation/materials.hpp"
#include "scene/evaluation/widening.hpp"

namespace wavereel {
namespace {

/// A step gets the scene only if a camera is to draw it, since most take far less time than that would.
SceneState inputsOfStep(const Scene& scene, const Tracks& tracks, size_t index, double time) {
    const TextureSimulation& simulation = scene.simulations[index];
    SceneState state{.time = time, .colorSpace = scene.output.colorSpace};
    auto inputs = std::make_shared<ShaderSceneState>();
    if (simulation.lastCamera >= 0) {
        state = evaluate(scene, time, tracks);
        Widening(scene, scene.output.size).apply(state);
        state.toneMapping = ToneMapping::None;
        state.bloom.reset();
        *inputs = {.cameras = state.shaders->cameras, .simulations = state.shaders->simulations};
        inputs->cameras.resize(simulation.lastCamera + 1);
        for (SimulationState& later : std::span(inputs->simulations).subspan(index)) later.step.reset();
    } else if (simulation.readsOthers) {
        inputs->simulations = evaluateSimulations(scene, tracks, time);
        inputs->simulations.resize(index);
    }
    state.shaders = std::move(inputs);
    return state;
}

SimulationStep evaluateStep(const Scene& scene, const Tracks& tracks, size_t index, int64_t step, bool withInputs) {
    const TextureSimulation& simulation = scene.simulations[index];
    const double time = simulation.start + static_cast<double>(step) / simulation.rate;
    ShaderMaterialState material = evaluateShaderMaterial(*simulation.material, scene, tracks, {time});
    const auto rate = static_cast<float>(simulation.rate);
    material.values["unity_DeltaTime"].rows = {{1 / rate, rate, 1 / rate, rate}};
    Widening(scene, scene.output.size).apply(material);
    const float aspect = static_cast<float>(scene.output.size.width) / static_cast<float>(scene.output.size.height);
    for (auto& [name, value] : material.values) {
        if (value.camera && !value.camera->aspect) value.camera->aspect = aspect;
    }
    return {std::move(material), withInputs ? inputsOfStep(scene, tracks, index, time)
                                            : SceneState{.time = time, .colorSpace = scene.output.colorSpace}};
}

}  // namespace

int64_t stepAt(const TextureSimulation& simulation, double time) {
    constexpr double rounding = 1e-6;  // A frame at a step's own time shows that step.
    const double step = std::floor((time - simulation.start) * simulation.rate + rounding);
    if (step <= limits::simulationSteps) return static_cast<int64_t>(std::max(step, 0.0));
    throw InputError(simulation.where,
                     fmt::format(R"(the limit on a simulation is {} steps, and "{}" needs {:.0f} to reach {:g} s)",
                                 limits::simulationSteps, simulation.name, step, time));
}

std::vector<SimulationState> evaluateSimulations(const Scene& scene, const Tracks& tracks, double time) {
    static const Tracks none;  // In place of a temporary.
    const Tracks* lasting = tracks.byObject.empty() ? &none : &tracks;
    std::vector<SimulationState> states;
    states.reserve(scene.simulations.size());
    for (size_t index = 0; index < scene.simulations.size(); ++index) {
        const TextureSimulation& simulation = scene.simulations[index];
        states.push_back({.rules = &simulation,
                          .step = stepAt(simulation, time),
                          .hasInputs = simulation.readsOthers || simulation.lastCamera >= 0,
                          .evaluate = [&scene, lasting, index](int64_t step, bool withInputs) {
                              return evaluateStep(scene, *lasting, index, step, withInputs);
                          }});
    }
    return states;
}

}  // namespace wavereel
