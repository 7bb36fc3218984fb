#pragma once

#include <array>
#include <string>

#include <spirv/unified1/GLSL.std.450.h>

#include "gpu/spirv_module.hpp"
#include "shaderlab/spirv/module_editor.hpp"

namespace wavereel {

/// What it takes to rewrite a user's stage so that it calls functions of ours, which are linked in afterwards.
/// Their declarations are added to `functions`, and must come before every definition.
class ImportingEditor : protected shaderlab::ModuleEditor {
protected:
    explicit ImportingEditor(std::string_view stage) : ModuleEditor(shaderlab::wordsOf(stage)), original(stage) {}

    uint32_t floatType() { return type(spv::OpTypeFloat, {32}); }

    uint32_t vectorOf(uint32_t scalar, uint32_t width) {
        return width == 1 ? scalar : type(spv::OpTypeVector, {scalar, width});
    }

    /// `arguments` pairs each type with a value.
    uint32_t call(shaderlab::Code& code, const std::string& name, uint32_t resultType,
                  const std::vector<std::pair<uint32_t, uint32_t>>& arguments);

    uint32_t callGlsl(shaderlab::Code& code, uint32_t resultType, GLSLstd450 function, uint32_t argument);

    /// A scalar or vector with another number of components. Those that it gains mean nothing.
    uint32_t resized(shaderlab::Code& code, uint32_t value, uint32_t scalar, uint32_t from, uint32_t to);

    /// The number of components in a lookup's gradients.
    uint32_t gradientWidthOf(const shaderlab::Instruction& sample) const;

    /// Turns a lookup that finds its own gradients into one that is given them.
    void giveGradients(shaderlab::Code& code, shaderlab::Instruction& sample, std::array<uint32_t, 2> gradients);

    const gpu::SpirvModule original;

private:
    std::map<std::string, uint32_t> imports_;
};

}  // namespace wavereel
