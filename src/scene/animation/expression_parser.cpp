#include "scene/animation/expression_parser.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <muParser.h>

#include "core/error.hpp"
#include "core/text.hpp"

// muparser only parses here. Its own evaluation writes to the parser, so every thread would need a parser, of several
// kilobytes, for every expression. Its bytecode is translated instead, and the callbacks below only serve as labels.

namespace wavereel {
namespace {

template <class... Arguments>
double label(Arguments... /*arguments*/) {
    return 0;
}

double labelOfMinus(double x) {
    return -x;
}

/// Null for a token that computes nothing.
const Operation* operationOf(const mu::SToken& token, const mu::Parser& parser) {
    if (token.Cmd <= mu::cmLOR) return &expressionOperator(parser.GetOprtDef()[token.Cmd]);
    if (token.Cmd == mu::cmENDIF)
        return &expressionOperator("?:");  // Both branches are worked out, then one is chosen.
    if (token.Cmd == mu::cmASSIGN) throw InputError(R"(an expression cannot assign; "==" compares)");
    if (token.Cmd != mu::cmFUNC) return nullptr;
    if (token.Fun.cb._pUserData != nullptr) return static_cast<const Operation*>(token.Fun.cb._pUserData);
    if (token.Fun.argc == 2) return &expressionOperator("%");
    const bool isMinus = token.Fun.cb._pRawFun == reinterpret_cast<mu::erased_fun_type>(&labelOfMinus);
    return isMinus ? &expressionOperator("negate") : nullptr;
}

int argumentsOmitted(const mu::SToken& call, const Operation& function) {
    if (!function.defaultsToZero) return 0;
    const int given = -call.Fun.argc;  // muparser negates the count for a function that takes any number.
    if (given > function.arity) throw InputError(fmt::format("too many arguments for \"{}\"", function.name));
    return function.arity - given;
}

/// Refuses a call to a function that does not exist, which muparser would blame on the bracket.
void checkFunctionNames(std::string_view text) {
    for (size_t bracket = text.find('('); bracket != std::string_view::npos; bracket = text.find('(', bracket + 1)) {
        size_t start = bracket;
        while (start > 0 && isWordCharacter(text[start - 1])) --start;
        const std::string_view name = text.substr(start, bracket - start);
        if (name.empty() || isDigit(name[0])) continue;
        if (std::ranges::count(expressionFunctions(), name, &Operation::name) > 0) continue;
        std::vector<std::string> names;
        for (const Operation& function : expressionFunctions()) names.emplace_back(function.name);
        throw InputError(fmt::format("no function \"{}\"{}", name, closestHint(name, names)));
    }
}

/// muparser knows a function only by a bracket straight after its name, and takes a tab or a new line for a fault.
std::string withTidySpaces(std::string_view text) {
    std::string tidy;
    for (const char each : text) {
        while (each == '(' && tidy.ends_with(' ')) tidy.pop_back();
        tidy += std::isspace(static_cast<unsigned char>(each)) != 0 ? ' ' : each;
    }
    return tidy;
}

std::string explainParserError(const mu::ParserError& error) {
    const std::string token(trimmed(error.GetToken()));
    switch (error.GetCode()) {
        case mu::ecEMPTY_EXPRESSION: return "it is empty";
        case mu::ecUNEXPECTED_EOF: return "it ends too soon";
        case mu::ecMISSING_PARENS: return "a bracket is not closed";
        case mu::ecMISSING_ELSE_CLAUSE: return R"(a "?" has no ":")";
        case mu::ecTOO_MANY_PARAMS: return fmt::format("too many arguments for \"{}\"", token);
        case mu::ecTOO_FEW_PARAMS: return fmt::format("too few arguments for \"{}\"", token);
        case mu::ecUNEXPECTED_ARG: return "a comma only separates a function's arguments; a decimal is written 1.5";
        case mu::ecEXPRESSION_TOO_LONG: return fmt::format("the limit is {} characters", mu::MaxLenExpression - 1);
        case mu::ecIDENTIFIER_TOO_LONG:
            return fmt::format("the limit on a name is {} characters", mu::MaxLenIdentifier);
        case mu::ecUNEXPECTED_VAL:
        case mu::ecUNEXPECTED_VAR:
        case mu::ecUNEXPECTED_FUN: return fmt::format("an operator such as * is missing before \"{}\"", token);
        default: return token.empty() ? "it is malformed" : fmt::format("unexpected \"{}\"", token);
    }
}

class ExpressionParser {
public:
    ExpressionParser() {
        parser_.EnableOptimizer(false);
        parser_.ClearConst();
        parser_.ClearFun();
        parser_.ClearInfixOprt();
        parser_.DefineNameChars((parser_.ValidNameChars() + std::string(".")).c_str());
        parser_.DefineInfixOprt("-", labelOfMinus);
        parser_.DefineInfixOprt("+", &label<double>);
        parser_.DefineOprt("%", &label<double, double>, mu::prMUL_DIV);
        for (const Operation& function : expressionFunctions()) {
            const std::string name(function.name);
            void* operation = const_cast<Operation*>(&function);
            if (function.defaultsToZero) {
                parser_.DefineFunUserData(name, &label<void*, const double*, int>, operation, false);
                continue;
            }
            if (function.arity == 1) parser_.DefineFunUserData(name, &label<void*, double>, operation, false);
            if (function.arity == 2) parser_.DefineFunUserData(name, &label<void*, double, double>, operation, false);
            if (function.arity == 3)
                parser_.DefineFunUserData(name, &label<void*, double, double, double>, operation, false);
        }
        parser_.SetVarFactory(
            [](const char* name, void* self) { return static_cast<ExpressionParser*>(self)->addVariable(name); }, this);
    }

    std::vector<Term> parse(const std::string& text) {
        const std::string tidy = withTidySpaces(text);
        checkFunctionNames(tidy);
        names_.clear();
        variables_.assign(tidy.size() + 1, 0);
        try {
            parser_.ClearVar();
            parser_.SetExpr(tidy);
            parser_.Eval();  // The only call that leaves bytecode behind.
        } catch (const mu::ParserError& error) {
            throw InputError(explainParserError(error));
        }
        return translate(parser_.GetByteCode());
    }

private:
    double* addVariable(const char* name) {
        names_.emplace_back(name);
        return &variables_[names_.size() - 1];
    }

    std::vector<Term> translate(const mu::ParserByteCode& code) const {
        std::vector<Term> terms;
        int depth = 0;
        for (const mu::SToken& token : std::span(code.GetBase(), code.GetSize())) {
            if (token.Cmd == mu::cmVAL) {
                terms.push_back({.number = token.Val.data2});
            } else if (token.Cmd == mu::cmVAR) {
                terms.push_back({.name = names_[token.Val.ptr - variables_.data()]});
            } else if (const Operation* operation = operationOf(token, parser_)) {
                const int omitted = argumentsOmitted(token, *operation);
                terms.resize(terms.size() + omitted);
                terms.push_back({.operation = operation});
                depth -= operation->arity - omitted;
            } else {
                continue;
            }
            if (++depth < 1) throw InputError("it is malformed");
        }
        if (depth != 1) throw InputError("a comma only separates a function's arguments; a decimal is written 1.5");
        return terms;
    }

    mu::Parser parser_;
    std::vector<std::string> names_;
    std::vector<double> variables_;  ///< Only their addresses matter: they tell the names apart.
};

}  // namespace

std::vector<Term> parseExpression(const std::string& text) {
    thread_local ExpressionParser parser;  // It is costly to make.
    return parser.parse(text);
}

}  // namespace wavereel
