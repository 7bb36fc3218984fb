#pragma once

#include <string_view>

#include "shaderlab/spirv/module_editor.hpp"

// Joining a kernel and a stage's function into one SPIR-V module.

namespace wavereel {

/// The kernel's function whose place the stage takes.
constexpr std::string_view stageFunctionName = "runStage";

void giveLinkage(shaderlab::ModuleEditor& module, uint32_t function, std::string_view name, spv::LinkageType linkage);

bool isValidLibrary(const std::vector<uint32_t>& library);

/// `library` may import any function that `kernel` has under that name in its source.
std::vector<uint32_t> linkKernel(std::string_view kernel, std::vector<uint32_t> library);

}  // namespace wavereel
