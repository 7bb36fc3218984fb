#include "shaderlab/text/condition.hpp"

#include <cstdlib>

namespace wavereel::shaderlab {
namespace {

int64_t applyOperator(const Token& op, int64_t left, int64_t right) {
    // Unsigned, so that overflow wraps.
    const auto a = static_cast<uint64_t>(left);
    const auto b = static_cast<uint64_t>(right);
    if (op.is("||")) return left != 0 || right != 0;
    if (op.is("&&")) return left != 0 && right != 0;
    if (op.is("|")) return left | right;
    if (op.is("^")) return left ^ right;
    if (op.is("&")) return left & right;
    if (op.is("==")) return left == right;
    if (op.is("!=")) return left != right;
    if (op.is("<")) return left < right;
    if (op.is(">")) return left > right;
    if (op.is("<=")) return left <= right;
    if (op.is(">=")) return left >= right;
    if (op.is("<<")) return static_cast<int64_t>(a << (b & 63));
    if (op.is(">>")) return left >> (b & 63);
    if (op.is("+")) return static_cast<int64_t>(a + b);
    if (op.is("-")) return static_cast<int64_t>(a - b);
    if (op.is("*")) return static_cast<int64_t>(a * b);
    if (right == 0) return 0;
    if (right == -1) return op.is("/") ? static_cast<int64_t>(0 - a) : 0;
    return op.is("/") ? left / right : left % right;
}

class ConditionReader {
public:
    explicit ConditionReader(TokenSpan tokens) : in_(tokens) {}

    int64_t whole() {
        const int64_t value = choice();
        if (!in_.done()) in_.expected("the end of the condition");
        return value;
    }

private:
    int64_t choice() {
        const Nesting nesting(depth_, in_.peek());
        const int64_t condition = binary(1);
        if (!in_.accept("?")) return condition;
        const int64_t ifTrue = choice();
        in_.expect(":");
        const int64_t ifFalse = choice();
        return condition != 0 ? ifTrue : ifFalse;
    }

    int64_t binary(int lowest) {
        int64_t value = operand();
        for (int level = 0; (level = precedenceOf(in_.peek())) >= lowest;) {
            const Token& op = in_.next();
            value = applyOperator(op, value, binary(level + 1));
        }
        return value;
    }

    int64_t operand() {
        const Nesting nesting(depth_, in_.peek());
        if (in_.accept("!")) return operand() == 0;
        if (in_.accept("~")) return ~operand();
        if (in_.accept("+")) return operand();
        if (in_.accept("-")) return static_cast<int64_t>(0 - static_cast<uint64_t>(operand()));
        if (in_.accept("(")) {
            const int64_t value = choice();
            in_.expect(")");
            return value;
        }
        if (in_.peek().kind == TokenKind::Number) return std::strtoll(in_.next().text.c_str(), nullptr, 0);
        if (in_.peek().isName()) return in_.next().is("true");
        return 0;
    }

    Cursor in_;
    int depth_ = 0;
};

}  // namespace

int precedenceOf(const Token& token) {
    constexpr std::string_view levels[] = {"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    if (token.kind != TokenKind::Symbol) return 0;
    for (size_t level = 0; level < std::size(levels); ++level) {
        if (isAmong(token.text, levels[level])) return static_cast<int>(level) + 1;
    }
    return 0;
}

int64_t evaluateCondition(TokenSpan tokens) {
    return ConditionReader(tokens).whole();
}

}  // namespace wavereel::shaderlab
