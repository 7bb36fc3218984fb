#pragma once

#include "render/plan/panel_plan.hpp"

namespace wavereel {

/// About how much of the host's memory a software device takes to draw such frames.
int64_t softwareBytesOf(const std::vector<PanelPlan>& panels);

}  // namespace wavereel
