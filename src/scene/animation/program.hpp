#pragma once

#include <bitset>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "scene/animation/animated.hpp"
#include "scene/animation/operations.hpp"
#include "scene/animation/range.hpp"

namespace wavereel {

/// An expression as steps of a stack machine, pushed in postfix order. Once built it is only read.
class Program {
public:
    static constexpr int deepestStack = 64;

    /// These throw InputError past `deepestStack`.
    void pushValue(const AnimatedNumber& value);
    void pushTime();
    void pushCopy();

    /// What a plotted function is a function of. It is 0 unless `run` is given its values.
    void pushVariable();

    /// An operation on constants is done now.
    void pushOperation(const Operation& operation);

    const Curve::Traits& traits() const { return traits_; }

    /// The value that is the whole program, if one is.
    const AnimatedNumber* onlyValue() const;

    double run(Instant instant) const;

    /// As in `Curve`.
    uint64_t pieceAt(Instant instant) const;

    /// For `first.copy` and the copies after it, each with its own value of the variable. What depends on neither is
    /// worked out once.
    void run(Instant first, std::span<double> results, std::span<const double> variable = {}) const;

private:
    enum class Source { Value, Time, Copy, Variable, Operation };

    struct Step {
        Source source = Source::Value;
        AnimatedNumber value;
        const Operation* operation = nullptr;
        bool mayJump = false;
    };

    void push(Step step);

    /// Calls `notice(step, arguments)` before each step that may jump.
    template <class Notice>
    double runNoticing(Instant instant, Notice notice) const;

    std::vector<Step> steps_;
    Curve::Traits traits_;
    std::bitset<deepestStack> usesTime_;  ///< For each place on the stack, while steps are pushed.
    int depth_ = 0;
    int deepest_ = 0;
};

/// What an expression's failure is blamed on.
struct ExpressionOrigin {
    SourceLocation where;
    std::string quotedText;
};

/// The program's values, held inside the range.
AnimatedNumber animate(std::shared_ptr<const Program> program, Range range, ExpressionOrigin origin);

}  // namespace wavereel
