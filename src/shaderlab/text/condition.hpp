#pragma once

#include <cstdint>

#include "shaderlab/text/tokens.hpp"

namespace wavereel::shaderlab {

/// How tightly a binary operator of C binds, from 1 up; 0 for any other token.
int precedenceOf(const Token& token);

/// The value of an integer expression as `#if` reads it, after macros are expanded. A name counts as 0, and so does
/// an operand that an empty macro has left out. Throws InputError.
int64_t evaluateCondition(TokenSpan tokens);

}  // namespace wavereel::shaderlab
