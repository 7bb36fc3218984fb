#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "job/request.hpp"
#include "render/options.hpp"

// Each command prints its results and returns its exit status, or throws InputError or MachineError.

namespace wavereel {

/// The arguments of `render`. Those that have a notation of their own are still as typed, or empty if not given.
struct RenderCommand {
    RenderRequest request;
    std::optional<std::string> frames;
    std::optional<std::string> sheet;
    std::optional<std::string> size;
    std::optional<std::string> sweep;
    std::optional<std::string> view;
    std::optional<std::string> shard;
    std::string device = "auto";
    std::string raster = "auto";
    bool frusta = false;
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

/// "auto", "hardware" or "compute". Throws InputError.
Raster parseRaster(const std::string& name);

}  // namespace wavereel
