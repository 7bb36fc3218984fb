#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "regression/report/results.hpp"

// A summary for a CI job's page or a comment. Every name and message is a code span that starts no line, so none
// can become a link, a picture, a mention, HTML or one of GitLab's quick actions.

namespace wavereel {

/// In bytes. A comment on GitHub, which is the smallest place for a summary, holds 65,536 characters.
constexpr size_t longestMarkdown = 60'000;

/// The totals, and as many failures as fit, the worst first.
std::string toMarkdown(const SuiteResult& suite);

/// For a run that ended with these messages, one a line.
std::string markdownWithoutVerdict(std::string_view messages);

}  // namespace wavereel
