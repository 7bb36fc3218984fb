#pragma once

#include <string>
#include <vector>

#include "scene/animation/operations.hpp"

namespace wavereel {

/// One step of an expression in postfix order: an operation, else a name, else a number.
struct Term {
    const Operation* operation = nullptr;
    std::string name;
    double number = 0;
};

/// The terms leave exactly one value. Any name is accepted, with dots too. Throws InputError, with no location.
std::vector<Term> parseExpression(const std::string& text);

}  // namespace wavereel
