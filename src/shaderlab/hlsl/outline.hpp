#pragma once

#include <map>
#include <set>

#include "shaderlab/hlsl/types.hpp"

// A preprocessed program, cut into its top-level declarations.

namespace wavereel::shaderlab {

/// A global, a parameter, a field, or a function's result.
struct Variable {
    Token name;
    Type type;
    Type element;            ///< What a stream or a buffer holds.
    Tokens bounds;           ///< An array's, with their brackets.
    std::string semantic;    ///< In lower case.
    std::string qualifiers;  ///< Separated by spaces.
    bool optional = false;   ///< A parameter with a default.

    bool has(std::string_view qualifier) const { return isAmong(qualifier, qualifiers); }
    bool isInput() const { return !has("out") || has("in"); }
    bool isOutput() const { return has("out") || has("inout"); }
};

struct Declaration {
    enum class Kind {
        Struct,
        Function,
        Variable,
        Verbatim,  ///< A typedef, or something of the renderer's with a binding of its own.
    };

    Kind kind = Kind::Verbatim;
    Variable self;
    std::vector<Variable> members;  ///< Fields, parameters, or the variables that a verbatim declaration holds.
    /// Its text, with semantics left blank. A variable's is `TYPE NAME BOUNDS [= VALUE] ;`, with no qualifiers.
    Tokens tokens;
    size_t nameAt = 0;
    size_t bodyAt = 0;                         ///< A function's "{" or a variable's "="; the final ";" if it has none.
    std::map<std::string, Tokens> attributes;  ///< A function's, by their names in lower case: their arguments.

    const std::string& name() const { return self.name.text; }
    bool hasBody() const { return !tokens[bodyAt].is(";"); }
};

class Outline {
public:
    /// Settles the clashes that Unity would not have had, because our built-in files declare more than its own and
    /// `half` is `float`: a variable or overload declared twice stays once, and our names give way to the user's.
    /// Throws InputError.
    explicit Outline(Tokens tokens);

    const std::vector<Declaration>& declarations() const { return declarations_; }

    /// The indices of those that declare `name`, in order.
    const std::vector<size_t>& named(const std::string& name) const;

    std::optional<Type> findType(const std::string& name) const;
    const Declaration* findStruct(const Type& type) const;

    /// The last function of this name that has a body; null if there is none.
    const Declaration* findFunction(const std::string& name) const;

    /// The same for a name that a pragma or an attribute gives. Throws InputError.
    const Declaration& requireFunction(const Token& name) const;

    /// The value of a constant expression of whole numbers and global constants. Throws InputError.
    int64_t integerOf(TokenSpan expression) const;

    /// The indices of every declaration that `roots` lead to.
    std::set<size_t> reachableFrom(const std::vector<std::string>& roots) const;

private:
    void read(const Tokens& tokens);
    std::set<std::string> clashingNames() const;

    std::vector<Declaration> declarations_;
    std::map<std::string, std::vector<size_t>> indices_;
    std::map<std::string, Type> types_;
};

}  // namespace wavereel::shaderlab
