#pragma once

#include <string_view>

#include "shaderlab/spirv/module_editor.hpp"

// Joining a user's stage and code of ours into one SPIR-V module.

namespace wavereel {

/// The kernel's function whose place the stage takes.
constexpr std::string_view stageFunctionName = "runStage";

void giveLinkage(shaderlab::ModuleEditor& module, uint32_t function, std::string_view name, spv::LinkageType linkage);

bool isValidLibrary(const std::vector<uint32_t>& library);

/// `library` may import any function that `kernel` has under that name in its source.
std::vector<uint32_t> linkKernel(std::string_view kernel, std::vector<uint32_t> library);

/// `stage` may likewise import any function of `library`, a stage of ours whose `main` and variables are left out.
std::vector<uint32_t> linkLibrary(std::vector<uint32_t> stage, std::string_view library);

}  // namespace wavereel
