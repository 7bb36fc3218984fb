#pragma once

#include <memory>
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

/// Turns text into terms. It is costly to make, and for one thread.
class ExpressionParser {
public:
    ExpressionParser();
    ~ExpressionParser();
    ExpressionParser(const ExpressionParser&) = delete;
    ExpressionParser& operator=(const ExpressionParser&) = delete;

    /// The terms leave exactly one value. Any name is accepted. Throws InputError, with no location.
    std::vector<Term> parse(const std::string& text);

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace wavereel
