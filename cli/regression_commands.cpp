// `test`, `merge`, `approve` and `diff`.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "commands.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "regression/report/markdown.hpp"
#include "regression/report/report.hpp"
#include "regression/report/report_json.hpp"
#include "restart.hpp"
#include "restart_memory.hpp"

namespace wavereel {
namespace {

/// `printOutput`, or `printMessage` when the output is JSON or Markdown.
using Print = void (*)(std::string_view);

/// One word for a POSIX shell, which a command will not take for an option.
std::string pathAsWord(const std::filesystem::path& path) {
    std::string text = (path.string().starts_with('-') ? "./" : "") + path.string();
    if (lowercase(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_./-") == std::string::npos) return text;
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
    return word + '\'';
}

void printSceneResult(Print print, const SceneResult& scene) {
    for (const Diagnostic& diagnostic : scene.diagnostics) printDiagnostic(diagnostic);
    printMessage(scene.reported.text);
    print(fmt::format("{:8} {}\n", toString(scene.verdict()), scene.file.string()));
    for (const FrameResult& frame : scene.frames) {
        if (frame.verdict != Verdict::Passed) print(fmt::format("{:8} frame {}: {}\n", "", frame.frame, frame.message));
    }
    flushOutput();
}

void printSuiteSummary(Print print, const SuiteResult& suite) {
    for (const auto& [file, reason] : suite.skipped)
        print(fmt::format("{:8} {}: {}\n", "skipped", file.string(), reason));
    for (const auto& golden : suite.unusedGoldens) print(fmt::format("{:8} {}\n", "unused", golden.string()));
    print(fmt::format("\n{} passed", counted(suite.count(Verdict::Passed), "frame")));
    for (const Verdict verdict : {Verdict::Changed, Verdict::Missing, Verdict::Broken}) {
        if (const int count = suite.count(verdict); count > 0) print(fmt::format(", {} {}", count, toString(verdict)));
    }
    std::string devices;
    for (const auto& [device, driver] : suite.origins()) {
        devices += fmt::format("{}{} ({})", devices.empty() ? "" : ", ", device, driver);
    }
    print(fmt::format(" in {:.1f} s on {}\n", suite.seconds, devices));
    if (suite.shard) print(fmt::format("This is shard {}/{}\n", suite.shard->shard.number, suite.shard->shard.count));
    for (const auto& [device, driver] : suite.otherOrigins()) {
        print(fmt::format("Compared with goldens from {} ({})\n", device, driver));
    }
}

void printNextStep(Print print, const SuiteResult& suite, const std::filesystem::path& report) {
    const bool approvable = suite.count(Verdict::Changed) + suite.count(Verdict::Missing) > 0;
    if (!report.empty()) print(fmt::format("Report: {}\n", (report / reportPageName).string()));
    if (approvable && report.empty()) print("To see and approve the new frames, add --report DIR\n");
    if (approvable && !report.empty())
        print(fmt::format("If they are right: wavereel approve {}\n", pathAsWord(report)));
}

/// Prints what `run` finds, and returns the exit status.
int runAndTell(ResultForm form, const std::filesystem::path& report, const std::function<SuiteOutcome(Print)>& run) {
    if (form.json && form.markdown) throw InputError("--json and --markdown both print on standard output; give one");
    const Print print = form.json || form.markdown ? printMessage : printOutput;
    SuiteOutcome outcome;
    try {
        outcome = run(print);
    } catch (const std::exception& failure) {
        if (form.markdown) printOutput(markdownWithoutVerdict(failure.what()));
        throw;
    }
    const auto& [suite, portable] = outcome;
    printSuiteSummary(print, suite);
    printNextStep(print, suite, report);
    if (form.json) printOutput(toJson(portable));
    if (form.markdown) printOutput(toMarkdown(portable));
    if (suite.verdict() == Verdict::Broken) return exit_status::badInput;
    return suite.verdict() == Verdict::Passed ? exit_status::done : exit_status::picturesDiffer;
}

void restartAfterTimeouts(SceneTimeout& timeout) {
    Restart restart;
    if (const std::string state = restart.takeState(); !state.empty()) timeout.earlier = unpacked<SuiteMemory>(state);
    timeout.expired = [restart](const SuiteMemory& memory) { restart.again(packed(memory)); };
}

Region parseIgnoredRegion(std::string_view text) {
    std::array<int, 4> numbers{};
    std::string_view rest = text;
    for (int& number : numbers) number = numberFrom<int>(trimmed(takeField(rest, ','))).value_or(-1);
    const auto [x, y, width, height] = numbers;
    if (std::ranges::count(text, ',') != 3 || x < 0 || y < 0 || width < 1 || height < 1) {
        throw InputError(fmt::format("--ignore takes X,Y,WIDTH,HEIGHT in pixels, such as 0,0,64,16; got \"{}\"", text));
    }
    return {x, y, width, height};
}

void printFrameDifference(std::string_view label, const FrameDifference& difference) {
    std::string files = difference.fileA;
    if (difference.fileB != files && !difference.fileB.empty()) files += (files.empty() ? "" : ", ") + difference.fileB;
    printOutput(fmt::format("{}: frame {}{}: {}\n", label, difference.frame, files.empty() ? "" : " (" + files + ")",
                            describe(difference.comparison)));
}

void printDiff(const DiffResult& diff) {
    const std::string_view verdict = diff.passed() ? "same" : "different";
    if (diff.framesA == 1 && diff.framesB == 1) {
        printOutput(fmt::format("{}: {}\n", verdict, describe(diff.worst.comparison)));
        return;
    }
    const int64_t compared = std::min(diff.framesA, diff.framesB);
    printOutput(fmt::format("{}: {} of {} changed\n", verdict, diff.failedFrames, counted(compared, "frame")));
    if (diff.framesA != diff.framesB) {
        printOutput(
            fmt::format("lengths: {} and {} frames, so only one has frame {}\n", diff.framesA, diff.framesB, compared));
    }
    if (diff.firstFailed) printFrameDifference("first", *diff.firstFailed);
    if (!diff.worst.comparison.identical()) printFrameDifference("worst", diff.worst);
}

}  // namespace

int runTest(const TestCommand& command) {
    SuiteRequest request = command.suite;
    discardEarlierResults(request);
    return runAndTell(command.form, request.results.report, [&](Print print) {
        request.renderer.raster = parseRaster(command.raster);
        if (command.shard) request.shard = parseShard(*command.shard);
        checkTimeout(request.timeout.seconds);
        if (request.timeout.seconds) restartAfterTimeouts(request.timeout);
        return runSuite(request, [&](const SceneResult& scene) { printSceneResult(print, scene); });
    });
}

int runMerge(const MergeCommand& command) {
    discardEarlierResults(command.request);
    return runAndTell(command.form, command.request.results.report, [&](Print print) {
        const SuiteResult suite = mergeReports(command.request);
        for (const SceneResult& scene : suite.scenes) printSceneResult(print, scene);
        return SuiteOutcome{.local = suite, .portable = suite};
    });
}

int runApprove(const ApproveRequest& request) {
    const Approval approval = approve(request);
    for (const auto& [scene, why] : approval.skipped) printDiagnostic({Severity::Warning, {scene.string()}, why});
    for (const auto& golden : approval.written) printOutput(fmt::format("wrote {}\n", golden.string()));
    printOutput(fmt::format("{} approved\n", counted(std::ssize(approval.written), "golden")));
    return exit_status::done;
}

int runDiff(const DiffCommand& command) {
    DiffRequest request = command.request;
    CompareOptions& options = request.options;
    if (!std::isfinite(options.tolerance) || options.tolerance < 0) {
        throw InputError(fmt::format("--tolerance takes a number from 0 up; got {}", options.tolerance));
    }
    if (command.exact) options.tolerance = 0;
    for (const std::string& region : command.ignore) options.ignore.push_back(parseIgnoredRegion(region));

    const DiffResult diff = diffFrames(request);
    if (diff.fpsA && diff.fpsB && diff.fpsA != diff.fpsB && diff.framesA > 1) {
        printMessage(
            fmt::format("note: the videos play at {:.5g} and {:.5g} frames a second; frames are paired in order\n",
                        diff.fpsA->value(), diff.fpsB->value()));
    }
    if (command.json) {
        printOutput(toJson(diff));
    } else {
        printDiff(diff);
    }
    return diff.passed() ? exit_status::done : exit_status::picturesDiffer;
}

}  // namespace wavereel
