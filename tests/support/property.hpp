#pragma once

#include <sstream>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace wavereel::test {

/// Runs with a fixed seed, so that a failure comes back.
template <class Property>
void checkProperty(int cases, Property property) {
    const rc::detail::TestParams settings{.seed = 1, .maxSuccess = cases};
    const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), settings);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace wavereel::test
