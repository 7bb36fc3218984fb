#pragma once

#include <list>
#include <mutex>

#include "render/frame/frame_recorder.hpp"
#include "render/plan/simulations.hpp"
#include "render/renderer.hpp"
#include "render/resources/checkpoints.hpp"

namespace wavereel {

/// Steps one device's simulations, from the nearest checkpoint to what a frame shows. A state's bits depend on its
/// step alone, and never on the checkpoint that it was reached from. Any thread may call anything.
class Simulator {
public:
    /// It holds `queue` while it records.
    Simulator(RenderContext& context, FrameRecorder& recorder, std::mutex& queue, const RendererOptions& options);
    ~Simulator();
    Simulator(const Simulator&) = delete;
    Simulator& operator=(const Simulator&) = delete;

    /// Gives the panels' simulations their states, and submits the steps that lead there. `whileStepping` is as in
    /// `Renderer::submit`.
    void supply(const std::vector<PanelPlan>& panels, const std::function<void()>& whileStepping);

    RenderStats stats() const;

private:
    /// Steps that are on their way through the queue.
    struct Batch {
        gpu::Commands commands;
        bool isPending = false;
    };

    struct History {
        Checkpoints checkpoints;
        size_t bytesEach = 0;
        int64_t lastFrame = 0;
        std::shared_ptr<gpu::Buffer> spare;
    };

    void forgetIdle();
    std::shared_ptr<const Checkpoint> stateOf(const SimulationState& simulation,
                                              const std::function<void()>& whileStepping);
    std::shared_ptr<const Checkpoint> advance(const SimulationState& simulation, const Checkpoint* from,
                                              History& history, const std::function<void()>& whileStepping);
    void run(const SimulationRules& rules, const Checkpoint* from, std::list<SimulationView>& steps,
             const Checkpoint& to);
    Hash diskKey(const SimulationRules& rules, int64_t step) const;
    std::shared_ptr<const Checkpoint> load(const SimulationState& simulation, int64_t stepAtHand) const;
    Batch& nextBatch();
    void finish(Batch& batch) const;
    void finishAll() const;

    RenderContext& context_;
    FrameRecorder& recorder_;
    std::mutex& queue_;
    bool timed_;
    Hash way_;  ///< Of all that decides a state's bits besides the simulation.

    mutable std::mutex mutex_;  // Held for all of `supply`, so that no two workers take the same steps.
    std::map<Hash, History> histories_;
    int64_t frame_ = 0;
    mutable std::list<Batch> batches_;  ///< Oldest first.

    mutable std::mutex statsMutex_;
    mutable RenderStats stats_;
};

}  // namespace wavereel
