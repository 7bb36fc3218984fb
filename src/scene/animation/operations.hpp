#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace wavereel {

/// An operator or function of expressions.
struct Operation {
    std::string_view name;
    int arity = 0;
    /// Works on `count` sets of arguments: argument k of set n is `columns[k * stride + n]`, and the result replaces
    /// the first.
    void (*apply)(double* columns, size_t stride, size_t count) = nullptr;
    /// Likewise, but gives a number that changes wherever the result jumps. Null if it never does.
    void (*piece)(double* columns, size_t stride, size_t count) = nullptr;
    bool defaultsToZero = false;  ///< A call may leave out the arguments after the first.
};

/// The functions that an expression may call.
std::span<const Operation> expressionFunctions();

/// An operator by its symbol; "negate" is the sign and "?:" the choice.
const Operation& expressionOperator(std::string_view symbol);

}  // namespace wavereel
