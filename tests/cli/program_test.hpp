#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/image.hpp"
#include "support/process.hpp"

namespace wavereel::test {

using Words = std::vector<std::string>;

/// What `render --json` prints.
struct Summary {
    std::string device;
    int64_t frames = 0;
    int64_t rendered = 0;
    int64_t reused = 0;
    std::string messages;  ///< Standard error.
};

/// Runs the shipped program in a folder of its own, which holds `ramp.json`: 64x48 pixels, 20 frames at 10 frames/s,
/// in which frame n is the grey `rampGrey(n)`. Commands are split at spaces.
class ProgramTest : public testing::Test {
protected:
    ProgramTest();

    static int rampGrey(int64_t frame) { return static_cast<int>(10 + 12 * (frame % 20)); }

    /// Hides every Vulkan driver.
    static Words noDriver();

    /// The whole command line, for a `Process`.
    static Words program(const std::string& command);

    Outcome run(const std::string& command, const Words& environment = {}) const;

    /// Runs `render ARGUMENTS --json`, which must succeed.
    Summary render(const std::string& arguments, const Words& environment = {}) const;

    void expectFailure(const std::string& command, int status, const std::string& message,
                       const Words& environment = {}) const;

    /// Everything in a folder, hidden files too, sorted.
    Words namesIn(const std::filesystem::path& subfolder = ".") const;

    Image picture(const std::filesystem::path& name) const;
    int greyOf(const std::filesystem::path& name) const { return picture(name).at(0, 0)[1]; }

    /// Decodes a video, and expects these frames of the ramp.
    void expectRamp(const std::filesystem::path& video, int64_t first, int64_t count) const;

    /// Polls, and gives up after a minute.
    static bool eventually(const std::function<bool()>& condition);

    const TempFolder folder;
};

}  // namespace wavereel::test
