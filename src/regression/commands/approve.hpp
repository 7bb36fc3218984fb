#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "regression/report/results.hpp"

namespace wavereel {

struct ApproveRequest {
    std::filesystem::path report;     ///< A report's folder, or its page.
    std::vector<std::string> scenes;  ///< Each a path, or a name without folder and extension. Empty for all.
    bool passedToo = false;           ///< Otherwise a golden that passed stays, and history is spared a new file.
};

struct Approval {
    std::vector<std::filesystem::path> written;  ///< From the working folder.
    std::vector<SkippedFile> skipped;            ///< Scenes that have nothing to approve.
};

/// Makes a report's frames the goldens. The report may come from anywhere: all that is written are pictures at
/// `goldenPath`s of scenes that exist, inside `checkoutAround` the working folder, wherever links lead.
/// Throws InputError before writing anything if some part cannot be approved.
Approval approve(const ApproveRequest& request);

}  // namespace wavereel
