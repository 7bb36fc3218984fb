#pragma once

#include "shaderlab/program.hpp"

namespace wavereel::shaderlab {

/// Makes the compiler's output legal and repeatable: inlined, with no variable left undefined, every index kept in
/// bounds, and a position that is the same in every pass. Throws CompileError if the result is not valid.
std::vector<uint32_t> finishModule(const std::vector<uint32_t>& compiled);

/// Reads the uniform block and the inputs of a finished module.
Stage reflectStage(std::vector<uint32_t> spirv);

/// Of the library behind `finishModule`.
std::string finisherVersion();

}  // namespace wavereel::shaderlab
