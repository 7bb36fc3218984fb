#pragma once

#include "render/plan/view_plan.hpp"
#include "scene/state/shader_state.hpp"

namespace wavereel {

struct Checkpoint;  // render/resources/checkpoints.hpp

/// Passes of a simulation's shader, as a view that draws nothing else. The cameras and simulations that they read are
/// that view's own.
class SimulationView {
public:
    /// The first pass reads the state in `stateSpec(rules, source)`.
    SimulationView(const SimulationRules& rules, SimulationStep step, int source, bool checksLoops);

    void addInitialImage();

    /// Throws InputError.
    void addPasses(std::span<const int> passes);

    /// Which of the two pictures holds the state after the passes so far.
    int result() const { return result_; }

    ViewPlan& plan() { return plan_; }

private:
    const SimulationRules& rules_;
    SimulationStep step_;
    ViewSettings settings_;
    ViewPlan plan_;
    int result_;
};

/// How one of a simulation's outputs is drawn for a view.
struct SimulationPicture {
    const SimulationState* simulation = nullptr;
    gpu::ImageSpec picture;
    gpu::Provenance provenance;
    std::unique_ptr<SimulationView> view;  ///< It starts from picture 0. Null for a picture that stays blank.

    std::shared_ptr<const Checkpoint> state;  ///< The renderer supplies it.
};

/// One of the two pictures, 0 and 1, that a simulation's state passes between.
gpu::ImageSpec stateSpec(const SimulationRules& rules, int which);

size_t stateBytes(const SimulationRules& rules);

/// What is bound for a material's texture: itself, or the simulation's picture that it stands in for.
TextureSource sourceOf(StoredTexture texture);

/// Plans every output of the state's simulations, for the view and those inside it.
void planSimulations(ViewPlan& plan, bool checksLoops);

}  // namespace wavereel
