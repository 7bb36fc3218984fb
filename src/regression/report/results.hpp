#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/rational.hpp"
#include "job/segments.hpp"
#include "regression/comparison/comparison.hpp"
#include "regression/report/golden.hpp"

// What a run of the tests or a diff found, as plain data.

namespace wavereel {

/// From best to worst. `Broken` is a scene that cannot be drawn or a golden that cannot be read.
enum class Verdict { Passed, Missing, Changed, Broken };

/// "passed", "missing", "changed" or "broken".
std::string_view toString(Verdict verdict);

struct FrameResult {
    /// Paths from the report's folder; each empty if there is no such picture, or no report.
    struct Pictures {
        std::string rendered;
        std::string golden;
        std::string heatMap;
        // Where the new frame and the golden are EXR. Those above are PNG, and then only show these.
        std::string renderedLight;
        std::string goldenLight;
    };

    int64_t frame = 0;
    double time = 0;
    Size size;
    Verdict verdict = Verdict::Missing;
    std::string message;                   ///< Why, in one line.
    std::optional<Comparison> comparison;  ///< Of the golden, as `a`, with the new frame.
    Origin goldenOrigin;
    Pictures pictures;
    std::filesystem::path golden;  ///< Where it was sought. A report does not keep this.
};

struct SceneResult {
    /// All that a report keeps of the diagnostics.
    struct ReportedLog {
        std::string text;
        bool hasErrors = false;
    };

    std::filesystem::path file;
    std::vector<Diagnostic> diagnostics;  ///< With an error among them the scene is broken, and may lack frames.
    ReportedLog reported;                 ///< In their place, if the scene was read from a report.
    Origin origin;                        ///< What drew it.
    CompareOptions options;
    std::vector<FrameResult> frames;
    double seconds = 0;

    bool hasErrors() const;
    /// Its diagnostics, one a line.
    std::string log() const;
    /// The worst of its frames'.
    Verdict verdict() const;
};

/// A file that is not tested, or not approved.
struct SkippedFile {
    std::filesystem::path file;
    std::string reason;
};

/// Which part of a suite a run tested.
struct SuiteShard {
    Shard shard;
    std::string suite;  ///< The `suiteHash` of the scenes of all the shards.
};

/// Tells one list of scenes from another, in whatever order.
std::string suiteHash(std::vector<std::filesystem::path> scenes);

struct SuiteResult {
    Origin origin;  ///< Of a merged report, its first part's.
    std::optional<SuiteShard> shard;
    std::vector<std::string> filters;  ///< If there are any, only the scenes that match one were tested.
    std::vector<SceneResult> scenes;
    std::vector<SkippedFile> skipped;
    std::vector<std::filesystem::path> unusedGoldens;
    double seconds = 0;

    /// Frames with this verdict. A scene with errors counts as one broken frame more.
    int count(Verdict verdict) const;
    /// The worst of its scenes'.
    Verdict verdict() const;
    /// What drew the scenes, each once. Only a merged report has several.
    std::vector<Origin> origins() const;
    /// What made the goldens that their scene's device and driver did not, each once.
    std::vector<Origin> otherOrigins() const;
};

struct FrameDifference {
    int64_t frame = 0;  ///< Its place in both sequences, from 0.
    std::string fileA;  ///< Its name in a folder of frames; otherwise empty.
    std::string fileB;
    Comparison comparison;
};

struct DiffResult {
    int64_t framesA = 0;
    int64_t framesB = 0;
    std::optional<Rational> fpsA;  ///< Of a video. Rates are reported, not judged: containers round them.
    std::optional<Rational> fpsB;
    int64_t failedFrames = 0;  ///< Among those that both have.
    std::optional<FrameDifference> firstFailed;
    FrameDifference worst;  ///< Also when every frame passes.

    bool passed() const { return framesA == framesB && failedFrames == 0; }
};

}  // namespace wavereel
