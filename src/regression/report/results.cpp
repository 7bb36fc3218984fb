#include "regression/report/results.hpp"

#include <algorithm>

namespace wavereel {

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
    return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0;
}

std::string SceneResult::log() const {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += toString(diagnostic) + '\n';
    return text;
}

Verdict SceneResult::verdict() const {
    Verdict worst = hasErrors() ? Verdict::Broken : Verdict::Passed;
    for (const FrameResult& frame : frames) worst = std::max(worst, frame.verdict);
    return worst;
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

std::vector<Origin> SuiteResult::otherOrigins() const {
    std::vector<Origin> others;
    for (const SceneResult& scene : scenes) {
        for (const FrameResult& frame : scene.frames) {
            const Origin& made = frame.goldenOrigin;
            if (made.known() && made != origin && std::ranges::count(others, made) == 0) others.push_back(made);
        }
    }
    return others;
}

}  // namespace wavereel
