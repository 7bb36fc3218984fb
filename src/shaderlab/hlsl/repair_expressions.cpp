#include <fmt/format.h>

#include "shaderlab/hlsl/repairer.hpp"
#include "shaderlab/text/condition.hpp"

namespace wavereel::shaderlab {
namespace {

/// The compiler recurses once for each operation of a statement.
constexpr int maxOperations = 1000;
constexpr size_t maxRepeatedText = 4096;

bool isAssignment(const Token& token) {
    return token.kind == TokenKind::Symbol && isAmong(token.text, "= += -= *= /= %= &= |= ^= <<= >>=");
}

Type literalType(std::string_view text) {
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if (!hexadecimal && text.find_first_of(".eEfF") != text.npos) return {Base::Float};
    return {text.find_first_of("uU") != text.npos ? Base::Uint : Base::Int};
}

Type elementType(Type type) {
    if (type.arrays > 0) {
        --type.arrays;
        return type;
    }
    if (!type.isNumeric()) return {};
    return {type.base, type.isMatrix() ? type.width : 1};
}

}  // namespace

void Repairer::wrap(const Expression& value, std::string_view open, std::string_view close) {
    tokens_[value.first].text.insert(0, open);
    tokens_[value.last].text.append(close);
}

void Repairer::blank(const Expression& value) {
    for (size_t at = value.first; at <= value.last; ++at) tokens_[at].text.clear();
}

void Repairer::convert(const Expression& value, const Type& type) {
    wrap(value, fmt::format("(({})(", type.spelling()), "))");
}

std::string Repairer::textOf(const Expression& value) const {
    std::string text = spelled(TokenSpan(tokens_).subspan(value.first, value.last - value.first + 1));
    if (text.size() > maxRepeatedText) failAt(tokens_[value.first], "this expression is too long");
    return text;
}

Repairer::Expression Repairer::since(size_t first, Type type, bool constant, bool changeable) const {
    return {std::move(type), first, in_.position() - 1, constant, changeable};
}

Repairer::Expression Repairer::partOf(const Expression& whole, Type type) const {
    return since(whole.first, std::move(type), false, whole.changeable);
}

Repairer::Expression Repairer::expression() {
    const size_t first = in_.position();
    Expression value = assignment();
    while (in_.accept(",")) value = assignment();
    value.first = first;
    return value;
}

Repairer::Expression Repairer::assignment() {
    const Nesting nesting(depth_, in_.peek());
    Expression target = choice();
    if (!isAssignment(in_.peek())) return target;
    requireChangeable(target, in_.peek());
    const size_t opAt = in_.position();
    const std::string op = in_.next().text.substr(0, tokens_[opAt].text.size() - 1);
    const Expression value = assignment();
    if (op.empty()) return since(target.first, target.type);

    // Spelled out as `a = a op b`, because the compiler would convert b to a's type first.
    const std::string helper = operatorHelper(op, target, value);
    const bool narrows = target.type.isInteger() && value.type.base == Base::Float;
    if (!helper.empty() || narrows || !target.reading.empty()) {
        const std::string current = target.reading.empty() ? textOf(target) : target.reading;
        tokens_[opAt].text =
            helper.empty() ? fmt::format("= {} {} (", current, op) : fmt::format("= {}({},", helper, current);
        wrap(value, "", ")");
    }
    return since(target.first, target.type);
}

Repairer::Expression Repairer::choice() {
    Expression test = binary(1);
    if (!in_.peek().is("?")) return test;
    requireNumber(test, in_.next());
    const Expression ifTrue = expression();
    in_.expect(":");
    const Expression ifFalse = assignment();
    requireAlike(ifTrue, ifFalse);
    if (!ifTrue.type.isNumeric()) return since(test.first, ifTrue.type);

    Type type = commonType(ifTrue.type, ifFalse.type);
    if (test.type.isVector()) type = commonType(type, test.type.with(Base::Bool));
    if (type.isVector() || type.isScalar()) {
        if (test.type.isVector() && !test.type.sameShape(type)) convert(test, type.with(Base::Bool));
        if (ifTrue.type != type) convert(ifTrue, type);
        if (ifFalse.type != type) convert(ifFalse, type);
    }
    return since(test.first, type, test.constant && ifTrue.constant && ifFalse.constant);
}

std::string Repairer::operatorHelper(std::string_view op, const Expression& left, const Expression& right) {
    const Type type = commonType(left.type, right.type);
    if (op == "*" && left.type.isMatrix() && right.type.isMatrix()) return helpers_.elementProduct(type);
    if (op != "%" || !type.isNumeric() || type.isMatrix()) return {};
    const bool folded = type.base == Base::Int && left.constant && right.constant;
    return type.base == Base::Float || (type.base == Base::Int && !folded) ? helpers_.remainder(type) : "";
}

Repairer::Expression Repairer::binary(int lowest) {
    Expression left = unary();
    for (int level = 0; (level = precedenceOf(in_.peek())) >= lowest;) {
        const size_t opAt = in_.position();
        const std::string op = in_.next().text;
        const Expression right = binary(level + 1);
        requireOperand(left, tokens_[opAt]);
        requireOperand(right, tokens_[opAt]);
        const std::string helper = operatorHelper(op, left, right);
        Type type = commonType(left.type, right.type);
        for (const Expression& operand : {left, right}) {
            if (operand.type.isMatrix() && type.isMatrix() && !operand.type.sameShape(type)) convert(operand, type);
        }
        if (isAmong(op, "|| && == != < > <= >=")) {
            type = type.with(Base::Bool);
        } else if (type.base == Base::Bool) {
            type.base = Base::Int;
        }
        left = since(left.first, type, helper.empty() && left.constant && right.constant);
        if (!helper.empty()) {
            tokens_[opAt].text = ",";
            wrap(left, helper + "(", ")");
        }
    }
    return left;
}

Repairer::Expression Repairer::unary() {
    const Nesting nesting(depth_, in_.peek());
    if (++operations_ > maxOperations) failAt(in_.peek(), "this statement is too long; split it");
    const size_t first = in_.position();
    if (in_.peek().kind == TokenKind::Symbol && isAmong(in_.peek().text, "+ - ! ~ ++ --")) {
        const Token op = in_.next();
        const Expression operand = unary();
        if (isAmong(op.text, "++ --")) requireCounter(operand, op);
        requireNumber(operand, op);
        return since(first, op.is("!") ? operand.type.with(Base::Bool) : operand.type, operand.constant);
    }
    const bool casts = in_.peek().is("(") && in_.peek(1).isName() && (in_.peek(2).is(")") || in_.peek(2).is("[")) &&
                       outline_.findType(in_.peek(1).text) && !findVariable(in_.peek(1).text);
    return casts ? cast() : postfix();
}

Repairer::Expression Repairer::cast() {
    const size_t first = in_.position();
    in_.next();
    Type type = *outline_.findType(in_.next().text);
    for (; in_.peek().is("["); ++type.arrays) in_.skipBrackets();
    in_.expect(")");
    const Expression operand = unary();
    // The compiler would fill the matrix with the integer's bits.
    if (type.isMatrix() && operand.type.isScalar()) convert(operand, {type.base});
    return since(first, type, operand.constant, operand.changeable);
}

Repairer::Expression Repairer::postfix() {
    Expression value = primary();
    for (; operations_ <= maxOperations; ++operations_) {
        if (in_.peek().is("[")) {
            subscript(value);
        } else if (in_.peek().is(".")) {
            member(value);
        } else if (in_.peek().is("++") || in_.peek().is("--")) {
            requireCounter(value, in_.next());
            value = since(value.first, value.type);
        } else {
            return value;
        }
    }
    failAt(in_.peek(), "this statement is too long; split it");
}

Repairer::Expression Repairer::primary() {
    const size_t first = in_.position();
    if (in_.accept("(")) {
        const Expression inner = expression();
        in_.expect(")");
        return since(first, inner.type, inner.constant, inner.changeable);
    }
    if (in_.peek().kind == TokenKind::Number) {
        Expression literal = since(first, literalType(in_.next().text), true);
        literal.last = first;
        if (in_.peek().is(".")) wrap(literal, "(", ")");
        return literal;
    }
    if (in_.accept("true") || in_.accept("false")) return since(first, {Base::Bool}, true);
    if (in_.peek().isName() && in_.peek(1).is("(")) return call();

    const Token& name = in_.expect(TokenKind::Name, "a value");
    const std::optional<Local> variable = findVariable(name.text);
    if (!variable) failUnknown(name);
    return since(first, variable->type, variable->constant, variable->changeable);
}

void Repairer::subscript(Expression& value) {
    const size_t open = in_.position();
    in_.expect("[");
    if (const Expression index = expression(); index.type.base == Base::Float) convert(index, {Base::Int});
    in_.expect("]");
    // The second subscript of what was a matrix of one column.
    if (value.type.isScalar()) blank(since(open, {}));
    value = partOf(value, elementType(value.type));
}

void Repairer::member(Expression& value) {
    in_.expect(".");
    const Token& name = in_.expect(TokenKind::Name, "a field's name");
    Type type;
    if (in_.peek().is("(")) {
        method(value);
        value.changeable = false;
    } else if (value.type.isMatrix()) {
        return matrixSwizzle(value, name.text);
    } else if (value.type.isVector() && isAmong(name.text, "_11 _21 _31 _41 _m00 _m10 _m20 _m30")) {
        const int row = name.text[1] == 'm' ? name.text[2] - '0' : name.text[1] - '1';  // Of that one column.
        tokens_[in_.position() - 1].text = "xyzw"[row];
        type = {value.type.base};
    } else if (value.type.isNumeric() && name.text.size() <= 4) {
        type = {value.type.base, static_cast<int>(name.text.size())};
    } else {
        type = requireField(value.type, name);
    }
    value = partOf(value, type);
}

/// The compiler cannot read `m._m03_m13_m23`, so the vector is built from single elements.
void Repairer::matrixSwizzle(Expression& value, const std::string& swizzle) {
    std::vector<std::string> elements;
    for (size_t start = 0, end = 0; start < swizzle.size() && elements.size() < 4; start = end) {
        end = std::min(swizzle.find('_', start + 1), swizzle.size());
        elements.push_back(swizzle.substr(start, end - start));
    }
    const Expression matrix = value;
    value = partOf(matrix, {matrix.type.base, static_cast<int>(elements.size())});
    if (elements.size() == 1) return;

    std::string reading = value.type.spelling();
    for (const std::string& element : elements) {
        reading += fmt::format("{}{}.{}", &element == elements.data() ? "(" : ", ", textOf(matrix), element);
    }
    reading += ")";
    if (isAssignment(in_.peek())) {
        value.reading = reading;
        return;
    }
    blank(value);
    tokens_[value.first].text = reading;
    value.changeable = false;
}

}  // namespace wavereel::shaderlab
