#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "job/request.hpp"
#include "regression/commands/approve.hpp"
#include "regression/commands/diff.hpp"
#include "regression/commands/merge.hpp"
#include "regression/commands/suite.hpp"

// Each command prints its results and returns its exit status, or throws InputError or MachineError.

namespace wavereel {

/// What the program's exit status means. A signal gives 128 + its number.
namespace exit_status {
constexpr int done = 0;
constexpr int picturesDiffer = 1;
constexpr int badInput = 2;
constexpr int machineFailed = 3;
constexpr int timedOut = 4;
}  // namespace exit_status

/// The arguments of `render`. Those that have a notation of their own are still as typed, or empty if not given.
struct RenderCommand {
    RenderRequest request;
    std::optional<std::string> frames;
    std::optional<std::string> time;
    std::optional<std::string> sheet;
    std::optional<std::string> passes;
    std::optional<std::string> size;
    std::optional<std::string> sweep;
    std::optional<std::string> view;
    std::optional<std::string> shard;
    std::string device = "auto";
    std::string raster = "auto";
    std::optional<int> split;
    bool frusta = false;
    bool watch = false;

    std::string progress = "auto";
    bool json = false;
    bool stats = false;
    bool quiet = false;
};

struct CheckCommand {
    std::vector<std::string> files;
    std::vector<std::string> sets;
    std::optional<std::string> size;
    std::string mesh;
    std::optional<ShaderUse> use;
    bool emit = false;
    bool quiet = false;
};

struct ImportCommand {
    std::string scene;
    std::string output;  ///< Empty for the scene's name, in the working folder.
};

/// What `test` or `merge` prints on standard output, in place of its lines for people.
struct ResultForm {
    bool json = false;
    bool markdown = false;
};

struct TestCommand {
    SuiteRequest suite;
    std::optional<std::string> shard;
    std::string raster = "auto";
    ResultForm form;
};

struct MergeCommand {
    MergeRequest request;
    ResultForm form;
};

struct DiffCommand {
    DiffRequest request;
    bool exact = false;
    std::vector<std::string> ignore;  ///< Each "X,Y,WIDTH,HEIGHT".
    bool json = false;
};

int runRender(const RenderCommand& command);
int runCheck(const CheckCommand& command);
int runTest(const TestCommand& command);
int runMerge(const MergeCommand& command);
int runApprove(const ApproveRequest& request);
int runDiff(const DiffCommand& command);
int runDevices();
int runSchema();
int runNew(const std::filesystem::path& file);
int runImport(const ImportCommand& command);

/// What `render --json` prints for a command that is refused before it has any jobs.
void printRefusal(const InputError& failure);

/// Throws InputError unless the seconds are fit for `--timeout`.
void checkTimeout(std::optional<double> seconds);

/// Reads the arguments and runs the command that they name.
int runCommandLine(int argc, const char* const* argv);

/// "auto", "hardware" or "compute". Throws InputError.
Raster parseRaster(const std::string& name);

}  // namespace wavereel
