#include "regression/commands/suite.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "core/atomic_file.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "regression/commands/discovery.hpp"
#include "regression/commands/scene_tester.hpp"
#include "regression/report/checkout.hpp"
#include "regression/report/junit.hpp"
#include "regression/report/report.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

/// For each file that a scene includes or has as a shot, the first scene that did. Showing a file makes it no part.
class FileUsers {
public:
    void add(const fs::path& scene, const InputFiles& inputs) {
        const fs::path itself = resolvedIfPossible(scene);
        for (const auto& [input, content] : inputs.all()) {
            if (!inputs.isUsedAs(input, FileUse::Description)) continue;
            if (const fs::path file = resolvedIfPossible(input); file != itself) users_.emplace(file, scene);
        }
    }

    const fs::path* find(const fs::path& file) const {
        const auto found = users_.find(resolvedIfPossible(file));
        return found == users_.end() ? nullptr : &found->second;
    }

private:
    std::map<fs::path, fs::path> users_;
};

class SuiteRun {
public:
    SuiteRun(SceneTester& tester, Checkouts& checkouts, const std::function<void(const SceneResult&)>& onScene)
        : tester_(tester), checkouts_(checkouts), onScene_(onScene), result_{.origin = tester.origin()} {}

    void test(const fs::path& file) {
        const auto [owner, isFirst] = goldenOwners_.emplace(resolvedIfPossible(goldenFolders(file).front()), file);
        SceneResult scene{.file = file};
        if (isFirst) {
            InputFiles inputs = checkouts_.inputsFor(file);
            scene = tester_.test(file, inputs);
            users_.add(file, inputs);
        } else {
            const std::string why = fmt::format("it would share its goldens with \"{}\"", owner->second.string());
            scene.diagnostics.push_back({.where = {file.string()}, .message = why});
        }
        if (onScene_) onScene_(scene);
        result_.scenes.push_back(std::move(scene));
    }

    /// Only a scene that is tested can excuse another file, so two that include each other are not both skipped.
    void testUnlessParts(std::vector<fs::path> files) {
        FileUsers amongThem;
        for (const fs::path& file : files) {
            if (users_.find(file) == nullptr && files.size() > 1) {
                amongThem.add(file, tester_.inputsOf(file, checkouts_.inputsFor(file)));
            }
        }
        std::ranges::stable_partition(files, [&](const fs::path& file) { return amongThem.find(file) == nullptr; });
        for (const fs::path& file : files) {
            if (const fs::path* user = users_.find(file)) {
                const std::string why = fmt::format("it is part of \"{}\" and has no test key", user->string());
                result_.skipped.push_back({file, why});
            } else {
                test(file);
            }
        }
    }

    SuiteResult& result() { return result_; }

private:
    SceneTester& tester_;
    Checkouts& checkouts_;
    const std::function<void(const SceneResult&)>& onScene_;
    SuiteResult result_;
    FileUsers users_;
    std::map<fs::path, fs::path> goldenOwners_;
};

/// Nobody knows which frames a broken or excluded scene would test, so all of its goldens count as used.
std::vector<fs::path> unusedAmong(std::vector<fs::path> goldens, const std::vector<SceneResult>& scenes,
                                  const std::vector<fs::path>& excluded) {
    std::set<fs::path> used;
    const auto useAllOf = [&](const fs::path& scene) {
        for (const fs::path& folder : goldenFolders(scene)) used.insert(resolvedIfPossible(folder));
    };
    std::ranges::for_each(excluded, useAllOf);
    for (const SceneResult& scene : scenes) {
        if (scene.hasErrors()) useAllOf(scene.file);
        for (const FrameResult& frame : scene.frames) {
            const fs::path golden = findGolden(scene.file, frame.frame, {});
            used.insert(resolvedIfPossible(golden.parent_path()) / golden.filename());
        }
    }
    std::erase_if(goldens, [&](const fs::path& golden) {
        const fs::path name = resolvedName(golden);
        return used.contains(name) || used.contains(name.parent_path());
    });
    return goldens;
}

/// The name's ending keeps a slip such as `--junit a.json b.json` from replacing a scene or a golden.
void checkJunitPath(const fs::path& junit, const Checkouts& checkouts) {
    if (lowercase(junit.extension().string()) != ".xml") {
        throw InputError(fmt::format("the JUnit file \"{}\" must end in .xml", junit.string()));
    }
    checkouts.checkOutput(junit);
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
    const Checkouts checkouts(request.paths, request.allowed);
    try {
        checkouts.checkOutput(request.report);
        if (!request.report.empty()) removeReport(request.report);
    } catch (const InputError&) {
        // No run has written there, and this one will say why not.
    }
    try {
        checkJunitPath(request.junit, checkouts);
        std::error_code absent;
        if (fs::is_regular_file(request.junit, absent)) fs::remove(resolvedPath(request.junit), absent);
    } catch (const InputError&) {
        // Likewise.
    }
}

SuiteOutcome runSuite(const SuiteRequest& request, const std::function<void(const SceneResult&)>& onScene) {
    const auto start = std::chrono::steady_clock::now();
    for (const fs::path& folder : request.allowed) {
        if (std::error_code unknown; !fs::is_directory(folder, unknown)) {
            throw InputError(fmt::format("--allow takes a folder, and \"{}\" is none", folder.string()));
        }
    }
    Checkouts checkouts(request.paths, request.allowed);
    const Discovery found = discoverScenes(request.paths, request.excluded, checkouts);
    if (!request.junit.empty()) {
        checkJunitPath(request.junit, checkouts);
        const AtomicFile writable(request.junit);  // Fails now, rather than after all the rendering.
    }
    checkouts.checkOutput(request.report);
    std::optional<ReportWriter> report;
    if (!request.report.empty()) report.emplace(request.report);

    SceneTester tester(request.renderer, request.exact, report ? &*report : nullptr);
    SuiteRun run(tester, checkouts, onScene);
    for (const fs::path& file : found.scenes) run.test(file);
    run.testUnlessParts(found.scenesOrParts);

    SuiteResult result = std::move(run.result());
    std::ranges::sort(result.scenes, {}, &SceneResult::file);
    result.skipped.insert(result.skipped.end(), found.skipped.begin(), found.skipped.end());
    for (const fs::path& file : found.excluded) result.skipped.push_back({file, "it is excluded"});
    result.unusedGoldens = unusedAmong(found.goldens, result.scenes, found.excluded);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    SuiteResult portable = withPortablePaths(result, checkouts);
    if (report) report->finish(portable);
    if (!request.junit.empty()) writeFileAtomically(request.junit, toJunit(portable));
    return {.local = std::move(result), .portable = std::move(portable)};
}

}  // namespace wavereel
