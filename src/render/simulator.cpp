#include "render/simulator.hpp"

#include <algorithm>
#include <cstring>
#include <thread>

#include <fmt/format.h>

#include "core/build_id.hpp"
#include "core/disk_cache.hpp"
#include "render/frame/simulation_pictures.hpp"

namespace wavereel {
namespace {

/// A batch's plans and uniforms are all in memory at once.
constexpr int64_t stepsInBatch = 64;
constexpr size_t batchesInFlight = 8;

constexpr size_t mostCheckpoints = 72;
constexpr size_t mostCheckpointBytes = size_t{1024} << 20;  ///< Of one simulation.
constexpr size_t mostIdleStateBytes = size_t{256} << 20;    ///< Of all that no frame has shown lately.

constexpr int64_t stepsBetweenSaves = 4096;
constexpr uint64_t mostSavedBytes = uint64_t{512} << 20;
static_assert(stepsBetweenSaves % stepsInBatch == 0);

DiskCache& savedStates() {
    static DiskCache cache("simulations", mostSavedBytes, 1);
    return cache;
}

}  // namespace

Simulator::Simulator(RenderContext& context, FrameRecorder& recorder, std::mutex& queue, const RendererOptions& options)
    : context_(context),
      recorder_(recorder),
      queue_(queue),
      timed_(options.timePasses),
      way_(hashOf(fmt::format("{}\n{}\n{} {}", context.device.info().name, context.device.info().driver,
                              static_cast<int>(options.raster), context.tunedForSoftware))) {}

Simulator::~Simulator() {
    finishAll();
}

void Simulator::supply(const std::vector<PanelPlan>& panels, const std::function<void()>& whileStepping) {
    std::multimap<int64_t, SimulationPicture*> byStep;
    for (const PanelPlan& panel : panels) {
        for (const std::list<ViewPlan>* views : {&panel.views, &panel.aovViews}) {
            for (const ViewPlan& view : *views) {
                for (const auto& shown : view.simulations) byStep.emplace(*shown->simulation->step, shown.get());
            }
        }
    }
    if (byStep.empty()) return;
    const std::scoped_lock lock(mutex_);
    ++frame_;
    forgetIdle();
    for (const auto& [step, shown] : byStep) shown->state = stateOf(*shown->simulation, whileStepping);
}

/// A film may come back to a scene, so the last to have been shown stay.
void Simulator::forgetIdle() {
    constexpr int64_t idleFrames = 256;  // Longer than a round of all the workers.
    std::multimap<int64_t, Hash, std::greater<>> idle;
    for (const auto& [identity, history] : histories_) {
        if (frame_ - history.lastFrame > idleFrames) idle.emplace(history.lastFrame, identity);
    }
    size_t bytes = 0;
    for (const auto& [lastFrame, identity] : idle) {
        const History& history = histories_.at(identity);
        bytes += history.checkpoints.size() * std::max<size_t>(history.bytesEach, 1 << 20);
        if (bytes > mostIdleStateBytes) histories_.erase(identity);
    }
}

std::shared_ptr<const Checkpoint> Simulator::stateOf(const SimulationState& simulation,
                                                     const std::function<void()>& whileStepping) {
    const size_t bytes = stateBytes(*simulation.rules);
    const Checkpoints none(std::min(mostCheckpoints, mostCheckpointBytes / bytes));
    History& history = histories_.try_emplace(simulation.rules->identity, History{none, bytes}).first->second;
    history.lastFrame = frame_;
    const int64_t wanted = *simulation.step;
    const size_t worker = std::hash<std::thread::id>()(std::this_thread::get_id());
    std::shared_ptr<const Checkpoint> state = history.checkpoints.startFor(wanted, worker);
    const auto moveTo = [&](std::shared_ptr<const Checkpoint> next) {
        state = std::move(next);
        const std::shared_ptr<const Checkpoint> displaced = history.checkpoints.add(state);
        if (displaced.use_count() == 1 && displaced->memory == gpu::Memory::Device) history.spare = displaced->texels;
    };
    if (auto saved = load(simulation, state ? state->step : 0)) moveTo(std::move(saved));
    while (!state || state->step < wanted) moveTo(advance(simulation, state.get(), history, whileStepping));
    return state;
}

/// Takes one batch of steps.
std::shared_ptr<const Checkpoint> Simulator::advance(const SimulationState& simulation, const Checkpoint* from,
                                                     History& history, const std::function<void()>& whileStepping) {
    if (whileStepping) whileStepping();
    const SimulationRules& rules = *simulation.rules;
    const int64_t first = from != nullptr ? from->step + 1 : 0;
    // A step with inputs holds on to a scene, or to other simulations' states.
    const int64_t most = simulation.hasInputs ? 1 : stepsInBatch;
    Checkpoint to{.step = std::min(*simulation.step, (first + most - 1) / most * most)};

    std::list<SimulationView> steps;
    for (int64_t step = first; step <= to.step; ++step) {
        SimulationView& view = steps.emplace_back(rules, simulation.evaluate(step, simulation.hasInputs),
                                                  steps.empty() ? 0 : steps.back().result(), context_.checksLoops());
        if (step == 0) view.addInitialImage();
        view.addPasses(step == 0 ? rules.setup : rules.passes);
        for (const auto& input : view.plan().simulations) {
            if (input->view) input->state = stateOf(*input->simulation, whileStepping);
        }
    }

    const bool saves = to.step > 0 && to.step % stepsBetweenSaves == 0;
    to.memory = saves ? gpu::Memory::Readback : gpu::Memory::Device;
    if (!saves) to.texels = std::move(history.spare);
    if (!to.texels)
        to.texels =
            std::make_shared<gpu::Buffer>(context_.device, history.bytesEach, to.memory, "a simulation's state");
    run(rules, from, steps, to);
    if (saves) savedStates().write(diskKey(rules, to.step), bytesOf(to.texels->whole().mapped, history.bytesEach));
    return std::make_shared<const Checkpoint>(std::move(to));
}

/// Waits only if the host is to read the state, or has yet to learn whether it is right.
void Simulator::run(const SimulationRules& rules, const Checkpoint* from, std::list<SimulationView>& steps,
                    const Checkpoint& to) {
    std::vector<ViewPlan*> views;
    for (SimulationView& step : steps) views.push_back(&step.plan());
    const RasterUse raster = recorder_.prepareApart(views);
    Batch& batch = nextBatch();
    gpu::Commands& commands = batch.commands;
    LoopAlarms alarms;

    std::unique_lock lock(queue_);
    batch.isPending = true;
    commands.record([&] {
        restoreState(context_, commands, rules, from);
        recorder_.recordApart(commands, alarms, views);
        commands.keep(to.texels);
        commands.barrier();  // Earlier frames may still be reading what the buffer held.
        commands.download(context_.scratch.image(commands, stateSpec(rules, steps.back().result())),
                          to.texels->whole());
        commands.barrier();
    });
    lock.unlock();

    if (to.memory == gpu::Memory::Readback || !alarms.empty()) finish(batch);
    alarms.throwIfRaised();
    const std::scoped_lock counting(statsMutex_);
    stats_ += {.simulationSteps = std::ssize(steps), .raster = raster};
}

Hash Simulator::diskKey(const SimulationRules& rules, int64_t step) const {
    return way_.then(buildId()).then(rules.identity).then(std::to_string(step));
}

/// The latest that any run has saved, if it is well past the one at hand.
std::shared_ptr<const Checkpoint> Simulator::load(const SimulationState& simulation, int64_t stepAtHand) const {
    for (int64_t step = *simulation.step / stepsBetweenSaves * stepsBetweenSaves; step > stepAtHand + stepsInBatch;
         step -= stepsBetweenSaves) {
        const std::string bytes = savedStates().read(diskKey(*simulation.rules, step));
        if (bytes.size() != stateBytes(*simulation.rules)) continue;
        const auto texels =
            std::make_shared<gpu::Buffer>(context_.device, bytes.size(), gpu::Memory::Staging, "a simulation's state");
        std::memcpy(texels->whole().mapped, bytes.data(), bytes.size());
        return std::make_shared<const Checkpoint>(Checkpoint{step, texels, gpu::Memory::Staging});
    }
    return nullptr;
}

Simulator::Batch& Simulator::nextBatch() {
    if (batches_.size() < batchesInFlight)
        return batches_.emplace_back(Batch{{context_.device, gpu::Budget().dividedBy(context_.split), timed_}});
    batches_.splice(batches_.end(), batches_, batches_.begin());
    finish(batches_.back());
    return batches_.back();
}

void Simulator::finish(Batch& batch) const {
    if (!std::exchange(batch.isPending, false)) return;
    batch.commands.wait();
    batch.commands.release();
    const gpu::FrameReport report = batch.commands.report();
    RenderStats taken{.submissions = report.submissions, .longestSubmission = report.longestSubmission};
    for (const gpu::Timing& pass : report.passes) taken.passes.push_back({"simulations", pass.seconds});
    const std::scoped_lock lock(statsMutex_);
    stats_ += taken;
}

void Simulator::finishAll() const {
    for (Batch& batch : batches_) {
        try {
            finish(batch);
        } catch (const MachineError&) {
            continue;  // The device is lost, and whoever waits for a frame has been told.
        }
    }
}

RenderStats Simulator::stats() const {
    if (const std::unique_lock idle(mutex_, std::try_to_lock); idle) finishAll();
    const std::scoped_lock lock(statsMutex_);
    return stats_;
}

}  // namespace wavereel
