#include "regression/report/results.hpp"

#include <algorithm>
#include <tuple>

#include "core/hash.hpp"

namespace wavereel {
namespace {

/// Sorted, so that the order of the scenes has no say.
std::vector<Origin> distinctOrigins(std::vector<Origin> origins) {
    std::ranges::sort(origins, {}, [](const Origin& each) { return std::tie(each.device, each.driver); });
    origins.erase(std::unique(origins.begin(), origins.end()), origins.end());
    return origins;
}

}  // namespace

std::string_view toString(Verdict verdict) {
    switch (verdict) {
        case Verdict::Passed: return "passed";
        case Verdict::Missing: return "missing";
        case Verdict::Changed: return "changed";
        case Verdict::Broken: break;
    }
    return "broken";
}

bool SceneResult::hasErrors() const {
    return reported.hasErrors || std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0;
}

std::string SceneResult::log() const {
    std::string text = reported.text;
    for (const Diagnostic& diagnostic : diagnostics) text += toString(diagnostic) + '\n';
    return text;
}

Verdict SceneResult::verdict() const {
    Verdict worst = hasErrors() ? Verdict::Broken : Verdict::Passed;
    for (const FrameResult& frame : frames) worst = std::max(worst, frame.verdict);
    return worst;
}

std::string suiteHash(std::vector<std::filesystem::path> scenes) {
    std::ranges::sort(scenes);
    Hash hash;
    for (const std::filesystem::path& scene : scenes) hash = hash.then(scene.native());
    return hash.hex();
}

int SuiteResult::count(Verdict verdict) const {
    int total = 0;
    for (const SceneResult& scene : scenes) {
        total += static_cast<int>(std::ranges::count(scene.frames, verdict, &FrameResult::verdict));
        if (verdict == Verdict::Broken && scene.hasErrors()) ++total;
    }
    return total;
}

Verdict SuiteResult::verdict() const {
    Verdict worst = Verdict::Passed;
    for (const SceneResult& scene : scenes) worst = std::max(worst, scene.verdict());
    return worst;
}

std::vector<Origin> SuiteResult::origins() const {
    if (scenes.empty()) return {origin};
    std::vector<Origin> all;
    std::ranges::transform(scenes, std::back_inserter(all), &SceneResult::origin);
    return distinctOrigins(std::move(all));
}

std::vector<Origin> SuiteResult::otherOrigins() const {
    std::vector<Origin> others;
    for (const SceneResult& scene : scenes) {
        for (const FrameResult& frame : scene.frames) {
            const Origin& made = frame.goldenOrigin;
            if (made.known() && made != scene.origin) others.push_back(made);
        }
    }
    return distinctOrigins(std::move(others));
}

}  // namespace wavereel
