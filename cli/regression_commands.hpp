#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "regression/commands/approve.hpp"
#include "regression/commands/suite.hpp"

// Each command prints its results and returns its exit status, or throws InputError or MachineError.

namespace wavereel {

struct TestCommand {
    SuiteRequest suite;
    std::string raster = "auto";
    bool json = false;
};

struct DiffCommand {
    std::filesystem::path a;
    std::filesystem::path b;
    std::filesystem::path output;  ///< The worst frame's heat map; empty for none.
    bool exact = false;
    double tolerance = 1;
    std::vector<std::string> ignore;  ///< Each "X,Y,WIDTH,HEIGHT".
    bool json = false;
};

int runTest(const TestCommand& command);
int runApprove(const ApproveRequest& request);
int runDiff(const DiffCommand& command);

}  // namespace wavereel
