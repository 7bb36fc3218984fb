#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/rational.hpp"

namespace wavereel {

/// What can be wrong with a frame or a segment that an earlier run should have left. Each completes "frames 0-9 are".
namespace flaw {
constexpr const char* missing = "missing";
constexpr const char* damaged = "damaged or edited";
constexpr const char* otherContent = "stale: the scene, one of its files or an option has changed since";
constexpr const char* otherProgram = "from another build of the program, or from a run with other options";
constexpr const char* otherDevice = "from a device that --device does not match";
}  // namespace flaw

/// The frames that `--join` lacks, by what is wrong with them.
class Shortfall {
public:
    /// Frames must come in rising order.
    void add(FrameRange frames, const std::string& flaw);

    bool empty() const { return byFlaw_.empty(); }

    /// A line for each flaw, and then the notes.
    InputError error(const std::filesystem::path& output, const std::vector<std::string>& notes = {}) const;

private:
    std::vector<std::pair<std::string, std::vector<FrameRange>>> byFlaw_;
};

}  // namespace wavereel
