#pragma once

#include <span>

#include "core/files.hpp"
#include "job/job.hpp"

namespace wavereel {

/// Looks at what lies where loaded jobs will write, and fills in `Job::framesFound`. Each folder is listed once,
/// however many sequences share it.
/// Throws InputError if a job would replace an input, another output, or something that is not a file.
void surveyOutputs(std::span<Job> jobs, const InputFiles& inputs);

}  // namespace wavereel
