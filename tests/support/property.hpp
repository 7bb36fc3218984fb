#pragma once

#include <sstream>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace wavereel::test {

/// Tries a RapidCheck property on the same cases at every run.
template <class Property>
testing::AssertionResult holdsForSeededCases(const Property& property, int cases = 1000) {
    const rc::detail::TestResult result = rc::detail::checkTestable(
        property, rc::detail::TestMetadata(), rc::detail::TestParams{.seed = 1, .maxSuccess = cases, .maxSize = 200});
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    return testing::AssertionResult(result.is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace wavereel::test
