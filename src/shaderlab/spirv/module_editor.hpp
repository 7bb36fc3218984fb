#pragma once

#include <map>

#include "shaderlab/spirv/instructions.hpp"

namespace wavereel::shaderlab {

using Code = std::vector<Instruction>;

/// A well-formed module, taken apart to be changed and added to.
class ModuleEditor {
public:
    explicit ModuleEditor(std::span<const uint32_t> module);

    /// The module as it now stands.
    std::vector<uint32_t> words() const;

    uint32_t newId() { return header_[spirvBoundWord]++; }
    Code::iterator entryPoint();

    /// Appends an instruction that has a result, which is returned.
    uint32_t emit(Code& code, spv::Op op, uint32_t resultType, std::vector<uint32_t> operands);

    /// Defines it if it is new: a module may define a type only once.
    uint32_t type(spv::Op op, std::vector<uint32_t> operands);
    uint32_t voidType() { return type(spv::OpTypeVoid, {}); }
    uint32_t boolType() { return type(spv::OpTypeBool, {}); }
    uint32_t uintType() { return type(spv::OpTypeInt, {32, 0}); }

    uint32_t constant(uint32_t value);

    /// A global one, which the entry point may use.
    uint32_t variable(uint32_t pointee, std::vector<uint32_t> storageAndValue);

    /// Opens one without parameters or a result, and its first block.
    uint32_t beginFunction(Code& code);

    /// Appends code that stores 1 in a storage buffer of a program's own set, which this declares, if a value is true.
    void storeIf(Code& code, uint32_t condition, uint32_t binding);

    void annotate(Instruction annotation);
    void decorate(uint32_t id, spv::Decoration kind, const std::vector<uint32_t>& operands = {});

    Code globals;  ///< All that comes before the first function.
    Code functions;

private:
    std::vector<uint32_t> header_;
    std::map<uint32_t, uint32_t> constants_;
};

inline void endFunction(Code& code) {
    code.insert(code.end(), {{spv::OpReturn, {}}, {spv::OpFunctionEnd, {}}});
}

}  // namespace wavereel::shaderlab
