#pragma once

#include <spirv/unified1/spirv.hpp>

#include "shaderlab/host/machine.hpp"

// What a step can do.

namespace wavereel::shaderlab::steps {

/// For an instruction whose operands are all values, in their own order; null for any other.
Step::Run ofInstruction(spv::Op op);

/// The same for one of the set GLSL.std.450.
Step::Run ofExtended(uint32_t instruction);

void copy(Machine& machine, const Step& step);

/// Matrices or vectors, over an inner dimension of `literal`.
void multiply(Machine& machine, const Step& step);

/// Operand 0 plus operand 1 times `literal`, if operand 1 is less than operand 2; else operand 0.
void index(Machine& machine, const Step& step);

/// Through the pointer in operand 0. The whole variable is operand 1 of a load, and the result of a store.
void load(Machine& machine, const Step& step);
void store(Machine& machine, const Step& step);

/// To the step `literal`, unless operands 0 and 1 differ.
void jump(Machine& machine, const Step& step);

void emit(Machine& machine, const Step& step);

/// Their operands are the image, the coordinates, the level and an offset in texels. The last two may be empty.
void sample(Machine& machine, const Step& step);
void fetch(Machine& machine, const Step& step);

}  // namespace wavereel::shaderlab::steps
