#include "regression/suite.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "core/atomic_file.hpp"
#include "core/text.hpp"
#include "regression/checkout.hpp"
#include "regression/discovery.hpp"
#include "regression/junit.hpp"
#include "regression/report.hpp"
#include "regression/scene_tester.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

/// For each file that a scene reads, the first scene that did.
class FileUsers {
public:
    void add(const fs::path& scene, const InputFiles& inputs) {
        const fs::path itself = resolvedPath(scene);
        for (const auto& [input, content] : inputs.all()) {
            std::error_code missing;
            const fs::path file = fs::canonical(input, missing);
            if (!missing && file != itself) users_.emplace(file, scene);
        }
    }

    const fs::path* find(const fs::path& file) const {
        const auto found = users_.find(resolvedPath(file));
        return found == users_.end() ? nullptr : &found->second;
    }

private:
    std::map<fs::path, fs::path> users_;
};

class SuiteRun {
public:
    SuiteRun(SceneTester& tester, const std::function<void(const SceneResult&)>& onScene)
        : tester_(tester), onScene_(onScene), result_{.origin = tester.origin()} {}

    void test(const fs::path& file) {
        const auto [owner, isFirst] = goldenOwners_.emplace(resolvedPath(goldenFolder(file)), file);
        SceneResult scene{.file = file};
        if (isFirst) {
            InputFiles inputs;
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
            if (users_.find(file) == nullptr && files.size() > 1) amongThem.add(file, tester_.inputsOf(file));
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
    const std::function<void(const SceneResult&)>& onScene_;
    SuiteResult result_;
    FileUsers users_;
    std::map<fs::path, fs::path> goldenOwners_;
};

/// Nobody knows which frames a broken scene would test, so all of its goldens count as used.
std::vector<fs::path> unusedAmong(std::vector<fs::path> goldens, const std::vector<SceneResult>& scenes) {
    std::set<fs::path> used;
    for (const SceneResult& scene : scenes) {
        if (scene.hasErrors()) used.insert(resolvedPath(goldenFolder(scene.file)));
        for (const FrameResult& frame : scene.frames) used.insert(resolvedName(goldenPath(scene.file, frame.frame)));
    }
    std::erase_if(goldens, [&](const fs::path& golden) {
        const fs::path name = resolvedName(golden);
        return used.contains(name) || used.contains(name.parent_path());
    });
    return goldens;
}

/// The name's ending keeps a slip such as `--junit a.json b.json` from replacing a scene or a golden.
void checkJunitPath(const fs::path& junit) {
    if (lowercase(junit.extension().string()) != ".xml") {
        throw InputError(fmt::format("the JUnit file \"{}\" must end in .xml", junit.string()));
    }
    const AtomicFile writable(junit);  // Fails now, rather than after all the rendering.
}

}  // namespace

SuiteResult runSuite(const SuiteRequest& request, const std::function<void(const SceneResult&)>& onScene) {
    const auto start = std::chrono::steady_clock::now();
    const Discovery found = discoverScenes(request.paths);
    if (!request.junit.empty()) checkJunitPath(request.junit);
    std::optional<ReportWriter> report;
    if (!request.report.empty()) report.emplace(request.report);

    SceneTester tester(request.renderer, request.exact, report ? &*report : nullptr);
    SuiteRun run(tester, onScene);
    for (const fs::path& file : found.scenes) run.test(file);
    run.testUnlessParts(found.scenesOrParts);

    SuiteResult result = std::move(run.result());
    std::ranges::sort(result.scenes, {}, &SceneResult::file);
    result.skipped.insert(result.skipped.end(), found.otherJson.begin(), found.otherJson.end());
    result.unusedGoldens = unusedAmong(found.goldens, result.scenes);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (report) report->finish(result);
    if (!request.junit.empty()) writeFileAtomically(request.junit, toJunit(result));
    return result;
}

}  // namespace wavereel
