#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Each command prints its results and returns its exit status, or throws InputError or MachineError.

namespace wavereel {

/// The arguments of `render` as typed; an option that was not given is empty.
struct RenderCommand {
    std::vector<std::string> files;
    std::string output;

    std::optional<std::string> frames;
    std::optional<double> time;
    std::optional<std::string> sheet;

    std::optional<std::string> size;
    std::optional<std::string> fps;
    std::optional<double> duration;
    std::optional<int> samples;
    std::vector<std::string> sets;
    std::optional<std::string> sweep;
    std::string mesh;
    std::optional<std::string> view;
    bool frusta = false;

    std::string codec;
    std::optional<double> crf;
    std::string preset;
    std::optional<int64_t> segment;
    std::optional<int> encoderThreads;

    std::string device = "auto";
    std::string raster = "auto";
    std::optional<std::string> shard;
    std::optional<int> workers;
    bool fresh = false;
    bool prune = false;
    bool watch = false;

    bool json = false;
    bool stats = false;
    bool quiet = false;
};

struct CheckCommand {
    std::vector<std::string> files;
    std::vector<std::string> sets;
    std::string mesh;
    bool quiet = false;
};

int runRender(const RenderCommand& command);
int runCheck(const CheckCommand& command);
int runDevices();
int runSchema();
int runNew(const std::filesystem::path& file);

/// Reads the arguments and runs the command that they name.
int runCommandLine(int argc, const char* const* argv);

enum class Raster;

/// "auto", "hardware" or "compute". Throws InputError.
Raster parseRaster(const std::string& name);

}  // namespace wavereel
