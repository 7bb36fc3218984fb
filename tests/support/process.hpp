#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "support/temp_folder.hpp"

namespace wavereel::test {

struct Outcome {
    int status = 0;  ///< As a shell shows it: 128 + the signal for a process that was killed.
    std::string out;
    std::string err;
};

/// A running program with no standard input. It is killed if nobody waits for it.
class Process {
public:
    /// `environment` holds "NAME=VALUE" entries to add to ours. No shell reads any of this.
    Process(const std::vector<std::string>& command, const std::filesystem::path& folder,
            const std::vector<std::string>& environment = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    void signal(int number) const;
    Outcome wait();

private:
    TempFolder streams_;
    pid_t id_ = 0;
};

/// The built `wavereel`.
std::filesystem::path programPath();

/// The root of the checkout.
std::filesystem::path sourcePath();

/// Runs the built `wavereel` in `folder` to its end.
Outcome runWavereel(std::vector<std::string> arguments, const std::filesystem::path& folder,
                    const std::vector<std::string>& environment = {});

}  // namespace wavereel::test
