#include "job/running/session.hpp"

#include <optional>
#include <set>
#include <utility>

#include "assets/asset_cache.hpp"
#include "core/atomic_file.hpp"
#include "core/machine.hpp"
#include "job/outputs/output_survey.hpp"
#include "job/outputs/parts_folder.hpp"
#include "job/running/active_job.hpp"
#include "job/running/task_pool.hpp"
#include "job/running/ticker.hpp"

namespace wavereel {
namespace {

/// Later jobs are checked with the others, then let go and read again when their turn comes, so that a batch of
/// thousands does not hold all their assets at once.
constexpr size_t jobsKeptLoaded = 16;

/// One request, from checking its jobs to handing out their last chunk.
class Run {
public:
    Run(RenderSession& session, const RenderRequest& request, RunState& state)
        : session_(session), request_(request), state_(state) {}

    /// Reads every job, reports and drops the bad ones, and refuses what must not be started.
    std::vector<Job> checkedJobs() {
        std::vector<Job> listed = listJobs(request_);
        state_.listJobs(listed);

        std::vector<Job> jobs;
        InputFiles inputs({}, searches_);
        for (Job& job : listed) {
            if (const JobResult earlier = state_.resultOf(job.number); earlier.stage == JobStage::Ended) {
                if (!earlier.succeeded) tidyAfter(job);
                continue;
            }
            // A list of inputs holds their sound files open, so a job that is let go has a list of its own.
            const bool kept = jobs.size() < jobsKeptLoaded;
            InputFiles own({}, searches_);
            const bool loaded = state_.attempt(job.number, [&] { load(job, kept ? inputs : own); });
            state_.enter(job.number, loaded ? JobStage::Queued : JobStage::Ended);
            inputs.add(own);
            if (!loaded) continue;
            if (!kept) job.reel.reset();
            jobs.push_back(std::move(job));
        }
        state_.inputsRead(inputs);
        state_.checkpoint();
        surveyOutputs(jobs, inputs);
        refuseUnwritableFolders(jobs);
        return jobs;
    }

    /// Returns when a worker has taken the job's last chunk, or with a timeout when the job has ended.
    void render(Job job) {
        const size_t number = job.number;
        if (!state_.attempt(number, [&] { start(std::move(job)); })) state_.enter(number, JobStage::Ended);
        if (request_.timeout) pool_.drain();
    }

private:
    void start(Job job) {
        const size_t number = job.number;
        state_.enter(number, JobStage::Loading);
        if (!job.reel) {
            InputFiles inputs;
            load(job, inputs);
        }
        const auto active = std::make_shared<ActiveJob>(std::move(job), request_, session_.rendererOptions(), state_);
        state_.enter(number, JobStage::Waiting);
        const Workload& work = active->workload();
        const int workers =
            request_.workers.value_or(tasksAtOnce(machine_, work.writerThreads, active->bytesPerWorker()));
        if (work.chunks.empty()) {
            pool_.start(workers, [active] { active->finish(); });
            return;
        }
        DevicePool* devices = openedDevices();
        if (devices == nullptr) return;
        state_.drawingWith(devices->devices(), workers);
        for (const FrameRange chunk : work.chunks) {
            if (active->failed()) return;
            pool_.start(workers, [active, chunk, devices] {
                devices->drawChunk([&](Renderer& renderer) { active->drawChunk(chunk, renderer); });
            });
        }
    }

    void load(Job& job, InputFiles& inputs) {
        state_.restartClock(job.number);  // A job that is read twice pays once.
        state_.enter(job.number, JobStage::Loading);
        Diagnostics warnings;
        loadJob(job, request_, session_.assets(), inputs, warnings);
        for (const Diagnostic& warning : warnings.all()) state_.report(job.number, warning);
        state_.jobLoaded(job);
    }

    static void tidyAfter(const Job& job) {
        if (job.output.kind() == OutputKind::Video) PartsFolder::tidy(writeTarget(job.output.path()));
        if (job.output.kind() == OutputKind::Sequence) PartsFolder::tidy(job.output.path());
    }

    static void refuseUnwritableFolders(std::span<const Job> jobs) {
        std::set<std::filesystem::path> tried;
        for (const Job& job : jobs) {
            if (job.output.kind() == OutputKind::Stream) continue;
            if (tried.insert(writeTarget(job.firstFile()).parent_path()).second)
                const AtomicFile trial(job.firstFile());
        }
    }

    /// Null if there is no such device, which is no fault of any one scene.
    DevicePool* openedDevices() {
        DevicePool* devices = nullptr;
        state_.attempt({}, [&] { devices = &session_.devices(); });
        return devices;
    }

    RenderSession& session_;
    const RenderRequest& request_;
    RunState& state_;
    std::shared_ptr<SearchCache> searches_ = std::make_shared<SearchCache>();  ///< For the jobs as they are checked.
    Machine machine_ = thisMachine();
    TaskPool pool_;
};

}  // namespace

RenderSession::RenderSession(RendererOptions options, std::launch opening)
    : options_(std::move(options)),
      devices_(std::async(opening, [this] { return std::make_unique<DevicePool>(options_); })),
      assets_(std::make_unique<AssetCache>()) {}

RenderSession::~RenderSession() = default;

RunSummary RenderSession::run(const RenderRequest& request, RunObserver& observer, RunSummary earlier) {
    RunState state(observer, std::move(earlier));
    state.attempt({}, [&] {
        std::optional<Ticker> ticker;
        if (request.timeout || observer.wantsTicks())
            ticker.emplace([&](double seconds) { state.tick(seconds, request.timeout); });
        Run run(*this, request, state);
        for (Job& job : run.checkedJobs()) run.render(std::move(job));
    });
    return state.summary();
}

}  // namespace wavereel
