#include "scene/animation/program.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "scene/animation/integrator.hpp"

namespace wavereel {
namespace {

class ExpressionCurve final : public Curve {
public:
    ExpressionCurve(std::shared_ptr<const Program> program, Range range, ExpressionOrigin origin)
        : Curve(program->traits()), program_(std::move(program)), range_(range), origin_(std::move(origin)) {}

    double at(Instant instant) const override { return checked(program_->run(instant), instant); }

    void fill(Instant first, std::span<double> values) const override {
        program_->run(first, values);
        for (double& value : values) value = checked(value, {first.time, first.copy++});
    }

    double integral(Instant instant) const override { return integrator_.integrate(*this, instant); }

    uint64_t pieceAt(Instant instant) const override { return program_->pieceAt(instant); }

private:
    double checked(double value, Instant instant) const {
        if (range_.contains(value)) return value;
        if (std::isfinite(value)) return range_.clamp(value);
        // The first frame's shutter opens before time 0, where the likes of sqrt(t) have no value.
        if (instant.time < 0) return at({0, instant.copy});
        fail(instant);
    }

    [[noreturn]] void fail(Instant instant) const {
        const std::string time = traits().usesTime ? fmt::format(" at t = {}", instant.time) : "";
        const std::string copy = traits().usesCopy ? fmt::format(" for i = {}", instant.copy) : "";
        throw InputError(origin_.where, fmt::format("{} is not a finite number{}{}", origin_.quotedText, time, copy));
    }

    std::shared_ptr<const Program> program_;
    Range range_;
    ExpressionOrigin origin_;
    Integrator integrator_;
};

}  // namespace

void Program::push(Step step) {
    bool usesTime = step.source == Source::Time || step.value.usesTime();
    for (int argument = 0; step.operation != nullptr && argument < step.operation->arity; ++argument)
        usesTime |= usesTime_[--depth_];
    ++depth_;
    if (depth_ > deepestStack) throw InputError(fmt::format("it is nested more than {} deep", deepestStack));
    usesTime_[depth_ - 1] = usesTime;
    step.mayJump =
        step.operation != nullptr ? usesTime && step.operation->piece != nullptr : step.value.traits().mayJump;
    traits_.mayJump = traits_.mayJump || step.mayJump;
    deepest_ = std::max(deepest_, depth_);
    ++traits_.cost;
    steps_.push_back(std::move(step));
}

void Program::pushValue(const AnimatedNumber& value) {
    // Weighs a nested curve enough that the limit on cost also keeps the call stack shallow.
    constexpr int costOfNesting = 32;
    traits_.usesTime = traits_.usesTime || value.usesTime();
    traits_.usesCopy = traits_.usesCopy || value.usesCopy();
    if (!value.isConstant()) traits_.cost += costOfNesting + value.traits().cost;
    push({.value = value});
}

void Program::pushTime() {
    traits_.usesTime = true;
    push({.source = Source::Time});
}

void Program::pushCopy() {
    traits_.usesCopy = true;
    push({.source = Source::Copy});
}

void Program::pushVariable() {
    push({.source = Source::Variable});
}

void Program::pushOperation(const Operation& operation) {
    const std::span<const Step> last = std::span(steps_).last(operation.arity);
    const auto isConstant = [](const Step& step) { return step.source == Source::Value && step.value.isConstant(); };
    if (!std::ranges::all_of(last, isConstant)) return push({.source = Source::Operation, .operation = &operation});

    std::array<double, 3> arguments{};
    std::ranges::transform(last, arguments.begin(), [](const Step& step) { return step.value.exact({}); });
    operation.apply(arguments.data(), 1, 1);
    steps_.resize(steps_.size() - last.size());
    depth_ -= operation.arity;
    traits_.cost -= operation.arity;
    pushValue(arguments[0]);
}

const AnimatedNumber* Program::onlyValue() const {
    return steps_.size() == 1 && steps_[0].source == Source::Value ? &steps_[0].value : nullptr;
}

template <class Notice>
double Program::runNoticing(Instant instant, Notice notice) const {
    std::array<double, deepestStack> stack;
    double* top = stack.data();
    for (const Step& step : steps_) {
        if (step.operation != nullptr) top -= step.operation->arity;
        if (step.mayJump) notice(step, top);
        switch (step.source) {
            case Source::Value: *top = step.value.exact(instant); break;
            case Source::Time: *top = instant.time; break;
            case Source::Copy: *top = instant.copy; break;
            case Source::Variable: *top = 0; break;
            case Source::Operation: step.operation->apply(top, 1, 1); break;
        }
        ++top;
    }
    return top[-1];
}

double Program::run(Instant instant) const {
    return runNoticing(instant, [](const Step& /*step*/, const double* /*arguments*/) {});
}

uint64_t Program::pieceAt(Instant instant) const {
    uint64_t piece = 0;
    runNoticing(instant, [&](const Step& step, const double* arguments) {
        if (step.operation == nullptr) {
            piece = joinPieces(piece, step.value.pieceAt(instant));
            return;
        }
        std::array<double, 3> own{};
        std::copy_n(arguments, step.operation->arity, own.begin());
        step.operation->piece(own.data(), 1, 1);
        piece = joinPieces(piece, std::bit_cast<uint64_t>(own[0] + 0.0));  // Adding 0 turns -0 into 0.
    });
    return piece;
}

void Program::run(Instant first, std::span<double> results, std::span<const double> variable) const {
    // Each place on the stack is a column with a row for each copy. One that all copies share has only its first row.
    const size_t rows = results.size();
    if (rows == 0) return;
    std::vector<double> columns(rows * deepest_);
    std::array<bool, deepestStack> shared{};
    const auto column = [&](size_t place) { return std::span(columns).subspan(place * rows, rows); };
    const auto spread = [&](size_t place) {
        if (std::exchange(shared[place], false)) std::ranges::fill(column(place), double{column(place)[0]});
    };

    size_t top = 0;
    for (const Step& step : steps_) {
        if (step.source == Source::Operation) {
            const size_t end = top;
            top -= step.operation->arity;
            const bool allShared = std::all_of(shared.begin() + top, shared.begin() + end, std::identity());
            for (size_t place = top; place < end && !allShared; ++place) spread(place);
            step.operation->apply(column(top).data(), rows, allShared ? 1 : rows);
        } else if (step.source == Source::Copy) {
            std::iota(column(top).begin(), column(top).end(), first.copy);
            shared[top] = false;
        } else if (step.source == Source::Variable && !variable.empty()) {
            std::ranges::copy(variable.first(rows), column(top).begin());
            shared[top] = false;
        } else if (step.value.usesCopy()) {
            step.value.fill(first, column(top));
            shared[top] = false;
        } else {
            column(top)[0] = step.source == Source::Time ? first.time : step.value.exact(first);
            shared[top] = true;
        }
        ++top;
    }
    spread(0);
    std::ranges::copy(column(0), results.begin());
}

AnimatedNumber animate(std::shared_ptr<const Program> program, Range range, ExpressionOrigin origin) {
    // A bare param keeps its own curve, and with it the closed form of its integral.
    const bool unbounded = range.low <= -Range::largest && range.high >= Range::largest;
    if (unbounded && program->onlyValue() != nullptr) return *program->onlyValue();
    return AnimatedNumber(std::make_shared<ExpressionCurve>(std::move(program), range, std::move(origin)));
}

}  // namespace wavereel
