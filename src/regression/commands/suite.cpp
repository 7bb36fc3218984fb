#include "regression/commands/suite.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/paths.hpp"
#include "regression/commands/discovery.hpp"
#include "regression/commands/scene_choice.hpp"
#include "regression/commands/scene_parts.hpp"
#include "regression/commands/scene_tester.hpp"
#include "regression/report/checkout.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

using ResultsByFile = std::map<fs::path, const SceneResult*>;

ResultsByFile resultsByFile(const std::vector<SceneResult>& scenes) {
    ResultsByFile results;
    for (const SceneResult& scene : scenes) results.emplace(scene.file, &scene);
    return results;
}

class SuiteRun {
public:
    SuiteRun(SceneTester& tester, Checkouts& checkouts, const SceneTimeout& timeout,
             const std::function<void(const SceneResult&)>& onScene)
        : tester_(tester),
          checkouts_(checkouts),
          testedEarlier_(resultsByFile(timeout.earlier.tested)),
          timedOutEarlier_(resultsByFile(timeout.earlier.timedOut)),
          clock_(timeout),
          onScene_(onScene),
          result_{.origin = tester.origin()} {}

    /// Drawing a scene also shows what its parts are, so few are opened twice.
    void testAll(const Discovery& found) {
        result_.skipped = visitScenes(found, opener(), [&](const FoundScene& scene) {
            if (std::optional<InputFiles> inputs = test(scene)) return std::move(*inputs);
            return found.scenesOrParts.empty() ? InputFiles() : opener()(scene.file);
        });
    }

    /// Returns the scenes that it leaves to other runs.
    std::vector<fs::path> testSome(Discovery found, const SceneChoice& choice) {
        // Every scene must be opened to tell which of these are parts, which is of no use if none is wanted.
        const auto matches = [&](const fs::path& file) { return choice.matches(checkouts_.portablePath(file)); };
        if (std::ranges::none_of(found.scenesOrParts, matches)) found.scenesOrParts.clear();

        std::vector<FoundScene> scenes;
        std::vector<fs::path> names;
        result_.skipped = visitScenes(found, opener(), [&](const FoundScene& scene) {
            scenes.push_back(scene);
            names.push_back(checkouts_.portablePath(scene.file));
            return found.scenesOrParts.empty() || !scene.goldenOwner.empty() ? InputFiles() : opener()(scene.file);
        });

        const ChosenScenes chosen = choice.among(names);
        result_.shard = chosen.shard;
        result_.filters = choice.filters;
        std::vector<fs::path> others;
        for (size_t i = 0; i < scenes.size(); ++i) {
            if (chosen.indices.contains(i)) {
                test(scenes[i]);
            } else {
                others.push_back(scenes[i].file);
            }
        }
        return others;
    }

    SuiteResult& result() { return result_; }

private:
    OpenScene opener() {
        return [this](const fs::path& file) {
            InputFiles inputs;
            clock_.open(file, [&] { inputs = tester_.inputsOf(file, checkouts_.inputsFor(file)); });
            return inputs;
        };
    }

    /// Returns what the scene read, unless its result is from before a timeout.
    std::optional<InputFiles> test(const FoundScene& found) {
        if (testedEarlier_.contains(found.file)) {
            result_.scenes.push_back(*testedEarlier_.at(found.file));
            return found.goldenOwner.empty() ? std::nullopt : std::optional(InputFiles());
        }
        std::optional<InputFiles> inputs = checkouts_.inputsFor(found.file);
        SceneResult scene{.file = found.file};
        if (timedOutEarlier_.contains(found.file)) {
            scene = *timedOutEarlier_.at(found.file);
            inputs.reset();
        } else if (found.goldenOwner.empty()) {
            scene = clock_.test(found.file,
                                [&](const auto& advance) { return tester_.test(found.file, *inputs, advance); });
        } else {
            const std::string why = fmt::format("it would share its goldens with \"{}\"", found.goldenOwner.string());
            scene.diagnostics.push_back({.where = {found.file.string()}, .message = why});
        }
        scene.origin = tester_.origin();
        clock_.remember(scene);
        if (onScene_) onScene_(scene);
        result_.scenes.push_back(std::move(scene));
        return inputs;
    }

    SceneTester& tester_;
    Checkouts& checkouts_;
    ResultsByFile testedEarlier_;
    ResultsByFile timedOutEarlier_;
    SceneClock clock_;
    const std::function<void(const SceneResult&)>& onScene_;
    SuiteResult result_;
};

/// Nobody knows which frames a broken or untested scene would test, so all of its goldens count as used.
std::vector<fs::path> unusedAmong(std::vector<fs::path> goldens, const std::vector<SceneResult>& scenes,
                                  const std::vector<fs::path>& untested) {
    std::set<fs::path> used;
    const auto useAllOf = [&](const fs::path& scene) {
        for (const fs::path& folder : goldenFolders(scene)) used.insert(resolvedIfPossible(folder));
    };
    std::ranges::for_each(untested, useAllOf);
    for (const SceneResult& scene : scenes) {
        if (scene.hasErrors()) useAllOf(scene.file);
        for (const FrameResult& frame : scene.frames) {
            used.insert(resolvedIfPossible(frame.golden.parent_path()) / frame.golden.filename());
        }
    }
    std::erase_if(goldens, [&](const fs::path& golden) {
        const fs::path name = resolvedName(golden);
        return used.contains(name) || used.contains(name.parent_path());
    });
    return goldens;
}

/// The results as they may be published.
SuiteResult withPortablePaths(SuiteResult suite, const Checkouts& checkouts) {
    for (SceneResult& scene : suite.scenes) {
        scene.file = checkouts.portablePath(scene.file);
        for (Diagnostic& diagnostic : scene.diagnostics) {
            std::string& file = diagnostic.where.file;
            file = checkouts.portableText(file.insert(0, 1, '"')).substr(1);
            diagnostic.message = checkouts.portableText(diagnostic.message);
        }
        for (FrameResult& frame : scene.frames) frame.message = checkouts.portableText(frame.message);
    }
    for (auto& [file, reason] : suite.skipped) {
        file = checkouts.portablePath(file);
        reason = checkouts.portableText(reason);
    }
    for (fs::path& golden : suite.unusedGoldens) golden = checkouts.portablePath(golden);
    return suite;
}

}  // namespace

void discardEarlierResults(const SuiteRequest& request) {
    discardResults(request.results, Checkouts(request.paths, request.allowed));
}

SuiteOutcome runSuite(const SuiteRequest& request, const std::function<void(const SceneResult&)>& onScene) {
    const Stopwatch watch;
    checkAllowedFolders(request.allowed);
    Checkouts checkouts(request.paths, request.allowed);
    const Discovery found = discoverScenes(request.paths, request.excluded, checkouts);
    ResultWriter writer(request.results, checkouts);

    SceneTester tester(request.renderer, request.exact, writer.report());
    SuiteRun run(tester, checkouts, request.timeout, onScene);
    std::vector<fs::path> untested;
    if (request.shard || !request.filters.empty()) {
        untested = run.testSome(found, {.filters = request.filters, .shard = request.shard});
    } else {
        run.testAll(found);
    }
    untested.insert(untested.end(), found.excluded.begin(), found.excluded.end());

    SuiteResult result = std::move(run.result());
    std::ranges::sort(result.scenes, {}, &SceneResult::file);
    result.skipped.insert(result.skipped.end(), found.skipped.begin(), found.skipped.end());
    for (const fs::path& file : found.excluded) result.skipped.push_back({file, "it is excluded"});
    result.unusedGoldens = unusedAmong(found.goldens, result.scenes, untested);
    result.seconds = request.timeout.earlier.seconds + watch.seconds();
    SuiteResult portable = withPortablePaths(result, checkouts);
    writer.finish(portable);
    return {.local = std::move(result), .portable = std::move(portable)};
}

}  // namespace wavereel
