#include <fmt/format.h>

#include "assets/asset_cache.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "film/reel.hpp"
#include "render/frame_plan.hpp"
#include "render/renderer.hpp"
#include "shaderlab/graph/graph_shader.hpp"

namespace wavereel {
namespace {

/// Prints the file's warnings and returns what it holds. Throws InputError.
std::string checkFile(const std::string& file, const CheckCommand& command, AssetCache& assets) {
    InputFiles inputs;
    Diagnostics warnings;
    const std::optional<Size> size = command.size ? std::optional(parseSize(*command.size)) : std::nullopt;
    const Reel reel(file,
                    {.sets = command.sets,
                     .size = size,
                     .mesh = command.mesh,
                     .use = command.use,
                     .strict = true,
                     .decodesVideos = true},
                    assets, inputs, warnings);
    for (const Diagnostic& warning : warnings.all()) {
        if (!command.quiet || warning.severity != Severity::Note) printDiagnostic(warning);
    }

    // An expression can have a value at one time and none at another.
    const int64_t frames = reel.frameCount();
    for (const int64_t frame : {int64_t{0}, frames / 2, frames - 1})
        checkFrame(reel.plan(frameTime(frame, reel.fps())));

    std::string text = fmt::format("{}: ok, {}x{}, {} at {:.5g} frames/s\n", file, reel.size().width,
                                   reel.size().height, counted(frames, "frame"), reel.fps().value());
    if (!reel.isFilm() && !command.quiet) text += reel.describeModels();
    return text;
}

/// It comes before the check, since mistakes name its lines.
void emitGraph(const std::string& file) {
    if (!shaderlab::isGraphFile(file)) throw InputError("--emit is for .shadergraph files");
    InputFiles inputs;
    Diagnostics repeated;
    printOutput(shaderlab::graph::translateGraph(file, inputs, repeated).text);
    flushOutput();
}

}  // namespace

int runCheck(const CheckCommand& command) {
    AssetCache assets;
    int status = exit_status::done;
    for (const std::string& file : command.files) {
        try {
            if (command.emit) emitGraph(file);
            const std::string contents = checkFile(file, command, assets);
            if (!command.quiet && !command.emit) printOutput(contents);
            flushOutput();
        } catch (const InputError& failure) {
            Diagnostics placed;
            placed.add(failure, {file});
            for (const Diagnostic& diagnostic : placed.all()) printDiagnostic(diagnostic);
            status = exit_status::badInput;
        }
    }
    return status;
}

}  // namespace wavereel
