#pragma once

#include <string>

#include "regression/report/results.hpp"

namespace wavereel {

/// JUnit XML: a suite for each scene and a case for each frame. A changed or missing golden is a `failure`; a broken
/// scene or golden is an `error`.
std::string toJunit(const SuiteResult& suite);

}  // namespace wavereel
