#pragma once

#include "shaderlab/hlsl/intrinsics.hpp"
#include "shaderlab/hlsl/outline.hpp"

namespace wavereel::shaderlab {

/// Reads a function or an initialiser, working out the type of each expression, and respells what the compiler
/// would refuse or, worse, take to mean something other than Direct3D does. Where a type is unknown the text stays.
///
/// Edits go into the text of tokens already read, so every token keeps its place in the user's file.
class Repairer {
public:
    /// The repaired tokens of the declaration with this index. Throws InputError.
    static Tokens repair(const Outline& outline, size_t index, Helpers& helpers);

private:
    struct Expression {
        Type type;
        size_t first = 0;  ///< Its tokens, both included.
        size_t last = 0;
        bool constant = false;    ///< The compiler will fold it.
        bool changeable = false;  ///< A variable that is not const, or a part of one.
        std::string reading;      ///< For a matrix swizzle that is assigned to: text that reads it.
    };

    struct Local {
        Type type;
        bool constant = false;
        bool changeable = true;
    };

    /// A `for`'s own variables, which HLSL lets outlive the loop.
    struct Loop {
        size_t keywordAt = 0;
        size_t typeAt = 0;
        std::map<std::string, Local> variables;
    };

    struct Scope {
        std::map<std::string, Local> locals;
        std::vector<Loop> loops;
    };

    Repairer(const Outline& outline, size_t index, Helpers& helpers);

    // repair_statements.cpp
    void block();
    void statement(bool inBlock);
    void forLoop(size_t start, bool inBlock);
    void condition();
    void scalarCondition(const Expression& test);
    bool startsDeclaration() const;
    void declaration();
    void zeroOwnUses(size_t start, const std::string& name, const Type& type);
    void arrayElement(const Type& element);
    bool initializer(const Type& type);
    std::optional<Local> findVariable(const std::string& name);
    std::optional<Local> hoistLoopVariable(const std::string& name);
    [[noreturn]] void failUnknown(const Token& name) const;

    // repair_expressions.cpp
    Expression expression();
    Expression assignment();
    Expression choice();
    Expression binary(int lowest);
    Expression unary();
    Expression cast();
    Expression postfix();
    Expression primary();
    void subscript(Expression& value);
    void member(Expression& value);
    void matrixSwizzle(Expression& value, const std::string& swizzle);
    std::string operatorHelper(std::string_view op, const Expression& left, const Expression& right);

    // repair_calls.cpp
    std::vector<Expression> arguments();
    Expression call();
    void method(const Expression& owner);
    std::vector<const Declaration*> overloadsFor(const Token& name, const std::vector<Expression>& given) const;
    Type callIntrinsic(size_t nameAt, const std::vector<Expression>& given);

    // type_checks.cpp
    void requireNumber(const Expression& value, const Token& user) const;
    void requireOperand(const Expression& value, const Token& op) const;
    void requireChangeable(const Expression& value, const Token& user) const;
    void requireCounter(const Expression& value, const Token& op) const;
    void requireAlike(const Expression& ifTrue, const Expression& ifFalse) const;
    Type requireField(const Type& whole, const Token& name) const;

    void wrap(const Expression& value, std::string_view open, std::string_view close);
    void blank(const Expression& value);
    void convert(const Expression& value, const Type& type);
    std::string textOf(const Expression& value) const;
    Expression partOf(const Expression& whole, Type type) const;
    Expression since(size_t first, Type type, bool constant = false, bool changeable = false) const;

    const Outline& outline_;
    size_t index_;
    Helpers& helpers_;
    Tokens tokens_;
    Cursor in_;
    std::vector<Scope> scopes_;
    int depth_ = 0;
    int operations_ = 0;  ///< In the current statement.
};

/// A user's function that has an intrinsic's name is given this prefix, or it would hide all the built-in overloads.
constexpr std::string_view overloadPrefix = "wr_own_";

}  // namespace wavereel::shaderlab
